"""200 members enter and finish at the same moment, and 1,000 are ranked."""

import time
from collections import Counter
from dataclasses import replace
from functools import partial

from paizhuo.times import DAY
from paizhuo_api import wiring
from paizhuo_api.service.challenges.entering import enter
from paizhuo_api.service.challenges.items import ANY_CHALLENGE, MOST_ENTRIES
from paizhuo_api.service.errors import TryLater
from tests.challenges.kit import Challenge, Counted, end_by, sweep_all
from tests.clubs.kit import club, pages, store  # noqa: F401
from tests.support.races import caller_of, race

A_QUERYS_BYTES = 1 << 20


def insistently(attempt):
    """As a client does that is told to send the same request again."""

    def until_answered(ctx):
        while True:
            try:
                return attempt(replace(ctx, clock=partial(_ticking, ctx.clock, time.monotonic())))
            except TryLater:
                continue

    return until_answered


def _ticking(clock, since):
    """Rivals pause for as long as their attempts took, which by a clock that stands still is not at all."""
    return clock() + time.monotonic() - since


def test_each_entry_result_and_award_counts_once(club, ctx, clock):  # noqa: F811
    people = [club.admin, *club.joined(*(f"P{number}" for number in range(199)))]
    challenge = Challenge(ctx, club.admin, club=club.id)
    entering = [partial(enter, caller=caller_of(ctx, each), code=challenge.code) for each in people]
    tables = [each["id"] for each in race(ctx, list(map(insistently, entering)))]
    assert len(set(tables)) == club.admin.get(challenge.path)["entrants"] == 200
    endings = [partial(end_by, table_id=each, margin=number // 2) for number, each in enumerate(tables)]
    assert race(ctx, endings) == [None] * 200
    clock.advance(DAY)
    race(ctx, [sweep_all] * 3)
    sweep_all(ctx)
    rows = pages(club.admin, challenge.path, "entries")
    assert [(row["score"], row["rank"]) for row in rows] == [
        (99 - n // 2, n // 2 * 2 + 1) for n in range(200)
    ]
    assert {row["player"]: row["score"] for row in rows} == {each.id: n // 2 for n, each in enumerate(people)}
    for query in "game=wushik", "game=wushik&month=2027-01":
        points = Counter(club.figures("challenge_points", query=query).values())
        assert points == {(1 + 2 * below,): 2 for below in range(100)}


def test_the_ranking_takes_the_same_calls_with_1000_entries_as_with_10(ctx, api):
    mei, calls = api.sign_up(), []
    challenge, counted = Challenge(ctx, mei), Counted(ctx.store)
    wiring.install(replace(ctx, store=counted))
    challenge.score(mei, 0)
    for margins in range(1, 10), range(10, MOST_ENTRIES):
        for margin in margins:
            challenge.score(api.sign_up(), margin)
        for page in "0", str(margins[-1]):
            counted.calls = 0
            assert mei.get(f"{challenge.path}?after={page}")["you"]["rank"] == margins[-1] + 1
            calls.append(counted.calls)
    assert len(set(calls)) == 1, calls
    items = ctx.store.query(ANY_CHALLENGE + challenge.id, "", limit=2 * MOST_ENTRIES)
    assert sum(len(item.body) + len(str(item.key)) for item in items) < A_QUERYS_BYTES / 2
    late = api.sign_up().refusal("POST", "/v1/challenges/join", {"code": challenge.code})
    assert late == (409, "challenge_full")
