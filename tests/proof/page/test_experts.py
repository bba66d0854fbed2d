"""The page offers experts first, shows that one is thinking, and says when there are none to be had."""

import pytest
from playwright.sync_api import expect

from paizhuo_api import wiring
from paizhuo_api.service.tables.edits import load_table
from paizhuo_api.service.tables.thinking import answer_for_experts, occasion_of
from tests.notify.kit import against_bots
from tests.support.client import play_hint, seated
from tests.support.experts import quick_experts
from tests.web.browser import address_of, overflow, path_of, tap

SMALL = {"width": 360, "height": 640}


@pytest.fixture(autouse=True)
def _experts_on(url, configure):
    configure(expert_tables_a_day=1)
    with quick_experts():
        yield


def let_them_think(path):
    ctx, table_id = wiring.context(), path.split("/")[-1]
    while occasion := occasion_of(load_table(ctx, table_id)):
        answer_for_experts(ctx, table_id, occasion)


def thinking_at(player):
    path = against_bots(player, bot_level="expert")
    let_them_think(path)
    play_hint(player, path)
    return path


def levels(page):
    return page.get_by_role("dialog").locator(".bot-level")


@pytest.mark.parametrize(
    ("locale", "words"),
    [("en-GB", ("Play bots", "Experts", "Expert 2")), ("zh-CN", ("和机器人打", "高手", "高手2"))],
)
def test_a_new_table_offers_experts_first(phone, remote, locale, words):
    player, (start, offer, name) = remote.sign_up(), words
    page = phone("/#/new", player, locale=locale, viewport=SMALL)
    tap(page, start)
    expect(levels(page).first).to_contain_text(offer)
    assert overflow(page) == []
    levels(page).first.tap()
    assert player.get(path_of(page))["bot_level"] == "expert"
    expect(page.locator(".plate", has_text=name)).to_be_visible()


def test_a_quick_match_is_filled_with_experts(phone, remote):
    player = remote.sign_up()
    page = phone("/#/new", player)
    tap(page, "Quick match", "Fill with bots")
    levels(page).first.tap()
    expect(page.locator(".plate", has_text="Expert")).to_have_count(3)
    expect(page.get_by_role("dialog")).to_have_count(0)


def test_a_rematch_that_starts_without_someone_offers_experts(phone, remote):
    path, (host, _) = seated(remote, 2, bots=2, orders={"autoplay": True})
    page = phone(address_of(host.post(f"{path}/rematch")["id"]), host)
    tap(page, "Fill with bots", "Start without them")
    levels(page).first.tap()
    expect(page.locator(".plate", has_text="Expert")).to_have_count(3)


@pytest.mark.parametrize("is_live", [True, False])
def test_an_expert_is_seen_to_think_until_its_move_comes(phone, remote, is_live):
    def no_socket(page):
        page.route("**/v1/me/live", lambda route: route.fulfill(status=404))

    player = remote.sign_up()
    path = thinking_at(player)
    page = phone(address_of(path), player, prepare=None if is_live else no_socket, viewport=SMALL)
    expect(page.locator(".prompt")).to_contain_text("Expert 2 is thinking")
    expect(page.locator(".plate.thinking")).to_contain_text("Expert 2")
    expect(page.locator(".offer")).to_have_count(0)
    let_them_think(path)
    expect(page.locator(".dock.due")).to_be_visible()
    expect(page.locator(".thinking")).to_have_count(0)


def test_when_the_experts_are_booked_up_the_player_is_told_and_can_choose_again(phone, remote):
    against_bots(remote.sign_up(), bot_level="expert")
    player = remote.sign_up()
    page = phone("/#/new", player)
    tap(page, "Play bots")
    levels(page).first.tap()
    expect(page.get_by_role("alert")).to_contain_text("The experts are fully booked")
    levels(page).last.tap()
    assert player.get(path_of(page))["status"] == "playing"
    assert len(player.get("/v1/me/tables")["tables"]) == 1


def test_a_player_is_told_when_their_experts_are_turned_off(phone, remote, configure):
    player = remote.sign_up()
    path = thinking_at(player)
    page = phone(address_of(path), player)
    expect(page.locator(".thinking")).to_be_visible()
    configure(expert_tables_a_day=0)
    let_them_think(path)
    expect(page.get_by_role("alert")).to_contain_text("normal bots play on")
