"""The form for a new table shows what will apply, and cannot ask for what the rules refuse."""

import pytest
from playwright.sync_api import expect

from tests.web.browser import button, overflow, path_of, tap

SMALL = {"width": 360, "height": 640}


def choice(page, group, name):
    return page.get_by_role("group", name=group, exact=True).get_by_role("button", name=name, exact=True)


@pytest.mark.parametrize("locale", ["en-GB", "zh-CN"])
def test_the_presets_and_the_clock_are_in_sight_and_every_option_is_explained(phone, remote, locale):
    page = phone("/#/new", remote.sign_up(), locale=locale, viewport=SMALL)
    expect(page.locator(".game")).to_have_count(3)
    for game in page.locator(".game").all():
        game.tap()
        for choices in page.locator(".options .chips").first, page.locator(".options + .panel .chip").first:
            box = choices.bounding_box()
            assert box["y"] + box["height"] < page.locator(".foot").bounding_box()["y"]
        for more in page.locator(".panel > .link").all():
            more.tap()
        notes = page.locator(".panel [data-key] .label small").all_inner_texts()
        assert len(notes) == page.locator(".options > [data-key]").count() > 2 and overflow(page) == []
        assert all(
            note and any("一" <= each <= "鿿" for each in note) == (locale == "zh-CN") for note in notes
        )
        page.evaluate("scrollTo(0, 0)")


def test_a_start_cannot_reach_the_goal_and_a_remembered_choice_is_not_hidden(phone, remote):
    player = remote.sign_up()
    page = phone("/#/new", player)
    tap(page, "More options")
    expect(choice(page, "Starting level", "A")).to_be_disabled()
    choice(page, "Goal", "Past the ace").tap()
    choice(page, "Starting level", "A").tap()
    expect(page.get_by_role("group", name="Goal").locator("button:enabled")).to_have_text(["Past the ace"])
    tap(page, "10 min", "Invite friends")
    table = player.get(path_of(page))
    assert (table["options"]["start_level"], table["clock"]["turn_seconds"]) == ("A", 600)

    page.goto("/#/new")
    expect(page.get_by_role("group", name="Rules")).to_contain_text("Your own rules: From A · Past the ace")


def test_a_number_out_of_range_is_explained_in_the_pages_language_and_enter_opens_nothing(phone, remote):
    player = remote.sign_up()
    page = phone("/#/new", player, locale="zh-CN")
    tap(page, "兰州麻将")
    deals = page.get_by_role("spinbutton", name="局数")
    for typed in "0", "", "2.5":
        deals.fill(typed)
        tap(page, "和机器人打")
        assert deals.evaluate("input => input.validationMessage") == "请填 1 到 200 的整数。"
    deals.fill("2")
    deals.press("Enter")
    tap(page, "邀请朋友")
    table = player.get(path_of(page))
    assert (table["status"], table["options"]["deals"]) == ("waiting", 2)
    assert len(player.get("/v1/me/tables")["tables"]) == 1


def test_a_quick_match_has_the_clock_that_the_form_says(phone, remote):
    player = remote.sign_up()
    page = phone("/#/new", player)
    expect(page.get_by_text("A quick match always gives 24 hours.")).to_be_visible()
    tap(page, "1 min", "Quick match")
    assert player.get(path_of(page))["clock"]["turn_seconds"] == 24 * 3600
    expect(button(page, "Leave")).to_be_visible()
