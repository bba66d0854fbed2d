"""House rules in combination: a few tables that have every option between them, and many seeded ones."""

from random import Random

from paizhuo.games.shengji.game import GAME
from paizhuo.refusal import Refusal
from tests.games.shengji.kit import ShengjiKit

TABLES = [
    *({"decks": decks} for decks in (1, 2, 2, 3, 3, 4)),
    {"decks": 1, "colours": True},
    *({"players": players} for players in (6, 8)),
    *({"friends": True, "players": players} for players in range(3, 9)),
]
OTHERWISE = {
    "throws": [False],
    "throw_penalty": [5, 10, 50],
    "step": [5, 30, 200],
    "kitty_multiplier": ["flat", "double"],
    "permanent_twos": [True],
    "joker_bids": [False],
    "all_pass": ["kitty"],
    "kitty_theft": [True],
    "protect_groups": [True],
    "jack_hook": [True],
    "skip_own_copies": [True],
}


def seeded(seed):
    """Any table, with about half of the house rules that it allows."""
    rng = Random(f"house {seed}")
    options = {**TABLES[seed % len(TABLES)], "deals": 2, "start_level": rng.choice("2347")}
    for name, values in OTHERWISE.items():
        more = {**options, name: rng.choice(values)}
        if rng.random() < (0.25 if name == "throws" else 0.55) and is_allowed(more):
            options = more
    return {**options, "start_level": "J"} if "jack_hook" in options else options


def is_allowed(options):
    try:
        GAME.read_options(options)
    except Refusal:
        return False
    return True


class HouseKit(ShengjiKit):
    def __init__(self, variants):
        self.variants = variants


HOUSE = HouseKit(ShengjiKit.house_variants)
SEEDED = HouseKit({f"house {seed}": seeded(seed) for seed in range(4 * len(TABLES))})
EVERY_HOUSE = HouseKit(HOUSE.variants | SEEDED.variants)
