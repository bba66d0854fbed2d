"""What a club of 200 costs if every member plays its daily challenge, at the prices in cost.py."""

import secrets
from collections import Counter
from random import Random
from unittest.mock import patch

from paizhuo.table.deals import end_table
from paizhuo.times import DAY, HOUR
from paizhuo_api.service.challenges.daily import Daily, NewDaily, daily_key, set_daily
from paizhuo_api.service.clubs.counting import count_result
from paizhuo_api.service.tables.edits import change_table
from tests.benchmarks.cost import MONTH_DAYS, READ_SECONDS, bill, billed, times
from tests.benchmarks.expert_cost import deal_of, play_to_the_end, with_quick_thoughts
from tests.benchmarks.figures import Figure, report
from tests.benchmarks.usage import metered
from tests.clubs.kit import EVENS_WIN, Club, finish

MEMBERS = 200
PLAYED_OUT = 10
"""The last entries are, and stand for all. The others are ended with a made-up score."""
GAME = "wushik"


def fill(meter, code, players):
    def end(edit):
        team = edit.table.challenge.seat % 2
        edit.table.last_result = {"winning_team": team, "margin": secrets.token_bytes(1)[0]}
        end_table(edit.table, {"winners": [team, team + 2], "scores": [0] * 4}, edit.now)

    for player in players:
        change_table(meter.ctx, player.post("/v1/challenges/join", {"code": code})["id"], end)
    outbox = meter.ctx.store.store.outbox
    while changes := outbox.due_changes(meter.ctx.now()):
        outbox.exchange(changes, [])


def a_day(meter, club, players):
    ctx = meter.ctx
    set_daily(ctx, club.admin.id, club.id, NewDaily(game=GAME, hour=1))
    with meter.counting("opening"):
        meter.wait(HOUR)
        while ctx.store.store.outbox.due_changes(ctx.now()):  # The experts play the deal by themselves.
            meter.wait(0)
    path = f"/v1/challenges/{Daily.find(ctx, daily_key(club.id)).last_id}"
    code = club.admin.get(path)["code"]
    fill(meter, code, players[PLAYED_OUT:])
    for player in players[:PLAYED_OUT]:
        with meter.counting("entry"):
            table = player.post("/v1/challenges/join", {"code": code})
        play_to_the_end(meter, "entry", player, table)
    club.admin.delete(f"{club.path}/daily")
    with meter.counting("close"):
        meter.wait(DAY)
    assert len(club.rows(f"game={GAME}&by=challenge_points")) > MEMBERS * 0.9
    with meter.counting("looking"):
        for target in club.path, f"{club.path}/tables", f"{club.path}/challenges", path, path:
            club.admin.get(target)
    with meter.counting("standings"):
        club.admin.get(f"{club.path}/standings?game={GAME}")


def usage():
    with metered() as meter, patch.object(secrets, "token_bytes", Random(1).randbytes):
        with_quick_thoughts(meter)
        club = Club(meter.ctx, meter.api)
        players = [club.admin, *club.joined(*(f"玩家 {number}" for number in range(1, MEMBERS)))]
        a_day(meter, club, players)
        finish(meter.ctx, table_id := club.open(players[:4])["id"], EVENS_WIN)
        with meter.counting("counting"):
            count_result(meter.ctx, table_id)
    return meter.means()


def measure():
    used = usage()
    reading = billed(used["looking"] + used["standings"], READ_SECONDS)
    month = {
        "entries": times(MEMBERS * MONTH_DAYS, deal_of(used["entry"])),
        "looking at the club, the ranking and the standings": times(MEMBERS * MONTH_DAYS, reading),
        "opening and closing": times(MONTH_DAYS, deal_of(used["opening"] + used["close"])),
    }
    yield from (bill(f"A month's {part}", each) for part, each in month.items())
    yield bill(f"A month of a club of {MEMBERS} with a daily challenge", sum(month.values(), Counter()))
    for kind in "opening", "entry", "close", "standings", "counting":
        units = f"{used[kind]['read_units']:,.0f} read units, {used[kind]['write_units']:,.0f} write units"
        yield Figure(f"One {kind}", units, beside=f"{used[kind]['thoughts']:.0f} thoughts")


if __name__ == "__main__":
    report(measure())
