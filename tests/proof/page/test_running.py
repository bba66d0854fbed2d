"""Running a table on a small phone: pauses, substitutes, the host's seats, nudges and ending early."""

import re

import pytest
from playwright.sync_api import expect

from paizhuo.times import DAY, HOUR
from tests.proof.page.scenes import SMALL
from tests.proof.page.test_accessibility import serious_faults
from tests.running.kit import Party
from tests.web.browser import address_of, button, overflow, path_of, set_hidden, tap


@pytest.fixture
def open_at(phone):
    return lambda party, seat, **options: phone(
        address_of(party.path), party.players[seat], **SMALL, **options
    )


def check(page):
    assert (overflow(page), serious_faults(page)) == ([], [])


def fits(page):
    return page.evaluate("document.documentElement.scrollHeight <= innerHeight")


def choose(page, name):
    page.get_by_role("button", name=re.compile("Table menu|牌桌菜单")).tap()
    page.get_by_role("button", name=re.compile("Pause, end|暂停、解散")).tap()
    page.get_by_role("dialog").last.get_by_role("button", name=name).tap()


def test_a_table_is_paused_from_the_menu_agreed_to_in_the_inbox_and_resumed(phone, open_at, remote, clock):
    party = Party(remote, 2, "shengji")
    host, guest = open_at(party, 0), phone("/", party.players[1], locale="zh-CN", **SMALL)
    deadline = party.view(party.due)["decision"]["deadline"]
    choose(host, "Pause For")
    check(host)
    tap(host, "3 days", "Propose")
    expect(host.locator(".vote")).to_contain_text("You proposed to pause for 3 days.")
    assert fits(host)

    expect(guest.get_by_role("region", name="等你表决")).to_contain_text("提议：暂停 3 天。")
    check(guest)
    tap(guest, "同意")
    expect(guest.get_by_role("region", name="暂停中")).to_contain_text("暂停到")
    expect(host.locator(".prompt")).to_contain_text("Paused until")
    expect(host.locator(".dock .countdown, .dock .hint")).to_have_count(0)

    guest.locator("a.entry").tap()
    tap(guest, "提议继续")
    expect(host.locator(".vote")).to_contain_text("proposes to resume play")
    check(host)
    tap(host, "Agree")
    due = [host, guest][party.due]
    expect(due.locator(".dock.due .prompt time")).to_have_attribute("datetime", deadline)


def test_a_newcomer_asks_for_a_bots_seat_and_gets_its_hand_when_all_agree(phone, open_at, remote):
    party = Party(remote, 2)
    host, newcomer = open_at(party, 0), phone(f"/#/join/{party.code}", **SMALL)
    newcomer.get_by_role("button", name="Ask for this seat").last.tap()
    newcomer.get_by_role("textbox").fill("欧阳小雪")
    tap(newcomer, "Ask to play")
    expect(newcomer.locator(".substitute")).to_contain_text("0 of 2 have agreed")
    expect(host.locator(".vote")).to_contain_text("asks to take over from")
    assert fits(host)
    tap(host, "Agree")
    expect(newcomer.locator(".substitute")).to_contain_text("1 of 2 have agreed")
    check(newcomer)
    assert newcomer.locator(".card").count() == 0

    party.vote(1)
    assert path_of(newcomer) == party.path
    expect(newcomer.locator(".dock .card").first).to_be_visible()
    expect(host.locator(".plate").get_by_text("欧阳小雪")).to_be_visible()
    expect(host.locator(".vote")).to_contain_text("It was agreed")
    tap(host, "OK")
    host.reload()
    expect(host.locator(".dock")).to_be_visible()
    expect(host.locator(".vote")).to_have_count(0)


def test_a_substitute_who_went_away_finds_the_answer_in_the_inbox(phone, remote):
    party, asker = Party(remote, 1), remote.sign_up("Lan")
    page = phone(f"/#/join/{party.code}", asker, **SMALL)
    page.get_by_role("button", name="Ask for this seat").first.tap()
    expect(button(page, "Withdraw")).to_be_visible()
    page.get_by_role("link", name="My tables").tap()
    expect(page.get_by_role("region", name="Not seated")).to_contain_text("0 of 1")
    party.vote(0, agree=False)
    expect(page.get_by_role("region", name="Not seated")).to_contain_text("was refused")


def test_the_host_swaps_and_removes_and_the_removed_is_told(open_at, remote):
    party = Party(remote, 3, bots=0)
    host, removed = open_at(party, 0), open_at(party, 2, locale="zh-CN")

    def tap_at(name, label):
        host.get_by_role("listitem", name=name).get_by_role("button", name=label, exact=True).tap()

    tap(host, "Swap seats or remove someone")
    check(host)
    tap_at("Player 1", "Move")
    tap_at("Player 2", "Swap")
    expect(host.locator(".arranging bdi")).to_have_text(["Player 0", "Player 2", "Player 1", "Empty seat"])
    tap_at("Player 2", "Remove")
    host.get_by_role("dialog", name="Remove").get_by_role("button", name="Remove").tap()
    expect(removed.get_by_role("alert")).to_have_text("你已被请离这桌。")
    removed.get_by_role("link", name="我的牌桌").tap()
    expect(removed.get_by_role("region", name="没有入座的牌桌")).to_contain_text("你已被请离这桌")


def test_a_guest_sees_the_wait_for_an_idle_host_and_then_starts(open_at, remote, clock):
    party = Party(remote, 2, bots=0)
    guest = open_at(party, 1)
    expect(guest.get_by_text("If the host does nothing")).to_contain_text("1 hr left")
    expect(button(guest, "Fill with bots")).to_be_disabled()
    clock.advance(HOUR + 5)
    set_hidden(guest, True)
    set_hidden(guest, False)
    tap(guest, "Fill with bots")
    expect(guest.locator(".dock .card")).to_have_count(26)


def test_a_nudge_reaches_an_open_page(open_at, remote):
    party = Party(remote, 2)
    due, other = open_at(party, party.due), open_at(party, 1 - party.due)
    tap(other, "Nudge")
    expect(button(other, "Nudged")).to_be_disabled()
    expect(due.locator(".told")).to_contain_text("You have been nudged")
    check(other)


def test_someone_alone_with_bots_ends_a_match_with_the_finished_deals_score(open_at, remote):
    party = Party(remote, 1, "lanzhou", clock={"turn_seconds": DAY})
    page = open_at(party, 0)
    party.players[0].patch(f"{party.path}/orders", {"autoplay_deal": 1})
    page.reload()
    tap(page, "Next deal")
    choose(page, "End the match now")
    expect(page.get_by_role("dialog").last).to_contain_text("Deal 2 is thrown in")
    tap(page, "End it")
    expect(page.get_by_role("dialog", name="Match over")).to_contain_text("as it stood after deal 1")
    page.get_by_role("link", name="Replay").tap()
    expect(page).to_have_url(re.compile("/1$"))
