"""The files in docs/home-server/, run on loopback: the units' commands, behind Debian's Caddy, over TLS."""

import asyncio
import http.client
import json
import os
import re
import shlex
import shutil
import socket
import ssl
import subprocess
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

import pytest
from aiohttp import ClientSession

from paizhuo_api.local.gateway import Reply
from tests.support.client import Client, next_to_act, play_hint, seated
from tests.support.processes import PAIZHUO, await_listening, paizhuo, until
from tests.support.template import ROOT

FILES = ROOT / "docs/home-server"
CADDY = shutil.which("caddy", path=f"{ROOT}/.tools/caddy/usr/bin{os.pathsep}{os.environ['PATH']}")
ON_LOOPBACK = """
	admin off
	auto_https disable_redirects
	default_bind 127.0.0.1
	local_certs
	skip_install_trust
	servers {
		protocols h1 h2
	}
"""
"""Caddy then opens no other port, makes its own certificate, and leaves this machine's trust alone."""


class Site(NamedTuple):
    folder: Path
    port: int
    public_port: int

    def adapted(self, name):
        """One of the files, with this test's paths and ports."""
        text = (FILES / name).read_text(encoding="utf-8")
        text = text.replace("/opt/paizhuo/bin/paizhuo", PAIZHUO).replace("/var/lib/", f"{self.folder}/")
        text = re.sub(r"(--port |127\.0\.0\.1:)8000", rf"\g<1>{self.port}", text)
        return text.replace("\nplay.example.com {", f"\nhttps://127.0.0.1:{self.public_port} {{")

    def command(self, unit):
        line = re.search("^ExecStart=(.*)", self.adapted(unit), re.MULTILINE)[1]
        return shlex.split(line.replace("$$", "$").replace("%%", "%"))

    def log(self, name):
        return (self.folder / f"{name}.log").read_text(encoding="utf-8")

    @property
    def tls(self):
        return ssl.create_default_context(cafile=self.folder / "caddy/pki/authorities/local/root.crt")

    def client(self, source):
        def send(method, target, headers, body):
            options = {"context": self.tls, "source_address": (source, 0), "timeout": 30}
            with closing(http.client.HTTPSConnection("127.0.0.1", self.public_port, **options)) as connection:
                connection.request(method, target, body, headers)
                response = connection.getresponse()
                return Reply(response.status, dict(response.getheaders()), response.read())

        return Client(send)

    @contextmanager
    def running(self, name, command, port):
        homes = dict.fromkeys(("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"), str(self.folder))
        with (
            (self.folder / f"{name}.log").open("ab") as log,
            subprocess.Popen(command, stdout=log, stderr=log, env=os.environ | homes) as process,
        ):
            try:
                await_listening(port, process)
                yield process
            finally:
                process.terminate()
        assert process.returncode == 0

    def serving(self):
        return self.running("paizhuo", self.command("paizhuo.service"), self.port)


def free_ports():
    with socket.create_server(("127.0.0.1", 0)) as one, socket.create_server(("127.0.0.1", 0)) as other:
        return one.getsockname()[1], other.getsockname()[1]


@pytest.fixture
def site(tmp_path):
    """With the proxy running."""
    if not CADDY:
        assert not os.environ.get("PAIZHUO_REQUIRE_PROXY"), "Caddy is not installed."
        pytest.skip("needs Caddy, which .ci/run fetches")
    site, config = Site(tmp_path, *free_ports()), tmp_path / "Caddyfile"
    text = site.adapted("Caddyfile").replace("\n{\n", "\n{" + ON_LOOPBACK, 1)
    assert ON_LOOPBACK in text and "\nhttps://127.0.0.1:" in text
    config.write_text(text, encoding="utf-8")
    with site.running("caddy", [CADDY, "run", "--config", config], site.public_port):
        until(lambda: shakes_hands(site))
        yield site


def shakes_hands(site):
    with suppress(OSError), socket.create_connection(("127.0.0.1", site.public_port), 30) as line:
        site.tls.wrap_socket(line, server_hostname="127.0.0.1").close()
        return True
    return False


def test_friends_play_over_https_and_hear_over_wss(site):
    async def signal_after_a_move():
        async with ClientSession() as session, session.ws_connect(url, ssl=site.tls) as live:
            play_hint(next_to_act(path, players), path)
            return await live.receive_json(timeout=30)

    with site.serving():
        api = site.client("127.0.0.3")
        page = api.request("GET", "/")
        assert page.status == 200 and "max-age" in page.headers["Strict-Transport-Security"]
        path, players = seated(api, 4)
        url = players[0].post("/v1/me/live", None, {"X-Forwarded-Host": "evil.example"})["url"]
        assert url.startswith(f"wss://127.0.0.1:{site.public_port}/v1/live?ticket=")
        assert asyncio.run(signal_after_a_move()) == {"type": "changed", "table": path.split("/")[-1]}
        assert api.refusal("POST", "/v1/apps", {"name": "Bot"}) == (403, "operator_only")
    requests = [json.loads(line) for line in site.log("paizhuo").splitlines() if line.startswith("{")]
    assert {each["client"] for each in requests if "actions" in each["route"]} == {"127.0.0.3"}
    for secret in url.partition("=")[2], players[0].headers["Authorization"].split()[1]:
        assert secret not in site.log("paizhuo") + site.log("caddy")


def test_each_client_has_its_own_allowance_whatever_it_claims(site):
    def sign_up(source, claimed):
        claims = dict.fromkeys(("X-Forwarded-For", "X-Real-IP"), claimed) | {"Forwarded": f"for={claimed}"}
        return site.client(source).request("POST", "/v1/players", {"name": "Mei"}, claims).status

    with site.serving():
        assert [sign_up("127.0.0.3", f"192.0.2.{number}") for number in range(21)] == [201] * 20 + [429]
        assert sign_up("127.0.0.4", "127.0.0.3") == 201


def test_the_nightly_backup_brings_a_table_back(site):
    with site.serving():
        path, [me] = seated(site.client("127.0.0.3"), 1, bots=3)
        (site.folder / "paizhuo-backups").mkdir()
        subprocess.run(site.command("paizhuo-backup.service"), check=True)
        move = me.get(f"{path}/hint")
        played = me.post(f"{path}/actions", move)
        play_hint(me, path)
    [file] = (site.folder / "paizhuo-backups").glob("day-[1-7].gz")
    assert paizhuo("restore", file, "--data", site.folder / "paizhuo", "--force").returncode == 0
    with site.serving():
        assert me.get(f"{path}/hint") == move
        assert me.post(f"{path}/actions", move)["state"] == played["state"]


def test_the_proxys_log_of_an_outage_holds_no_secret(site):
    headers = {"X-Telegram-Bot-Api-Secret-Token": "hush-header"}
    assert site.client("127.0.0.3").request("GET", "/v1/live?ticket=hush-ticket", None, headers).status == 502
    until(lambda: '"status":502' in site.log("caddy"))
    assert "hush" not in site.log("caddy")


@pytest.mark.skipif(not shutil.which("systemd-analyze"), reason="needs systemd-analyze")
def test_systemd_finds_no_fault_in_the_units(tmp_path):
    units = [tmp_path / unit.name for unit in FILES.glob("paizhuo*")]
    for unit in units:
        text = (FILES / unit.name).read_text(encoding="utf-8")
        unit.write_text(text.replace("/opt/paizhuo/bin/paizhuo", PAIZHUO), encoding="utf-8")
    verdict = subprocess.run(["systemd-analyze", "verify", *units], capture_output=True, text=True)
    assert (len(units), verdict.returncode) == (3, 0) and "paizhuo" not in verdict.stderr
