"""Who may open a socket, and what it hears."""

from dataclasses import replace
from functools import partial
from unittest.mock import Mock

import pytest

from paizhuo.games import GAME_IDS
from paizhuo_api import wiring
from paizhuo_api.service.live import connections
from paizhuo_api.service.live.connections import MOST_CONNECTIONS, MOST_OPENINGS, connections_key
from paizhuo_api.service.live.tickets import TICKET_LIFE, Ticket
from paizhuo_api.sockets import api_gateway
from paizhuo_api.sockets.interface import SOCKET_LIFE
from paizhuo_api.store.interface import Item, Put
from tests.notify import fixtures
from tests.notify.kit import against_bots, take_deliveries, webhook
from tests.service.test_claim_window import answer, fetchable, open_window
from tests.stack.gateway import managing
from tests.support.accounts import as_user, everything_in, new_app, token_for
from tests.support.client import next_to_act, play_hint, seated
from tests.support.races import race
from tests.support.sockets import MemorySockets, ticket_for

store, settings = fixtures.store, fixtures.settings

OPENED, REFUSED = (200, None), (401, "invalid_ticket")


class Sockets(MemorySockets):
    def listen(self, *players):
        """Each socket is named by its player's id, and hears only of what happens from now on."""
        take_deliveries(wiring.context())
        for player in players:
            assert self.open(ticket_for(player), player.id) == OPENED

    def told(self):
        """The sockets that have been signalled since the last call."""
        take_deliveries(wiring.context())
        told = {name for name, signals in self.heard.items() if signals}
        self.heard = {name: [] for name in self.heard}
        return told


@pytest.fixture
def sockets(ctx):
    wiring.install(replace(ctx, sockets=Sockets()))
    return wiring.context().sockets


def ids(*players):
    return {player.id for player in players}


@pytest.mark.parametrize("game", GAME_IDS)
def test_a_player_is_signalled_exactly_when_their_table_looks_different(api, sockets, game):
    path, players = seated(api, 4, game)
    sockets.listen(*players)
    for _ in range(12):
        before = {player.id: player.get(path) for player in players}
        play_hint(next_to_act(path, players), path)
        assert sockets.told() == {player.id for player in players if player.get(path) != before[player.id]}


def test_a_secret_answer_signals_no_other_seat_and_a_stranger_hears_nothing(api, ctx, sockets):
    path, players = open_window(api, ctx)
    stranger = api.sign_up()
    assert fetchable(stranger, path)[0].status == 200  # The table is public.
    sockets.listen(stranger, *players)
    for seat, kind in (3, "win"), (2, "pung"):
        players[seat].post(f"{path}/actions", answer(kind))
        assert sockets.told() == ids(players[seat])
    players[1].post(f"{path}/actions", answer("pass"))
    take_deliveries(wiring.context())
    signal = {"type": "changed", "table": path.split("/")[-1]}
    assert sockets.heard == {stranger.id: []} | {player.id: [signal] for player in players}


def test_an_order_signals_only_its_giver_and_a_write_that_shows_nothing_nobody(api, sockets):
    path, players = seated(api, 4)
    waiting = next(player for player in players if not player.get(path)["decision"])
    sockets.listen(*players)
    waiting.patch(f"{path}/orders", {"forced": not waiting.get(f"{path}/orders")["forced"]})
    assert sockets.told() == ids(waiting)
    waiting.patch("/v1/me", {"quiet_hours": {"start": "23:00", "end": "07:00"}})
    assert sockets.told() == set()


def test_a_lobby_tells_of_those_who_come_and_go_and_then_no_more_to_them(api, sockets):
    host, guest, third = (api.sign_up() for _ in range(3))
    sockets.listen(host, guest)
    lobby = host.post("/v1/tables", {"game": "wushik"})
    assert sockets.told() == ids(host)
    guest.post("/v1/tables/join", {"code": lobby["code"]})
    assert sockets.told() == ids(host, guest)
    guest.post(f"/v1/tables/{lobby['id']}/leave")
    assert sockets.told() == ids(host, guest)
    third.post("/v1/tables/join", {"code": lobby["code"]})
    assert sockets.told() == ids(host)


def test_a_rematch_invitation_is_signalled_when_it_comes_and_when_it_goes(api, sockets):
    path, [host, guest] = seated(api, 2, bots=2, orders={"autoplay": True})
    sockets.listen(guest)
    lobby = host.post(f"{path}/rematch")
    take_deliveries(wiring.context())
    assert {signal["table"] for signal in sockets.heard[guest.id]} == {lobby["id"], path.split("/")[-1]}
    sockets.told()
    host.post(f"/v1/tables/{lobby['id']}/leave")
    assert sockets.told() == ids(guest) and guest.get("/v1/me/tables")["invitations"] == []


def test_the_address_holds_no_token_and_suits_where_the_server_is(api, configure):
    me = api.sign_up()
    url = me.post("/v1/me/live", None, {"Host": "cards.example", "X-Forwarded-Proto": "https"})["url"]
    assert url.startswith("wss://cards.example/v1/live?ticket=")
    assert me.headers["Authorization"][-20:] not in url
    assert api.refusal("POST", "/v1/me/live") == (401, "invalid_token")
    configure(live_url="wss://sockets.example/live")
    assert me.post("/v1/me/live")["url"].startswith("wss://sockets.example/live?ticket=")
    policy = api.request("GET", "/").headers["Content-Security-Policy"]
    assert "connect-src 'self' wss://sockets.example/live;" in policy


def test_a_ticket_opens_one_socket_within_its_life(api, sockets, clock):
    me = api.sign_up()
    first, late = ticket_for(me), ticket_for(me)
    clock.advance(TICKET_LIFE - 1)
    assert [sockets.open(first, name) for name in ("a", "a", "b")] == [OPENED, OPENED, REFUSED]
    clock.advance(1)
    assert sockets.open(late, "c") == sockets.open(first, "d") == REFUSED


def test_of_two_handshakes_that_race_for_a_ticket_one_wins(api, sockets):
    ticket = ticket_for(api.sign_up())
    racers = [partial(connections.connect, ticket_text=ticket, connection_id=name) for name in "ab"]
    assert sorted(getattr(each, "code", "") for each in race(wiring.context(), racers)) == [
        "",
        "invalid_ticket",
    ]


def test_a_ticket_that_is_altered_or_is_a_token_opens_nothing_and_writes_nothing(api, sockets, store):
    me, other = api.sign_up(), api.sign_up()
    ticket, stored = Ticket.read(ticket_for(me)), everything_in(store)
    changes = {"player_id": other.id, "expires_at": 2**39, "serial": "0" * 12, "signature": "0" * 32}
    altered = [ticket._replace(**{name: value}).text for name, value in changes.items()]
    for text in "", "票" * 70, f"{ticket.text}\n", me.headers["Authorization"].split()[1], *altered:
        assert sockets.open(text, "a") == REFUSED
    assert everything_in(store) == stored


def test_past_the_limit_a_closed_socket_makes_way_or_else_the_oldest(api, sockets):
    me = api.sign_up()
    for number in range(MOST_CONNECTIONS):
        sockets.open(ticket_for(me), str(number))
    sockets.close(["3"])
    sockets.open(ticket_for(me), "next")
    assert "0" in sockets.heard
    sockets.open(ticket_for(me), "last")
    against_bots(me)
    assert sockets.told() == set(sockets.heard) == {*"124567", "next", "last"}


def test_a_client_that_reconnects_in_a_loop_is_made_to_wait(api, sockets, clock):
    me = api.sign_up()
    outcomes = [sockets.open(ticket_for(me), str(number)) for number in range(MOST_OPENINGS + 1)]
    assert outcomes == [*[OPENED] * MOST_OPENINGS, (429, "too_many_sockets")]
    clock.advance(TICKET_LIFE)
    assert sockets.open(ticket_for(me), "later") == OPENED


def test_a_socket_expires(api, sockets, clock):
    sockets.listen(me := api.sign_up())
    clock.advance(SOCKET_LIFE)
    against_bots(me)
    assert sockets.told() == set() and sockets.heard == {}


def test_a_socket_that_has_gone_is_struck_off_but_not_during_its_handshake(api, ctx, sockets, clock):
    sockets.listen(me := api.sign_up())
    sockets.close([me.id])
    for is_listed in True, False:
        against_bots(me)
        sockets.told()
        assert bool(connections.listeners_among(ctx, [me.id])) == is_listed
        clock.advance(connections.HANDSHAKE_SECONDS)


def test_a_revoked_token_takes_its_sockets_and_tickets_and_no_others(api, sockets):
    sockets.listen(me := api.sign_up())
    made = me.post("/v1/me/tokens")
    used, unused = (ticket_for(api.with_token(made["token"])) for _ in range(2))
    sockets.open(used, "tablet")
    me.delete(f"/v1/me/tokens/{made['id']}")
    assert set(sockets.heard) == ids(me) and sockets.open(unused, "again") == REFUSED
    sockets.heard["tablet"] = []  # As if it could not be closed.
    against_bots(me)
    assert sockets.told() == ids(me)


def test_a_deleted_player_leaves_no_socket_and_no_item(api, sockets, store):
    app = new_app(api)
    me, user = api.sign_up(), token_for(app, "1")
    sockets.listen(me, user)
    tickets = ticket_for(me), ticket_for(user)
    me.delete("/v1/me")
    app.delete("/v1/apps/me")
    assert [sockets.open(ticket, "late") for ticket in tickets] == [REFUSED, REFUSED]
    assert sockets.heard == {} and everything_in(store) == []


def test_a_socket_that_an_app_opened_for_a_user_ends_with_that_key(api, sockets):
    app = new_app(api)
    key = app.post("/v1/apps/me/keys")
    for name, client in ("kept", app), ("revoked", app.with_token(key["key"])):
        assert sockets.open(ticket_for(as_user(client, "1")), name) == OPENED
    app.delete(f"/v1/apps/me/keys/{key['id']}")
    against_bots(as_user(app, "1"))
    assert sockets.told() == set(sockets.heard) == {"kept"}


def test_where_nobody_has_a_socket_signals_cost_one_batch_read_and_a_ticket_writes_nothing(api, ctx, sockets):
    host = api.sign_up()
    host.post("/v1/tables", {"game": "wushik"})
    wiring.install(watched := replace(wiring.context(), store=Mock(wraps=ctx.store, outbox=ctx.store.outbox)))
    ticket_for(host)
    take_deliveries(watched)
    assert [call[0] for call in watched.store.method_calls] == ["get", "get_many"]


def test_one_players_item_of_a_later_release_silences_nobody_else(api, ctx, sockets):
    path, players = seated(api, 4)
    sockets.listen(*players[1:])
    ctx.store.write([Put(Item(connections_key(players[0].id), 1, 99, b"{}"))])
    play_hint(next_to_act(path, players), path)
    assert sockets.told() == ids(*players[1:])


def test_a_gateway_that_refuses_is_logged_and_costs_no_notice_and_no_socket(api, ctx, sockets, monkeypatch):
    sockets.listen(me := api.sign_up())
    webhook(me, "http://127.0.0.1/hook")
    monkeypatch.setattr(api_gateway, "log_fault", logged := Mock())
    with managing() as gateway:
        gateway.status = 403
        on_aws = replace(ctx, sockets=wiring._sockets_at(gateway.variables["PAIZHUO_LIVE_URL"]))
        against_bots(me)
        ctx.clock.advance(connections.HANDSHAKE_SECONDS)
        assert [each.notice["type"] for each in take_deliveries(on_aws)] == ["turn"]
    assert logged.call_count == 1 and connections.listeners_among(ctx, [me.id])


def test_a_gateway_that_times_out_is_left_alone_for_a_while():
    client = Mock(post_to_connection=Mock(side_effect=api_gateway.BotoCoreError()))
    sockets = api_gateway.ApiGatewaySockets(lambda: client)
    assert sockets.send(["a"], "{}") == sockets.send(["a"], "{}") == set()
    assert client.post_to_connection.call_count == 1
