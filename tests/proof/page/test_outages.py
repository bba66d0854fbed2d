"""The server goes away, and comes back."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.client import seated
from tests.support.replays import played_deals
from tests.web.browser import (
    WUSHIK,
    address_of,
    button,
    link_to_a_seat,
    replay_address,
    select,
    set_hidden,
    stage,
    tap,
)

FAILURES = {
    "no answer": lambda route: route.abort("connectionrefused"),
    "a proxy's 502": lambda route: route.fulfill(status=502, content_type="text/html", body="Bad Gateway"),
    "a gateway's 503": lambda route: route.fulfill(status=503, json={"message": "Service Unavailable"}),
    "a proxy's 401": lambda route: route.fulfill(status=401, body="Who are you?"),
    "a hotel's sign-in page": lambda route: route.fulfill(content_type="text/html", body="Welcome"),
}
API, EVERYTHING = "**/v1/**", "**/*"


def is_back(page, landmark):
    page.unroute_all(behavior="ignoreErrors")
    expect(landmark).to_be_visible(timeout=15_000)
    expect(page.locator(".trouble")).to_be_empty()
    expect(page.get_by_role("alert")).to_have_count(0)


@pytest.mark.parametrize(("failure", "down"), [("no answer", API), ("a proxy's 502", EVERYTHING)])
def test_every_screen_says_so_and_recovers_by_itself(phone, remote, failure, down):
    path, [player] = seated(remote, 1, "shengji", bots=3)
    lobby = player.post("/v1/tables", {"game": "lanzhou"})
    invite = remote.sign_up().post("/v1/tables", {"game": "wushik"})
    ended, [sharer] = played_deals(remote, public=True)
    page = phone("/", player)
    home = page.get_by_role("link", name="New table")
    expect(home).to_be_visible()
    screens = {
        "/#/new": button(page, "Play bots"),
        "/#/settings": button(page, "Add a device"),
        address_of(path): page.locator(".dock"),
        address_of(lobby["id"]): button(page, "Fill with bots"),
        f"/#/join/{invite['code']}": button(page, "Take a seat"),
        replay_address(ended): button(page, "Next trick"),
        f"/#/shared/{sharer.post(f'{ended}/deals/1/link')['code']}": button(page, "Next trick"),
        link_to_a_seat(remote): button(page, "Switch account"),
        "/#/": home,
    }
    for address, landmark in screens.items():
        page.route(down, FAILURES[failure])
        page.goto(address)
        expect(page.locator("main")).to_contain_text("carry on by itself")
        is_back(page, landmark)


def test_a_sheet_whose_code_did_not_arrive_opens_once_the_server_is_back(phone, remote):
    path, [host] = seated(remote, 1)
    page = phone(address_of(path), host)
    expect(button(page, "How to play")).to_be_visible()
    page.route(EVERYTHING, FAILURES["no answer"])
    tap(page, "How to play")
    expect(page.get_by_role("alert")).to_contain_text("Check your connection")
    with page.expect_event("load", timeout=15_000):
        page.unroute_all(behavior="ignoreErrors")
    tap(page, "How to play")
    expect(page.get_by_role("dialog").get_by_role("img").first).to_be_visible()


def test_a_newcomer_keeps_the_name_they_typed_and_their_invite_comes_by_itself(phone, remote):
    invite = remote.sign_up().post("/v1/tables", {"game": "wushik"})
    page = phone("/", None, lambda page: page.route(API, FAILURES["a proxy's 502"]))
    page.get_by_role("textbox").fill("Mei")
    tap(page, "Start")
    expect(page.get_by_role("alert")).to_contain_text("cannot be reached")
    expect(page.get_by_role("textbox")).to_have_value("Mei")
    page.goto(f"/#/join/{invite['code']}")
    expect(page.locator("main")).to_contain_text("carry on by itself")
    is_back(page, button(page, "Take a seat"))


def test_a_table_whose_answer_was_lost_is_opened_once(phone, remote):
    player = remote.sign_up()
    page = phone("/#/new", player)
    page.route("**/v1/tables", lambda route: (route.fetch(), route.abort()))
    tap(page, "Invite friends")
    expect(page.get_by_role("alert")).to_contain_text("cannot be reached")
    page.unroute_all(behavior="wait")
    tap(page, "Invite friends")
    expect(button(page, "Fill with bots")).to_be_visible()
    assert len(player.get("/v1/me/tables")["tables"]) == 1


@pytest.mark.parametrize("failure", FAILURES)
def test_whatever_answers_in_the_servers_place_is_no_connection(phone, remote, failure):
    page = phone("/", remote.sign_up(), lambda page: page.route(API, FAILURES[failure]))
    expect(page.locator(".trouble")).to_have_text("No connection")
    is_back(page, page.get_by_role("link", name="New table"))


@pytest.mark.parametrize("meanwhile", ["waits", "goes home", "reloads"])
def test_a_move_is_kept_however_long_it_takes(phone, remote, ctx, meanwhile):
    path, players = seated(remote, 4)
    stage(ctx, path, WUSHIK)
    page = phone(address_of(path), players[0], lambda page: page.clock.install())
    select(page, ["S4"])
    page.route(API, FAILURES["a proxy's 502"])
    set_hidden(page, False)
    expect(page.locator(".trouble")).to_have_text("No connection")
    tap(page, "Play")
    expect(page.locator(".told")).to_contain_text("Your move is kept")
    for _ in range(12):
        with page.expect_response("**/actions"):
            page.wait_for_timeout(50)
            page.clock.fast_forward(10_000)
    expect(page.locator(".prompt")).to_contain_text("Your lead")

    if meanwhile == "goes home":
        page.get_by_role("link", name="My tables").tap()
    elif meanwhile == "reloads":
        page.reload()
    expect(page.locator(".trouble")).to_contain_text("your move is kept")
    with page.expect_response(
        lambda response: response.url.endswith("/actions") and response.ok, timeout=30_000
    ):
        page.unroute_all(behavior="ignoreErrors")
    is_back(page, page.get_by_text(re.compile("Waiting for")).first)
    assert players[0].get(path)["state"]["played"][0] == ["S4"]


def test_a_slow_screen_says_that_it_is_loading_and_can_be_left(phone, remote):
    path, [player] = seated(remote, 1)
    page = phone(address_of(path), player, lambda page: page.route(f"**{path}", lambda _: None))
    expect(page.get_by_text("Loading…")).to_be_visible()
    page.get_by_role("link", name="Back").tap()
    expect(page.get_by_role("link", name="New table")).to_be_visible()
    expect(page.get_by_text("Loading…")).to_be_hidden()


def test_a_toast_stays_with_its_screen(phone, remote):
    path, [player] = seated(remote, 1)
    page, held = phone(address_of(path), player), []
    page.route("**/bots", lambda route: held.append(route))
    tap(page, "Copy")
    expect(page.locator(".toast")).to_be_visible()
    tap(page, "Fill with bots")
    page.goto("/#/")
    expect(page.get_by_role("link", name="New table")).to_be_visible()
    with page.expect_request_finished(lambda request: request.url.endswith("/bots")):
        held[0].fulfill(status=409, json={"code": "table_over", "detail": "This table has ended."})
    assert page.evaluate("fetch('/').then(() => document.querySelector('.toast'))") is None


def test_a_refusal_hides_neither_the_prompt_nor_the_clock(phone, remote, ctx):
    path, players = seated(remote, 4)
    stage(ctx, path, WUSHIK)
    page = phone(address_of(path), players[0])
    select(page, ["S4", "SK"])
    tap(page, "Play")
    expect(page.get_by_role("alert")).to_be_visible()
    expect(page.locator(".prompt")).to_have_text(re.compile("Your lead.* left"))
    expect(page.locator(".prompt .countdown")).to_be_in_viewport()


def test_developers_words_are_not_shown(phone, remote):
    page = phone("/#/table/", remote.sign_up())
    expect(page.get_by_role("alert")).not_to_contain_text("route")
    page = phone()
    tap(page, "I already play on another device")
    page.get_by_role("textbox", name="Key").fill("pz_wrong")
    tap(page, "Sign in")
    expect(page.get_by_role("alert")).to_have_text("That key is wrong, or has been signed out.")
