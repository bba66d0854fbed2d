from random import Random

import pytest

from paizhuo.games import load_bot
from paizhuo.games.lanzhou.game import GAME
from paizhuo.games.lanzhou.hands import in_order, waits
from paizhuo.games.lanzhou.notation import NOTATION
from paizhuo.games.lanzhou.pace import PACE
from paizhuo.games.lanzhou.state import Meld, Player
from paizhuo.tiles import TILES
from tests.games.cases import cases_in, check_case
from tests.games.lanzhou import book
from tests.games.lanzhou.chick_hands import check_the_bots_measures, check_waits, with_chicks
from tests.games.lanzhou.kit import KIT
from tests.games.lanzhou.play import ON_25S, Deal, action, tiles
from tests.games.random_play import played
from tests.notation.typing_moves import NAMES

WILD = {"wild_chick": True}
LONG_WALL = {"wall": 60}


def waits_of(hand, seven_pairs=False, **laid_out):
    options = GAME.read_options(WILD | {"seven_pairs": seven_pairs})
    return list(waits(Player(in_order(tiles(hand)), **laid_out), options))


@pytest.mark.parametrize(
    "case", [case for case in cases_in("house") if case.values[0]["request"]["game"] == GAME.id]
)
def test_case(case):
    check_case(case)


@pytest.mark.parametrize(
    ("hand", "expected"),
    [
        ("23m 55p", "14m 1s"),
        ("2m 55p 1s", "1234m 5p 1s"),
        ("12z 55p", ""),
        ("12z 5p 1s", ""),
        ("1z 55p 1s", "5p 1s 1z"),
        ("1111z", "1s"),
        ("1111z 5p 11s", "34567p 1s"),
    ],
)
def test_a_chick_stands_for_any_tile_even_a_fifth(hand, expected):
    assert waits_of(hand) == tiles(expected)


def test_a_chick_beside_whole_sets_waits_on_every_tile_but_those_held_four_times():
    assert waits_of("123m 1s") == list(TILES)
    assert set(TILES) - set(waits_of("1s", melds=(Meld("concealed_kong", "5p"),))) == {"5p"}


def test_a_hand_with_all_four_chicks_waits_on_none():
    assert "1s" not in waits_of("1111s")
    assert waits_of("23m 55p", thrown=("1s",) * 3) == tiles("14m 1s")
    assert waits_of("2m 55p 1s", thrown=("1s",) * 3) == tiles("1234m 5p")


def test_chicks_make_seven_pairs_only_where_those_win():
    assert waits_of("1133m 5577p 22z 34z 1s") == []
    assert waits_of("1133m 5577p 22z 34z 1s", seven_pairs=True) == tiles("1s 34z")


@pytest.mark.parametrize(("chicks", "hands"), [(0, 30), (1, 20), (2, 3)])
def test_waits_are_those_that_trying_every_tile_finds(chicks, hands):
    rng = Random(chicks)
    assert sum(check_waits(*with_chicks(chicks, rng)) for _ in range(hands)) > hands / 3


def test_the_bots_measure_a_hand_as_the_rules_do():
    rng = Random(0)
    for chicks in [*range(5)] * 6:
        check_the_bots_measures(*with_chicks(chicks, rng, changes=rng.randrange(4)))


def test_random_deals_go_as_the_book_says():
    play = played(KIT, "chick", 3)
    found = {each for move in play.moves for each in book.check_move(move, play.options)}
    assert "self-draw" in found
    assert sum(book.check_working(GAME.outcome(deal[-1].after).result, play.options) for deal in play.deals)


def test_a_chick_that_is_discarded_or_added_to_a_pung_gives_any_ready_hand_a_win():
    deal = Deal(ON_25S + "7z", "1s", wall="66z", options=WILD).play("0 7z ready, 1 1s")
    assert deal.decision(0)["claims"] == ["win"]
    deal = Deal("1s", "11s 7z", ON_25S, wall="666z 1s 5z", options=WILD)
    deal.play("0 1s, 1 pung, 1 7z, 2 6z ready, 3 6z, 0 6z, 1 kong 1s, 2 win")
    assert deal.told("won")[0]["kind"] == "robbed_kong"


def test_a_chick_is_only_itself_in_a_pung_a_kong_and_a_throw():
    assert Deal("5p", "5p 11s", wall="66z", options=WILD).play("0 5p").view()["turn"] == 1
    assert Deal("1s", "11s", wall="66z", options=WILD).play("0 1s").decision(1)["claims"] == ["pung"]
    assert "a chick is only itself" in Deal("555p 1s", wall="6z", options=WILD).refusal("0 kong 5p").text.en
    deal = Deal("19m 1s", phase="throw", options=WILD)
    assert deal.refused("0 throw 119m") == "tile_not_held"
    assert "1s" in deal.decision(0)["tiles"]


@pytest.mark.parametrize(
    ("hand", "drawn", "may_kong"),
    [
        ("123456m 555z 123p 1s", "5z", False),
        ("123456m 555z 23p 99s", "5z", True),
        ("123456m 111s 25p 89s", "1s", False),
    ],
)
def test_a_declared_hand_kongs_only_if_its_waits_stay_with_chicks_counted(hand, drawn, may_kong):
    deal = Deal(hand + "7z", wall=f"666z {drawn} 4z", options=WILD).play("0 7z ready, 1 6z")
    deal.play("0 pass, 2 6z, 3 6z" if deal.to_act == [0] else "2 6z, 3 6z")
    assert bool(deal.decision(0)["kongs"]) == may_kong


def test_what_a_chick_stood_for_is_told_only_with_the_result():
    deal = Deal("123456789m 55p 1z 1s 7z", wall="666z 1z", options=WILD)
    deal.play("0 7z ready, 1 6z, 2 6z, 3 6z, 0 win")
    assert deal.told("won") == [{"type": "won", "seat": 0, "kind": "self_draw", "tile": "1z"}]
    [win] = GAME.working(deal.options, deal.result)["chicks"]
    assert win in [{"seat": 0, "tile": "1z", "stood_for": [tile]} for tile in ("1z", "5p")]
    assert "小鸡：胡 东 时当 " in NOTATION.result(deal.options, deal.result, NAMES[:4]).zh


def test_a_table_without_the_option_stores_and_sends_nothing_of_it():
    deal = Deal("7z").play("0 7z")
    assert "wild_chick" not in deal.options.stored() and "wild" not in deal.view(0)
    assert "chicks" not in GAME.working(deal.options, deal.result)


def test_a_hand_that_waits_on_everything_is_told_so():
    deal = Deal("123456789m 123p 1s 7z", wall="6z", options=WILD)
    assert "打 中 听：胡 任何牌" in NOTATION.prompt(deal.sight(0)).zh
    assert "you hold 1" in NOTATION.hand(deal.options, deal.view(0)).en


@pytest.mark.parametrize("level", ["normal", "expert"])
def test_the_bots_keep_their_chicks(level):
    def choice(deal, seat):
        sight = deal.sight(seat)
        return load_bot(GAME.id, level)(sight._replace(view=sight.view | LONG_WALL))

    thrown = choice(Deal("2345m 2468p 1s 1234z 7z", phase="throw", options=WILD), 0)["tiles"]
    assert thrown and "1s" not in thrown
    assert choice(Deal("234567m 2468p 1s 589s", options=WILD), 0)["tile"] != "1s"
    deal = Deal("1s", "234567m 268p 11s 58s", wall="66z", options=WILD).play("0 1s")
    assert choice(deal, 1) == action("pass")


def test_easy_does_not_answer_for_a_player_who_draws_a_chick():
    def case(options):
        return PACE.easy_case(
            Deal("7z", "2356m 2356p 5689s 5s", wall="1s", options=options).play("0 7z").sight(1)
        )

    assert (case({}), case(WILD)) == ("idle_draw", None)
