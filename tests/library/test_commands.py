"""The example bot, unchanged, in the arena and at a table over HTTP."""

import re
import sys

import pytest

from paizhuo_api.chat.wording.names import seat_names
from paizhuo_api.local import sit
from paizhuo_api.local.cli import main
from paizhuo_api.service.tables.edits import load_table
from tests.support.processes import paizhuo, served_here
from tests.support.template import ROOT

EXAMPLE = f"{ROOT / 'docs' / 'examples' / 'thrifty.py'}:choose"


@pytest.fixture
def run(capsys, monkeypatch):
    def run(*arguments):
        status = main(list(map(str, arguments)))
        return status, *capsys.readouterr()

    monkeypatch.setattr(sys, "path", list(sys.path))
    monkeypatch.delenv(sit.TOKEN_VARIABLE, raising=False)
    return run


@pytest.fixture
def written(tmp_path, request):
    """A bot with this body, in a module whose name no other test has."""

    def written(body):
        file = tmp_path / f"bot_{abs(hash(request.node.nodeid))}.py"
        file.write_text(f"import os\n\ndef choose(sight):\n    {body}\n")
        return f"{file}:choose"

    return written


def test_the_arena_gives_one_result_for_a_seed_on_any_number_of_cores(run):
    done = paizhuo("arena", "wushik", EXAMPLE, "normal", "--deals", 4)
    assert re.search(
        r"4 deals.*\n +Deals won +[\d.]+% ± [\d.]+%\n +Points a deal +[-+][\d.]+ ± ", done.stdout.decode()
    )
    same, other = (
        run("arena", "wushik", EXAMPLE, "normal", "--deals", 4, "--jobs", 1, "--seed", s) for s in "01"
    )
    assert (done.returncode, done.stdout.decode(), done.stderr.decode()) == same != other


@pytest.mark.parametrize("options", ['{"decks": 1}', "一副牌"])
def test_a_level_is_level_with_itself(run, options):
    status, out, _ = run("arena", "shengji", "normal", "normal", "--deals", 2, "--options", options)
    assert status == 0 and "50.0% ± 0.0%" in out and "+0.00 ± 0.00" in out and "neither" in out


@pytest.mark.parametrize(
    ("body", "said"),
    [
        ("return 1 / 0", r"raised an error.\nTraceback.*\n  File .*bot_\d+.py(?s:.*)ZeroDivisionError"),
        ("raise SystemExit", "raised an error"),
        ("return None", "returned None, which is no action"),
        ("return {'type': 'play', 'cards': ['S3', 'S9']}", r'played .*"S9".*, which is illegal: '),
    ],
)
def test_a_bot_that_fails_is_named_with_its_hand(run, written, body, said):
    status, out, error = run("arena", "wushik", "normal", bot := written(body), "--deals", 2)
    assert (status, out) == (1, "") and re.match(rf"Deal 1: {re.escape(bot)}, in seat [13], {said}", error)
    assert "\nIts hand: " in error and '\nIts decision: {"kind": "play"' in error


def test_a_bot_that_takes_its_process_down_does_not_hang_the_arena(run, written):
    status, _, error = run("arena", "wushik", written("os._exit(3)"), "normal", "--deals", 2)
    assert status == 1 and "process died" in error


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        ("go normal normal", "There is no game 'go'"),
        ("wushik best normal", "Choose from normal, expert. Or name a function"),
        ("wushik normal nowhere:choose", "No module named 'nowhere'"),
        ("wushik normal nowhere.py:choose", "There is no file"),
        ("wushik normal json:choose", "json has no function 'choose'"),
        ("wushik normal normal --deals 1", "--deals must be from 2"),
        ("wushik normal normal --options {", "not valid JSON"),
    ],
)
def test_a_wrong_command_says_what_is_wrong(run, arguments, said):
    status, _, error = run("arena", *arguments.split())
    assert status == 2 and said in error


@pytest.fixture
def store(sqlite_store):
    return sqlite_store


@pytest.fixture
def lobby(api, ctx):
    """A table with one free seat, whose host is on autoplay."""
    host = api.sign_up("Mei")
    table = host.post("/v1/tables", {"game": "wushik", "bots": 2})
    host.patch(f"/v1/tables/{table['id']}/orders", {"autoplay": True})
    with served_here() as server:
        yield host, table, ("--url", server.url)


def test_the_example_takes_a_seat_and_is_marked_as_a_bot(run, lobby, ctx):
    host, table, url = lobby
    status, out, _ = run("sit", table["code"], EXAMPLE, *url)
    ended = host.get(f"/v1/tables/{table['id']}")
    assert (status, ended["status"]) == (0, "finished") and f"Winners: {ended['result']['winners']}" in out
    person, program, own, _ = ended["seats"]
    assert [(bool(seat["player"]), seat["bot"]) for seat in (person, program, own)] == [
        (True, False),
        (True, True),
        (False, True),
    ]
    assert seat_names(load_table(ctx, table["id"]))[1] == ("thrifty (bot)", "thrifty（机器人）")


def test_a_bot_that_played_illegally_can_be_mended_and_come_back(run, lobby, written, monkeypatch):
    host, table, url = lobby
    status, out, error = run("sit", table["code"], written("return {'type': 'play', 'cards': []}"), *url)
    assert status == 1 and "which is illegal" in error
    monkeypatch.setenv(sit.TOKEN_VARIABLE, re.search(r"TOKEN=(\S+)", out)[1])
    assert run("sit", table["code"], "normal", *url)[0] == 0
    assert host.get(f"/v1/tables/{table['id']}")["status"] == "finished"


def test_no_seat_is_taken_with_a_persons_token_or_a_wrong_code(run, lobby, monkeypatch):
    host, table, url = lobby
    assert run("sit", "NOSUCH", EXAMPLE, *url)[0] == 1
    monkeypatch.setenv(sit.TOKEN_VARIABLE, host.headers["Authorization"].split()[1])
    assert "is a person's" in run("sit", table["code"], EXAMPLE, *url)[2]
    assert host.get(f"/v1/tables/{table['id']}")["seats"][1] is None


def test_an_answer_whose_reply_is_lost_is_sent_again_and_played_once(run, lobby, monkeypatch):
    host, table, url = lobby
    request, sent = sit.urllib3.PoolManager.request, []

    def losing_first_replies(pool, method, address, **more):
        reply = request(pool, method, address, **more)
        if address.endswith("/actions") and more["json"] not in sent:
            sent.append(more["json"])
            raise sit.urllib3.exceptions.ProtocolError
        return reply

    monkeypatch.setattr(sit.urllib3.PoolManager, "request", losing_first_replies)
    monkeypatch.setattr(sit, "SHORTEST_WAIT", 0)
    assert run("sit", table["code"], EXAMPLE, *url)[0] == 0
    [deal] = host.get(f"/v1/tables/{table['id']}/record")["deals"]
    played = [
        move["action"] for move in deal["moves"] if move["seat"] == 1 and move["action"]["type"] == "play"
    ]
    assert played == [each["action"] for each in sent if each["action"]["type"] == "play"] != []
