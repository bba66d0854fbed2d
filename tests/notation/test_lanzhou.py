import pytest

from paizhuo.games.lanzhou.notation import NOTATION
from paizhuo.games.lanzhou.options import LanzhouOptions
from tests.games.lanzhou.play import ON_25S, Deal, action
from tests.notation.typing_moves import NAMES, asked, is_move, refused, typed


def turn(hand):
    return Deal(hand, wall="9s9s").sight(0)


def claim():
    return Deal("5p", "555p", wall="9s9s").play("0 5p").sight(1)


@pytest.mark.parametrize(
    ("message", "meant"),
    [
        ("打五筒", "5p"),
        ("出 红中", "7z"),
        ("discard red", "7z"),
        ("打 8", "8p"),
        ("打 5t", "5p"),
        ("听", "7z ready"),
        ("聽 中", "7z ready"),
        ("打中听", "7z ready"),
        ("打 红中，报听", "7z ready"),
        ("听 打中", "7z ready"),
        ("discard Red and declare", "7z ready"),
        ("自摸", "win"),
        ("胡了！", "win"),
    ],
)
def test_a_turn(message, meant):
    assert typed(NOTATION, message, turn(ON_25S + " 7z")) == action(meant)


def test_a_number_that_is_held_in_two_suits_is_asked_about():
    assert asked(NOTATION, "打 3", turn(ON_25S + " 7z")) == ["discard 3p", "discard 3s"]


def test_declaring_with_a_choice_of_discards_is_asked_about():
    assert asked(NOTATION, "听", turn("123456789p 111m 5s 7z")) == ["discard 5s ready", "discard Red ready"]


def test_naming_the_waits_for_the_discard_is_asked_about_and_not_guessed():
    assert asked(NOTATION, "听 25条", turn(ON_25S + " 7z")) == ["discard Red ready"]


@pytest.mark.parametrize(
    ("message", "code"),
    [
        ("打", "no_tiles"),
        ("打 12p", "too_many_tiles"),
        ("打 东", "tile_not_held"),
        ("杠", "no_kong"),
        ("打 0p", "unknown_tile"),
    ],
)
def test_a_wrong_turn_gets_the_reason(message, code):
    assert refused(NOTATION, message, turn(ON_25S + " 7z")).code == code


def test_a_kong_needs_its_tile_only_when_there_are_two():
    assert (
        typed(NOTATION, "槓", turn("1111m"))
        == typed(NOTATION, "暗杠 1111万", turn("1111m"))
        == action("kong 1m")
    )
    assert asked(NOTATION, "kong", turn("1111m 7777z")) == ["kong 1m", "kong Red"]


@pytest.mark.parametrize(
    ("message", "meant"), [("碰", "pung"), ("碰 5筒", "pung"), ("杠", "kong 5p"), ("不碰", "pass")]
)
def test_a_claim(message, meant):
    assert typed(NOTATION, message, claim()) == action(meant)


def test_a_pung_that_names_another_tile_is_not_played():
    assert refused(NOTATION, "碰 6筒", claim()).text.zh == "现在的这张牌是5筒。"


@pytest.mark.parametrize(
    ("message", "meant"),
    [
        ("跑", "stake run"),
        ("跑占", "stake run zhan"),
        ("跑4，佔2", "stake run zhan"),
        ("不跑 占", "stake zhan"),
        ("stake run and zhan", "stake run zhan"),
        ("不跑", "stake"),
        ("过", "stake"),
    ],
)
def test_stakes(message, meant):
    assert typed(NOTATION, message, Deal(phase="stakes").sight(1)) == action(meant)


def test_a_stake_is_not_taken_at_another_amount_than_was_typed():
    assert refused(NOTATION, "跑 8", Deal(phase="stakes").sight(1)).code == "wrong_stake_amount"


def test_throwing():
    throwing = Deal("1123456m 2349p 1s 17z", phase="throw").sight(0)
    assert typed(NOTATION, "甩 9东中", throwing) == action("throw 9p17z")
    assert typed(NOTATION, "不甩", throwing) == typed(NOTATION, "pass", throwing) == action("throw")
    assert asked(NOTATION, "甩 1 东 中", throwing) == ["throw 1m East Red", "throw 1s East Red"]
    assert refused(NOTATION, "甩 东东中", throwing).text.zh == "你手里的东不够。"
    assert refused(NOTATION, "甩", throwing).code == "no_tiles"


@pytest.mark.parametrize(
    "message",
    ["打车去", "打牌吗", "打了", "胡说", "和你", "碰到了", "听说", "跑步", "占座", "甩锅", "run away"],
)
def test_chatter(message):
    assert not is_move(NOTATION, message)


def test_a_payment_shows_its_sum():
    items = {"win": 2, "payee_run": 4, "lao": 2, "step": 2}
    paid = {"type": "paid", "seat": 1, "to": 0, "reason": "self_draw", "amount": 10, "items": items}
    assert NOTATION.event(LanzhouOptions(), paid, NAMES) == (
        "Bo pays 10 (win 2 + their run 4 + lao 2 + step 2) to Ann",
        "Bo 向 Ann 付 10（胡 2 + 对方跑 4 + 烙 2 + 步步高 2）",
    )


def test_a_robbed_kong_names_who_was_robbed():
    won = {"type": "won", "seat": 0, "kind": "robbed_kong", "tile": "5p", "source": 2}
    assert NOTATION.event(LanzhouOptions(), won, NAMES).zh == "Ann 抢 Cy 的杠，胡 5筒"


def test_a_fine_shows_its_sum():
    (fined,) = Deal(run=[4, 0, 0, 0]).leave(1).told("fined")
    assert NOTATION.event(LanzhouOptions(), fined, NAMES).zh == "Bo 逃跑，罚 16（逃跑 8 + 对手跑 8）"


def test_a_concealed_kong_is_named_only_to_its_maker():
    deal = Deal("1111m 23456789p 55s", wall="9s7z").play("0 kong 1m")
    assert NOTATION.hand(deal.options, deal.view(0)).zh == "手牌：23456789筒 55条 + 中\n暗杠 1万"
    assert "1万" not in NOTATION.table(deal.options, deal.view(), NAMES).zh
    assert NOTATION.event(LanzhouOptions(), *deal.told("konged"), NAMES).zh == "Ann 暗杠"
    assert NOTATION.event(LanzhouOptions(), *deal.told("konged", 0), NAMES).zh == "Ann 暗杠 1万"


def test_a_stake_is_offered_typed_and_shown_at_its_cost():
    deal = Deal(phase="stakes", options={"base": 5})
    assert "跑 20、占 10" in NOTATION.prompt(deal.sight(1)).zh
    assert (
        typed(NOTATION, "跑20", deal.sight(1)) == typed(NOTATION, "跑4", deal.sight(1)) == action("stake run")
    )
    (shown,) = deal.play("0 stake, 1 stake run, 2 stake, 3 stake").told("stakes_shown")
    assert NOTATION.event(deal.options, shown, NAMES[:4]).zh == "下注：Bo 跑 20"


def test_a_deal_that_nobody_won_says_who_pays_and_why_the_dealer_stays():
    deal = Deal("7z", run=[4, 0, 0, 0]).play("0 7z")
    first, *_, last = NOTATION.result(deal.options, deal.result, NAMES[:4]).zh.splitlines()
    assert (first, last) == ("荒庄：闲家把各自与庄家之间的注付给庄家。", "没有人胡，Ann 不下庄。")
