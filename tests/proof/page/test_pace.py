"""By turns: quick play, plans that last, and the way to the next table."""

import pytest
from playwright.sync_api import expect

from tests.games.shengji.positions import cards
from tests.proof.page.scenes import LOCALES, SMALL
from tests.support.client import play_hint, seated
from tests.table.positions import discard
from tests.web.browser import address_of, button, path_of, play, select, selected, set_hidden, stage, tap

QUICK = {"easy": True, "forced": True}
PASS = {"type": "pass"}
ODD_TILES = "1s 4s 7s 1p 4p 7p 1m 4m 7m 2z 3z 4z 5z"
NEARER = "2m 3m 5m 6m 8m 9m 2p 3p 6s 6s 1z 6z 7z"
WALL = "2z 9s 9s 9p 3z 9p 9p 9s 4m 9p 8p 8p 8p 8p"


def hands(text):
    return [cards(hand) for hand in text.split("/")]


def answer(player, path, action):
    player.post(f"{path}/actions", {"decision": player.get(path)["decision"]["id"], "action": action})


def quick_play(player, path):
    return {name: player.get(f"{path}/orders")[name] for name in QUICK}


def switch(page, name="Quick play", **state):
    return page.get_by_role("switch", name=name, **state)


def planned(page):
    """The names of the cards or tiles that the page says are planned."""
    expect(button(page, "Cancel the plan")).to_be_visible()
    return page.locator(".prompt :is(.token, .tile)").evaluate_all("all => all.map((each) => each.ariaLabel)")


def history(page, name="What happened"):
    page.locator("button.recap").tap()
    return page.get_by_role("dialog", name=name)


@pytest.fixture
def wushik(remote, ctx):
    path, players = seated(remote, 4)
    position = {"hands": hands("S34678JQ / D59K C9 H3 / C346 H78Q / D3467 HJ CA"), "leader": 0}
    stage(ctx, path, position)
    return path, players


@pytest.fixture
def mahjong(remote, ctx):
    """Seat 1 will draw an idle south wind, an idle west wind, and then a tile that helps."""
    path, players = seated(remote, 4, "lanzhou")
    held = [f"{ODD_TILES} 9s", NEARER, ODD_TILES, ODD_TILES]
    position = {"phase": "throw", "dealer": 0, "hands": [hand.split() for hand in held], "wall": WALL.split()}
    stage(ctx, path, position, [(seat, {"type": "throw", "tiles": []}) for seat in range(4)])
    return path, players


def others_discard(path, players, seats):
    for seat in seats:
        answer(players[seat], path, discard(players[seat].get(path)["state"]["drawn"] or "9s"))


@pytest.mark.parametrize(
    ("taps", "is_quick"),
    [(["Invite friends"], True), (["10 min", "Invite friends"], False), (["Play bots"], False)],
)
def test_the_host_of_a_long_clock_among_friends_is_offered_quick_play(phone, remote, taps, is_quick):
    host = remote.sign_up()
    page = phone("/#/new", host, **SMALL)
    expect(switch(page, "Quick play for everyone", checked=True)).to_be_visible()
    tap(page, *taps)
    path = path_of(page)
    assert (host.get(path)["quick_play"], quick_play(host, path)) == (
        is_quick,
        dict.fromkeys(QUICK, is_quick),
    )


def test_the_host_can_refuse_it(phone, remote):
    host = remote.sign_up()
    page = phone("/#/new", host)
    switch(page).tap()
    tap(page, "Invite friends")
    assert not host.get(path_of(page))["quick_play"]


@pytest.mark.parametrize("game", ["shengji", "wushik", "lanzhou"])
def test_its_cases_are_on_the_invite_and_in_the_lobby_where_it_can_be_turned_off(phone, remote, game):
    path, [host] = seated(remote, 1, game, orders=QUICK)
    [cases] = [each["easy_cases"] for each in remote.get("/v1/games")["games"] if each["id"] == game]
    for lang, (sit, name) in {"en": ("Take a seat", "Quick play"), "zh": ("入座", "省心")}.items():
        guest = remote.sign_up()
        page = phone("/#/join/" + host.get(path)["code"], guest, locale=LOCALES[lang], **SMALL)
        expect(page.locator(".quick-play li")).to_contain_text([words[lang] for words in cases.values()])
        tap(page, sit)
        path_of(page)
        expect(page.locator(".invite")).to_be_visible()
        switch(page, name, checked=True).tap()
        expect(switch(page, name, checked=False)).to_be_visible()
        assert (quick_play(guest, path), quick_play(host, path)) == (dict.fromkeys(QUICK, False), QUICK)


def test_whoever_turns_it_off_before_taking_the_last_seat_has_nothing_done_for_them(phone, remote):
    path, [host] = seated(remote, 1, bots=2, orders=QUICK)
    guest = remote.sign_up()
    page = phone("/#/join/" + host.get(path)["code"], guest)
    switch(page, checked=True).tap()
    with page.expect_response("**/join") as joined:
        tap(page, "Take a seat")
    assert (joined.value.json()["status"], joined.value.json()["easy"]) == ("playing", False)
    assert quick_play(guest, path) == dict.fromkeys(QUICK, False)


def test_whoever_saw_no_invite_is_told_at_their_first_decision(phone, remote):
    path, players = seated(remote, 4, "lanzhou", orders=QUICK)
    page = phone(address_of(path), players[3])
    expect(page.locator(".told")).to_contain_text("Easy moves are made for you here")
    tap(page, "Quick play: on")
    switch(page).tap()
    expect(switch(page, checked=False)).to_be_visible()
    assert not players[3].get(path)["easy"]


def test_a_waiting_player_turns_it_on_and_is_shown_what_it_did_and_why(phone, wushik):
    path, players = wushik
    page = phone(address_of(path), players[2])
    tap(page, "Quick play: off")
    switch(page).tap()
    expect(switch(page, checked=True)).to_be_visible()
    tap(page, "Close")
    answer(players[0], path, play("S3"))
    answer(players[1], path, PASS)
    set_hidden(page, False)
    expect(page.locator(".recap .tag")).to_have_text("1 made for you")
    line = history(page).get_by_role("listitem").filter(has_text="quick play")
    expect(line).to_contain_text("You passed")
    expect(line).to_contain_text("Your partner's play is on top")

    chinese = history(phone(address_of(path), players[2], locale="zh-CN"), "牌局记录")
    expect(chinese.get_by_role("listitem").filter(has_text="省心代出")).to_contain_text("对家的牌最大")
    others = history(phone(address_of(path), players[3]))
    expect(others).to_contain_text("Player 2 passed")
    expect(others).not_to_contain_text("quick play")


def test_wushik_passes_for_a_whole_trick(phone, wushik):
    path, players = wushik
    page = phone(address_of(path), players[1])
    expect(page.locator(".advice")).to_contain_text("Plan ahead")
    tap(page, "Pass this trick")
    assert planned(page) == []
    for seat, action in (0, play("S3")), (2, PASS), (3, play("D4")), (0, play("S6")):
        answer(players[seat], path, action)
    set_hidden(page, False)
    expect(page.locator(".recap .tag")).to_have_text("2 made for you")
    for seat in 2, 3:
        answer(players[seat], path, PASS)
    answer(players[0], path, play("S4"))
    set_hidden(page, False)
    expect(button(page, "Pass")).to_be_visible()
    expect(page.locator(".told")).to_have_count(0)


def test_wushik_makes_the_first_of_several_plays_that_beats(phone, wushik):
    path, players = wushik
    page = phone(address_of(path), players[1])
    select(page, ["D5"])
    tap(page, "These, or pass", "Add another play")
    select(page, ["D9", "DK"])
    tap(page, "Add to the plan")
    expect(page.get_by_role("alert")).to_be_visible()
    select(page, ["DK"])
    tap(page, "Add to the plan")
    assert planned(page) == ["5 of diamonds", "king of diamonds"]
    assert selected(page) == {"D5#0", "DK#0"}

    answer(players[0], path, play("S8"))
    set_hidden(page, False)
    expect(page.locator(".dock .slot")).to_have_count(4)
    assert (planned(page), selected(page)) == (["5 of diamonds"], {"D5#0"})
    expect(history(page).get_by_role("listitem").filter(has_text="as planned")).to_contain_text("K")


def test_shengji_leads_on_until_the_lead_is_lost(phone, remote, ctx):
    path, players = seated(remote, 4, "shengji")
    position = {"phase": "play", "levels": ["2"] * 4, "trump": "H", "dealer": 0, "leader": 0, "kitty": []}
    position |= {"hands": hands("SA C3 DA9 / S3 CA D34 / S4 C4 D67 / S6 C6 D8J")}
    stage(ctx, path, position, [(0, play("SA"))])
    follower = phone(address_of(path), players[2])
    expect(follower.locator(".advice")).to_contain_text("select 1 card to follow with")

    page = phone(address_of(path), players[0])
    select(page, ["C3"])
    tap(page, "Lead these if I win the trick", "Add another lead")
    select(page, ["DA"])
    tap(page, "Add to the plan")
    assert planned(page) == ["3 of clubs", "ace of diamonds"]
    for seat in [1, 2, 3] * 2 + [1, 2, 3]:
        play_hint(players[seat], path)
    set_hidden(page, False)
    expect(page.locator(".told")).to_contain_text("Your plan has stopped")
    expect(page.locator(".told .token")).to_have_accessible_name("ace of diamonds")
    assert (sorted(players[0].get(path)["state"]["hand"]), selected(page)) == (["D9", "DA"], set())


def test_mahjong_discards_in_order_until_a_draw_helps(phone, mahjong):
    path, players = mahjong
    page = phone(address_of(path), players[1], **SMALL)
    expect(page.locator(".advice")).to_contain_text("select tiles to discard, in order")
    for code in "7z", "1z", "6z":
        page.tap(f'.slot[data-key="{code}#0"]')
    expect(page.locator('.slot[data-key="1z#0"]')).to_have_attribute("data-place", "2")
    tap(page, "Discard these 3 in order")
    assert planned(page) == ["red dragon", "east", "green dragon"]

    others_discard(path, players, [0])
    page.reload()
    assert planned(page) == ["east", "green dragon"]
    expect(page.locator('.slot[data-key="1z#0"]')).to_have_attribute("data-place", "1")

    others_discard(path, players, [2, 3, 0, 2, 3, 0])
    set_hidden(page, False)
    expect(page.locator(".told").get_by_role("img")).to_have_accessible_name("green dragon")
    expect(page.locator(".prompt")).to_contain_text("Choose a discard")
    assert (players[1].get(path)["state"]["seats"][1]["discards"], selected(page)) == (["7z", "1z"], set())


def test_a_plan_is_no_longer_than_the_server_takes(phone, mahjong):
    path, players = mahjong
    page = phone(address_of(path), players[1])
    select(page, NEARER.split()[:9])
    expect(page.locator(".advice")).to_have_text("A plan holds up to 8 moves.")
    expect(button(page, "Discard these 9 in order")).to_be_disabled()
    select(page, NEARER.split()[:8])
    tap(page, "Discard these 8 in order")
    assert len(planned(page)) == 8


def test_after_a_move_one_tap_goes_to_the_most_urgent_other_table(phone, remote):
    here, [player, friend] = seated(remote, 2, "lanzhou", bots=2)
    others = []
    for hours in 24, 1:
        made = player.post(
            "/v1/tables", {"game": "lanzhou", "bots": 2, "clock": {"turn_seconds": hours * 3600}}
        )
        friend.post("/v1/tables/join", {"code": made["code"]})
        others.append(f"/v1/tables/{made['id']}")
    page = phone(address_of(here), player)
    onward = page.get_by_role("link", name="Next table")
    for left, table in (2, others[1]), (1, others[0]):
        expect(button(page, "No stake")).to_be_visible()
        expect(onward).to_have_count(0)
        tap(page, "No stake")
        expect(onward).to_contain_text(f"{left} waiting for you")
        onward.tap()
        expect(button(page, "No stake")).to_be_visible()
        assert path_of(page) == table
    with page.expect_response("**/v1/me/tables"):
        tap(page, "No stake")
    expect(page.locator(".prompt > p")).to_have_text("Waiting for the others")
