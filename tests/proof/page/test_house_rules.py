"""House rules on the phone page: choosing them, being told of them, and Shengji's at play."""

from random import Random

import pytest
from playwright.sync_api import expect

from paizhuo.games import GAME_IDS, load_game
from tests.clubs.kit import Club
from tests.games.shengji.house import HOUSE
from tests.games.shengji.positions import call, cards
from tests.proof.page.scenes import SMALL, Scene
from tests.proof.page.test_new_table import choice
from tests.table.tables import send as answer
from tests.web.browser import button, overflow, path_of, play, select, send, set_hidden, tap

PASS = {"type": "pass"}
AT_J = {"phase": "play", "levels": ["J"] * 4, "trump": "H", "dealer": 1, "leader": 0}
WANDER = """async (draws) => {
  const pick = (all, draw) => all[Math.floor(draw * all.length)];
  const form = document.querySelector("form"), seen = [];
  for (const [depth, field, control] of draws) {
    const fields = [...form.querySelectorAll(".options > [data-key]:has(button)")];
    const among = depth < 0.4 ? fields.slice(0, 3) : fields;
    pick(pick(among, field).querySelectorAll("button:enabled"), control).click();
    const sent = await new Promise((resolve) => {
      const refusal = Response.json({ code: "no" }, { status: 400 });
      window.fetch = async (_, { body }) => (resolve(JSON.parse(body)), refusal);
      form.requestSubmit(form.querySelector("[value=strangers]"));
    });
    seen.push([sent.options, form.querySelector(".options .note b")?.textContent ?? null]);
    while (form.hasAttribute("aria-busy")) await new Promise(setTimeout);
  }
  return seen;
}"""
"""Taps options at random, most often those that decide others, and notes what would be sent each time."""


def position(*hands, kitty="", **more):
    return {"hands": list(map(cards, hands)), "kitty": cards(kitty), **more}


def declare(notation):
    return {"type": "declare", "cards": cards(notation)}


def bury(notation):
    return {"type": "bury", "cards": cards(notation)}


def test_a_preset_is_changed_and_the_invite_and_the_table_explain_what_differs(phone, remote):
    mei = remote.sign_up("Mei")
    page = phone("/#/new", mei, locale="zh-CN", **SMALL)
    tap(page, "热闹")
    tap(page, "更多选项")
    choice(page, "几副牌", "4").tap()
    expect(page.locator(".options .aside")).to_have_text("选了“4副牌”，就不能用：常主、炒地皮、勾到底。")
    choice(page, "几副牌", "3").tap()
    expect(page.get_by_role("spinbutton", name="几分一级")).to_have_value("60")
    page.get_by_role("spinbutton", name="几分一级").fill("30")
    tap(page, "邀请朋友")
    table = mei.get(path_of(page))
    names = [rule["name"]["zh"] for rule in table["house_rules"]]
    assert names == ["3副牌", "甩错罚10分", "30分一级", "常主", "炒地皮", "勾到底"]
    expect(page.locator(".rules .unusual dt")).to_have_text(names)

    guest = phone(f"/#/join/{table['code']}", locale="zh-CN", **SMALL)
    expect(guest.locator(".rules .unusual dt")).to_have_text(names)
    expect(guest.locator(".rules")).to_contain_text("所有的 2 都是主牌")
    tap(page, "机器人补位", "牌桌菜单")
    page.get_by_role("button", name="本桌规则 3副牌").tap()
    expect(page.get_by_role("dialog").locator(".unusual dt")).to_have_text(names)


def test_a_preset_takes_the_place_of_a_clubs_rules(phone, remote, ctx):
    club = Club(ctx, remote)
    saved = {"friends": True, "permanent_twos": True, "step": 20, "must_play": ["K"]}
    club.admin.patch(club.path, {"rules": {"shengji": {"options": saved}}})
    page = phone(f"/#/club/{club.id}", club.admin, **SMALL)
    tap(page, "New table", "Change them for this table")
    tap(page, "Three decks", "Open the table")
    assert [rule["option"] for rule in club.admin.get(path_of(page))["house_rules"]] == ["decks"]


@pytest.mark.parametrize("game_id", GAME_IDS)
def test_whatever_is_tapped_the_form_asks_for_what_it_shows_and_the_rules_allow(phone, remote, game_id):
    game, rng = load_game(game_id), Random(game_id)
    page = phone("/#/new", remote.sign_up())
    page.locator(f".game:has([data-game={game_id}])").tap()
    tap(page, "More options")
    seen = page.evaluate(
        WANDER, [[rng.random() for _ in range(3)] for _ in range(20 * len(game.forms.options.model_fields))]
    )
    for sent, shown in seen:
        options = game.read_options(sent)
        assert shown is None or shown.split(" · ") == [rule["name"]["en"] for rule in options.house_rules()]
    typed = {"base", "deals", "step"}
    assert {name for sent, _ in seen for name in sent} == set(game.forms.options.model_fields) - typed


def test_the_kitty_is_taken_and_taken_again(phone, remote, ctx):
    hands = "S77 S2 D68", "H7 D345 DK", "RJ RJ H2 C6 CK", "C89 D9T DA"
    opening = position(*hands, kitty="C34", phase="declare", levels=["7"] * 4, dealer=1, first=0)
    scene = Scene(remote, ctx, "shengji", {"kitty_theft": True, "permanent_twos": True})
    page = scene.arranged(opening, PASS, declare("H7"), PASS, PASS).shown(phone, "zh")
    expect(button(page, "到时不炒")).to_be_visible()

    def others(*moves):
        scene.change(lambda table: [answer(table, *move, ctx.now()) for move in moves])
        set_hidden(page, False)

    others((1, bury("D34")), (2, PASS))
    expect(page.locator(".prompt")).to_contain_text("要炒地皮吗")
    assert button(page, "底牌").count() == 0
    page.locator(".dock .chip").tap()
    assert send(page, ".dock .primary") == declare("S77")
    page.reload()
    expect(page.locator(".prompt")).to_contain_text("等其他人决定")

    others((3, PASS))
    expect(page.locator(".prompt")).to_contain_text("炒到了，重新选 2 张扣底")
    expect(page.locator(".dock .fresh")).to_have_count(2)
    expect(page.locator(".dock .marked")).to_have_count(3)
    select(page, ["D6", "D8"])
    send(page, ".dock .primary")

    others((1, PASS), (2, declare("RJ RJ")), (3, PASS), (2, bury("C6K")))
    expect(page.locator(".remark")).to_contain_text("炒了地皮")
    tap(page, "底牌")
    seen = page.locator("dialog .exhibit .card").evaluate_all("all => all.map((each) => each.ariaLabel)")
    assert seen == ["方块8", "方块6", "方块4", "方块3"]
    tap(page, "关闭", "记牌")
    expect(page.locator(".card-count .marked")).to_have_count(8)


def test_a_pass_may_be_given_while_another_buries(phone, remote, ctx):
    opening = position(
        "S77", "D34", "C56", "C89", kitty="C3", phase="bury", levels=["7"] * 4, dealer=1, trump="H"
    )
    scene = Scene(remote, ctx, "shengji", {"kitty_theft": True}).arranged(opening)
    page = scene.shown(phone)
    tap(page, "Pass when asked")
    expect(page.locator(".prompt")).to_contain_text("Planned: pass")
    scene.change(lambda table: answer(table, 1, bury("C3"), ctx.now()))
    table = scene.viewer.get(scene.path)
    assert (table["state"]["phase"], table["state"]["answer"], table["decision"]) == ("theft", [], None)


def test_everyone_sees_the_turned_cards(phone, remote, ctx):
    opening = position(
        "S34", "D34", "C56", "C89", kitty="BJ HK D9", phase="declare", levels=["7"] * 4, dealer=1, first=0
    )
    page = Scene(remote, ctx, "shengji", {"all_pass": "kitty"}).arranged(opening, *[PASS] * 4).shown(phone)
    expect(page.locator(".remark")).to_have_text("Nobody declared. The kitty turned up JokerK")
    tap(page, "Kitty")
    expect(page.locator("dialog .card")).to_have_count(2)


@pytest.mark.parametrize("lang", ["en", "zh"])
def test_the_score_shows_the_penalty_the_flat_kitty_and_the_hook(phone, remote, ctx, lang):
    options = {"jack_hook": True, "throw_penalty": 10, "kitty_multiplier": "flat", "step": 20}
    ending = position("SAQ SJ", "SK3 S6", "D345", "D678", kitty="CK", points=[40, 0, 0, 0], **AT_J)
    moves = [play(*cards(each)) for each in ("SAQ", "S3", "D3", "D6", "SA", "S6", "D4")]
    scene = Scene(remote, ctx, "shengji", options).arranged(ending, *moves[:2])
    page = scene.shown(phone, lang)
    expect(page.locator(".facts")).to_contain_text("−10")
    assert overflow(page) == []
    scene.change(
        lambda table: [
            answer(table, seat % 4, move, ctx.now()) for seat, move in enumerate([*moves[2:], play("D7")], 2)
        ]
    )
    set_hidden(page, False)
    sheet = page.get_by_role("dialog")
    for words in {
        "en": (
            "55 + kitty 10 × 2 − penalty 10",
            "always counts twice",
            "the attackers lose 10",
            "Jack hook",
            "J → 2",
        ),
        "zh": ("55 + 抠底 10 × 2 − 罚分 10", "一律算 2 倍", "闲家扣 10 分", "勾到底", "J → 2"),
    }[lang]:
        expect(sheet).to_contain_text(words)
    assert overflow(page) == []


def test_a_throw_is_refused_at_a_table_without_them(phone, remote, ctx):
    lead = position("SAK S3", "D345", "C345", "C678", kitty="CK", **AT_J)
    page = Scene(remote, ctx, "shengji", {"throws": False}).arranged(lead).shown(phone)
    select(page, ["SA", "SK"])
    tap(page, "Play")
    expect(page.get_by_role("alert")).to_contain_text("This table plays without throws")


def test_a_call_shows_the_copies_that_count(phone, remote, ctx):
    hands = "CA C3 S3", "C456", "C789", "D345", "D678", "S456"
    opening = position(*hands, phase="bury", levels=["2"] * 6, dealer=0, trump="H")
    scene = Scene(remote, ctx, "shengji", {"friends": True, "players": 6, "skip_own_copies": True})
    page = scene.arranged(opening, call(("CA", 1), ("CA", 3)), play("CA")).shown(phone)
    expect(page.locator(".calls .fact")).to_contain_text(["0 counted", "lost"])


@pytest.mark.parametrize("players", [6, 8])
def test_large_sides_fit_a_small_phone(phone, remote, ctx, players):
    scene = Scene(
        remote, ctx, "shengji", HOUSE.variants["six in sides"] | {"players": players, "kitty_theft": False}
    )
    page = scene.led("S99874").shown(phone, "zh")
    expect(page.locator(".plate[data-team=ours]")).to_have_count(players // 2)
    assert overflow(page) == [] and page.evaluate("document.documentElement.scrollHeight") <= 640
    waiting = scene.viewer.post("/v1/tables", {"game": "shengji", "options": {"players": players}})
    page.goto(f"/#/table/{waiting['id']}")
    expect(page.get_by_text("隔座是队友")).to_be_visible()
    assert overflow(page) == []
