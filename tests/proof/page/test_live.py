"""Live play. With its socket open a page polls once a minute at most, far longer than these tests wait."""

import pytest
from playwright.sync_api import expect

from paizhuo_api.local.sockets import LocalSockets
from tests.support.client import next_to_act, play_hint, seated
from tests.web.browser import address_of, await_decision, send, set_hidden, tap

WATCH_SOCKETS = """window.sockets = [];
window.WebSocket = class extends WebSocket {
  constructor(url) {
    super(url);
    sockets.push(this);
  }
};
window.fetchedLive = [];
window.fetch = ((fetch) => async (path, how) => {
  const isLive = sockets.at(-1)?.readyState === WebSocket.OPEN;
  const response = await fetch(path, how);
  if (isLive) fetchedLive.push(path);
  return response;
})(fetch)"""


@pytest.fixture
def live_phone(phone):
    def open_page(address, player):
        def prepare(page):
            page.add_init_script(WATCH_SOCKETS)
            page.clock.install()

        page = phone(address, player, prepare)
        await_socket(page, 1)
        return page

    return open_page


def await_socket(page, number):
    expect_true(page, f"sockets[{number - 1}]?.readyState === WebSocket.OPEN")


def expect_true(page, condition):
    for _ in range(400):
        if page.evaluate(f"() => {condition}"):
            return
        page.wait_for_timeout(20)
    pytest.fail(condition)


def await_catching_up(page, path):
    expect_true(page, f"fetchedLive.includes('{path}')")


def move(page, player, path):
    await_decision(page, player.get(path))
    tap(page, "Hint")
    send(page, ".suggested")


def two_at_a_table(remote, live_phone):
    path, players = seated(remote, 2, "lanzhou", bots=2)
    pages = {player.id: live_phone(address_of(path), player) for player in players}

    def play(moves):
        for _ in range(moves):
            player = next_to_act(path, players)
            move(pages[player.id], player, path)

    return list(pages.values()), play


def test_two_browsers_play_live_and_carry_on_when_the_socket_is_cut(remote, live_phone):
    pages, play = two_at_a_table(remote, live_phone)
    play(3)

    for page in pages:
        page.route("**/v1/me/live", lambda route: route.fulfill(status=429))
        page.evaluate("sockets[0].close()")
    play(3)
    assert [page.evaluate("sockets.length") for page in pages] == [1, 1]

    for page in pages:
        page.unroute("**/v1/me/live")
        page.clock.fast_forward(60_000)
        await_socket(page, 2)
    play(3)
    expect(pages[0].locator(".refusal, .trouble:not(:empty)")).to_have_count(0)


def test_a_page_with_a_socket_neither_polls_nor_fetches_its_own_move_again(remote, live_phone):
    path, [player] = seated(remote, 1, bots=3)
    page = live_phone(address_of(path), player)
    await_catching_up(page, path)
    move(page, player, path)
    await_decision(page, player.get(path))
    page.clock.run_for(30_000)
    await_decision(page, play_hint(player, path))  # As if on another device.
    assert page.evaluate("fetchedLive").count(path) == 2 and page.evaluate("sockets.length") == 1


def test_the_inbox_and_a_lobby_share_one_socket(remote, live_phone):
    path, [host, guest] = seated(remote, 2, bots=2, orders={"autoplay": True})
    page = live_phone("/", guest)
    expect(page.get_by_role("region", name="Ended")).to_be_visible()
    page.clock.fast_forward(10_000)
    await_catching_up(page, "/v1/me/tables")
    lobby = host.post("/v1/tables", {"game": "wushik"})
    host.post(f"{path}/rematch")
    expect(page.get_by_role("region", name="Invitations")).to_be_visible()
    guest.post("/v1/tables/join", {"code": lobby["code"]})
    page.tap(f'a[href$="{lobby["id"]}"]')
    expect(page.get_by_text("Player 0").first).to_be_visible()
    remote.sign_up("Latecomer").post("/v1/tables/join", {"code": lobby["code"]})
    expect(page.get_by_text("Latecomer")).to_be_visible()
    assert page.evaluate("sockets.length") == 1


def test_a_move_that_is_made_while_the_socket_opens_is_not_missed(remote, phone):
    path, [player] = seated(remote, 1, bots=3)
    held = []
    page = phone(
        address_of(path), player, lambda page: page.route("**/v1/me/live", lambda route: held.append(route))
    )
    await_decision(page, player.get(path))
    missed = play_hint(player, path)
    with page.expect_websocket():
        held[-1].continue_()
    await_decision(page, missed)


def test_a_spectator_polls_and_keeps_no_socket(remote, live_phone):
    path, [player] = seated(remote, 1, bots=3, public=True)
    page = live_phone(address_of(path), remote.sign_up())
    expect(page.locator(".felt")).to_be_visible()
    with page.expect_response(f"**{path}/events?after={player.get(path)['cursor']}"):
        play_hint(player, path)
    page.clock.fast_forward(10_000)
    expect_true(page, "sockets.every((socket) => socket.readyState === WebSocket.CLOSED)")


def test_a_hidden_page_hangs_up_and_catches_up_when_it_is_shown(remote, live_phone):
    path, [player] = seated(remote, 1, bots=3)
    page = live_phone(address_of(path), player)
    set_hidden(page, True)
    expect_true(page, "sockets[0].readyState === WebSocket.CLOSED")
    missed = play_hint(player, path)
    set_hidden(page, False)
    await_decision(page, missed)
    await_socket(page, 2)
    await_decision(page, play_hint(player, path))


def test_a_socket_that_has_died_in_silence_is_found_out_and_replaced(remote, live_phone, monkeypatch):
    path, [player] = seated(remote, 1, bots=3)
    page = live_phone(address_of(path), player)
    await_catching_up(page, path)
    with monkeypatch.context() as patch:
        patch.setattr(LocalSockets, "send", lambda *_: set())
        unheard = play_hint(player, path)
    page.clock.fast_forward(60_000)
    await_decision(page, unheard)
    page.clock.fast_forward(5000)
    await_socket(page, 2)


def test_a_device_whose_token_is_revoked_is_signed_out_at_once(remote, live_phone):
    player = remote.sign_up()
    device = player.post("/v1/me/tokens")
    page = live_phone("/", remote.with_token(device["token"], player.id))
    player.delete(f"/v1/me/tokens/{device['id']}")
    expect(page.get_by_text("This device has been signed out.")).to_be_visible()
