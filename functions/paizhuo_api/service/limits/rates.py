"""The arithmetic of a rate limit, wherever its count is kept."""

from math import ceil
from typing import NamedTuple

from paizhuo.text import Text
from paizhuo.times import MINUTE, is_running
from paizhuo_api.service.errors import TooFast


class Rate(NamedTuple):
    """An allowance of `most`, which may be spent at once and refills evenly over `seconds`.

    All that need be kept of one is the moment at which it will be full again, in milliseconds.
    """

    most: int
    seconds: int

    def spend(self, full_at: int, now: float) -> int:
        """When the allowance will be full again, if one more is spent now."""
        begins_at = full_at if is_running(full_at / 1000, now, self.seconds) else int(now * 1000)
        return begins_at + self.seconds * 1000 // self.most

    def wait(self, full_at: int, now: float) -> int:
        """The seconds until one more may be spent."""
        overdrawn = self.spend(full_at, now) - int(now * 1000) - self.seconds * 1000
        return max(0, ceil(overdrawn / 1000))


class Limit(NamedTuple):
    """`own` is for a player or an address, and `app` for all of an app's users together."""

    code: str
    what: Text
    own: Rate
    app: Rate

    def refusal(self, wait: int, *, for_app: bool) -> TooFast:
        whose = Text(" from this app", "这个应用的") if for_app else Text("", "")
        minutes = ceil(wait / MINUTE)
        pause = (
            Text(f"{minutes} min", f"{minutes} 分钟") if wait > MINUTE else Text(f"{wait} s", f"{wait} 秒")
        )
        return TooFast(
            self.code,
            f"Too many {self.what.en}{whose.en}. Try again in {pause.en}.",
            f"{whose.zh}{self.what.zh}次数太多，请 {pause.zh}后再试。",
            retry_after=wait,
        )
