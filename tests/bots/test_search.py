import subprocess
import sys
from collections import Counter
from statistics import stdev

import pytest

from paizhuo.bots.chance import Chance
from paizhuo.bots.estimate import Estimate
from paizhuo.bots.search import Effort, search
from paizhuo.game import Sight


def searched(worths, noise, effort, seed=b""):
    """Each sample is worth up to 1000 to every candidate alike, which pairing must cancel."""
    chance, tried = Chance(seed), []

    def play_out(luck, name):
        tried.append(name)
        return luck + worths[name] + noise * (chance.fraction() - 0.5)

    return search(list(worths), lambda: chance.below(1000), play_out, effort), tried


def test_a_small_gain_is_found_under_great_luck():
    assert searched({"usual": 0, "worse": -1, "best": 2, "better": 1}, 5, Effort(600))[0] == "best"


def test_the_usual_choice_stands_without_a_clear_gain():
    even = dict.fromkeys(["usual", "other"], 0)
    assert {searched(even, 5, Effort(100, clear=3.5), bytes(n))[0] for n in range(20)} == {"usual"}
    assert searched({"usual": 0, "other": 1}, 0, Effort(100, least_gain=2))[0] == "usual"


def test_work_is_bounded_and_stops_when_the_answer_is_plain():
    close = dict.fromkeys(range(9), 0)
    assert len(searched(close, 5, Effort(500, hopeless=9))[1]) in range(400, 501)
    assert len(searched({"usual": 0, "bad": -50}, 5, Effort(500, round=10))[1]) == 20
    assert len(searched({"usual": 0, "good": 50}, 5, Effort(500, round=10))[1]) == 20
    assert searched({"usual": 0}, 5, Effort(500)) == ("usual", [])


def test_chance_depends_on_the_sight_and_not_on_the_order_of_its_keys():
    def drawn(view):
        return Chance.of(Sight(None, 0, view, {})).shuffled(range(30))

    assert drawn({"a": 1, "b": 2}) == drawn({"b": 2, "a": 1}) != drawn({"a": 1, "b": 3})


def test_chance_is_even():
    chance = Chance(b"even")
    for draw in (lambda: tuple(chance.shuffled("abc"))), (lambda: chance.below(6)):
        counts = Counter(draw() for _ in range(6000))
        assert len(counts) == 6 and all(900 < count < 1100 for count in counts.values())


def test_an_estimate_has_the_usual_interval():
    values = [3, 1, 4, 1, 5, 9, 2, 6, 8]
    assert Estimate.of(values).margin == pytest.approx(1.96 * stdev(values) / 3)


def test_a_normal_bot_loads_no_search():
    program = (
        "import sys; from paizhuo.games import GAME_IDS, load_bot; [*map(load_bot, GAME_IDS)];"
        "print([name for name in sys.modules if name.endswith(('.expert', '.search'))])"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "[]\n"
