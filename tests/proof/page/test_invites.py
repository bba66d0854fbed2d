"""An invite says what it is for before it asks for anything, and stays true while it is open."""

import pytest
from playwright.sync_api import expect

from tests.support.client import seated
from tests.web.browser import address_of, button, overflow, path_of, tap

SAMPLE = "7K2M9QXD"


def headline(page):
    return page.locator(".lead")


def test_a_newcomer_sees_the_game_host_and_rules_and_then_gives_a_name_for_the_seat_they_chose(phone, remote):
    path, [host] = seated(remote, 1, "shengji", options={"decks": 3}, clock={"turn_seconds": 600})
    page = phone(f"/#/join/{host.get(path)['code']}，快来")
    expect(headline(page)).to_have_text("Player 0 invites you to play Shengji.3 decks")
    expect(page.locator(".rules")).to_contain_text("3 decks")
    expect(page.locator(".rules")).to_contain_text("Time for a move10 minutes")
    assert page.get_by_role("textbox").count() == 0 and overflow(page) == []

    page.tap(".top .free")
    page.get_by_role("textbox").fill(" Lan ")
    tap(page, "Sit down")
    assert path_of(page) == path
    assert host.get(path)["seats"][2]["name"] == "Lan"


def test_an_open_invite_follows_the_table_until_it_is_full(phone, remote):
    path, [host] = seated(remote, 1)
    code = host.get(path)["code"]
    page = phone(f"/#/join/{code}")
    expect(page.locator(".count")).to_contain_text("1/4")
    tap(page, "Take a seat")
    page.get_by_role("textbox").fill("Half a na")
    remote.sign_up("Lan").post("/v1/tables/join", {"code": code})
    expect(page.locator(".count")).to_contain_text("2/4")
    expect(page.get_by_role("textbox")).to_have_value("Half a na")

    host.post(f"{path}/bots")
    expect(headline(page)).to_have_text("Player 0’s table is full, and play has begun.")
    expect(page.get_by_role("dialog")).to_have_count(0)
    expect(button(page, "Take a seat")).to_have_count(0)


def test_someone_who_is_a_moment_too_late_is_told_that_the_table_is_full(phone, remote):
    path, [host] = seated(remote, 1)
    page = phone(f"/#/join/{host.get(path)['code']}", remote.sign_up(), locale="zh-CN")
    page.route("**/v1/tables/join", lambda route: (host.post(f"{path}/bots"), route.continue_()))
    tap(page, "入座")
    expect(headline(page)).to_have_text("Player 0 的牌桌已经坐满，开局了。")


def test_an_ended_table_offers_no_seat_and_its_own_player_is_led_back_to_it(phone, remote):
    path, [host] = seated(remote, 1, bots=3)
    link = f"/#/join/{host.get(path)['code']}"
    assert path_of(phone(link, host)) == path
    host.post(f"{path}/leave")
    page = phone(link)
    expect(headline(page)).to_have_text("This table has closed.")
    page.get_by_role("link", name="Open my own table").tap()
    page.get_by_role("textbox").fill("Lan")
    tap(page, "Start")
    expect(page.get_by_role("heading", name="New table")).to_be_visible()


def test_a_code_is_found_in_whatever_surrounds_it(phone):
    texts = [
        f"https://paizhuo.example/#/join/{SAMPLE}，快来",
        f"https://paizhuo.example/#/join/{SAMPLE}come%20on",
        f"{SAMPLE}%EF%BC%8C%E5%BF%AB%E6%9D%A5%E5",
        f"{SAMPLE}快来，100%好玩",
        f"三缺一！邀请码{SAMPLE}。",
        f"saturday, same days as before: JOIN {SAMPLE}!",
        "Code 7K2M 9QXD, hurry",
        "code: 7k2m-9qxd",
        "７Ｋ２Ｍ　９ＱＸＤ，快来",
        "7k2m9qxdplease",
    ]
    found = phone().evaluate(
        """async (texts) => {
          const { codeIn } = await import(new URL("../api/seating.js", document.querySelector("script").src));
          return texts.map(codeIn);
        }""",
        texts,
    )
    assert found == [SAMPLE] * len(texts)


@pytest.mark.parametrize(
    ("typed", "said"), [("7K2M9", "has 8 letters"), (SAMPLE, "No table, club or challenge has that")]
)
def test_a_slip_in_a_code_is_explained(phone, remote, typed, said):
    page = phone("/", remote.sign_up())
    tap(page, "Enter a code")
    page.get_by_role("textbox").fill(typed)
    tap(page, "Find")
    expect(page.get_by_role("alert")).to_contain_text(said)


def test_a_beginner_can_learn_before_sitting_down_and_while_waiting(phone, remote):
    path, [host] = seated(remote, 1, "lanzhou")
    for page in phone(f"/#/join/{host.get(path)['code']}"), phone(address_of(path), host):
        tap(page, "How to play")
        expect(page.get_by_role("dialog").get_by_role("img").first).to_be_visible()
