"""A club on the phone page, from starting it to its standings."""

import csv
import re

import pytest
from playwright.sync_api import expect

from paizhuo.times import DAY
from paizhuo_api.service.clubs.counting import count_result
from tests.clubs.kit import EVENS_WIN, ODDS_WIN, Club, finish
from tests.proof.page.test_accessibility import SMALL, audit, audit_sheet  # noqa: F401
from tests.web.browser import button, overflow, path_of, tap

NAMES = ("=SUM(A1)", "<b>Lan</b>", "隔壁老王家那位特别能打的二舅")


@pytest.fixture
def club(ctx, remote):
    return Club(ctx, remote)


@pytest.fixture
def four(club, ctx, clock):
    """They have played three tables of Wushik, over two months."""
    players = [club.admin, *club.joined(*NAMES)]
    for result, days in (EVENS_WIN, 1), (EVENS_WIN, 35), (ODDS_WIN, 1):
        table_id = club.open(players)["id"]
        finish(ctx, table_id, result)
        count_result(ctx, table_id)
        clock.advance(days * DAY)
    return players


def test_one_starts_a_club_and_saves_its_rules_and_a_newcomer_joins_by_link_and_sits(phone, remote):
    mei = remote.sign_up("Mei")
    page = phone("/", mei, viewport=SMALL)
    page.get_by_role("link", name="Clubs").tap()
    tap(page, "Start a club")
    page.get_by_label("The club’s name").fill("Tea house")
    tap(page, "Start")
    link = page.get_by_label("The club’s link").input_value()
    tap(page, "Club settings")
    page.get_by_role("button", name="Shengji").tap()
    tap(page, "Three decks", "10 min", "Save")
    expect(page.get_by_role("button", name="Shengji")).to_contain_text("3 decks · 10 min a move")
    tap(page, "Close", "Play", "New table", "Open the table")
    table = mei.get(path_of(page))
    assert (table["options"]["decks"], table["clock"]["turn_seconds"]) == (3, 600)

    guest = phone(link, locale="zh-CN", viewport=SMALL)
    guest.get_by_label("你的名字").fill("小兰")
    tap(guest, "加入俱乐部")
    guest.get_by_role("link", name="还差 3 人").tap()
    guest.locator(".foot").get_by_role("button", name="入座").tap()
    assert path_of(guest) == path_of(page)
    guest.goto(link)  # A member is led straight in.
    expect(guest.get_by_text("你在这桌")).to_be_visible()


def test_standings_chart_results_and_download(phone, club, four):
    page = phone(f"/#/club/{club.id}/standings", club.admin, viewport=SMALL)
    rows = page.locator(".ranking tbody tr")
    expect(page.locator(".ranking .own")).to_contain_text("2/3")
    assert {*page.locator(".ranking tbody th").all_inner_texts()} == {"Mei", *NAMES} and not overflow(page)
    tap(page, "Mei")
    expect(page.get_by_role("img")).to_have_accessible_name(
        f"Rating from 1500 to {club.figures('rating')['Mei'][0]}"
    )
    expect(page.locator(".chart circle")).to_have_count(4)
    tap(page, "Close")
    page.get_by_label("Period").select_option("2027-02")
    expect(rows.first).to_contain_text("1541?1/1")
    with page.expect_download() as saved:
        tap(page, "Download for Excel (CSV)")
    assert saved.value.suggested_filename == "Tea house Wushik 2027-02.csv"
    lines = saved.value.path().read_bytes().decode().removeprefix("\ufeff").splitlines()
    assert saved.value.path().read_bytes().startswith(b"\xef\xbb\xbf")
    assert {row["name"] for row in csv.DictReader(lines)} == {"Mei", "'=SUM(A1)", "'<b>Lan</b>", NAMES[2]}
    tap(page, "Results")
    expect(page.locator(".result")).to_have_count(3)
    assert not overflow(page)


def test_an_admin_bars_a_member_whose_open_page_then_says_so(phone, club):
    (bo,) = club.joined("Bo")
    theirs, page = phone(f"/#/club/{club.id}", bo), phone(f"/#/club/{club.id}/members", club.admin)
    expect(button(theirs, "New table")).to_be_visible()
    page.get_by_role("button", name=re.compile("^Bo")).tap()
    tap(page, "Remove and bar")
    page.locator("dialog .danger").tap()
    expect(page.get_by_role("region", name="Barred")).to_contain_text("Bo")
    expect(theirs.get_by_role("alert")).to_contain_text("for the club's members", timeout=20_000)
    theirs.goto(f"/#/join-club/{club.code}")
    tap(theirs, "Join the club")
    expect(theirs.get_by_role("alert")).to_contain_text("barred you")


def test_a_club_whose_answer_was_lost_is_started_once(phone, remote):
    def lose_the_answer(route):
        route.fetch()
        route.abort()

    mei = remote.sign_up()
    page = phone("/#/clubs", mei)
    page.route("**/v1/clubs", lose_the_answer, times=1)
    tap(page, "Start a club")
    page.get_by_label("The club’s name").fill("Once")
    button(page, "Start").dblclick()
    expect(page.get_by_label("The club’s link")).to_be_visible()
    assert len(mei.get("/v1/me/clubs")["clubs"]) == 1


def test_axe_finds_nothing_serious(phone, club, four, audit):  # noqa: F811
    club.open(four[1:2])
    audit(phone(f"/#/join-club/{club.code}", viewport=SMALL), ".welcome form")
    page = phone("/#/clubs", club.admin, viewport=SMALL)
    audit(page, ".listed")
    page.locator(".entry").tap()
    audit(page, ".tab .listed")
    audit_sheet(audit, page, button(page, "New table"))
    audit_sheet(audit, page, button(page, "Club settings"))
    for tab, awaited in ("Results", ".result"), ("Members", ".tab li"), ("Standings", ".ranking"):
        tap(page, tab)
        audit(page, awaited)
    audit_sheet(audit, page, button(page, "Mei"))
