"""Keeping an account: recovery codes, links to other devices, the download, and a suspension."""

import json

from playwright.sync_api import expect

from paizhuo.times import MINUTE
from paizhuo_api.service.operating import measures
from tests.proof.page.scenes import SMALL
from tests.proof.page.test_running import check
from tests.web.browser import button, tap


def recover(page, typed):
    tap(page, "I have a recovery code")
    page.get_by_role("textbox", name="Recovery code").fill(typed)
    tap(page, "Sign in")


def test_a_code_is_offered_once_there_is_a_table_and_brings_it_back_in_a_cleared_browser(phone, remote):
    player = remote.sign_up("Mei")
    page = phone("/", player, **SMALL)
    expect(page.get_by_text("No table is in play")).to_be_visible()
    expect(button(page, "Get a code")).to_have_count(0)
    player.post("/v1/tables", {"game": "wushik", "bots": 3})
    button(page, "Get a code").dblclick()
    with page.expect_download() as saved:
        tap(page, "Save as a file")
    check(page)
    tap(page, "I have kept it")
    expect(button(page, "Get a code")).to_have_count(0)

    cleared = phone(**SMALL)
    recover(cleared, saved.value.path().read_text(encoding="utf-8"))
    expect(cleared.locator("a.entry")).to_have_count(1)


def test_a_wrong_code_says_so_and_one_that_is_typed_carelessly_works(phone, remote):
    code = remote.sign_up("Mei").post("/v1/me/recovery-code")["code"]
    page = phone(**SMALL)
    recover(page, "ABCD-ABCD-ABCD-ABCD-ABCD")
    expect(page.get_by_role("alert")).to_contain_text("recovery code")
    page.get_by_role("textbox", name="Recovery code").fill(f" {code.lower().replace('-', ' ')} ")
    tap(page, "Sign in")
    expect(page.get_by_role("heading", name="My tables")).to_be_visible()


def test_an_offer_that_is_put_off_stays_away(phone, remote):
    player = remote.sign_up()
    player.post("/v1/tables", {"game": "wushik", "bots": 3})
    page = phone("/", player, **SMALL)
    tap(page, "Later")
    page.reload()
    expect(page.locator("a.entry")).to_have_count(1)
    expect(page.locator(".offer")).to_have_count(0)


def test_a_link_adds_one_device_and_an_expired_one_is_replaced(phone, remote, clock):
    page = phone("/#/settings", remote.sign_up("Mei"), **SMALL)
    tap(page, "Add a device")
    expect(page.get_by_role("img", name="QR code of the link")).to_be_visible()
    check(page)
    clock.advance(11 * MINUTE)
    tap(page, "Get a new link")
    link = page.get_by_role("textbox", name="Sign-in link").input_value()
    address = link[link.index("/#/") :]

    other = phone(address, **SMALL)
    tap(other, "Sign in")
    expect(other.get_by_role("heading", name="My tables")).to_be_visible()
    expect(page.get_by_text("is signed in.")).to_be_visible()
    expect(phone(address, **SMALL).get_by_role("alert")).to_contain_text("link")


def test_a_suspended_player_is_told_and_can_still_download_their_data(phone, remote, ctx):
    player = remote.sign_up("Mei")
    measures.suspend(ctx, player.id, None)
    page = phone("/", player, **SMALL)
    expect(page.get_by_role("alert")).to_contain_text("suspended")
    page.get_by_role("link", name="Settings").tap()
    with page.expect_download() as saved:
        tap(page, "Download my data")
    assert "Mei" in json.dumps(json.loads(saved.value.path().read_bytes())["records"])
