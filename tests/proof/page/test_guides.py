"""Each table leads to its game's "how to play"."""

import re

import pytest
from playwright.sync_api import expect

from tests.proof.page.scenes import Scene
from tests.web.browser import overflow, tap

WAYS_IN = {"en": ("Table menu", "How to play"), "zh": ("牌桌菜单", "怎么玩")}
OTHER_SCRIPT = {"en": re.compile("[一-鿿]|undefined|NaN|false"), "zh": re.compile("[a-z]{2}")}


@pytest.mark.parametrize(
    ("game", "options", "house_rule"),
    [
        ("shengji", {"friends": True, "players": 5}, {"en": "With 120 points", "zh": "闲家满 120 分"}),
        ("wushik", {"room": "1000"}, {"en": "In the 1000-point room", "zh": "千分场"}),
        ("wushik", {"jokers": True, "straights": True}, {"en": "All four jokers", "zh": "顺子至少五张"}),
        ("lanzhou", {"wild_chick": True}, {"en": "The wild chick", "zh": "小鸡满天飞"}),
        ("lanzhou", {"base": 5}, {"en": "Run adds 20", "zh": "对三家加 20"}),
    ],
)
def test_it_is_illustrated_in_each_language_with_the_tables_rules(
    phone, remote, ctx, game, options, house_rule
):
    scene = Scene(remote, ctx, game, options)
    for lang, way_in in WAYS_IN.items():
        page = scene.shown(phone, lang)
        tap(page, *way_in)
        guide = page.locator(".guide")
        expect(guide).to_contain_text(house_rule[lang])
        expect(guide.locator("figure").get_by_role("img").first).to_be_in_viewport()
        expect(guide).not_to_contain_text(OTHER_SCRIPT[lang])
        assert overflow(page) == []


def test_a_long_title_leaves_the_running_clock_its_two_lines(phone, remote, ctx):
    page = Scene(remote, ctx, "lanzhou", {}).shown(phone)
    tap(page, *WAYS_IN["en"])
    note = page.locator("dialog:has(.guide) .sheet-note")
    expect(note).to_contain_text("Your turn")
    assert note.bounding_box()["height"] < 36
