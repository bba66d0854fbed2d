"""The rate limits whose counts are stored. Each is spent in the transaction that does what it counts."""

import hmac
from ipaddress import IPv6Address, IPv6Network, ip_address
from typing import NamedTuple

from paizhuo.text import Text
from paizhuo.times import HOUR
from paizhuo_api.service.accounts.app_items import app_partition
from paizhuo_api.service.accounts.owners import while_owned
from paizhuo_api.service.accounts.players import player_partition
from paizhuo_api.service.context import Context
from paizhuo_api.service.documents import Document
from paizhuo_api.service.ids import digest
from paizhuo_api.service.limits.rates import Limit, Rate
from paizhuo_api.store.interface import Key, Put, Unavailable

ANY_ALLOWANCE = "limit#"

SIGN_UPS = Limit("too_many_sign_ups", Text("sign-ups", "注册"), Rate(20, HOUR), Rate(1000, HOUR))
NEW_TABLES = Limit("too_many_new_tables", Text("new tables", "开桌或入座"), Rate(30, HOUR), Rate(2000, HOUR))
NEW_CLUBS = Limit("too_many_new_clubs", Text("new clubs", "创建俱乐部"), Rate(10, HOUR), Rate(500, HOUR))
WRONG_CODES = Limit(
    "too_many_wrong_codes", Text("wrong invite codes", "邀请码输错"), Rate(10, HOUR), Rate(500, HOUR)
)
QUESTIONS = Limit(
    "too_many_questions", Text("questions to the expert", "向高手提问"), Rate(30, HOUR // 4), Rate(1000, HOUR)
)
WRONG_RECOVERY_CODES = WRONG_CODES._replace(
    code="too_many_wrong_recovery_codes", what=Text("wrong recovery codes", "恢复码输错")
)
WRONG_PLAYERS = WRONG_CODES._replace(
    code="too_many_unknown_players", what=Text("unknown players", "找错玩家")
)
BLOCKS = Limit("too_many_new_blocks", Text("blocks", "拉黑"), Rate(30, HOUR), Rate(1000, HOUR))
REPORTS = Limit("too_many_reports", Text("reports", "举报"), Rate(10, HOUR), Rate(200, HOUR))


class Allowance(Document):
    partition: str
    limit: str
    full_at: int = 0

    @property
    def key(self) -> Key:
        return Key(self.partition, ANY_ALLOWANCE + self.limit)


class _Spender(NamedTuple):
    partition: str
    code: str
    rate: Rate


def spend(ctx: Context, limit: Limit, player_id: str, app_id: str | None) -> list[Put]:
    """The writes that count one more for a player and their app. Raises TooFast if either has none left."""
    if app_id is None:
        return _spend(ctx, limit, _Spender(player_partition(player_id), limit.code, limit.own))
    # An app makes a deleted user afresh, who must not come back to a full allowance and drain the app's.
    own = _Spender(app_partition(app_id), _users_mark(player_id) + limit.code, limit.own)
    return _spend(ctx, limit, own, _Spender(own.partition, limit.code, limit.app))


def users_allowances(player_id: str) -> str:
    """Their prefix in the user's app's partition."""
    return ANY_ALLOWANCE + _users_mark(player_id)


def spend_for_address(ctx: Context, limit: Limit, address: str | None) -> list[Put]:
    if not address:
        return []
    return _spend(ctx, limit, _Spender(address_partition(ctx, address), limit.code, limit.own))


def record(ctx: Context, spent: list[Put]) -> None:
    """Writes a count that has no other write to go with, taking care not to count it twice."""
    try:
        ctx.store.write(while_owned(ctx, *spent))
    except Unavailable:
        if any(ctx.store.get(put.item.key) != put.item for put in spent):
            raise


def spend_one(ctx: Context, partition: str, code: str, rate: Rate) -> tuple[int, Put]:
    """The seconds until one more may be spent, and the write that spends it."""
    now, unused = ctx.clock(), Allowance(partition=partition, limit=code)
    allowance = Allowance.find(ctx, unused.key) or unused
    wait = rate.wait(allowance.full_at, now)
    allowance.full_at = rate.spend(allowance.full_at, now)
    allowance.expires_at = allowance.full_at // 1000 + 1
    return wait, allowance.put()


def _users_mark(player_id: str) -> str:
    return f"{digest(player_id)[:16]}#"


def _spend(ctx: Context, limit: Limit, own: _Spender, *app: _Spender) -> list[Put]:
    if not ctx.settings.rate_limits:
        return []
    waits, writes = zip(*(spend_one(ctx, *spender) for spender in (own, *app)), strict=True)
    if longest := max(waits):
        raise limit.refusal(longest, for_app=waits[0] != longest)
    return list(writes)


def address_partition(ctx: Context, address: str) -> str:
    """An IPv6 subscriber has a whole /64. The hash is keyed, as all IPv4 addresses are soon tried."""
    ip = ip_address(address)
    source = (
        (ip.ipv4_mapped or IPv6Network((int(ip), 64), strict=False)) if isinstance(ip, IPv6Address) else ip
    )
    return "address#" + hmac.digest(ctx.settings.operator_key.encode(), str(source).encode(), "sha256").hex()
