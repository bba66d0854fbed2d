"""Blocking and reporting on the page."""

from playwright.sync_api import expect

from paizhuo_api.service.operating import survey
from tests.proof.page.scenes import SMALL
from tests.proof.page.test_accessibility import serious_faults
from tests.proof.page.test_running import check
from tests.proof.page.test_talk import open_talk
from tests.support.client import seated
from tests.talk.kit import say
from tests.web.browser import address_of, button, tap


def blocked_by(player):
    return [each["player"] for each in player.get("/v1/me/blocks")["blocks"]]


def test_a_player_is_blocked_from_the_menu_and_unblocked_in_settings(phone, remote):
    path, (mei, bo) = seated(remote, 2, bots=2)
    page = phone(address_of(path), mei, **SMALL)
    tap(page, "Table menu", "Block or report someone", "Player 1")
    with page.expect_response(lambda answer: answer.request.method == "POST"):
        page.get_by_role("switch", name="Block").tap()
    check(page)
    assert blocked_by(mei) == [bo.id]

    page.goto("/#/settings")
    tap(page, "Unblock")
    expect(page.get_by_role("region", name="Blocked players")).to_have_count(0)
    assert blocked_by(mei) == []


def test_blocking_someone_in_a_quick_match_lobby_asks_first_and_leaves_it(phone, remote):
    mei, bo = remote.sign_up("Mei"), remote.sign_up("Bo")
    table, _ = (each.post("/v1/tables/match", {"game": "wushik"}) for each in (mei, bo))
    page = phone(address_of(table["id"]), mei, **SMALL)
    tap(page, "Block or report someone", "Bo")
    page.get_by_role("switch", name="Block").tap()
    tap(page, "Block and leave")
    expect(page.get_by_role("heading", name="My tables")).to_be_visible()
    assert mei.post("/v1/tables/match", {"game": "wushik"})["id"] != table["id"]


def test_a_message_is_reported_once_with_a_note(phone, remote, ctx):
    path, (mei, bo) = seated(remote, 2, bots=2)
    say(bo, path, "<b>you fool")
    page = open_talk(phone(address_of(path), mei, **SMALL))
    tap(page, "Options for Player 1", "Report this message")
    page.get_by_role("textbox", name="What is wrong?").fill("rude")
    assert serious_faults(page) == []
    button(page, "Send the report").dblclick()
    expect(page.get_by_text("Reported. Thank you.")).to_be_visible()
    [report] = survey.reports(ctx)
    assert (report.message.text, report.note) == ("<b>you fool", "rude")
