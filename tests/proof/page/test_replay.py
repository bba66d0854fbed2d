"""A finished deal, stepped through on a small phone."""

import json
import re

import pytest
from playwright.sync_api import expect

from paizhuo_api.service.replays.advice import think_over
from paizhuo_api.service.replays.items import ADVICE_REQUEST_SORT_KEY, AdviceRequest
from tests.games.shengji.house import HOUSE
from tests.openapi.test_answers import checker
from tests.support.accounts import everything_in
from tests.support.experts import quick_experts
from tests.support.replays import played_deals
from tests.web.browser import address_of, button, overflow, replay_address, tap

pytestmark = pytest.mark.usefixtures("seeded")

SMALL = {"viewport": {"width": 360, "height": 640}}
VARIANTS = {
    "wushik": ("wushik", {}),
    "lanzhou": ("lanzhou", {}),
    **{f"{decks} decks": ("shengji", {"decks": decks}) for decks in range(1, 5)},
    **{f"{players} friends": ("shengji", {"friends": True, "players": players}) for players in range(3, 9)},
    **{name: ("shengji", options) for name, options in HOUSE.variants.items()},
}
WALK = """() => {
  const slider = document.querySelector("[type=range]"), felt = document.querySelector(".felt");
  return Array.from({ length: Number(slider.max) + 1 }, (_, at) => {
    slider.value = at;
    slider.dispatchEvent(new Event("input"));
    return {
      hands: [...felt.querySelectorAll(".open-hand")].map((hand) =>
        [...hand.querySelectorAll("use:first-child")].map((face) => face.href.baseVal.slice(-2)).sort()),
      hidden: felt.scrollHeight - felt.clientHeight,
      wide: felt.scrollWidth > felt.clientWidth || document.documentElement.scrollHeight > innerHeight,
      said: document.querySelector(".move").textContent,
      next: document.querySelector(".steps .primary").getBoundingClientRect().y,
    };
  });
}"""


def shows(page, frame, last):
    expect(page.locator(".slider small")).to_have_text(f"{frame}/{last}")
    expect(page.get_by_role("slider")).to_have_value(str(frame))


def let_the_expert_think(ctx):
    with quick_experts():
        for item in everything_in(ctx.store):
            if item.key.sort == ADVICE_REQUEST_SORT_KEY:
                asked = AdviceRequest.from_item(item)
                think_over(ctx, asked.table_id, asked.deal, asked.frame)


@pytest.mark.parametrize("name", VARIANTS)
def test_every_frame_shows_every_hand_on_one_screen_and_the_controls_stay_put(phone, remote, name):
    game, options = VARIANTS[name]
    path, [player] = played_deals(remote, game=game, options=options)
    reply = player.request("GET", f"{path}/deals/1")
    checker(game)(f"GET {path}/deals/1", reply)
    frames = json.loads(reply.body)["frames"]
    code = player.post(f"{path}/deals/1/link")["code"]
    for locale in "en-GB", "zh-CN":
        page = phone(f"/#/shared/{code}", locale=locale, **SMALL)
        expect(page.locator(".open-seat").first).to_be_visible()
        assert overflow(page) == []
        seen = page.evaluate(WALK)
        for frame, each in zip(frames, seen, strict=True):
            if not frame["state"].get("spilling"):
                assert each["hands"] == [sorted(hand) for hand in frame["hands"]]
                assert each["hidden"] == 0
            assert not each["wide"] and not re.search("undefined|null|object|NaN", each["said"])
        assert len({each["next"] for each in seen}) == 1


def test_experts_can_be_told_apart_by_their_numbers(phone, remote):
    path, [player] = played_deals(remote)
    page = phone(replay_address(path), player, **SMALL)
    name = page.locator(".open-seat .who").last
    name.evaluate("name => name.textContent = 'Expert 8'")
    assert name.evaluate("name => name.scrollWidth <= name.clientWidth")


def test_it_is_stepped_by_move_trick_slider_and_key_and_a_reload_keeps_the_place(phone, remote):
    path, [player] = played_deals(remote)
    frames = player.get(f"{path}/deals/1")["frames"]
    last = len(frames) - 1
    tricks = [at for at, frame in enumerate(frames) if "trick_taken" in [e["type"] for e in frame["events"]]]
    page = phone(replay_address(path), player, **SMALL)
    shows(page, 0, last)
    expect(button(page, "Back")).to_be_disabled()
    for name, frame in [
        ("Next", 1),
        ("Next trick", tricks[0]),
        ("Next trick", tricks[1]),
        ("Back", tricks[1] - 1),
        ("Previous trick", tricks[0]),
    ]:
        tap(page, name)
        shows(page, frame, last)
    page.get_by_role("slider").fill(str(last))
    expect(button(page, "Next")).to_be_disabled()
    page.keyboard.press("ArrowLeft")
    shows(page, last - 1, last)
    expect(page).to_have_url(re.compile(f"/1/{last - 1}$"))
    page.reload()
    shows(page, last - 1, last)


def test_every_earlier_score_opens_from_the_table_and_leads_to_its_replay(phone, remote, monkeypatch):
    monkeypatch.setattr("paizhuo_api.service.replays.deals.DEALS_A_PAGE", 2)
    path, [player] = played_deals(remote, 3, game="lanzhou", options={"deals": 8})
    first = player.get(f"{path}/deals")["deals"][0]
    page = phone(address_of(path), player, **SMALL)
    page.locator(".dock").wait_for()
    page.keyboard.press("Escape")
    tap(page, "Table menu", "Scores and replays", "Later deals")
    expect(page.locator(".deals b")).to_have_text(["Deal 1", "Deal 2", "Deal 3"])
    button(page, "Score").first.tap()
    score = page.get_by_role("dialog", name="Score of deal 1")
    points = [f"{each:+}".replace("+0", "0").replace("-", "\N{MINUS SIGN}") for each in first["points"]]
    expect(score.locator(".figures .amount")).to_have_text(points)
    score.get_by_role("link", name="Replay").tap()
    expect(page.get_by_role("heading", level=1)).to_have_text("Replay Deal 1")
    page.get_by_role("link", name=re.compile("Your turn.*left")).tap()
    expect(page.locator(".dock.due")).to_be_visible()


def test_the_expert_is_asked_at_a_move_and_its_answer_stays_with_that_move(phone, remote, configure):
    ctx = configure(expert_tables_a_day=None)
    path, [player] = played_deals(remote)
    page = phone(replay_address(path), player, **SMALL)
    expect(button(page, "Next")).to_be_visible()
    expect(button(page, "Ask the expert")).to_have_count(0)
    with page.expect_response("**/advice"):
        tap(page, "Next", "Ask the expert")
    expect(page.locator(".opinion")).to_contain_text("thinking")
    tap(page, "Next")
    let_the_expert_think(ctx)
    expect(page.locator(".opinion")).to_have_count(0)
    tap(page, "Back")
    why = player.post(f"{path}/deals/1/advice", {"frame": 1})["why"]
    expect(page.locator(".opinion")).to_have_text(re.compile(f"^The expert would .+{re.escape(why)}$"))

    page.route("**/advice", lambda route: route.abort())
    tap(page, "Next", "Ask the expert")
    expect(page.locator(".opinion")).to_contain_text("cannot be reached")
    page.unroute_all()
    tap(page, "Ask the expert")
    expect(page.locator(".opinion")).to_contain_text("thinking")


def test_where_experts_are_off_none_is_offered(phone, remote, configure):
    path, [player] = played_deals(remote)
    configure(expert_tables_a_day=0)
    page = phone(f"{replay_address(path)}/3", player)
    expect(page.locator(".moved")).to_be_visible()
    expect(button(page, "Ask the expert")).to_have_count(0)


def test_a_link_is_made_opened_without_an_account_and_withdrawn(phone, remote):
    path, [player] = played_deals(remote)
    player.patch("/v1/me", {"name": "<i>Mei</i>"})
    page = phone(address_of(path), player, **SMALL)
    page.get_by_role("link", name="Replay").tap()
    tap(page, "Next", "Next", "Share", "Make a link")
    page.get_by_role("switch", name="Open at move 2").tap()
    link = page.get_by_role("textbox").input_value()

    friend = phone(f"{link}，快来看", **SMALL)
    expect(friend.get_by_role("slider")).to_have_value("2")
    expect(button(friend, "Share")).to_have_count(0)
    tap(friend, "Score")
    expect(friend.get_by_role("dialog")).to_contain_text("Taken")
    assert friend.locator("dialog i").count() == 0

    tap(page, "Withdraw the link")
    expect(page.get_by_role("dialog")).to_contain_text("no longer works")
    friend.reload()
    expect(friend.get_by_role("alert")).to_contain_text("was withdrawn")
