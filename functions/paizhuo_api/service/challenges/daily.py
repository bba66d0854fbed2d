"""A club's daily challenge, which the sweep opens. Each closes as the next opens."""

from contextlib import suppress
from datetime import datetime, time, timedelta
from zoneinfo import ZoneInfo

from pydantic import Field
from typing_extensions import TypedDict

from paizhuo.games import load_game
from paizhuo.reading import Input
from paizhuo.refusal import NotYours
from paizhuo.times import Timestamp, timestamp
from paizhuo_api.service.accounts.profiles import TimeZone
from paizhuo_api.service.challenges.entering import NewChallenge, new_challenge, opening_edit
from paizhuo_api.service.challenges.items import Challenge, challenge_key
from paizhuo_api.service.clubs import club_partition
from paizhuo_api.service.clubs.club_items import Club, as_admin, as_member, find_club
from paizhuo_api.service.context import Context
from paizhuo_api.service.documents import Document
from paizhuo_api.service.errors import TooFast
from paizhuo_api.service.limits.expert_limits import check_experts_on
from paizhuo_api.service.retry import retrying
from paizhuo_api.store.interface import Delete, Key

DAILY_SORT_KEY = "daily"
STOPS_AFTER = 7
"""Days in a row on which nobody entered."""


class NewDaily(Input):
    game: str = Field(max_length=64, examples=["shengji"], description="It is played by the club's rules.")
    hour: int = Field(ge=0, le=23)
    time_zone: TimeZone | None = Field(default=None, description="The club's if left out.")


class DailyView(TypedDict):
    """`opens_at` is null once it has stopped, after a week in which nobody played. Set it again to go on."""

    game: str
    hour: int
    time_zone: str
    opens_at: Timestamp | None


class Daily(Document):
    club_id: str
    game: str
    hour: int
    time_zone: str
    opens_at: int | None = None
    last_id: str | None = None
    unplayed: int = 0

    @property
    def key(self) -> Key:
        return daily_key(self.club_id)

    @property
    def view(self) -> DailyView:
        opens_at = timestamp(self.opens_at) if self.opens_at else None
        return {"game": self.game, "hour": self.hour, "time_zone": self.time_zone, "opens_at": opens_at}

    def next_after(self, moment: int) -> int:
        """By the wall clock, so a day may have 23 or 25 hours."""
        zone = ZoneInfo(self.time_zone)
        days = (datetime.fromtimestamp(moment, zone).date() + timedelta(days) for days in range(3))
        moments = (int(datetime.combine(day, time(self.hour), zone).timestamp()) for day in days)
        return next(each for each in moments if each > moment)


def daily_key(club_id: str) -> Key:
    return Key(club_partition(club_id), DAILY_SORT_KEY)


def read_daily(ctx: Context, player_id: str, club_id: str) -> DailyView | None:
    as_member(ctx, club_id, player_id)
    daily = Daily.find(ctx, daily_key(club_id))
    return daily.view if daily else None


def set_daily(ctx: Context, player_id: str, club_id: str, asked: NewDaily) -> DailyView:
    def attempt() -> DailyView:
        club = as_admin(ctx, club_id, player_id)
        daily = daily_as_asked(ctx, club, asked)
        ctx.store.write([club.unchanged(), daily.put(daily.opens_at)])
        return daily.view

    return retrying(ctx, attempt)


def daily_as_asked(ctx: Context, club: Club, asked: NewDaily) -> Daily:
    check_experts_on(ctx)
    was, zone = Daily.find(ctx, daily_key(club.id)), asked.time_zone or club.time_zone
    daily = Daily(club_id=club.id, game=load_game(asked.game).id, hour=asked.hour, time_zone=zone)
    daily.version, daily.opens_at = was.version if was else 0, daily.next_after(ctx.now())
    return daily


def end_daily(ctx: Context, player_id: str, club_id: str) -> None:
    retrying(ctx, lambda: ctx.store.write([Delete(daily_key(as_admin(ctx, club_id, player_id).id))]))


def open_todays(ctx: Context, daily: Daily) -> None:
    """The daily is rewritten with the challenge, so a day has one however many sweeps come to it."""
    club, now = find_club(ctx, daily.club_id), ctx.now()
    if club is None:
        ctx.store.write([daily.delete()])
        return
    last = Challenge.find(ctx, challenge_key(daily.last_id)) if daily.last_id else None
    if last:
        daily.unplayed = 0 if last.size else daily.unplayed + 1
    daily.last_id, daily.opens_at = None, daily.next_after(now) if daily.unplayed < STOPS_AFTER else None
    if daily.opens_at:
        with suppress(NotYours, TooFast):  # With the experts off or fully booked, the day is skipped.
            _open(ctx, club, daily, daily.opens_at)
            return
    ctx.store.write([daily.put(daily.opens_at)])


def _open(ctx: Context, club: Club, daily: Daily, closes_at: int) -> None:
    challenge = new_challenge(ctx, NewChallenge(game=daily.game), club, None, closes_at)
    challenge.daily = True
    par = opening_edit(ctx, challenge, None)
    daily.last_id = challenge.id
    par.also += [club.unchanged(), daily.put(daily.opens_at)]
    par.commit()
