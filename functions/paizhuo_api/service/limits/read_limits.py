"""The limits on polls, hints, replays and referee calls. Counted in memory, they cost no store call."""

from collections import OrderedDict
from collections.abc import Callable

from paizhuo.text import Text
from paizhuo.times import MINUTE
from paizhuo_api.service.context import Context
from paizhuo_api.service.limits.rates import Limit, Rate

POLLS = Limit("too_many_polls", Text("polls", "查询"), Rate(120, MINUTE), Rate(3000, MINUTE))
HINTS = Limit("too_many_hints", Text("hints", "提示"), Rate(60, MINUTE), Rate(600, MINUTE))
REPLAYS = Limit("too_many_replays", Text("replays", "复盘"), Rate(30, MINUTE), Rate(300, MINUTE))
VERDICTS = Limit(
    "too_many_referee_calls", Text("referee calls", "请求裁判"), Rate(30, MINUTE), Rate(300, MINUTE)
)
EXPERT_HINTS = Limit(
    "too_many_expert_hints", Text("hints from an expert", "请高手提示"), Rate(6, MINUTE), Rate(30, MINUTE)
)
DOWNLOADS = Limit("too_many_downloads", Text("downloads", "下载"), Rate(10, MINUTE), Rate(60, MINUTE))

MOST_REMEMBERED = 10_000

_full_at = OrderedDict[tuple[str, str], int]()
"""By limit and spender, with the longest unused first."""


def count_read(
    ctx: Context,
    limit: Limit,
    who: str,
    app_id: str | None,
    authenticate: Callable[[], object] = lambda: None,
) -> None:
    """Refuses before `authenticate` reads the store. If that raises, nothing is spent."""
    if not ctx.settings.rate_limits:
        return
    now, own = ctx.clock(), (limit.code, who)
    rates = {own: limit.own} | ({(limit.code, app_id): limit.app} if app_id else {})
    waits = {spender: rate.wait(_full_at.get(spender, 0), now) for spender, rate in rates.items()}
    if longest := max(waits.values()):
        raise limit.refusal(longest, for_app=waits[own] != longest)
    authenticate()
    for spender, rate in rates.items():
        _full_at[spender] = rate.spend(_full_at.pop(spender, 0), now)
    while len(_full_at) > MOST_REMEMBERED:
        _full_at.popitem(last=False)
