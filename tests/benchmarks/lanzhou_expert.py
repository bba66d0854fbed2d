"""One mahjong expert against three of the released normal bots.

`python -m tests.benchmarks.lanzhou_expert 0.1` plays a tenth of the deals.
"""

import sys

from paizhuo.bots.arena import duel, verdict
from paizhuo.games import load_bot, load_game
from tests.benchmarks.duels import Timed, amount, released_bot
from tests.benchmarks.figures import Figure, report

GAME = load_game("lanzhou")
VARIANTS = {
    "without stakes": {"stakes": False},
    "seven pairs, no dragons thrown": {"stakes": False, "seven_pairs": True, "throw_dragons": False},
}
DEALS = {"without stakes": 209, "seven pairs, no dragons thrown": 65}
LEAST_GAIN = 0.5


def duel_of(variant, bot, number):
    options = GAME.read_options(VARIANTS[variant])
    return duel(GAME, options, bot, released_bot(GAME.id), f"benchmark {variant} {number}")


def strength(variant, result):
    return Figure(
        f"Lanzhou expert against three released normal bots, {variant}",
        f"{amount(result.points)} bases a deal, in {result.deals} deals",
        f"{LEAST_GAIN}",
        result.points.mean >= LEAST_GAIN,
    )


def measure(part=1.0):
    bot = Timed(load_bot(GAME.id, "expert"))
    for variant, deals in DEALS.items():
        duels = [duel_of(variant, bot, number) for number in range(max(1, round(deals * part)))]
        yield strength(variant, verdict(duels))
    yield bot.figure("Lanzhou expert's move")


if __name__ == "__main__":
    report(measure(*map(float, sys.argv[1:])))
