import http.client
import json
import os
import socket
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from threading import Event
from urllib.parse import urlsplit

import pytest
from aiohttp import WSServerHandshakeError
from moto.server import ThreadedMotoServer

from paizhuo_api.api.call import LARGEST_UPLOAD
from paizhuo_api.local.server import CORS_HEADERS
from paizhuo_api.service.tables.table_items import table_from, table_key
from paizhuo_api.store.sqlite import SqliteStore
from tests.stack.cloudformation import deployed
from tests.support.client import Client, next_to_act, over_http, play_hint, seated
from tests.support.processes import footprint, paizhuo, serving
from tests.support.sockets import Listener, listening_to


@pytest.fixture(scope="module")
def data(tmp_path_factory):
    return tmp_path_factory.mktemp("server") / "data"


@pytest.fixture(scope="module")
def server(data):
    with serving(data) as server:
        yield server


@pytest.fixture
def url(server):
    return server.url


@pytest.fixture
def api(url):
    return Client(over_http(url))


def test_requests_at_the_same_moment_are_not_mixed_up(api):
    names = [f"名 {number}" for number in range(100)]
    with ThreadPoolExecutor(25) as pool:
        assert list(pool.map(lambda name: api.post("/v1/players", {"name": name})["name"], names)) == names


def test_one_connection_carries_huge_chunked_and_bodiless_exchanges(url):
    connection = http.client.HTTPConnection(url.removeprefix("http://"), timeout=30)

    def exchange(*request, **headers):
        connection.request(*request, headers=headers)
        response = connection.getresponse()
        return response.status, response.read(), response.getheader("ETag")

    assert exchange("POST", "/v1/players", b" " * 3_000_000)[0] == 413
    assert json.loads(exchange("POST", "/v1/players", iter([b'{"name"', b': "Mei"}']))[1])["name"] == "Mei"
    etag = exchange("GET", "/v1/games")[2]
    assert exchange("GET", "/v1/games", **{"If-None-Match": etag}) == (304, b"", etag)
    assert exchange("GET", "/v1/health")[0] == 200
    connection.close()


def test_an_oversized_upload_is_refused_before_it_ends(url):
    with socket.create_connection(("127.0.0.1", urlsplit(url).port), timeout=30) as upload:
        upload.sendall(
            b"POST /v1/players HTTP/1.1\r\nHost: x\r\nContent-Length: 9000000\r\n\r\n"
            + bytes(LARGEST_UPLOAD + 1)
        )
        assert upload.recv(12) == b"HTTP/1.1 413"


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
@pytest.mark.parametrize("sent", [60_000, 2_000_000])
def test_a_hundred_unfinished_uploads_take_little_memory_and_no_thread(server, api, sent):
    start = b"POST /v1/players HTTP/1.1\r\nHost: x\r\nContent-Length: 10000000\r\n\r\n" + bytes(sent)
    api.sign_up()
    before = footprint(server.process)
    with ExitStack() as uploads:
        for _ in range(100):
            upload = socket.create_connection(("127.0.0.1", urlsplit(server.url).port), timeout=30)
            uploads.enter_context(upload).sendall(start)
        api.sign_up()
        after = footprint(server.process)
    assert after.megabytes - before.megabytes < 64 and after.threads <= before.threads


def test_a_client_that_asks_first_is_told_to_send_its_body(url):
    head = b"POST /v1/players HTTP/1.1\r\nHost: x\r\nExpect: 100-continue\r\nContent-Length: 15\r\n\r\n"
    with socket.create_connection(("127.0.0.1", urlsplit(url).port), timeout=30) as upload:
        upload.sendall(head)
        assert upload.recv(100) == b"HTTP/1.1 100 Continue\r\n\r\n"
        upload.sendall(b'{"name": "Mei"}')
        assert upload.recv(12) == b"HTTP/1.1 201"


def test_a_socket_on_the_same_port_hears_a_move_and_ends_with_its_token(api):
    path, players = seated(api, 4)
    mover = next_to_act(path, players)
    device = next(each for each in players if each is not mover).post("/v1/me/tokens")
    friend = api.with_token(device["token"])
    with listening_to(friend) as live:
        play_hint(mover, path)
        assert live.next() == {"type": "changed", "table": path.split("/")[-1]}
        with pytest.raises(WSServerHandshakeError, match="401"), Listener(live.url):
            pass
        friend.delete(f"/v1/me/tokens/{device['id']}")
        while live.next():  # The table's start may have been signalled late.
            pass


def test_cors_is_answered_as_the_template_has_it(api):
    reply = api.request("OPTIONS", "/v1/tables", headers={"Origin": "http://localhost:3000"})
    assert reply.status == 204 and CORS_HEADERS.items() <= reply.headers.items()
    origins = ["https://a.example", "https://b.example"]
    gateway = deployed(AllowedOrigins=",".join(origins))["HttpApi"]["Properties"]["Body"]
    cors = gateway["x-amazon-apigateway-cors"]
    assert cors["allowOrigins"] == origins and list(gateway["paths"]) == ["$default"]
    for name in "Allow-Methods", "Allow-Headers", "Expose-Headers":
        key = name[0].lower() + name[1:].replace("-", "")
        assert set(reply.headers[f"Access-Control-{name}"].split(",")) == set(cors[key])


@pytest.mark.slow
def test_the_server_times_out_a_table_that_nobody_looks_at(api, data):
    path, _ = seated(api, 4, clock={"turn_seconds": 5})
    store, give_up = SqliteStore(data / "paizhuo.sqlite3"), time.monotonic() + 60
    while not any(seat.misses for seat in table_from(store.get(table_key(path.split("/")[-1]))).seats):
        assert time.monotonic() < give_up
        time.sleep(0.2)
    store.close()


@pytest.mark.slow
def test_a_port_in_use_or_a_bad_folder_is_named(url, tmp_path):
    taken = paizhuo("serve", "--port", url.rpartition(":")[2], "--data", tmp_path)
    assert taken.returncode == 1 and b"--port" in taken.stderr
    (tmp_path / "file").touch()
    blocked = paizhuo("serve", "--port", 0, "--data", tmp_path / "file")
    assert blocked.returncode == 1 and b"Cannot keep tables in" in blocked.stderr


def test_after_kill_9_every_acknowledged_move_is_there(tmp_path):
    acknowledged, under_way = [], Event()

    def play_until_the_server_dies(me, path):
        with pytest.raises((OSError, http.client.HTTPException)):
            while True:
                answer = me.get(f"{path}/hint")
                acknowledged.append((answer, me.post(f"{path}/actions", answer)["events"]))
                if len(acknowledged) == 40:
                    under_way.set()

    with serving(tmp_path / "data") as server, ThreadPoolExecutor() as pool:
        path, [me] = seated(Client(over_http(server.url)), 1, "lanzhou", bots=3, options={"deals": 200})
        playing = pool.submit(play_until_the_server_dies, me, path)
        under_way.wait(60)
        server.process.kill()
        playing.result()
    with serving(tmp_path / "data") as server:
        me.send = over_http(server.url)
        assert len(acknowledged) >= 40
        for _, events in acknowledged:
            after = events[0]["seq"] - 1
            assert me.get(f"{path}/events?after={after}")["events"][: len(events)] == events
        cursor = me.get(path)["cursor"]
        assert me.post(f"{path}/actions", acknowledged[-1][0])["cursor"] == cursor
        assert play_hint(me, path)["cursor"] > cursor


@pytest.mark.slow
def test_tables_can_be_kept_in_a_local_dynamodb(tmp_path, monkeypatch):
    monkeypatch.setenv("PAIZHUO_TABLE_NAME", "served")  # moto's tables are shared with other tests.
    dynamodb = ThreadedMotoServer("127.0.0.1", 0, verbose=False)
    dynamodb.start()
    flags = "--dynamodb", f"http://127.0.0.1:{dynamodb.get_host_and_port()[1]}"
    try:
        with serving(tmp_path / "one", *flags) as server:
            path, [me] = seated(Client(over_http(server.url)), 1, bots=3)
            cursor = play_hint(me, path)["cursor"]
        with serving(tmp_path / "two", *flags) as server:
            me.send = over_http(server.url)
            assert me.get(path)["cursor"] == cursor
    finally:
        dynamodb.stop()


def test_an_operator_can_close_the_server_to_strangers(tmp_path):
    closed = {"PAIZHUO_OPEN_SIGN_UP": "false", "PAIZHUO_OPEN_APPS": "false"}
    with serving(tmp_path / "data", env=os.environ | closed) as server:
        api = Client(over_http(server.url))
        assert [api.request("POST", f"/v1/{kind}", {"name": "x"}).status for kind in ("players", "apps")] == [
            403,
            403,
        ]
