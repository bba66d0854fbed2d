"""Every variant fits a phone of 360 by 640, by measuring what is drawn."""

import pytest
from playwright.sync_api import expect

from paizhuo.times import DAY
from tests.proof.page.scenes import LOCALES, Scene, my_turn
from tests.web.browser import overflow

FAULTS = """() => {
  const all = (selector) => [...document.querySelectorAll(selector)].filter((each) => each.offsetWidth);
  const named = (each) => `${each.className} ${each.textContent}`;
  const things = all(`.felt :is(.plate, .played .fan, .said, .pot, .fact, .remark, .river, .sets, .stakes,
    .compass), .recap, .dock`).filter((each) => !each.closest(".so-far"));
  const overlap = (one, other) => {
    const [a, b] = [one.getBoundingClientRect(), other.getBoundingClientRect()];
    return Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1
      && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1;
  };
  const beyond = document.documentElement.scrollHeight - innerHeight;
  const width = (each) => each.getBoundingClientRect().width;
  return [
    ...(beyond > 0 ? [`the page is ${beyond} too high`] : []),
    ...things.flatMap((one, at) => things.slice(at + 1).filter((other) => overlap(one, other))
      .map((other) => `${named(one)} meets ${named(other)}`)),
    ...all(".role").filter((role) => overlap(role, role.closest(".plate").querySelector(".who")))
      .map((role) => `${named(role)} is on a name`),
    ...all(".plate").filter((plate) => plate.scrollWidth > plate.clientWidth)
      .map((plate) => `${named(plate)} spills over`),
    ...all(".plate .who").filter((name) => name.offsetWidth < Math.min(name.scrollWidth - 1, 36))
      .map((name) => `${named(name)} is cut to ${width(name)}`),
    ...all(".played .fan > span").filter((card) => width(card) < 11).map(() => "a played card is hidden"),
    ...all(".rack .slot[aria-disabled=false]").filter((tile) => width(tile) < 36)
      .map((tile) => `a tile is ${width(tile)} wide`),
  ];
}"""


def friends(players):
    return {"friends": True, "players": players}


def in_mid_trick(table):
    return my_turn(table) and len(table.state.trick) > 3


MOMENTS = {
    "one deck": ("shengji", {"decks": 1}, lambda scene: scene.led("S9874")),
    "two decks, a failed throw": ("shengji", {}, lambda scene: scene.led("S99874")),
    "three decks": ("shengji", {"decks": 3}, lambda scene: scene.led("S998877")),
    "four decks": ("shengji", {"decks": 4}, lambda scene: scene.led("S998877")),
    "four decks, a failed throw": ("shengji", {"decks": 4}, lambda scene: scene.led("S99874")),
    **{f"{n} friends": ("shengji", friends(n), lambda scene: scene.led("S998877")) for n in (3, 5, 6, 7, 8)},
    "8 friends, a failed throw": ("shengji", friends(8), lambda scene: scene.led("S99874")),
    "wushik": ("wushik", {}, lambda scene: scene.until(in_mid_trick)),
    "wushik to 1000": (
        "wushik",
        {"room": "1000"},
        lambda scene: scene.until(lambda table: table.deal.number == 2 and in_mid_trick(table)),
    ),
    "mahjong, stakes": ("lanzhou", {"base": 5}, lambda scene: scene),
    "mahjong, throw": ("lanzhou", {"stakes": False}, lambda scene: scene),
    "mahjong, late": ("lanzhou", {"base": 5}, lambda scene: scene.never_ready()),
}


@pytest.mark.parametrize("moment", MOMENTS)
def test_nothing_is_covered_or_too_small(phone, remote, ctx, moment):
    game, options, play = MOMENTS[moment]
    scene = play(Scene(remote, ctx, game, options))
    for lang in LOCALES:
        page = scene.shown(phone, lang)
        assert page.evaluate(FAULTS) + overflow(page) == [], lang


@pytest.mark.parametrize("moment", ["four decks, a failed throw", "8 friends, a failed throw"])
def test_the_fullest_tables_have_room_for_a_vote(phone, remote, ctx, moment):
    game, options, play = MOMENTS[moment]
    scene = play(Scene(remote, ctx, game, options))
    scene.others[0].post(f"{scene.path}/proposals", {"type": "pause", "seconds": 3 * DAY})
    for lang in LOCALES:
        page = scene.shown(phone, lang)
        expect(page.locator(".vote.asked")).to_be_visible()
        assert page.evaluate(FAULTS) + overflow(page) == [], lang


@pytest.mark.parametrize(
    ("game", "options", "cursor"),
    [("wushik", {}, 4), ("shengji", {"decks": 4}, 12), ("shengji", friends(8), 16), ("lanzhou", {}, 8)],
)
def test_planning_covers_nothing_and_moves_no_card(phone, remote, ctx, game, options, cursor):
    scene = Scene(remote, ctx, game, options).until(
        lambda table: table.cursor > cursor and not my_turn(table)
    )
    for lang in LOCALES:
        page = scene.shown(phone, lang)
        hand = page.locator(".dock .hand")
        before = hand.bounding_box()
        expect(page.locator(".advice")).to_be_visible()
        hand.locator(".slot").first.tap()
        assert (page.evaluate(FAULTS) + overflow(page), hand.bounding_box()) == ([], before), lang
