"""How long a seat has for a decision, and the quiet hours in which its clock stands still."""

from collections.abc import Iterator
from datetime import datetime, time, timedelta
from typing import Annotated, NamedTuple, Self

from pydantic import Field, model_validator

from paizhuo.reading import Input
from paizhuo.refusal import Refusal
from paizhuo.times import DAY, HOUR, MINUTE

LONGEST_QUIET = 12 * HOUR
LONGEST_TURN = 14 * DAY
SHORTEST_TURN_THAT_PAUSES = HOUR

TimeOfDay = Annotated[str, Field(pattern=r"^(([01]?[0-9]|2[0-3]):[0-5][0-9]|24:00)$", examples=["22:30"])]


class Clock(Input):
    """A seat has `turn_seconds` for each decision, and then draws on its bank, which is never refilled."""

    turn_seconds: Annotated[int, Field(ge=5, le=LONGEST_TURN)] = DAY
    bank_seconds: Annotated[int, Field(ge=0, le=14 * DAY)] = 0


class Quiet(NamedTuple):
    """Quiet hours as a seat keeps them, in seconds of the wall clock."""

    after_midnight: int
    length: int
    time_zone: str

    def spells(self, since: int) -> Iterator[tuple[int, int]]:
        """The start and end of every quiet spell that is not over at `since`."""
        from zoneinfo import ZoneInfo  # Few tables need it, and it would cost every cold start.

        zone = ZoneInfo(self.time_zone)
        yesterday = datetime.combine(datetime.fromtimestamp(since, zone), time(), zone) - timedelta(days=1)
        # These sums are on the wall clock, so a spell keeps its hours across a daylight-saving change.
        start = yesterday + timedelta(seconds=self.after_midnight)
        while True:
            begins, ends = int(start.timestamp()), int((start + timedelta(seconds=self.length)).timestamp())
            if ends > max(begins, since):
                yield begins, ends
            start += timedelta(days=1)


class QuietHours(Input):
    """The same hours each day, in the player's time zone. They may span midnight and last up to 12 hours."""

    start: TimeOfDay
    end: TimeOfDay

    @model_validator(mode="after")
    def _check_length(self) -> Self:
        if not 0 < self.in_zone("UTC").length <= LONGEST_QUIET:
            raise Refusal(
                "invalid_quiet_hours",
                "Quiet hours last from one minute to 12 hours.",
                "免打扰时段最短 1 分钟，最长 12 小时。",
            )
        return self

    def in_zone(self, time_zone: str) -> Quiet:
        start = _since_midnight(self.start)
        return Quiet(start % DAY, (_since_midnight(self.end) - start) % DAY, time_zone)


def runs_out_at(start: int, seconds: int, quiet: Quiet | None) -> int:
    """When a clock that starts at `start` will have run for `seconds`."""
    for begins, ends in quiet.spells(start) if quiet else ():
        if start + seconds <= begins:
            break
        seconds -= max(0, begins - start)
        start = ends
    return start + seconds


def time_run(start: int, end: int, quiet: Quiet | None) -> int:
    """How many seconds a clock runs between two moments."""
    seconds = end - start
    for begins, ends in quiet.spells(start) if quiet else ():
        if begins >= end:
            break
        seconds -= min(ends, end) - max(begins, start)
    return seconds


def _since_midnight(time_of_day: str) -> int:
    hours, minutes = time_of_day.split(":")
    return int(hours) * HOUR + int(minutes) * MINUTE
