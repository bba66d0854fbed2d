"""A hint's reason, a table without hints, and a player's own bot, on the page."""

import pytest
from playwright.sync_api import expect

from tests.notify.kit import against_bots
from tests.web.browser import address_of, button, overflow, path_of, play, selected, stage, tap

SMALL = {"width": 360, "height": 640}


@pytest.mark.parametrize(
    ("game", "locale", "word"),
    [("wushik", "en", "Hint"), ("shengji", "zh", "提示"), ("lanzhou", "en", "Hint")],
)
def test_a_hint_says_why_in_the_pages_language_until_the_move_is_made(phone, remote, game, locale, word):
    player = remote.sign_up()
    path = f"/v1/tables/{player.post('/v1/tables', {'game': game, 'bots': 3})['id']}"
    page = phone(address_of(path), player, locale=locale, viewport=SMALL)
    for _ in range(3):
        hint = player.get(f"{path}/hint", {"Accept-Language": locale})
        expect(page.locator(".dock")).to_have_attribute("data-decision", hint["decision"])
        expect(page.locator(".reason")).to_have_count(0)
        tap(page, word)
        expect(page.locator(".reason")).to_have_text(hint["why"])
        expect(page.locator(".reason")).to_be_in_viewport(ratio=1)
        assert overflow(page) == []
        player.post(f"{path}/actions", hint)


def test_the_reason_is_shown_only_with_the_move_that_it_is_for(phone, remote, ctx):
    player = remote.sign_up()
    path = against_bots(player)
    position = {"hands": [["S9", "SA", "D4"], ["D3"], ["C3"], ["H4", "H5"]], "leader": 3}
    stage(ctx, path, position, [(3, play("H4"))])
    page = phone(address_of(path), player, viewport=SMALL)
    tap(page, "Hint")
    expect(page.locator(".reason")).to_be_visible()
    first = selected(page)
    tap(page, "Hint")
    expect(page.locator(".reason")).to_have_count(0)
    assert selected(page) != first
    tap(page, "Hint")
    expect(page.locator(".reason")).to_be_visible()


def test_a_table_is_opened_without_hints_and_a_players_bot_is_marked_there(phone, remote):
    host = remote.sign_up()
    page = phone("/#/new", host, viewport=SMALL)
    page.get_by_role("switch", name="Hints").click()
    tap(page, "Invite friends")
    expect(page.locator(".rules")).to_contain_text("HintsNone")
    path = path_of(page)
    program = remote.with_token(remote.post("/v1/players", {"name": "thrifty", "bot": True})["token"])
    program.post("/v1/tables/join", {"code": host.get(path)["code"]})
    expect(page.get_by_text("thrifty (bot)")).to_be_visible()
    program.patch(f"{path}/orders", {"autoplay": True})
    host.post(f"{path}/bots")
    expect(page.locator(".dock.due")).to_be_visible()
    expect(page.get_by_text("thrifty (bot)").first).to_be_visible()
    expect(button(page, "Hint")).to_have_count(0)
