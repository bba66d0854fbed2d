"""The experts' benchmarks take hours, so a change that broke one would go unseen."""

import subprocess
from importlib import import_module
from pathlib import Path

import pytest

from paizhuo.games import GAME_IDS, load_bot
from tests.benchmarks.duels import RELEASE, Timed


@pytest.mark.parametrize("game_id", GAME_IDS)
def test_the_released_bot_can_play_each_variant_by_todays_rules(game_id):
    command = ["git", "cat-file", "-e", RELEASE]
    if subprocess.run(command, cwd=Path(__file__).parent, capture_output=True).returncode:
        pytest.skip("This copy lacks the release's commit.")
    benchmark = import_module(f"tests.benchmarks.{game_id}_expert")
    for variant in benchmark.DEALS:
        bot = Timed(load_bot(game_id))
        benchmark.duel_of(variant, bot, 1)  # Raises for an illegal move.
        assert bot.seconds
