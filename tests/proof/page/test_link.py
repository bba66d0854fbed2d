"""A chat player's link, opened in a browser."""

import re

import pytest
from playwright.sync_api import expect

from tests.web.browser import button, link_to_a_seat, overflow, tap

SMALL = {"viewport": {"width": 360, "height": 640}}
AT_A_TABLE = re.compile("#/table/[0-9a-f]{16}$")


@pytest.fixture
def link(remote):
    return link_to_a_seat(remote)


def test_a_preview_spends_nothing_and_a_tap_opens_the_seat(phone, link):
    expect(button(phone(link), "Open my seat")).to_be_visible()
    page = phone(link, **SMALL)
    expect(page.get_by_text("Play as 老王")).to_be_visible()
    assert overflow(page) == []
    tap(page, "Open my seat")
    expect(page.locator(".dock .slot").first).to_be_visible()
    page.goto(link)
    expect(page).to_have_url(AT_A_TABLE)
    other = phone(link, locale="zh-CN", **SMALL)
    expect(other.get_by_role("alert")).to_contain_text("已经用过")


def test_a_lost_reply_and_a_reload_do_not_spoil_it(phone, link):
    page, lost = phone(link), []

    def lose(route):
        lost.append(route.fetch().status)
        route.abort()

    page.route("**/links/open", lose)
    with page.expect_event("requestfailed"):
        tap(page, "Open my seat")
    page.unroute_all(behavior="wait")
    page.reload()
    assert lost[0] == 200
    button(page, "Open my seat").dblclick()
    expect(page).to_have_url(AT_A_TABLE)


def test_someone_else_s_browser_is_asked_and_keeps_its_account(phone, remote, link):
    page = phone(link, remote.sign_up("Mei"), **SMALL)
    expect(page.get_by_text("signed in as Mei")).to_be_visible()
    tap(page, "Switch account")
    expect(page).to_have_url(AT_A_TABLE)
    page.goto("/#/settings")
    expect(page.get_by_text("Mei")).to_be_visible()


def test_a_link_that_was_cut_short_says_so(phone, link):
    expect(phone(link[:-30]).get_by_role("alert")).to_contain_text("not whole")
