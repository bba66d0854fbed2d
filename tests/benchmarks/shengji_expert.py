"""Shengji's expert against the released normal bot, in every variant, and the speed of its playouts.

It takes 90 CPU minutes. `python -m tests.benchmarks.shengji_expert 0.1` plays a tenth of the deals.
"""

import sys
from random import Random
from time import process_time

from paizhuo.bots.arena import duel, verdict
from paizhuo.cards import RANKS
from paizhuo.games import load_bot
from paizhuo.games.shengji.bots.expert import habits
from tests.benchmarks.duels import Timed, amount, playout_figure, released_bot, share
from tests.benchmarks.figures import Figure, report
from tests.games.shengji.expert_kit import playout_of, ready_to_play
from tests.games.shengji.kit import GAME, KIT

DEALS = {
    "two decks": 200,
    "one deck": 100,
    "two colours": 100,
    "three decks": 40,
    "four decks": 30,
    **{f"{players} friends": 60 if players < 5 else 40 for players in range(3, 9)},
}
LEAST_WON = 0.6


def duel_of(variant, bot, number):
    """The levels and the dealer go round, and one deal in five is a match's first, with no dealer yet."""
    options = KIT.options(variant)
    later = {"deals": 1, "levels": [RANKS[number % 12]] * options.players, "dealer": number % options.players}
    seed = f"benchmark {variant} {number}"
    return duel(GAME, options, bot, released_bot(GAME.id), seed, later if number % 5 else None)


def strength(variant, result):
    name = f"Shengji expert against the released normal bot, {variant}"
    value = f"{share(result.won)} of {result.deals} deals, {amount(result.points)} points a deal"
    if variant == "two decks":
        return Figure(name, value, f"{LEAST_WON:.0%}", result.won.mean >= LEAST_WON)
    return Figure(name, value, "ahead on points", result.points.mean > result.points.margin)


def playout_speed(deals=50):
    rng, bot, slow, quick = Random("benchmark playouts"), released_bot(GAME.id), 0, 0
    for _ in range(deals):
        state = ready_to_play("two decks", rng)
        deal = playout_of(state)
        started = process_time()
        habits.play_out(deal)
        quick += process_time() - started
        started = process_time()
        while not state.scored:
            state, _ = GAME.apply(state, state.turn, bot(GAME.sight(state.options, state, state.turn)))
        slow += process_time() - started
    return playout_figure("Shengji playout, two decks, each of a new deal", deals, quick, slow)


def measure(part=1.0):
    yield playout_speed()
    for variant, deals in DEALS.items():
        bot = Timed(load_bot(GAME.id, "expert"))
        duels = [duel_of(variant, bot, number) for number in range(max(1, round(deals * part)))]
        yield strength(variant, verdict(duels))
        yield bot.figure(f"Shengji expert's move, {variant}")


if __name__ == "__main__":
    report(measure(*map(float, sys.argv[1:])))
