"""A server that strangers can reach. Any address but 127.0.0.1 counts, so these need none but loopback."""

import json
import signal
import stat
import sys
from subprocess import PIPE
from types import SimpleNamespace

import pytest
from multidict import CIMultiDict

from paizhuo_api.local import cli
from paizhuo_api.local.failure import Misuse
from paizhuo_api.local.serve_settings import forwarding_for, settings_for
from paizhuo_api.store.sqlite import SqliteStore
from tests.notify.kit import SUBSCRIPTIONS
from tests.support.client import Client, over_http, seated
from tests.support.processes import serving
from tests.support.sockets import listening_to

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="needs more loopback addresses than one")


def chosen(flags, **variables):
    arguments = cli._parser().parse_args(["serve", *flags.split()])
    forwarding = forwarding_for(arguments)
    environment = {f"PAIZHUO_{name}": value for name, value in variables.items()}
    return forwarding, settings_for(arguments, environment, is_exposed=forwarding.is_exposed)


def leniency(flags, **variables):
    _, settings = chosen(flags, **variables)
    return settings.open_apps, settings.rate_limits, settings.expert_tables_a_day


@pytest.mark.parametrize("flags", ["", "--host localhost", "--host [::1]"])
def test_a_laptop_is_lenient(flags):
    assert leniency(flags) == (True, False, None)


@pytest.mark.parametrize("flags", ["--behind-proxy", "--host 0.0.0.0", "--host ::", "--host 192.168.1.5"])
def test_an_exposed_server_is_strict_unless_it_is_told_otherwise(flags):
    assert leniency(flags) == (False, True, 500)
    assert leniency(f"{flags} --expert-tables 0", OPEN_APPS="true", RATE_LIMITS="false") == (True, False, 0)


@pytest.mark.parametrize(
    ("flags", "variables", "named"),
    [
        ("--behind-proxy --allow-private-webhooks", {}, "for a laptop"),
        ("--host 0.0.0.0", {"OPERATOR_KEY": "secret"}, "24 characters"),
        ("--host example.com", {}, "IP address"),
        ("--trust-proxy 10.0.0.1", {}, "needs --behind-proxy"),
        ("--behind-proxy --trust-proxy nginx", {}, "nginx"),
        ("--behind-proxy --trust-proxy 0.0.0.0/0", {}, "everyone"),
        ("", {"PUBLIC_URL": "example.com"}, "public_url"),
    ],
)
def test_what_is_unsafe_or_wrong_is_refused_by_name(flags, variables, named):
    with pytest.raises(Misuse, match=named):
        chosen(flags, **variables)


def test_no_variable_opens_loopback_to_webhooks():
    assert not chosen("--behind-proxy", ALLOW_PRIVATE_WEBHOOKS="true")[1].allow_private_webhooks


BEHIND, CHAINED = "--behind-proxy", "--behind-proxy --trust-proxy 10.0.0.0/8"


@pytest.mark.parametrize(
    ("flags", "peer", "forwarded_for", "client"),
    [
        ("", "127.0.0.1", ["192.0.2.1"], "127.0.0.1"),
        ("--host ::", "::ffff:192.0.2.9", ["192.0.2.1"], "192.0.2.9"),
        (BEHIND, "127.0.0.1", [], "127.0.0.1"),
        (BEHIND, "127.0.0.1", ["192.0.2.66, 192.0.2.1"], "192.0.2.1"),
        (BEHIND, "::1", ["192.0.2.66", "192.0.2.1:5000"], "192.0.2.1"),
        (BEHIND, "127.0.0.1", ["192.0.2.66, 127.0.0.3"], "127.0.0.3"),
        (BEHIND, "127.0.0.1", ["[2001:DB8::1]:443"], "2001:db8::1"),
        (BEHIND, "127.0.0.1", ["fe80::1%eth0"], "fe80::1"),
        (BEHIND, "127.0.0.1", ["192.0.2.66, unknown"], "127.0.0.1"),
        (BEHIND, "10.0.0.2", ["192.0.2.66"], "10.0.0.2"),
        (f"{BEHIND} --host 10.0.0.2", "10.0.0.2", ["192.0.2.1"], "192.0.2.1"),
        (CHAINED, "10.0.0.2", ["192.0.2.66, 192.0.2.1, 10.0.0.3"], "192.0.2.1"),
        (CHAINED, "192.0.2.9", ["10.0.0.3"], "192.0.2.9"),
    ],
)
def test_a_client_cannot_choose_its_address(flags, peer, forwarded_for, client):
    headers = CIMultiDict(("X-Forwarded-For", each) for each in forwarded_for)
    assert chosen(flags)[0].client_of(SimpleNamespace(remote=peer, headers=headers)) == client


def sign_ups(api, addresses):
    return [
        api.request("POST", "/v1/players", {"name": "Mei"}, {"X-Forwarded-For": at}).status
        for at in addresses
    ]


def test_behind_a_proxy_each_client_has_its_own_allowance_and_the_public_address(tmp_path):
    with serving(tmp_path / "data", "--behind-proxy", stderr=PIPE) as server:
        api = Client(over_http(server.url))
        assert sign_ups(api, (f"192.0.2.{number}" for number in range(22))) == [201] * 22
        assert sign_ups(api, (f"2001:db8::{number}" for number in range(21))) == [201] * 20 + [429]
        public = {"X-Forwarded-Host": "play.example.com", "X-Forwarded-Proto": "https"}
        url = api.sign_up().post("/v1/me/live", None, public)["url"]
        assert url.startswith("wss://play.example.com/v1/live?ticket=")


@on_linux
def test_on_an_address_of_its_own_it_is_strict_logs_no_secret_and_stops_cleanly(tmp_path):
    (data := tmp_path / "data").mkdir()
    SqliteStore(data / "paizhuo.sqlite3").close()
    (data / "paizhuo.sqlite3").chmod(0o644)
    with serving(data, "--host", "127.0.0.2", stderr=PIPE) as server:
        api, stranger = Client(over_http(server.url, "127.0.0.3")), Client(over_http(server.url, "127.0.0.4"))
        assert sign_ups(stranger, (f"192.0.2.{number}" for number in range(21))) == [201] * 20 + [429]
        assert api.refusal("POST", "/v1/apps", {"name": "Bot"}) == (403, "operator_only")
        path, [me, _] = seated(api, 2, bots=2)
        hook = {"type": "webhook", "url": f"{server.url}/hook"}
        assert me.refusal("POST", SUBSCRIPTIONS, hook) == (422, "address_not_public")
        spoofed = me.post(
            "/v1/me/live", None, {"X-Forwarded-Host": "evil.example", "X-Forwarded-Proto": "https"}
        )
        assert spoofed["url"].startswith(server.url.replace("http", "ws"))
        code = me.get(path)["code"]
        for target in f"/v1/invites/{code}/preview", f"/{code}?code={code}":
            api.request("GET", target)
        assert {stat.S_IMODE(file.stat().st_mode) for file in data.iterdir()} == {0o600}
        with listening_to(me) as live:
            server.process.send_signal(signal.SIGTERM)
            while live.next():
                pass
        printed, log = server.process.communicate(timeout=30)
    assert server.process.returncode == 0 and "fault" not in printed
    lines = [json.loads(line) for line in log.splitlines()]
    assert {tuple(line) for line in lines} == {("time", "client", "route", "status", "ms")}
    assert {(line["client"], line["route"], line["status"]) for line in lines} >= {
        ("127.0.0.4", "POST /v1/players", 429),
        ("127.0.0.3", "POST /v1/tables/join", 200),
        ("127.0.0.3", "GET /v1/invites/{code}/preview", 200),
        ("127.0.0.3", "GET ?", 404),
        ("127.0.0.1", "GET /v1/live", 101),
    }
    secrets = code, live.url.partition("=")[2], me.headers["Authorization"].split()[1], path.split("/")[-1]
    assert not any(secret in printed + log for secret in secrets)
