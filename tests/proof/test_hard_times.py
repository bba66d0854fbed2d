"""A real server that is short of disk or descriptors, is started twice, or is stopped in mid-delivery."""

import resource
import sys
import time
from contextlib import contextmanager

import pytest

from tests.notify import fixtures
from tests.notify.kit import against_bots, listed, webhook
from tests.support.client import Client, over_http, play_hint
from tests.support.processes import paizhuo, serving

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="sets another process's limits")

endpoint = fixtures.endpoint


@contextmanager
def with_webhooks(tmp_path, **process_options):
    with serving(tmp_path / "data", "--allow-private-webhooks", **process_options) as server:
        yield Client(over_http(server.url)), server.process


def test_a_second_server_on_the_folder_is_refused_and_names_the_first(tmp_path):
    with serving(tmp_path / "data") as first:
        second = paizhuo("serve", "--port", 0, "--data", tmp_path / "data")
        assert (
            second.returncode == 1
            and f"process {first.process.pid}, on {first.url}" in second.stderr.decode()
        )
        assert Client(over_http(first.url)).sign_up()


def test_on_a_full_disk_a_notice_is_posted_once_and_play_goes_on_afterwards(tmp_path, endpoint):
    with with_webhooks(tmp_path) as (api, process):
        player = api.sign_up()
        webhook(player, f"{endpoint.url}/hang")
        path, first = against_bots(player), endpoint.next()
        as_it_was = resource.prlimit(process.pid, resource.RLIMIT_FSIZE)
        resource.prlimit(process.pid, resource.RLIMIT_FSIZE, (1, as_it_was[1]))
        endpoint.closing.set()  # The delivery fails, and neither that nor its next time can be written.
        move = player.get(f"{path}/hint")
        assert player.request("POST", f"{path}/actions", move).status == 503
        time.sleep(3)
        assert endpoint.all() == []
        assert paizhuo("backup", tmp_path / "backup.gz", "--data", tmp_path / "data").returncode == 0
        resource.prlimit(process.pid, resource.RLIMIT_FSIZE, as_it_was)
        assert endpoint.next().body == first.body
        assert player.post(f"{path}/actions", move)


def test_with_256_descriptors_140_hanging_webhooks_harm_no_other(tmp_path, endpoint):
    def few_descriptors():
        resource.setrlimit(resource.RLIMIT_NOFILE, (256, 256))

    with with_webhooks(tmp_path, preexec_fn=few_descriptors) as (api, _):
        for player in [api.sign_up() for _ in range(7)]:
            for number in range(20):
                webhook(player, f"{endpoint.url}/hang?{number}")
            against_bots(player)
        healthy = api.sign_up()
        webhook(healthy, f"{endpoint.url}/healthy")
        against_bots(healthy)
        assert "/healthy" in (endpoint.next().path for _ in range(32))
        assert listed(healthy)[0]["status"] == "active"


def test_a_bystander_is_reminded_and_timed_out_beside_five_long_matches_on_autoplay(tmp_path, endpoint):
    with with_webhooks(tmp_path) as (api, _):
        busy = api.sign_up()
        for _ in range(5):
            long_match = against_bots(busy, "lanzhou", options={"deals": 200}, orders={"autoplay": True})
        bystander = api.sign_up()
        webhook(bystander, endpoint.url)
        against_bots(bystander, clock={"turn_seconds": 8})
        assert [endpoint.next().json["type"] for _ in range(3)] == ["turn", "reminder", "turn"]
        assert busy.get(long_match)["status"] == "playing"


def test_a_stop_waits_for_a_delivery_on_its_way_so_that_it_is_not_sent_again(tmp_path, endpoint):
    with with_webhooks(tmp_path) as (api, process):
        player = api.sign_up()
        webhook(player, f"{endpoint.url}/slow")
        path, first = against_bots(player), endpoint.next()
        process.terminate()
        assert process.wait(30) == 0 and "fault" not in process.stdout.read()
    with with_webhooks(tmp_path) as (api, _):
        player.send = api.send
        time.sleep(1)
        play_hint(player, path)
        assert endpoint.next().json["id"] != first.json["id"]
