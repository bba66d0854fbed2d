"""Jokers, straights and wild chicks on a small phone."""

import pytest
from playwright.sync_api import expect

from tests.games.lanzhou.play import filled, tiles
from tests.games.wushik.notation import action, cards
from tests.proof.page.scenes import Scene, deal_over, my_turn
from tests.web.browser import button, overflow, play, see_the_score, select, selected, send, tap

HOUSE = {"jokers": True, "straights": True, "lead_after_out": "next"}
LONG_HAND = "S3456789TJQKA H5 D3 C4 HTK D99 C9 H9 CJQ BJJ RJJ"
THROW_NONE = {"type": "throw", "tiles": []}


def wushik(remote, ctx, *moves):
    hands = [cards(hand) for hand in (LONG_HAND, "C3678 D2", "D678 C2", "C3 D456 H7 S2")]
    return Scene(remote, ctx, "wushik", HOUSE).arranged({"hands": hands, "leader": 3}, *map(action, moves))


def mahjong(remote, ctx, hand):
    wall = tiles("666z 5p 777z 2m 55z 9s")
    hands = list(filled([tiles(hand), [], [], []], wall, 0))
    position = {"phase": "throw", "dealer": 0, "hands": hands, "wall": wall}
    return Scene(remote, ctx, "lanzhou", {"wild_chick": True}).arranged(position, *[THROW_NONE] * 4)


def test_a_straight_is_selected_with_a_tap_and_played(phone, remote, ctx):
    page = wushik(remote, ctx, "C3 D456 H7").shown(phone)
    assert page.locator(".dock .slot").first.get_attribute("data-key") == "RJ#0"
    tap(page, "straight", "straight")
    assert sorted(key[1] for key in selected(page)) == list("56789")
    assert overflow(page) == []
    assert len(send(page, "[data-action=play]")["cards"]) == 5
    expect(page.locator(".ribbon")).to_have_text(["straight", "straight"])


def test_four_jokers_are_played_named_and_counted(phone, remote, ctx):
    page = wushik(remote, ctx, "S2").shown(phone, "zh")
    select(page, ["BJ", "RJ"])
    page.tap("[data-action=play]")
    expect(page.get_by_text("四个王一起出")).to_be_visible()
    select(page, ["BJ", "BJ", "RJ", "RJ"])
    assert sorted(send(page, "[data-action=play]")["cards"]) == play("BJ", "BJ", "RJ", "RJ")["cards"]
    expect(page.locator(".ribbon")).to_have_text("天王炸")
    tap(page, "记牌")
    expect(page.get_by_role("dialog")).to_contain_text("大王出了 2 张，小王出了 2 张")


@pytest.mark.parametrize(
    ("hand", "waits"), [("123456789m 123p 1s 1z", "any tile"), ("234567m 3456p 4s 11s 1z", "left")]
)
def test_chicks_look_wild_and_their_many_waits_fit(phone, remote, ctx, hand, waits):
    page = mahjong(remote, ctx, hand).shown(phone)
    expect(page.locator(".dock .slot .tile").first).to_have_accessible_name("1 bamboo, wild")
    select(page, ["1z"])
    expect(page.locator(".prompt")).to_contain_text(waits)
    assert overflow(page) == []
    expect(button(page, "Declare")).to_be_in_viewport(ratio=1)
    tap(page, "Declare")
    expect(page.locator(".waits")).to_contain_text(waits)
    assert overflow(page) == []


@pytest.mark.parametrize(("lang", "told"), [("en", "chicks as"), ("zh", "小鸡当")])
def test_the_score_sheet_says_what_each_chick_stood_for(phone, remote, ctx, lang, told):
    scene = mahjong(remote, ctx, "234567m 34566p 11s 1z")
    page = scene.until(my_turn).shown(phone, lang)
    scene.until(deal_over)
    see_the_score(page)
    expect(page.locator(".revealed .chicks").first).to_contain_text(told)
    assert overflow(page) == []
