"""What a deal costs for one person against three bots of each level, at the prices in cost.py."""

import secrets
from collections import Counter
from dataclasses import replace
from random import Random
from unittest.mock import patch

from paizhuo.games import GAME_IDS, NORMAL, load_bot
from paizhuo.times import DAY
from paizhuo_api.service.tables.table_items import table_from, table_key
from tests.benchmarks.cost import CAPS, MOVE_SECONDS, bill, billed, invoked, times
from tests.benchmarks.figures import Figure, report
from tests.benchmarks.usage import metered
from tests.openapi.matches import of_deals
from tests.support.template import template

DEALS_A_GAME = 20
BETWEEN_MOVES = 10
GIGABYTES = template()["Resources"]["ExpertFunction"]["Properties"]["MemorySize"] / 1024

# Nothing here can measure these on AWS. The first is the most that an expert may take on average.
THOUGHT_SECONDS, JOB_SECONDS = 0.5, 0.06


def play_deal(meter, game, level):
    player = meter.api.sign_up()
    with meter.counting((game, level)):
        wanted = {"game": game, "options": of_deals(game, 1), "bots": 3, "bot_level": level}
        table = player.post("/v1/tables", wanted)
    play_to_the_end(meter, (game, level), player, table)


def play_to_the_end(meter, kind, player, table):
    """The person fetches the table and its events whenever the experts have moved, as the page does."""
    path, key = f"/v1/tables/{table['id']}", table_key(table["id"])
    while table["status"] == "playing":
        move = table["decision"] and bots_answer(table_from(meter.ctx.store.store.get(key)), table["seat"])
        with meter.counting(kind, times=0):
            table = player.post(f"{path}/actions", move) if move else table
            while table_from(meter.ctx.store.store.get(key)).thinking:
                meter.wait(0)
                seen, table = table["cursor"], player.get(path)
                player.get(f"{path}/events?after={seen}")
            meter.wait(BETWEEN_MOVES)


def bots_answer(table, seat):
    return {"decision": str(table.taken[seat].asked), "action": load_bot(table.game_id)(table.sight(seat))}


def with_quick_thoughts(meter):
    """The normal bot answers in the experts' place, since only the number of their thoughts is wanted."""

    def think(game_id, _level, sight):
        meter.ctx.store.used["thoughts"] += 1
        return load_bot(game_id)(sight)

    meter.ctx = replace(meter.ctx, think=think)


def usage():
    with metered() as meter, patch.object(secrets, "token_bytes", Random(1).randbytes):
        with_quick_thoughts(meter)
        for game in GAME_IDS:
            for level in (NORMAL, "expert") * DEALS_A_GAME:
                play_deal(meter, game, level)
    return meter.means()


def deal_of(used):
    """Nobody here has a subscription, so every job is the experts'."""
    jobs, thinking = used["deliveries"], used["thoughts"] * THOUGHT_SECONDS
    worker = invoked(jobs, JOB_SECONDS, GIGABYTES) + Counter(
        gb_seconds=thinking * GIGABYTES, queue_calls=3 * jobs
    )
    return billed(used - Counter(deliveries=jobs), MOVE_SECONDS) + worker


def measure():
    for (game, level), used in usage().items():
        yield bill(f"{game}, 1,000 deals against {level} bots", times(1000, deal_of(used)))
        if level != NORMAL:
            yield Figure(
                f"{game}, a deal", f"{used['thoughts']:.0f} thoughts in {used['deliveries']:.0f} jobs"
            )
    busy = Counter(gb_seconds=CAPS["ExpertConcurrency"] * DAY * GIGABYTES)
    yield bill("a day of thinking at the default ExpertConcurrency", busy)


if __name__ == "__main__":
    report(measure())
