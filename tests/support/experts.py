"""A quick, made-up expert in place of each game's own. It often plays otherwise than the normal bot."""

from contextlib import contextmanager
from functools import partial

import pytest

from paizhuo.bots.chance import Chance
from paizhuo.games import GAME_IDS, load_bot, load_game


def made_up_expert(game_id, sight):
    is_careless = Chance.of(sight).below(3) == 0
    return load_game(game_id).any_action(sight) if is_careless else load_bot(game_id)(sight)


@contextmanager
def quick_experts():
    with pytest.MonkeyPatch.context() as patch:
        for game_id in GAME_IDS:
            levels = {"normal": load_bot(game_id), "expert": partial(made_up_expert, game_id)}
            patch.setattr(f"paizhuo.games.{game_id}.bots.BOTS", levels)
        load_bot.cache_clear()
        try:
            yield
        finally:
            load_bot.cache_clear()
