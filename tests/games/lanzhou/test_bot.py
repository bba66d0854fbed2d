from random import Random

from paizhuo.games import load_bot
from paizhuo.games.lanzhou.game import GAME
from tests.games.kit import dealt, play_deal
from tests.games.lanzhou.kit import KIT
from tests.games.lanzhou.play import ON_5S, ON_25S, Deal, action, tiles


def bot(deal, seat, **view):
    """The bot's choice, with a long wall unless the test gives another."""
    sight = deal.sight(seat)
    return load_bot(GAME.id)(sight._replace(view=sight.view | {"wall": 60} | view))


def test_it_throws_lone_tiles_and_keeps_a_terminal_in_a_set():
    throw = bot(Deal("", "123m 456p 78s 55p 135z", phase="throw"), 1)
    assert sorted(throw["tiles"]) == tiles("135z")


def test_it_breaks_up_weak_shapes_to_throw_another_set():
    throw = bot(Deal("", "1m 2456p 5589s 1235z", phase="throw"), 1)
    assert sorted(throw["tiles"]) == sorted(tiles("1m 9s 1235z"))


def test_it_discards_toward_the_fewest_tiles_from_ready():
    assert bot(Deal("123456m 11p 45p 78s 2s 7z"), 0) == action("7z")


def test_it_declares_on_the_most_live_tiles():
    assert bot(Deal("123456789m 11p 346s"), 0) == action("6s ready")


def test_it_counts_the_tiles_that_lie_on_the_table():
    deal = Deal("123456789m 555p 12z", "111z", phase="throw").play("0 throw, 1 throw 111z, 2 throw, 3 throw")
    assert bot(deal, 0) == action("1z ready")


def test_it_locks_its_hand_on_one_last_tile_only_late():
    deal = Deal("123456789m 555p 12z", "112z", "2z 99s", phase="throw")
    deal.play("0 throw, 1 throw 112z, 2 throw 2z 99s, 3 throw")
    assert "ready" not in bot(deal, 0)
    assert bot(deal, 0, wall=20)["ready"]


def test_it_holds_off_on_two_live_tiles_while_there_is_time_to_find_more():
    deal = Deal("123456m 123p 89p 33s 7z")
    seats = [
        seat | {"discards": tiles("77p") if at == 1 else []} for at, seat in enumerate(deal.view()["seats"])
    ]
    assert bot(deal, 0, seats=seats, wall=69) == action("7z")
    assert bot(deal, 0, seats=seats, wall=35) == action("7z ready")


def test_it_keeps_a_tile_that_a_declared_hand_has_won_on():
    deal = Deal(ON_25S + "7z", "123m 567m 99m 47p 55s 1z", wall="66z 12z").play("0 7z ready, 1 5s, 0 win")
    for wall in 60, 2:
        assert bot(deal, 1, wall=wall)["tile"] != "5s"


def test_with_no_time_left_to_win_it_discards_what_is_safest():
    deal = Deal(ON_25S + "3m", "123m 567m 99m 47p 88s 1z", wall="6z 2z").play("0 3m ready")
    assert bot(deal, 1)["tile"] in ("1z", "6z")
    assert bot(deal, 1, wall=1) == action("3m")


def test_it_pungs_only_to_come_nearer():
    assert bot(Deal("5s", "123456m 11p 78p 55s 1z", wall="2z").play("0 5s"), 1) == action("pung")
    assert bot(Deal("5s", "123m 11p 78p 445566s", wall="2z").play("0 5s"), 1) == action("pass")


def test_it_kongs_unless_that_sets_the_hand_back():
    assert bot(Deal("5s", "123456m 11p 78p 555s", wall="2z").play("0 5s"), 1) == action("kong 5s")
    assert bot(Deal("1111m 456789p 23s 55z", wall="2z"), 0) == action("kong 1m")
    assert bot(Deal("111123m 456p 23s 557z", wall="2z"), 0) == action("7z ready")


def test_it_takes_every_win_and_every_kong_once_declared():
    for drawn, expected in ("5s", "win"), ("1p", "kong 1p"):
        deal = Deal(ON_5S + "7z", wall=f"666z {drawn} 1z").play("0 7z ready, 1 6z, 2 6z, 3 6z")
        assert bot(deal, 0) == action(expected)


def test_it_plays_for_seven_pairs_where_that_wins():
    deal = Deal("1133m 5577p 2299s 15z", options={"seven_pairs": True})
    assert bot(deal, 0)["ready"]


def test_it_raises_stakes_only_when_behind_in_the_last_deal():
    deal = Deal(phase="stakes")
    assert bot(deal, 1, deals_played=2, totals=[5, -5, 0, 0]) == action("stake")
    assert bot(deal, 1, deals_played=3, totals=[-5, 5, 0, 0]) == action("stake")
    assert bot(deal, 1, deals_played=3, totals=[0, -5, 5, 0]) == action("stake run")
    assert bot(deal, 1, deals_played=3, totals=[5, -5, 0, 0]) == action("stake run zhan")


def test_bots_win_their_deals_and_the_payments_sum_to_zero():
    options, rng = KIT.options("default"), Random(0)
    for _ in range(5):
        end = play_deal(
            GAME,
            dealt(GAME, options, rng),
            lambda state, seat: load_bot(GAME.id)(GAME.sight(options, state, seat)),
        )
        assert GAME.outcome(end).result["first_winner"] is not None
        assert sum(GAME.points(end)) == 0
