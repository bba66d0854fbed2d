"""The routes that write nothing but are limited, and whose allowance a call to one spends."""

from paizhuo_api.api.call import Call
from paizhuo_api.service.accounts.credentials import app_named_in
from paizhuo_api.service.ids import digest
from paizhuo_api.service.limits.rates import Limit
from paizhuo_api.service.limits.read_limits import HINTS, POLLS, VERDICTS, count_read

READ_LIMITS = {
    ("GET", "/v1/me/tables"): POLLS,
    ("GET", "/v1/tables/{table_id}"): POLLS,
    ("GET", "/v1/tables/{table_id}/events"): POLLS,
    ("GET", "/v1/tables/{table_id}/record"): POLLS,
    ("GET", "/v1/apps/me/messages"): POLLS,
    ("GET", "/v1/tables/{table_id}/hint"): HINTS,
    ("POST", "/v1/referee"): VERDICTS,
}


def limit_reads(call: Call, limit: Limit, *, by_app: bool) -> None:
    """Only a true token spends, so a forged one uses up nothing. `by_app` is for none of its users."""
    who = digest(f"{call.token} {'' if by_app else call.user_id or ''}")
    count_read(call.ctx, limit, who, app_named_in(call.token), lambda: call.app_id if by_app else call.caller)
