"""The limit on wrong codes, whether of a table or of anything else that is joined by one."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

from paizhuo_api.service.accounts.credentials import Caller
from paizhuo_api.service.context import Context
from paizhuo_api.service.errors import NotFound
from paizhuo_api.service.limits.allowances import (
    WRONG_CODES,
    address_partition,
    record,
    spend,
    spend_for_address,
)
from paizhuo_api.service.limits.rates import Limit
from paizhuo_api.service.limits.read_limits import POLLS, count_read
from paizhuo_api.service.retry import retrying
from paizhuo_api.store.interface import Put

T = TypeVar("T")
LookUp = Callable[[Context, str], T]
"""Raises NotFound for a wrong code."""


def guess(ctx: Context, caller: Caller, look_up: LookUp[T], code: str, limit: Limit | None = None) -> T:
    return _guess(
        ctx, look_up, code, partial(spend, ctx, limit or WRONG_CODES, caller.player_id, caller.app_id)
    )


def guess_from(ctx: Context, address: str, look_up: LookUp[T], code: str, limit: Limit | None = None) -> T:
    """For someone who has no token yet, so it is their address that is limited."""
    count_read(ctx, POLLS, address_partition(ctx, address), None)
    return _guess(ctx, look_up, code, partial(spend_for_address, ctx, limit or WRONG_CODES, address))


def _guess(ctx: Context, look_up: LookUp[T], code: str, spend_guess: Callable[[], list[Put]]) -> T:
    """With no wrong guess left, even a right code is refused: otherwise guessing could go on."""

    def attempt() -> T:
        wrong_guess = spend_guess()
        try:
            return look_up(ctx, code)
        except NotFound:
            record(ctx, wrong_guess)
            raise

    return retrying(ctx, attempt)
