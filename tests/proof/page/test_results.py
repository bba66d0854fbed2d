"""A result shows its working."""

import pytest
from playwright.sync_api import expect

from tests.games.shengji.positions import call, cards, spill
from tests.proof.page.scenes import Scene, deal_over, my_turn
from tests.support.client import seated
from tests.table.tables import send
from tests.web.browser import address_of, play, see_the_score, select, set_hidden, stage, tap

PASS = {"type": "pass"}
NO_THROW = {"type": "throw", "tiles": []}
ODD_TILES = "1s 2s 4s 5s 7s 8s 1p 9p 2z 3z 4z 5z 6z"
ONE_SHORT = "1m 2m 3m 4m 5m 6m 7m 8m 9m 1z 1z 4p 6p 7z"
MAHJONG = {"phase": "throw", "dealer": 0, "hands": [ONE_SHORT.split(), *[ODD_TILES.split()] * 3]}


def hands(text):
    return [cards(hand) for hand in text.split("/")]


def shengji(held, **more):
    start = {"phase": "play", "levels": ["2"] * 4, "trump": "H", "dealer": 0, "leader": 0, "kitty": []}
    return start | {"hands": hands(held)} | more


def says(place, *sentences):
    for sentence in sentences:
        expect(place).to_contain_text(sentence)


@pytest.fixture
def five_friends(remote, ctx):
    """The viewer deals and seat 2 joins. The last trick has been played."""

    def scored(levels, points):
        position = {"phase": "bury", "levels": list(levels), "trump": "none", "dealer": 0, "kitty": []}
        position |= {"hands": hands("C3 / C4 / CA / C6 / C7"), "points": [0, points, 0, 0, 0]}
        scene = Scene(remote, ctx, "shengji", {"friends": True, "players": 5})
        return scene.arranged(position, call(("CA", 1)))

    return scored


def test_who_was_stopped_and_who_lowered_whom(phone, five_friends):
    scene = five_friends("75575", 180)
    page = scene.shown(phone)
    stopped = "Bartholomew, 王大锤的二舅妈: kept on 5, a must-play level"
    says(page.get_by_role("region", name="The score so far"), "180 earn 1 level", stopped)
    says(page.locator(".prompt"), "Waiting for Bartholomew")

    scene.change(lambda table: (send(table, 1, spill(0)), send(table, 4, PASS)))
    set_hidden(page, False)
    says(page.get_by_role("dialog"), stopped, "Bartholomew lowered you by 1 level", "7 → 6", "let 1 level go")


def test_the_score_and_a_weight_are_shown_before_spilling(phone, five_friends):
    page = five_friends("27222", 0).shown(phone, "zh")
    says(page.get_by_role("region", name="本局得分"), "大光", "3 × 2 = 6 级", "5 必打，不能跳过，盈爆 3 级")
    expect(page.get_by_role("group", name="让输家降级")).to_contain_text("Bartholomew：7 → 4")


def test_why_the_kitty_counts_four_times_and_how_a_tie_is_broken(phone, remote, ctx):
    position = shengji("S33 / H33 / S44 / S66", kitty=["DT"], points=[0, 45, 0, 0])
    scene = Scene(remote, ctx, "shengji", {"deals": 1}).arranged(position, play("S3", "S3")).until(deal_over)
    says(
        scene.shown(phone).get_by_role("dialog"),
        "45 + kitty 10 × 4",
        "had 2 cards, and each doubles the kitty: ×4",
        "80 points take the deal; a level needs 120",
        "the match goes to those of them who won this deal",
    )


def test_a_win_that_bonuses_outweigh_is_summed(phone, remote, ctx):
    position = {"hands": hands("S3 / S44 H44 D44 C4 / D6 / C35"), "leader": 0}
    scene = Scene(remote, ctx, "wushik", {"base": 20})
    scene.arranged(position, play("S3"), play(*cards("S44 H44 D44 C4")), PASS, PASS, play("C3"), play("D6"))
    sheet = scene.shown(phone).get_by_role("dialog")
    scores = scene.viewer.get(scene.path)["result"]["scores"]
    assert scores[0] == -60
    says(sheet, "You won the play, but score −60", "−20 for holding cards, −5 for their points")
    expect(sheet.locator(".sum tbody td:last-child")).to_have_text(["+20", "0", "−80", "−60"])


def test_bonuses_do_not_score_in_the_1000_point_room(phone, remote, ctx):
    position = {"hands": hands("S33 H33 D3 / H4 / D6 / C3"), "leader": 0}
    scene = Scene(remote, ctx, "wushik", {"room": "1000"})
    scene.arranged(position, play(*cards("S33 H33 D3"))).until(deal_over)
    says(scene.shown(phone, "zh").get_by_role("dialog"), "彩头 1 个", "千分场的彩头不计分")


def test_a_stake_shows_its_cost_and_nobody_wins_when_nobody_won(phone, remote, ctx):
    scene = Scene(remote, ctx, "lanzhou", {"base": 5})
    page = scene.shown(phone, "zh")
    expect(page.get_by_role("button", name="跑 20")).to_be_visible()
    scene.arranged(MAHJONG | {"wall": [], "run": [4, 0, 0, 0]}, *[NO_THROW] * 4).until(deal_over)
    set_hidden(page, False)
    see_the_score(page)
    sheet = page.get_by_role("dialog")
    says(sheet, "荒庄，没有人胡牌", "荒庄：Bartholomew 付 20 分给 你")
    expect(sheet).not_to_contain_text("先胡")


def test_a_declared_hand_is_seen_to_win_however_little_is_left(phone, remote, ctx):
    path, [player] = seated(remote, 1, "lanzhou", bots=3)
    stage(ctx, path, MAHJONG | {"wall": ["3p", "3p", "3p", "5p"]}, [(seat, NO_THROW) for seat in range(4)])
    page = phone(address_of(path), player)
    select(page, ["7z"])
    tap(page, "Declare")
    expect(page.locator(".recap")).to_contain_text("You won by drawing")
    expect(page.locator(".bottom .won").get_by_role("img", name="5 dots")).to_be_visible()
    expect(page.get_by_role("dialog")).to_contain_text("You won first", timeout=15_000)


def test_a_failed_throw_stays_with_its_reason_and_the_last_trick_is_a_tap_away(phone, remote, ctx):
    scene = Scene(remote, ctx, "shengji", {})
    scene.arranged(shengji("SA9 C3 / SK C46 / S5 C78 / S3 C9J"), play("SA", "S9")).until(my_turn)
    page = scene.shown(phone)
    says(page.locator(".remark"), "You failed to throw A9 because someone can beat 9")
    says(page.locator(".facts"), "Attack15/80", "Defence0")
    page.get_by_role("button", name="‹ Last").tap()
    expect(page.locator(".played.best").get_by_role("img", name="king of spades")).to_be_visible()
    expect(page.get_by_role("button", name="Back ›")).to_be_visible()


def test_a_beaten_declaration_is_mentioned(phone, remote, ctx):
    position = {"phase": "declare", "levels": ["2"] * 4, "first": 0, "dealer": None, "kitty": []}
    declarations = [{"type": "declare", "cards": cards(each)} for each in ("S2", "H22")]
    scene = Scene(remote, ctx, "shengji", {})
    scene.arranged(position | {"hands": hands("S2 C34 / H22 C6 / C789 / D346")}, *declarations, PASS, PASS)
    says(scene.shown(phone).locator(".remark"), "Your 2 lost to the stronger 22")
