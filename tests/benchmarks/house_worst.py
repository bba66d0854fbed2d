"""The slowest inputs found for Wushik with jokers and straights, and for mahjong with wild chicks.

Each is timed in CPU with empty caches, as in a function that has just started.
"""

from random import Random
from time import process_time

from paizhuo.cards import DECK
from paizhuo.games import load_bot, load_game
from paizhuo.games.lanzhou import hands
from paizhuo.games.lanzhou.bots import distance
from paizhuo.games.lanzhou.dealing import FULL_SET
from paizhuo.games.wushik.bots import sorting
from paizhuo.reading import read
from tests.benchmarks.figures import Figure, report
from tests.games.lanzhou.play import Deal

MOST_MILLISECONDS = 50
HANDS = 160
WUSHIK, LANZHOU = load_game("wushik"), load_game("lanzhou")


def milliseconds(work):
    """The least of three tries, since only noise makes one slower than another."""
    times = []
    for _ in range(3):
        for module in hands, distance, sorting:
            for each in vars(module).values():
                getattr(each, "cache_clear", lambda: None)()
        started = process_time()
        work()
        times.append(process_time() - started)
    return 1000 * min(times)


def wushik_questions(hand):
    options = WUSHIK.read_options({"jokers": True, "straights": True})
    position = {"hands": [hand, ["S3"], ["H3"], ["D3"]], "leader": 0}
    state = WUSHIK.arrange(options, read(WUSHIK.forms.position, position))
    sight, straight = WUSHIK.sight(options, state, 0), ["C" + rank for rank in "3456789TJQKA"]
    return {
        "listing the plays": lambda: WUSHIK.decision(state, 0),
        "judging a straight of twelve": lambda: WUSHIK.apply(state, 0, {"type": "play", "cards": straight}),
        "the bot's lead": lambda: load_bot("wushik")(sight),
    }


def lanzhou_questions(hand):
    deal = Deal("".join(hand), wall="1z", options={"wild_chick": True, "seven_pairs": True})
    sight = deal.sight(0)
    return {
        "listing the waits": lambda: deal.decision(0),
        "the bot's turn": lambda: load_bot("lanzhou")(sight),
    }


def long_hands():
    """All the cards that one seat can hold, and the most straights in the cards of a deal."""
    everything = [*DECK, *(card for card in DECK if card not in ("S3", "H3", "D3"))]
    return [everything, [suit + rank for suit in "SC" for rank in "3456789TJQKA"] + ["BJ", "RJ", "C2"]]


def hands_of_one_suit():
    """The more tiles share a suit, the more ways there are to read them."""
    rng, suit = Random("one suit"), [tile for tile in FULL_SET if tile[1] == "m"]
    return [
        ["1s"] * chicks + rng.sample(suit, 14 - chicks) for chicks in range(1, 5) for _ in range(HANDS // 4)
    ]


def measure():
    games = {
        "Wushik with straights": [*map(wushik_questions, long_hands())],
        "Lanzhou with up to four chicks": [*map(lanzhou_questions, hands_of_one_suit())],
    }
    for game, asked in games.items():
        for name in asked[0]:
            slowest = max(milliseconds(each[name]) for each in asked)
            target, met = f"under {MOST_MILLISECONDS} ms", slowest < MOST_MILLISECONDS
            yield Figure(f"{game}, worst found: {name}", f"{slowest:.1f} ms", target, met)


if __name__ == "__main__":
    report(measure())
