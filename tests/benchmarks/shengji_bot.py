"""The bot against random legal play, each deal played from both sides, and the time that it takes.

When finding friends, a seat is the bot's or the random player's by the side that it is on so far:
a friend changes hands on joining.
"""

from random import Random
from time import process_time

from paizhuo.cards import RANKS
from paizhuo.games import load_bot
from tests.benchmarks.figures import Figure, report
from tests.games.kit import dealt, play_deal
from tests.games.shengji.kit import KIT

DEALS = 300
LEAST_WON = 0.85
MOST_MILLISECONDS = 2


def bots_win(options, start, as_dealers, rng, times):
    game = KIT.game

    def choose(state, seat):
        if (seat in state.side) != as_dealers:
            return KIT.random_action(state, seat, rng)
        sight = game.sight(options, state, seat)
        started = process_time()
        action = load_bot(game.id)(sight)
        times.append(process_time() - started)
        return action

    result = game.outcome(play_deal(game, start, choose)).result
    return (result["dealer"] in result["winners"]) == as_dealers


def contest(variant, deals):
    """The shares of deals won as the dealer's side and as attackers, and the mean seconds for a move."""
    options, rng, times, won = KIT.options(variant), Random(variant), [], {True: 0, False: 0}
    for number in range(deals):
        levels = [RANKS[number % 12]] * options.players
        standing = {"deals": 1, "levels": levels, "dealer": rng.randrange(options.players)}
        start = dealt(KIT.game, options, rng, standing)
        for as_dealers in won:
            won[as_dealers] += bots_win(options, start, as_dealers, rng, times)
    return won[True] / deals, won[False] / deals, sum(times) / len(times)


def measure():
    for variant in KIT.variants:
        holding, attacking, seconds = contest(variant, DEALS)
        won, milliseconds = (holding + attacking) / 2, seconds * 1000
        yield Figure(
            f"Shengji bot against random play, {variant}",
            f"{won:.1%} of {2 * DEALS} deals ({holding:.0%} as dealer's side, {attacking:.0%} attacking)",
            f"{LEAST_WON:.0%}",
            won >= LEAST_WON,
        )
        met = milliseconds < MOST_MILLISECONDS
        yield Figure(
            f"Shengji bot's move, {variant}", f"{milliseconds:.2f} ms", f"under {MOST_MILLISECONDS} ms", met
        )


if __name__ == "__main__":
    report(measure())
