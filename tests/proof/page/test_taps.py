"""A tap acts only on what was already on screen."""

import time

import pytest
from playwright.sync_api import expect

from tests.support.client import play_hint, play_out, seated
from tests.support.replays import played_deals
from tests.table.positions import CLAIM_POSITION, UP_TO_THE_DISCARD, discard
from tests.web.browser import (
    WUSHIK,
    address_of,
    await_decision,
    button,
    link_to_a_seat,
    path_of,
    play,
    see_the_score,
    select,
    selected,
    set_hidden,
    stage,
    tap,
)

A_LOOK_MS = 450
GAPS = pytest.mark.parametrize("gap", [0.12, 0.3])


class Finger:
    """Touches points, as a player does. Each touch carries its time, so a busy machine changes nothing."""

    def __init__(self, page):
        self.page = page
        self.screen = page.context.new_cdp_session(page)
        self.writes = []
        page.on("request", lambda request: request.method != "GET" and self.writes.append(request.url))

    def aim(self, control):
        control.scroll_into_view_if_needed()
        self.page.wait_for_timeout(A_LOOK_MS)
        box = control.bounding_box()
        return {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}

    def touch(self, point, when):
        self.page.evaluate("void (window.lifted = new Promise((done) => (onpointerup = done)))")
        for kind, points in ("touchStart", [point]), ("touchEnd", []):
            touch = {"type": kind, "touchPoints": points, "timestamp": when}
            self.screen.send("Input.dispatchTouchEvent", touch)
        self.page.evaluate("lifted.then(() => new Promise((done) => setTimeout(done, 60)))")

    def does_nothing(self, point, when):
        before = self._state()
        self.touch(point, when)
        assert self._state() == before

    def tap_twice(self, control, gap, leads_to):
        """The worst case: whatever the first tap leads to is there before the second lands."""
        point, when = self.aim(control), time.time()
        self.touch(point, when)
        expect(leads_to).to_be_visible()
        self.page.wait_for_selector("[aria-busy=true]", state="detached")
        self.does_nothing(point, when + gap)

    def _state(self):
        switches = self.page.locator("[aria-checked=true]").count()
        return (
            self.page.url,
            self.page.locator("dialog").count(),
            switches,
            selected(self.page),
            [*self.writes],
        )


def primary(page):
    return page.locator(".primary:visible").last


@GAPS
def test_every_button_from_the_first_visit_to_a_table_and_away(phone, gap):
    page = phone(hasty=True)
    finger, new_table = Finger(page), page.get_by_role("link", name="New table")
    page.get_by_role("textbox").fill("Mei")
    finger.tap_twice(primary(page), gap, new_table)
    finger.tap_twice(button(page, "Enter a code"), gap, page.get_by_role("dialog"))
    finger.tap_twice(button(page, "Close"), gap, page.locator("body:not(:has(dialog))"))
    for company in "Invite friends", "Quick match":
        finger.tap_twice(new_table, gap, button(page, company))
        finger.tap_twice(button(page, company), gap, button(page, "Leave"))
        finger.tap_twice(button(page, "Leave"), gap, page.get_by_role("dialog"))
        finger.tap_twice(button(page, "Leave the table"), gap, new_table)
    finger.tap_twice(new_table, gap, button(page, "Play bots"))
    finger.tap_twice(button(page, "Play bots"), gap, page.locator(".dock"))
    finger.tap_twice(button(page, "Table menu"), gap, page.get_by_role("dialog"))
    forced = {"role": "switch", "name": "Make forced moves"}
    with page.expect_response(lambda response: response.request.method == "PATCH"):
        finger.tap_twice(page.get_by_role(**forced), gap, page.get_by_role(**forced, checked=True))


@GAPS
def test_taking_a_seat_filling_with_bots_and_a_move(phone, remote, gap):
    path, [host] = seated(remote, 1, "lanzhou")
    guest = phone("/#/join/" + host.get(path)["code"], remote.sign_up(), hasty=True)
    Finger(guest).tap_twice(button(guest, "Take a seat"), gap, button(guest, "Leave"))

    page = phone(address_of(path), host, hasty=True)
    finger = Finger(page)
    finger.tap_twice(button(page, "Fill with bots"), gap, page.locator(".dock.due"))
    finger.tap_twice(primary(page), gap, page.locator(".dock:not(.due)"))


@GAPS
def test_a_newcomer_with_an_invite_and_then_with_a_link_from_chat(phone, remote, gap):
    path, [host] = seated(remote, 1)
    page = phone("/#/join/" + host.get(path)["code"], hasty=True)
    finger = Finger(page)
    finger.tap_twice(button(page, "Take a seat"), gap, page.get_by_role("dialog"))
    page.get_by_role("textbox").fill("Mei")
    finger.tap_twice(button(page, "Sit down"), gap, button(page, "Leave"))
    assert [seat["name"] for seat in host.get(path)["seats"] if seat] == ["Player 0", "Mei"]
    page.goto(link_to_a_seat(remote))
    finger.tap_twice(button(page, "Switch account"), gap, page.locator(".dock"))


@GAPS
def test_the_inboxs_buttons(phone, remote, gap):
    path, [host, player, _] = played_deals(remote, people=3)
    host.post(f"{path}/rematch")
    handed_over = player.post("/v1/tables", {"game": "wushik", "orders": {"autoplay": True}})
    full = host.post("/v1/tables", {"game": "wushik", "bots": 3})
    page = phone("/", player, hasty=True)
    finger = Finger(page)
    finger.tap_twice(button(page, "Accept"), gap, button(page, "Leave"))
    page.goto("/#/")
    finger.tap_twice(page.locator(f"[data-key='{handed_over['id']}'] button"), gap, button(page, "Leave"))
    page.goto("/#/")
    finger.tap_twice(button(page, "Enter a code"), gap, page.get_by_role("dialog"))
    page.get_by_role("textbox").fill(full["code"])
    own_table = page.get_by_role("link", name="Open my own table")
    finger.tap_twice(button(page, "Find"), gap, own_table)
    finger.tap_twice(own_table, gap, button(page, "Play bots"))


@GAPS
def test_signing_in_adding_a_device_and_deleting_the_account(phone, remote, gap):
    player, page = remote.sign_up(), phone(hasty=True)
    finger, settings = Finger(page), page.get_by_role("link", name="Settings")
    finger.tap_twice(button(page, "I already play on another device"), gap, page.get_by_role("dialog"))
    page.get_by_role("textbox", name="Key").fill(player.post("/v1/me/tokens", {})["token"])
    finger.tap_twice(button(page, "Sign in"), gap, settings)
    finger.tap_twice(settings, gap, button(page, "Add a device"))
    finger.tap_twice(button(page, "Add a device"), gap, page.get_by_role("dialog"))
    page.keyboard.press("Escape")
    expect(page.locator(".onward")).to_have_count(2)
    finger.tap_twice(button(page, "Delete my account"), gap, page.get_by_role("dialog"))
    assert player.get("/v1/me")["id"] == player.id
    finger.tap_twice(page.locator(".danger"), gap, button(page, "Start"))


@GAPS
def test_a_replay_and_its_link(phone, remote, gap):
    path, [player] = played_deals(remote)
    page = phone(address_of(path), player, hasty=True)
    finger = Finger(page)
    finger.tap_twice(page.get_by_role("link", name="Replay"), gap, button(page, "Share"))
    expect(page.get_by_role("slider")).to_have_value("0")
    point, when = finger.aim(button(page, "Next")), time.time()
    for moment in when, when + gap:
        finger.touch(point, moment)
    expect(page.get_by_role("slider")).to_have_value("2")  # Stepping is meant to be quick.
    finger.tap_twice(button(page, "Share"), gap, page.get_by_role("dialog"))
    finger.tap_twice(button(page, "Make a link"), gap, button(page, "Withdraw the link"))
    finger.tap_twice(button(page, "Withdraw the link"), gap, button(page, "Make a link"))
    assert player.get(f"{path}/deals/1/link") is None


@GAPS
def test_the_next_deal_keeps_its_declaration(phone, remote, gap):
    path, [player] = seated(remote, 1, "shengji", bots=3, options={"decks": 1})
    table = play_out(path, [player], until=lambda table: table["deal"] == 2)
    page = phone(address_of(path), player, hasty=True)
    Finger(page).tap_twice(button(page, "Next deal"), gap, page.locator("body:not(:has(dialog))"))
    assert player.get(path)["decision"] == table["decision"]


@GAPS
def test_a_pass_the_last_play_and_a_rematch(phone, remote, ctx, gap):
    path, [player] = seated(remote, 1, bots=3)
    stage(ctx, path, {"hands": [["S3", "S2"], ["D5", "D6", "D7"], ["C3"], ["D3", "H3"]], "leader": 1})
    page = phone(address_of(path), player, hasty=True)
    finger = Finger(page)
    finger.tap_twice(button(page, "Pass"), gap, page.locator(".dock[data-decision='2']"))

    stage(ctx, path, {"hands": [["S2"], ["D5"], ["C3"], ["D3"]], "leader": 0})
    page.reload()
    card = finger.aim(page.locator(".dock .slot"))
    finger.touch(card, time.time())
    finger.tap_twice(button(page, "Play"), gap, page.get_by_role("dialog"))
    finger.tap_twice(primary(page), gap, page.locator(".dock .hand"))
    assert path_of(page) != path


def test_a_tap_that_was_meant_for_the_plan_is_not_a_pass(phone, remote, ctx):
    path, players = seated(remote, 4)
    stage(ctx, path, WUSHIK)
    page = phone(address_of(path), players[1], hasty=True)
    finger = Finger(page)
    finger.touch(finger.aim(page.locator(".dock .slot").first), time.time())
    point = finger.aim(button(page, "Play these on my turn"))
    players[0].post(f"{path}/actions", {"decision": "1", "action": play("S4")})
    arrived = time.time()
    set_hidden(page, False)
    expect(button(page, "Pass")).to_be_visible()
    finger.does_nothing(point, arrived + 0.3)


def test_a_pair_is_selected_and_played_as_fast_as_a_hand_moves(phone, remote, ctx):
    path, players = seated(remote, 4)
    stage(ctx, path, WUSHIK)
    page = phone(address_of(path), players[0], hasty=True)
    finger = Finger(page)
    points = [finger.aim(button(page, name)) for name in ("3 of spades", "3 of hearts", "Play")]
    began = time.time()
    with page.expect_response("**/actions"):
        for number, point in enumerate(points):
            finger.touch(point, began + number * 0.1)
    assert players[0].get(path)["state"]["hand"] == ["S4", "SK"]


@pytest.mark.parametrize("page_has_heard", [True, False])
def test_a_leave_that_was_asked_for_in_the_lobby_is_never_fined(phone, remote, page_has_heard):
    path, [host, guest] = seated(remote, 2, "lanzhou")
    page = phone(address_of(path), guest)
    tap(page, "Leave")
    set_hidden(page, True)
    host.post(f"{path}/bots")
    if page_has_heard:
        set_hidden(page, False)
    else:
        tap(page, "Leave the table")
    expect(page.get_by_role("dialog")).to_contain_text("Play has just started, and you are still seated")
    assert guest.get(path)["seat"] == 1

    tap(page, "Leave anyway")
    expect(page.get_by_role("link", name="New table")).to_be_visible()
    assert host.get(path)["seats"][1]["bot"]


def test_a_plan_shows_its_cards_and_goes_when_the_selection_changes(phone, remote, ctx):
    path, players = seated(remote, 4)
    stage(ctx, path, WUSHIK)
    page = phone(address_of(path), players[1])
    select(page, ["D9", "C9"])
    tap(page, "Play these on my turn")
    expect(page.locator(".prompt")).to_contain_text("Planned: 99")
    page.reload()
    expect(page.locator(".prompt")).to_contain_text("Planned: 99")
    assert selected(page) == {"D9#0", "C9#0"}

    select(page, ["D5", "C5"])
    expect(button(page, "Play these on my turn")).to_be_visible()
    assert (players[1].get(f"{path}/orders")["plan"], selected(page)) == (None, {"D5#0", "C5#0"})


def test_a_plan_that_is_no_combination_is_refused(phone, remote, ctx):
    path, players = seated(remote, 4)
    stage(ctx, path, WUSHIK)
    page = phone(address_of(path), players[1])
    select(page, ["D5", "D9"])
    tap(page, "Play these on my turn")
    expect(page.get_by_role("alert")).to_be_visible()
    assert (players[1].get(f"{path}/orders")["plan"], selected(page)) == (None, {"D5#0", "D9#0"})


def test_claiming_without_asking_waits_for_its_tiles_and_stays_in_sight(phone, remote, ctx):
    path, players = seated(remote, 4, "lanzhou")
    stage(ctx, path, CLAIM_POSITION, [*UP_TO_THE_DISCARD, (0, discard("5p"))])
    pung = players[2].get(path)["decision"]
    page = phone(address_of(path), players[2])
    tap(page, "Table menu")
    page.get_by_role("switch", name="Claim without asking").tap()
    page.get_by_role("group", name="Tiles to claim").get_by_role("button", name="5 dots").tap()
    assert players[2].get(path)["decision"] == pung

    tap(page, "Claim 1 tile, pass the rest", "Close")
    expect(page.locator(".reminder").get_by_role("img", name="5 dots")).to_be_visible()
    play_out(path, players, until=lambda table: table["deal"] == 2)
    set_hidden(page, False)
    see_the_score(page)
    tap(page, "Next deal")
    expect(page.locator(".reminder").get_by_role("img", name="5 dots")).to_be_visible()


def test_a_plan_that_did_not_fit_is_told_even_after_a_while_away(phone, remote, ctx):
    path, players = seated(remote, 4)
    stage(ctx, path, WUSHIK)
    page = phone(address_of(path), players[1])
    select(page, ["D9"])
    tap(page, "Play these on my turn")
    expect(button(page, "Cancel the plan")).to_be_visible()
    page.goto("/#/")
    players[0].post(f"{path}/actions", {"decision": "1", "action": play("S3", "H3")})
    page.goto(address_of(path))
    await_decision(page, players[1].get(path))
    expect(page.locator(".told")).to_have_text("Your plan did not fit, and was not played: 9")
    assert selected(page) == set()

    play_hint(players[1], path)
    set_hidden(page, False)
    expect(page.locator(".told")).to_have_count(0)


@GAPS
def test_a_plan_is_not_cancelled_nor_the_next_table_played_by_a_second_tap(phone, remote, ctx, gap):
    path, players = seated(remote, 4)
    stage(ctx, path, WUSHIK)
    players[1].post("/v1/tables", {"game": "lanzhou", "bots": 3})
    page = phone(address_of(path), players[1], hasty=True)
    finger, onward = Finger(page), page.get_by_role("link", name="Next table")
    expect(onward).to_be_visible()
    finger.tap_twice(button(page, "Pass this trick"), gap, button(page, "Cancel the plan"))
    finger.tap_twice(onward, gap, button(page, "No stake"))
