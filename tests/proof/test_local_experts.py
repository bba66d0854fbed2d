"""`paizhuo serve` with the games' own experts, which think in processes beside it."""

import signal
import subprocess

import pytest

from paizhuo.games import load_bot, load_game
from paizhuo.running_deal import start_deal
from paizhuo_api.local.thinkers import Thinkers
from tests.games.kit import kit_for
from tests.local.test_delivery import until
from tests.notify.kit import against_bots
from tests.support.client import Client, over_http, play_hint
from tests.support.processes import paizhuo, serving


def running(*selection):
    """The ids of those processes and their children, less any that have ended."""
    listed = subprocess.run(["ps", "-A", "-o", "pid=,ppid=,stat="], capture_output=True, text=True).stdout
    rows = (line.split() for line in listed.splitlines())
    return {
        int(pid) for pid, parent, state in rows if {int(pid), int(parent)} & {*selection} and state[0] != "Z"
    }


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_experts_answer_and_their_processes_end_with_the_server(tmp_path, ending):
    data = tmp_path / "data"
    with serving(data) as server:
        player = Client(over_http(server.url)).sign_up()
        path = against_bots(player, bot_level="expert")
        for _ in range(2):
            until(lambda: player.get(path)["decision"])
            assert play_hint(player, path)["waiting_for"] == [1]
        processes = running(server.process.pid)
        assert len(processes) > 1
        server.process.send_signal(ending)
        assert "fault" not in server.process.stdout.read()
        assert server.process.wait() == (-ending if ending == signal.SIGKILL else 0)
        until(lambda: not running(*processes))
    with serving(data) as server:
        player.send = over_http(server.url)
        until(lambda: player.get(path)["decision"])


def test_a_thinker_that_dies_is_replaced():
    kit, thinkers = kit_for("wushik"), Thinkers()
    deal, _ = start_deal(load_game("wushik"), kit.options("single"), None, bytes(32), [""] * 4)
    sight = deal.sight(deal.owed[0].seat)
    assert thinkers.think("wushik", "expert", sight) == load_bot("wushik", "expert")(sight)
    for process in thinkers._pool._processes.values():
        process.kill()
    with pytest.raises(ChildProcessError):
        thinkers.think("wushik", "expert", sight)
    assert thinkers.think("wushik", "normal", sight) == load_bot("wushik")(sight)
    thinkers.close()


def test_the_flag_turns_experts_off_and_a_wrong_one_is_named(tmp_path):
    with serving(tmp_path / "data", "--expert-tables", "0") as server:
        player = Client(over_http(server.url)).sign_up()
        wanted = {"game": "wushik", "bots": 3, "bot_level": "expert"}
        assert player.refusal("POST", "/v1/tables", wanted) == (403, "experts_off")
    wrong = paizhuo("serve", "--port", 0, "--data", tmp_path / "data", "--expert-tables", -1)
    assert wrong.returncode == 2 and b"expert_tables_a_day" in wrong.stderr
