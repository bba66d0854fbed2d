"""Wushik's expert against the released normal bot, and the speed of its playouts.

`python -m tests.benchmarks.wushik_expert 0.1` plays a tenth of the deals.
"""

import sys
from random import Random
from time import process_time

from paizhuo.bots.arena import duel, verdict
from paizhuo.games import load_bot
from paizhuo.games.wushik.bots.packed import packed_hand
from paizhuo.games.wushik.bots.playout import Playout
from tests.benchmarks.duels import Timed, amount, playout_figure, released_bot, share
from tests.benchmarks.figures import Figure, report
from tests.games.kit import dealt, play_deal
from tests.games.wushik.kit import GAME, KIT

DEALS = {"single": 70, "1000": 13}
LEAST_WON = 0.65


def duel_of(variant, bot, number):
    return duel(GAME, KIT.options(variant), bot, released_bot(GAME.id), f"benchmark {variant} {number}")


def strength(variant, result):
    return Figure(
        f"Wushik expert against the released normal bot, room {variant}",
        f"{share(result.won)} of {result.deals} deals, {amount(result.points)} points a deal",
        f"{LEAST_WON:.0%}",
        result.won.mean >= LEAST_WON,
    )


def playout_speed(deals=200):
    """A playout's time includes packing its hands."""
    rng, options, bot, slow, quick = Random("benchmark"), KIT.options("single"), released_bot(GAME.id), 0, 0
    for _ in range(deals):
        start = dealt(GAME, options, rng)
        playout = Playout(GAME.sight(options, start, start.to_play))
        started = process_time()
        hands = [packed_hand(start.hands[(start.to_play + step) % 4]) for step in range(4)]
        lead = playout.habit(hands)
        hands[0].remove(lead)
        playout.finish(hands, lead)
        quick += process_time() - started
        started = process_time()
        play_deal(GAME, start, lambda state, seat: bot(GAME.sight(options, state, seat)))
        slow += process_time() - started
    return playout_figure("Wushik playout, each of a new deal", deals, quick, slow)


def measure(part=1.0):
    yield playout_speed()
    bot = Timed(load_bot(GAME.id, "expert"))
    for variant, deals in DEALS.items():
        duels = [duel_of(variant, bot, number) for number in range(max(1, round(deals * part)))]
        yield strength(variant, verdict(duels))
    yield bot.figure("Wushik expert's move")


if __name__ == "__main__":
    report(measure(*map(float, sys.argv[1:])))
