"""The limits on polls, hints, replays and referee calls. Counted in memory, they cost no store call."""

from collections import OrderedDict
from collections.abc import Callable
from typing import TypeVar

from paizhuo.text import Text
from paizhuo.times import MINUTE
from paizhuo_api.service.context import Context
from paizhuo_api.service.limits.rates import Limit, Rate

K = TypeVar("K")
V = TypeVar("V")

POLLS = Limit("too_many_polls", Text("polls", "查询"), Rate(120, MINUTE), Rate(3000, MINUTE))
HINTS = Limit("too_many_hints", Text("hints", "提示"), Rate(60, MINUTE), Rate(600, MINUTE))
REPLAYS = Limit("too_many_replays", Text("replays", "复盘"), Rate(30, MINUTE), Rate(300, MINUTE))
VERDICTS = Limit(
    "too_many_referee_calls", Text("referee calls", "请求裁判"), Rate(30, MINUTE), Rate(300, MINUTE)
)
EXPERT_HINTS = Limit(
    "too_many_expert_hints", Text("hints from an expert", "请高手提示"), Rate(6, MINUTE), Rate(30, MINUTE)
)
RECORDINGS = Limit(
    "too_many_recordings", Text("voice notes", "收发语音"), Rate(30, MINUTE), Rate(300, MINUTE)
)
RUNNING = Limit(
    "too_many_table_requests",
    Text("swaps, proposals and nudges", "换座、提议和催促"),
    Rate(30, MINUTE),
    Rate(600, MINUTE),
)
DOWNLOADS = Limit("too_many_downloads", Text("downloads", "下载"), Rate(10, MINUTE), Rate(60, MINUTE))
DATA_PAGES = Limit(
    "too_many_data_pages", Text("pages of your data", "下载个人数据"), Rate(30, MINUTE), Rate(300, MINUTE)
)
LINKS = Limit("too_many_links", Text("sign-in links", "生成登录链接"), Rate(10, MINUTE), Rate(100, MINUTE))

MOST_REMEMBERED = 10_000

_full_at = OrderedDict[tuple[str, str], int]()
"""By limit and spender, with the longest unused first."""
_holders = OrderedDict[str, str]()
"""Whose each credential turned out to be, so that a refusal needs no store call."""


def count_read(ctx: Context, limit: Limit, who: str, app_id: str | None) -> None:
    """`who` is a player, an app by itself or an address, and never a token, of which more can be had."""
    if ctx.settings.rate_limits:
        now = ctx.clock()
        for spender, rate in _checked_rates(limit, who, app_id, now).items():
            _remember(_full_at, spender, rate.spend(_full_at.get(spender, 0), now))


def count_holders_read(
    ctx: Context, limit: Limit, credential: str, app_id: str | None, authenticate: Callable[[], str]
) -> None:
    """`authenticate` reads the store to say whose the credential is. If it raises, nothing is spent."""
    if ctx.settings.rate_limits:
        _checked_rates(limit, _holders.get(credential, ""), app_id, ctx.clock())
        who = authenticate()
        _remember(_holders, credential, who)
        count_read(ctx, limit, who, app_id)


def _checked_rates(limit: Limit, who: str, app_id: str | None, now: float) -> dict[tuple[str, str], Rate]:
    """By spender. Raises TooFast if one has nothing left."""
    own = limit.code, who
    rates = {own: limit.own} | ({(limit.code, app_id): limit.app} if app_id else {})
    waits = {spender: rate.wait(_full_at.get(spender, 0), now) for spender, rate in rates.items()}
    if longest := max(waits.values()):
        raise limit.refusal(longest, for_app=waits[own] != longest)
    return rates


def _remember(memory: OrderedDict[K, V], key: K, value: V) -> None:
    memory[key] = value
    memory.move_to_end(key)
    while len(memory) > MOST_REMEMBERED:
        memory.popitem(last=False)
