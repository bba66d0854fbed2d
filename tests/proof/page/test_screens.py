"""Meeting at a table, the screens around it, and what has to fit on a phone."""

import pytest
from playwright.sync_api import expect

from tests.support.client import play_hint, seated
from tests.web.browser import address_of, await_decision, overflow, path_of, send, tap

HTML_NAME = "<img src=x onerror=alert(1)><b style=color:red>Mei</b>"


def sign_up(page, name):
    page.get_by_role("textbox").fill(name)
    page.keyboard.press("Enter")


def test_two_browsers_meet_through_an_invite_link_and_a_name_stays_text(phone):
    host = phone()
    sign_up(host, HTML_NAME)
    host.get_by_role("link", name="New table").tap()
    host.get_by_role("button", name="Wushik").tap()
    tap(host, "Invite friends")
    link = host.get_by_role("textbox", name="Invite link").input_value()
    assert link.partition("#")[2] == "/join/" + host.inner_text(".code").replace(" ", "")

    guest = phone(link, locale="zh-CN")
    expect(guest.get_by_role("status").first).to_have_text(f"{HTML_NAME} 邀请你打五十K。")
    tap(guest, "入座")
    with guest.expect_request("**/v1/tables/join") as joining:
        sign_up(guest, "老张")
    assert len(joining.value.post_data_json["entropy"]) == 32
    expect(guest.locator(".plate .who")).to_have_text([HTML_NAME, "老张"])
    expect(host.get_by_text("老张")).to_be_visible()

    tap(host, "Fill with bots")
    for page in host, guest:
        expect(page.locator(".dock .card")).to_have_count(26)
    assert path_of(host) == path_of(guest)
    expect(guest.locator(".plate").get_by_text(HTML_NAME)).to_be_visible()
    assert guest.locator("img, [style]").count() == 0

    guest.get_by_role("link", name="我的牌桌").tap()
    expect(guest.locator(".entry")).to_contain_text(HTML_NAME)
    assert guest.locator("img, [style]").count() == 0


def test_a_typed_code_a_chosen_seat_leaving_and_quick_match(phone, remote):
    path, [host] = seated(remote, 1, "lanzhou")
    guest = remote.sign_up("Guest")
    page = phone("/", guest)
    tap(page, "Enter a code")
    code = host.get(path)["code"].lower()
    page.get_by_role("textbox").fill(f" {code[:4]} {code[4:]}")
    tap(page, "Find")
    page.tap(".top .free")
    assert path_of(page) == path
    assert guest.get(path)["seat"] == 2

    tap(page, "Leave", "Leave the table")
    page.get_by_role("link", name="New table").tap()
    assert host.get(path)["seats"][2] is None
    tap(page, "Quick match")
    assert path_of(page) == f"/v1/tables/{host.post('/v1/tables/match', {'game': 'shengji'})['id']}"


def test_the_inbox_puts_your_turns_first_with_their_deadlines(phone, remote, clock):
    player = remote.sign_up()
    player.post("/v1/tables", {"game": "wushik"})
    for game, seconds in [("lanzhou", 3 * 3600), ("shengji", 600)]:
        player.post("/v1/tables", {"game": game, "bots": 3, "clock": {"turn_seconds": seconds}})
    page = phone("/", player, prepare=lambda page: page.clock.set_fixed_time(clock.now))
    expect(page.locator(".entry b")).to_have_text(["Shengji", "Lanzhou mahjong", "Wushik"])
    expect(page.locator(".entry .tag")).to_have_text(["10 min left", "3 hr left"])
    expect(page.locator(".progress").last).to_have_text("Waiting for 3 more players")


@pytest.mark.parametrize(
    ("options", "seats", "cards"), [({"decks": 4}, 4, 54), ({"friends": True, "players": 8}, 8, 19)]
)
def test_the_largest_hand_and_the_largest_table_fit(phone, remote, options, seats, cards):
    players = [remote.sign_up("W" * 64) for _ in range(seats)]
    made = players[0].post("/v1/tables", {"game": "shengji", "options": options})
    path = f"/v1/tables/{made['id']}"
    for player in players[1:]:
        player.post("/v1/tables/join", {"code": made["code"]})
    while len(((table := players[0].get(path))["state"]["trick"] or {}).get("plays", [])) < seats - 1:
        play_hint(next(player for player in players if player.get(path)["decision"]), path)

    page = phone(address_of(path), players[table["waiting_for"][0]])
    expect(page.locator(".dock .card")).to_have_count(cards)
    expect(page.locator(".plate")).to_have_count(seats)
    assert overflow(page) == []
    slots = page.locator(".dock .slot").evaluate_all("all => all.map(e => e.getBoundingClientRect())")
    assert all(slot["width"] >= 23 and slot["height"] >= 44 and slot["bottom"] <= 740 for slot in slots)


@pytest.mark.parametrize("unknown", [{"game": "bridge"}, {"decision": {"id": "1", "kind": "bid"}}])
def test_what_a_newer_server_adds_does_not_stop_play(phone, remote, unknown):
    path, [player] = seated(remote, 1, "shengji", bots=3)
    table = player.get(path)
    events = [{"seq": seq + 1, "type": "applause", "deal": 1} for seq in range(table["cursor"])]

    def prepare(page):
        page.route(f"**{path}", lambda route: route.fulfill(json=table | unknown | {"weather": "fine"}))
        page.route("**/events?after=0", lambda route: route.fulfill(json={"events": events, "more": False}))

    page = phone(address_of(path), player, prepare)
    await_decision(page, table)
    hint = player.get(f"{path}/hint")
    assert send(page, "text=Let the bot choose") == hint["action"]
