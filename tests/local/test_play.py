"""`paizhuo play`."""

import io
import re
import sys
from random import Random

import pytest

from paizhuo_api.local.cli import main
from tests.support.experts import quick_experts
from tests.support.processes import paizhuo


@pytest.fixture
def play(monkeypatch, capsys):
    def run(*arguments, typed="", status=0):
        monkeypatch.setattr("secrets.token_bytes", Random(1).randbytes)
        monkeypatch.setattr("sys.stdin", io.StringIO(typed))
        assert main(["play", *arguments]) == status
        return "".join(capsys.readouterr())

    return run


@pytest.mark.parametrize("game", ["wushik", "shengji deals=1", "lanzhou deals=4"])
def test_a_game_is_played_to_its_end(play, game):
    shown = play(*game.split(), typed="hint\ntable\nautoplay\nhand\n")
    assert "Hint: " in shown
    assert shown.splitlines()[-1].startswith("The game is over")


def test_experts_think_between_the_players_moves(play):
    with quick_experts():
        first = re.search("Hint: (.*)", play("wushik", "expert", typed="hint\n"))[1]
        shown = play("wushik", "expert", typed=f"{first}\nundo\n{first}\nautoplay\n").split("\n> ")
    assert "Expert 2 is thinking…" in shown[1] and "Your hand" in shown[1] and shown[3] == shown[1]
    assert shown[-1].splitlines()[-1].startswith("The game is over")


def test_bare_cards_are_played(play):
    hinted = re.search("Hint: play (.*)", play("wushik", typed="hint\n"))[1]
    assert f"Player plays {hinted}" in play("wushik", typed=f"{hinted}\n")


def test_what_is_not_understood_gets_a_word_and_quit_ends(play):
    shown = play("wushik", typed="good morning\n\nnew shengji\n碰\nq\nhelp\nquit\nhint\n")
    assert shown.count("That was not understood.") == 3
    assert "pass: let the last play stand." in shown
    assert "Hint" not in shown


def test_undo_takes_back_one_move_at_a_time_with_the_bots_answers(play):
    first = re.search("Hint: (.*)", play("wushik", typed="hint\n"))[1]
    second = re.search("Hint: (.*)", play("wushik", typed=f"{first}\nhint\n"))[1]
    typed = [
        "table",
        first,
        "table",
        second,
        "hand",
        "undo",
        "table",
        "悔棋",
        "table",
        "undo",
        first,
        "table",
    ]
    shown = [part.partition("\n")[2] for part in play("wushik", typed="\n".join(typed)).split("\n> ")[1:]]
    assert shown[0] == shown[8] != shown[2] == shown[6] == shown[11]
    assert "Your hand" in shown[5] and "nothing to take back" in shown[9]


@pytest.mark.parametrize("game", ["wushik", "shengji", "lanzhou", "五十K", "升级", "兰州麻将"])
def test_nothing_is_said_of_private_messages(play, game):
    shown = play(game, typed="help\nrules\norders\ntable\nhint\npass\ntable\npass\nhand\nwhat\n")
    assert not re.search("privat|私聊", shown)


def test_the_language_is_the_flags_or_that_of_the_games_name(play):
    assert "手牌" in play("五十K")
    assert "提示：" in play("wushik", "--lang", "zh", typed="hint\n")
    assert "Your hand" in play("五十K", "--lang", "en")


def test_a_wrong_game_or_option_says_what_there_is(play):
    assert "wushik, shengji, lanzhou" in play("chess", status=2)
    assert "Options: 1000" in play("wushik", "blue", status=2)


def test_colour_is_for_a_terminal_that_wants_it(play, monkeypatch):
    monkeypatch.delenv("NO_COLOR", raising=False)
    assert "\x1b" not in play("wushik")
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    assert "\x1b[31m♥" in play("wushik")
    monkeypatch.setenv("NO_COLOR", "1")
    assert "\x1b" not in play("wushik")


def test_the_command_ends_cleanly_with_its_input():
    done = paizhuo("play", "wushik", stdin=b"\xff\xfe\nhand\n")
    assert (done.returncode, done.stderr) == (0, b"")
    assert done.stdout.count(b"Your hand") == 2


def test_options_may_follow_the_language():
    assert "3 副".encode() in paizhuo("play", "shengji", "--lang", "zh", "decks=3").stdout
