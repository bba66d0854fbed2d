"""The Lanzhou bot: how quick and how strong it is, and how many waits a deal of good play leaves."""

from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from random import Random
from statistics import mean
from time import process_time

from paizhuo.games import load_bot
from tests.benchmarks.figures import Figure, report
from tests.games.kit import dealt, play_deal, unasked
from tests.games.lanzhou.kit import KIT

GAME = KIT.game
OPTIONS = KIT.options("default")
ORDERS = {"win": True, "claims": [], "keep_stakes": True}
MATCHES = 200
DEALS = 200
FRESH_PROCESSES = 10


def bot_deal(seed):
    """Four bots play what the orders leave. Gives the seconds of each of their moves, and the waits."""
    state, seconds, waits, counted = dealt(GAME, OPTIONS, Random(seed)), [], 0, False
    while owed := GAME.owed(state):
        seat, started = owed[0].seat, process_time()
        sight = GAME.sight(OPTIONS, state, seat)
        action = GAME.forced(sight) or unasked(GAME, sight, **ORDERS)
        if action is None:
            action = load_bot(GAME.id)(sight)
            seconds.append(process_time() - started)
            waits += not counted
            counted = True
        state, events = GAME.apply(state, seat, action)
        # A round that several seats answer is one wait, and it is silent until it closes.
        counted = counted and not events
    return seconds, waits


def match_against_random(seed):
    """The bot's score, and the best of the others'."""
    rng, bot_seat, standing = Random(seed), seed % 4, None

    def choose(state, seat):
        if seat == bot_seat:
            return load_bot(GAME.id)(GAME.sight(OPTIONS, state, seat))
        return KIT.random_action(state, seat, rng)

    while True:
        _, standing, final = GAME.outcome(play_deal(GAME, dealt(GAME, OPTIONS, rng, standing), choose))
        if final:
            scores = list(final["scores"])
            return scores.pop(bot_seat), max(scores)


def move_time(name, deals):
    milliseconds = 1000 * mean(move for seconds, _ in deals for move in seconds)
    return Figure(name, f"{milliseconds:.2f} ms", "under 3 ms", milliseconds < 3)


def measure():
    deals = [bot_deal(seed) for seed in range(DEALS)]
    yield move_time("Lanzhou bot, a move that needs thought", deals)
    with ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as fresh:
        first_deals = list(fresh.map(bot_deal, range(FRESH_PROCESSES)))
    yield move_time("Lanzhou bot, the same in a fresh process's first deal", first_deals)

    waits = mean(waits for _, waits in deals)
    yield Figure("Lanzhou waits in a deal, with standing orders", f"{waits:.1f}", "at most 40", waits <= 40)

    matches = [match_against_random(seed) for seed in range(MATCHES)]
    ahead = mean(own > best_other for own, best_other in matches)
    yield Figure(
        "Lanzhou bot alone in first place against three random players",
        f"{ahead:.1%} of {MATCHES} four-deal matches",
        "at least 85%",
        ahead >= 0.85,
    )


if __name__ == "__main__":
    report(measure())
