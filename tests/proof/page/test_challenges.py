"""A challenge on the phone page, from opening it to its ranking."""

import json
import re

import pytest
from playwright.sync_api import expect

from paizhuo.times import DAY, HOUR
from paizhuo_api.service.replays.advice import think_over
from paizhuo_api.service.tables.edits import load_table
from tests.challenges.kit import Challenge, as_the_bot, carelessly, sweep_all
from tests.clubs.kit import Club
from tests.proof.page.test_accessibility import SMALL, audit, audit_sheet  # noqa: F401
from tests.proof.page.test_experts import let_them_think
from tests.proof.page.test_installing import CONTROLLED, PUSH_AND_TAP
from tests.proof.page.test_outages import API, EVERYTHING, FAILURES, is_back
from tests.proof.page.test_taps import GAPS, Finger
from tests.support.accounts import new_app
from tests.support.experts import quick_experts
from tests.web.browser import (
    address_of,
    await_decision,
    button,
    overflow,
    path_of,
    see_the_score,
    select,
    send,
    set_hidden,
    tap,
)


@pytest.fixture(autouse=True)
def _experts_on(url, configure, seeded):
    configure(expert_tables_a_day=100)
    with quick_experts():
        yield


class OnThePage(Challenge):
    """No stream runs here, so the experts are asked directly."""

    def __init__(self, ctx, host, game="wushik", **fields):
        super().__init__(ctx, host, game, **fields)
        self.address, self.link = f"/#/challenge/{self.id}", f"/#/join-challenge/{self.code}"
        let_them_think(self.par_table().id)

    def start(self, player):
        table_id = self.enter(player)["id"]
        let_them_think(table_id)
        return table_id

    def finish(self, player, choose=as_the_bot):
        table_id = self.start(player)
        while self.move(player, table_id, choose):
            let_them_think(table_id)
        return table_id


def link(page, name):
    return page.get_by_role("link", name=name, exact=True)


def play_wushik(page, ctx, choose):
    """Every move is tapped."""
    table_id = path_of(page).split("/")[-1]
    let_them_think(table_id)
    while (table := load_table(ctx, table_id)).live:
        seat = table.challenge.seat
        await_decision(page, {"decision": {"id": table.taken[seat].asked}})
        action = choose(table, seat)
        select(page, action.get("cards", []))
        send(page, f"[data-action={action['type']}]")
        let_them_think(table_id)
    see_the_score(page)
    return load_table(ctx, table_id)


def ranked(page):
    rows = page.locator(".ranking tbody tr")
    expect(rows.first).to_be_visible()
    return [tuple(row.locator("td, th").all_inner_texts()) for row in rows.all()]


def test_two_players_from_opening_to_ranking(phone, remote, ctx, clock):
    mei = remote.sign_up("Mei")
    page = phone("/", mei, viewport=SMALL, permissions=["clipboard-read", "clipboard-write"])
    link(page, "Challenges").tap()
    link(page, "New challenge").tap()
    tap(page, "Wushik", "6 hr", "Open the challenge")
    invite = page.get_by_label("The challenge’s link").input_value()
    expect(page.locator(".timetable")).to_contain_text("closes in 6 hr")
    path = "/v1/challenges/" + page.url.split("/")[-1]

    guest = phone(f"{invite}快来打", locale="zh-CN", viewport=SMALL)
    expect(guest.locator(".lead")).to_have_text("Mei 邀你来比一局。")
    tap(guest, "应战")
    guest.get_by_label("你的名字").fill("<b>小兰")
    tap(guest, "开始打")
    theirs = play_wushik(guest, ctx, carelessly)
    link(guest.get_by_role("dialog"), "看排名").tap()
    expect(guest.locator(".standing")).to_contain_text("1 人中暂列第 1")
    expect(guest.locator(".standing")).to_contain_text("高手还没打完")

    page.reload()
    expect(page.locator(".entrants")).to_have_text("<b>小兰")
    expect(page.locator(".ranking, .standing")).to_have_count(0)
    tap(page, "Play the deal")
    own = play_wushik(page, ctx, as_the_bot)
    expect(button(page, "Rematch")).to_have_count(0)
    link(page.get_by_role("dialog"), "See the ranking").tap()
    seen = mei.get(path)
    expect(page.locator(".standing")).to_contain_text(f"You are #{seen['you']['rank']} of 2 so far")
    assert ranked(page) == [
        (str(row["rank"]), row["name"], f"{row['score']:+}".replace("-", "−").replace("+0", "0"))
        for row in seen["entries"]
    ]
    assert not overflow(page)
    tap(page, "Share my result")
    button(page, "Copy").first.tap()
    assert page.evaluate("navigator.clipboard.readText()") == f"{seen['share']}\n{invite}"
    tap(page, "Close")

    link(page, "<b>小兰").tap()
    differs_at = mei.get(f"{path}/entries/1")["differs_at"]
    expect(page.get_by_role("slider")).to_have_value(str(differs_at))
    expect(page.locator(".difference")).to_contain_text("First difference: you ")
    expect(page.locator(".move .made")).to_contain_text("<b>小兰")
    think_over(ctx, theirs.id, 1, differs_at)
    tap(page, "Ask the expert")
    expect(page.locator(".opinion")).to_contain_text("The expert would")
    tap(page, "Next", f"First differed from you at move {differs_at} Go there ›")
    expect(page.get_by_role("slider")).to_have_value(str(differs_at))

    page.goto(address_of(own.id))
    tap(page, "Scores")
    link(page, "Replay").tap()
    expect(page.get_by_role("heading")).to_contain_text("Your play")
    expect(button(page, "Share")).to_have_count(0)
    clock.advance(6 * HOUR)
    page.reload()
    tap(page, "Share", "Make a link")
    expect(page.get_by_label("Link to the deal")).to_be_visible()
    guest.goto(invite)
    expect(guest.get_by_role("heading", name="最终排名")).to_be_visible()


@pytest.mark.parametrize("game", ["shengji", "wushik", "lanzhou"])
def test_the_experts_play_stands_in_the_ranking_and_can_be_replayed(phone, remote, ctx, game):
    mei = remote.sign_up("Mei")
    challenge = OnThePage(ctx, mei, game)
    challenge.finish(mei)
    page = phone(challenge.link, mei, viewport=SMALL)
    is_ahead = challenge.rows(mei, "score")[0][0] >= mei.get(challenge.path)["par"]
    assert [row[1] for row in ranked(page)] == ["Mei", "The expert"][:: 1 if is_ahead else -1]
    link(page, "The expert").tap()
    expect(page.get_by_role("slider")).to_have_value(
        str(mei.get(f"{challenge.path}/entries/0")["differs_at"] or 0)
    )
    expect(page.locator(".open-seat").first).to_contain_text("The expert")
    assert page.locator(".felt").evaluate("felt => felt.scrollHeight - felt.clientHeight") == 0


def test_an_entry_offers_no_help_and_leaving_forfeits_it(phone, remote, ctx, clock):
    mei = remote.sign_up("Mei")
    challenge = OnThePage(ctx, mei)
    table_id = challenge.start(mei)
    page = phone("/", mei, viewport=SMALL)
    expect(page.locator(".listed")).to_contain_text(re.compile("closes in 24 hr.*Challenge"))
    page.goto(challenge.link)
    assert path_of(page).endswith(table_id)
    expect(page.locator(".told")).to_contain_text("one try, and no clock for a move. Finish by")
    expect(page.locator(".prompt")).to_contain_text("closes in 24 hr")
    expect(button(page, "Hint")).to_have_count(0)
    challenge.move(mei, table_id)
    expect(page.locator(".prompt")).to_contain_text("thinking")
    tap(page, "Table menu")
    expect(page.get_by_role("switch")).to_have_text([re.compile("Make forced moves")])
    expect(page.locator("body")).not_to_contain_text(re.compile("Quick play|Let the bot"))
    tap(page, "Leave and forfeit")
    expect(page.get_by_role("dialog").last).to_contain_text("there is no second try")
    page.locator(".danger").tap()
    expect(link(page, "New table")).to_be_visible()
    page.goto(challenge.link)
    expect(page.locator(".aside")).to_contain_text("You left your deal")
    expect(page.locator(".ranking, .primary")).to_have_count(0)
    clock.advance(DAY)
    set_hidden(page, False)
    assert ranked(page)[-1] == ("1", "Mei", "not finished")


def test_a_deal_that_is_open_at_the_close_leads_to_the_ranking(phone, remote, ctx, clock):
    mei = remote.sign_up()
    page = phone(address_of(OnThePage(ctx, mei).start(mei)), mei)
    expect(page.locator(".dock.due")).to_be_visible()
    clock.advance(DAY)
    set_hidden(page, False)
    expect(page.locator(".prompt")).to_contain_text("You did not finish")
    link(page, "See the ranking").tap()
    expect(page.get_by_role("heading", name="Final ranking")).to_be_visible()


def test_a_link_says_when_its_challenge_is_full_or_closed(phone, remote, ctx, clock, monkeypatch):
    monkeypatch.setattr("paizhuo_api.service.challenges.items.MOST_ENTRIES", 1)
    mei = remote.sign_up()
    challenge = OnThePage(ctx, mei)
    page = phone("/", remote.sign_up())
    tap(page, "Enter a code")
    page.get_by_role("textbox").fill(f"Wushik (510K) challenge {challenge.code}: #1 of 1 so far")
    tap(page, "Find")
    expect(button(page, "Play the deal")).to_be_visible()
    challenge.enter(mei)
    tap(page, "Play the deal")
    expect(page.locator(".aside")).to_contain_text("is full")
    clock.advance(DAY)
    page = phone(challenge.link)
    expect(page.locator(".aside")).to_contain_text("has closed")
    expect(button(page, "Play the deal")).to_have_count(0)


def test_a_long_ranking_comes_a_page_at_a_time(phone, remote, ctx, monkeypatch):
    monkeypatch.setattr("paizhuo_api.service.challenges.views.A_PAGE", 21)
    players = [remote.sign_up(f"P{number}") for number in range(23)]
    challenge = OnThePage(ctx, players[0])
    for margin, player in enumerate(players, 1000):
        challenge.score(player, margin)
    page = phone(challenge.address, players[0])
    expect(page.locator(".standing")).to_contain_text("#23 of 23")
    assert len(ranked(page)) == 21
    tap(page, "Show more")
    expect(page.locator(".ranking tbody th")).to_have_text(
        [*(f"P{n}" for n in range(22, -1, -1)), "The expert"]
    )


def test_a_club_opens_one_by_its_rules_and_an_admin_runs_the_daily(phone, remote, ctx, clock):
    club = Club(ctx, remote)
    (bo,), daily = club.joined("Bo"), f"{club.path}/daily"
    club.admin.patch(club.path, {"rules": {"shengji": {"options": {"decks": 3, "deals": 4}}}})
    page = phone(f"/#/club/{club.id}", club.admin, viewport=SMALL)
    link(page, "New challenge").tap()
    expect(button(page, "Three decks")).to_have_attribute("aria-pressed", "true")
    tap(page, "Open the challenge")
    link(page, "To the club").tap()
    expect(page.locator(".challenges .listed")).to_contain_text("Shengji challenge")
    (opened,) = bo.get(f"{club.path}/challenges")["challenges"]
    assert (opened["options"]["decks"], opened["options"]["deals"]) == (3, 1)

    row = page.locator("[data-key=daily]")
    row.tap()
    tap(page, "Wushik")
    page.get_by_label("Opens at").select_option("07:00")
    page.get_by_role("button", name="Time zone").tap()
    page.get_by_role("button", name="Beijing time").tap()
    tap(page, "Start")
    expect(row).to_contain_text(re.compile("Wushik · 07:00 · Beijing time.*The next opens"))
    assert bo.get(daily).items() >= {"game": "wushik", "hour": 7, "time_zone": "Asia/Shanghai"}.items()
    for _ in range(9):
        clock.advance(DAY)
        sweep_all(ctx)
    theirs = phone(f"/#/club/{club.id}", bo, viewport=SMALL)
    expect(theirs.locator(".challenges")).to_contain_text("nobody played for a week. An admin can")
    link(theirs, "Earlier challenges").tap()
    expect(theirs.locator(".listed", has_text="Daily Wushik")).to_have_count(7)
    page.reload()
    row.tap()
    tap(page, "Start")
    expect(row).to_contain_text("The next opens")
    row.tap()
    tap(page, "Stop", "Stop the daily challenge")
    expect(row).to_contain_text("Off")
    assert bo.get(daily) is None


def test_a_chat_player_finds_their_challenge_by_a_sign_in_link(phone, remote):
    app = new_app(remote)
    for number, (room, text) in enumerate([("lounge", "challenge wushik"), (None, "link")]):
        message = {"message_id": number, "room": room, "user": {"id": 1, "name": "老王"}, "text": text}
        reply = app.post("/v1/chat/messages", message)
    page = phone(re.search(r"http\S+", reply["messages"][0]["text"])[0])
    page.locator(".welcome .primary").tap()
    page.locator("a[href='#/challenges']").tap()
    page.locator(".listed", has_text="老王").tap()
    page.locator(".foot .primary").tap()
    expect(page.locator(".dock")).to_be_visible()


def test_without_experts_the_form_says_why_there_is_no_challenge(phone, remote, configure):
    configure(expert_tables_a_day=1)
    mei = remote.sign_up()
    mei.post("/v1/challenges", {"game": "wushik"})
    page = phone("/#/new-challenge", mei)
    tap(page, "Open the challenge")
    expect(page.get_by_role("alert")).to_have_text(re.compile(r"fully booked\. Try again in \d+ hours\.$"))
    configure(expert_tables_a_day=0)
    page.reload()
    expect(page.locator(".empty")).to_contain_text("this server has turned them off")


def test_a_turns_notice_leads_to_the_table_and_any_other_to_the_ranking(phone, remote, ctx):
    mei = remote.sign_up()
    challenge = OnThePage(ctx, mei)
    notice = {"table": challenge.start(mei), "challenge": challenge.id, "title": "Wushik"}
    page = phone("/", mei, service_workers="allow")
    page.wait_for_function(CONTROLLED)
    for more, address in [
        ({"type": "reminder", "decision": "1"}, address_of(notice["table"])),
        ({"type": "challenge_closed"}, challenge.address),
    ]:
        page.context.service_workers[0].evaluate(PUSH_AND_TAP, json.dumps(notice | more))
        expect(page).to_have_url(address)


@GAPS
def test_every_button_is_tapped_twice(phone, remote, ctx, gap):
    club = Club(ctx, remote)
    mei, page = club.admin, phone("/", club.admin, hasty=True)
    finger, dialog = Finger(page), page.get_by_role("dialog")
    finger.tap_twice(link(page, "Challenges"), gap, link(page, "New challenge"))
    finger.tap_twice(link(page, "New challenge"), gap, button(page, "Open the challenge"))
    finger.tap_twice(button(page, "Open the challenge"), gap, button(page, "Play the deal"))
    (opened,) = mei.get("/v1/me/challenges")["challenges"]
    finger.tap_twice(button(page, "Play the deal"), gap, page.locator(".dock"))

    challenge = OnThePage(ctx, mei)
    page.goto(address_of(challenge.finish(mei)))
    see_the_score(page)
    finger.tap_twice(dialog.get_by_role("link", name="See the ranking"), gap, page.locator(".ranking"))
    finger.tap_twice(button(page, "Share my result"), gap, dialog)
    page.keyboard.press("Escape")
    finger.tap_twice(link(page, "The expert"), gap, page.get_by_role("slider"))

    page.goto(f"/#/club/{club.id}")
    row = page.locator("[data-key=daily]")
    finger.tap_twice(row, gap, dialog)
    finger.tap_twice(button(page, "Start"), gap, page.locator("body:not(:has(dialog))"))

    guest = phone(f"/#/join-challenge/{opened['code']}", hasty=True)
    finger = Finger(guest)
    finger.tap_twice(button(guest, "Play the deal"), gap, guest.get_by_role("dialog"))
    guest.get_by_role("textbox").fill("Bo")
    finger.tap_twice(button(guest, "Start the deal"), gap, guest.locator(".dock"))
    assert mei.get(f"/v1/challenges/{opened['id']}")["entrants"] == 2


@pytest.mark.parametrize(("failure", "down"), [("no answer", API), ("a proxy's 502", EVERYTHING)])
def test_every_screen_recovers_from_an_outage(phone, remote, ctx, failure, down):
    club = Club(ctx, remote)
    challenge, others = OnThePage(ctx, club.admin, club=club.id), OnThePage(ctx, remote.sign_up())
    challenge.finish(club.admin)
    page = phone("/", club.admin)
    expect(link(page, "Challenges")).to_be_visible()
    screens = {
        "/#/challenges": page.locator(".listed"),
        f"/#/new-challenge/{club.id}": button(page, "Open the challenge"),
        others.link: button(page, "Play the deal"),
        challenge.address: page.locator(".ranking"),
        f"/#/entry/{challenge.id}/0": page.get_by_role("slider"),
        f"/#/club/{club.id}": page.locator(".challenges .listed"),
    }
    for address, landmark in screens.items():
        page.route(down, FAILURES[failure])
        page.goto(address)
        expect(page.locator("main")).to_contain_text("carry on by itself")
        is_back(page, landmark)


def test_a_challenge_whose_answer_was_lost_is_opened_once(phone, remote):
    mei = remote.sign_up()
    page = phone("/#/new-challenge", mei)
    page.route("**/v1/challenges", lambda route: (route.fetch(), route.abort()))
    tap(page, "Open the challenge")
    expect(page.get_by_role("alert")).to_contain_text("cannot be reached")
    page.unroute_all(behavior="wait")
    tap(page, "Open the challenge")
    expect(button(page, "Play the deal")).to_be_visible()
    assert len(mei.get("/v1/me/challenges")["challenges"]) == 1


def test_axe_finds_nothing_serious(phone, remote, ctx, audit):  # noqa: F811
    club = Club(ctx, remote)
    mei, (bo,) = club.admin, club.joined("Bo")
    challenge = OnThePage(ctx, mei, club=club.id)
    challenge.start(bo)
    audit(phone(challenge.link, viewport=SMALL), ".rules")
    page = phone("/#/new-challenge", mei, viewport=SMALL)
    tap(page, "More options")
    audit(page, ".chip")
    page.goto(f"/#/club/{club.id}")
    audit(page, ".challenges .listed")
    audit_sheet(audit, page, page.locator("[data-key=daily]"))
    page.goto(challenge.address)
    audit(page, ".entrants")
    page.goto(address_of(challenge.start(mei)))
    audit(page, ".told")
    audit_sheet(audit, page, button(page, "Table menu"))
    page.goto("/#/challenges")
    audit(page, ".listed")
    challenge.finish(mei, carelessly)
    page.goto(challenge.address)
    audit(page, ".ranking")
    audit_sheet(audit, page, button(page, "Share my result"))
    link(page, "The expert").tap()
    audit(page, ".difference")
    tap(page, "Next")
    audit(page, "button.called-back")
