"""The order `easy`, and plans that last."""

import pytest

from paizhuo.games import GAME_IDS, load_pace
from paizhuo.refusal import NotNow, Refusal
from paizhuo.table.events import events_of, moves_for
from paizhuo.table.views import view_of
from tests.table.positions import CLAIM_POSITION, discard
from tests.table.tables import arrange, asked, full_table, moves_of, order, send, send_hint

PASS = {"type": "pass"}


def play(cards):
    return {"type": "play", "cards": cards.split()}


def staged(game, hands, **position):
    return arrange(full_table(game), {"hands": [hand.split() for hand in hands], "leader": 0, **position})


def plan(table, seat, *actions):
    order(table, seat, plan={"cursor": table.cursor, "actions": list(actions), "lasts": True})


def made_for(table, seat):
    return [move["action"] for move in moves_for(table.deal, seat)]


@pytest.mark.parametrize("game", GAME_IDS)
def test_easy_tells_its_seat_why_and_shows_others_only_the_move(game):
    table, by_hand = full_table(game), full_table(game)
    order(table, 1, easy=True)
    while len(cases := [move["case"] for move in moves_for(table.deal, 1) if move["by"] == "easy"]) < 3:
        send_hint(table)
    assert set(cases) <= load_pace(game).easy_cases.keys()
    told = [move for event in events_of(table.deal, 1, 0) for move in event.get("for_you", ())]
    assert told and told == moves_for(table.deal, 1)[: len(told)]
    for seat, action in moves_of(table):
        send(by_hand, seat, action)
    for other in 0, 2, None:
        assert events_of(table.deal, other, 0) == events_of(by_hand.deal, other, 0)
        assert view_of(table, other) == view_of(by_hand, other)


def test_a_plan_outranks_easy():
    table = staged("wushik", ["S3 S4 S6 S7 S8 SJ SQ", "H9 D9 H3", "C3 C4", "D3 D4"])
    order(table, 1, easy=True, plan={"cursor": table.cursor, "actions": [play("H9")]})
    send(table, 0, play("S3"))
    assert made_for(table, 1) == [play("H9")]


WUSHIK = ["S3 S9 SQ SA S4", "H4 HJ H2 D4", "C6 C3", "D7 D3"]


def test_wushik_s_plan_beats_opponents_until_it_is_spent_and_ends_with_the_trick():
    table = staged("wushik", WUSHIK)
    plan(table, 1, play("H4"), play("HJ"))
    for card in "S3", "S9", "SQ":
        for seat, action in (0, play(card)), (2, PASS), (3, PASS):
            send(table, seat, action)
    assert made_for(table, 1) == [play("H4"), play("HJ"), PASS]
    assert table.taken[1].orders.plan is None
    send(table, 0, play("SA"))
    assert asked(table) == [1]


def test_wushik_s_plan_never_beats_a_partner():
    table = staged("wushik", WUSHIK, leader=3)
    plan(table, 1, play("HJ"))
    send(table, 3, play("D3"))
    send(table, 0, PASS)
    assert made_for(table, 1) == [PASS]


def test_a_lasting_plan_can_begin_with_the_open_decision_but_not_twice():
    table = staged("wushik", WUSHIK)
    with pytest.raises(NotNow, match="decision_open"):
        plan(table, 0, PASS)
    send(table, 0, play("S3"))
    sent = {"cursor": table.cursor, "actions": [PASS], "lasts": True}
    order(table, 1, plan=sent)
    assert asked(table) == [2] and table.taken[1].orders.plan
    with pytest.raises(NotNow, match="plan_out_of_date"):
        order(table, 1, plan=sent)


def test_shengji_s_plan_leads_in_order_until_someone_else_takes_a_trick():
    hands = ["S3 S4 S5 C3 C4 C5", "SA SK S6 D3 D4 D5", "S7 S8 SQ C6 C7 C8", "S9 ST SJ D6 D7 D8"]
    table = staged("shengji", hands, phase="play", levels=["2"] * 4, trump="H", dealer=0)
    plan(table, 1, play("SK"), play("S6"), play("D3"))
    send(table, 0, play("S3"))
    assert asked(table) == [1], "it waits through a follow"
    for seat, card in zip(
        [1, 2, 3, 2, 3, 0, 2, 3, 0], ["SA", "S7", "S9", "S8", "ST", "S4", "SQ", "SJ", "S5"], strict=True
    ):
        send(table, seat, play(card))
    assert made_for(table, 1) == [play("SK"), play("S6")]
    assert asked(table) == [2] and table.taken[1].orders.plan is None


def test_mahjong_s_plan_discards_in_order_until_a_draw_helps():
    hand, wall = "5p 1s 2s 4s 5s 7s 8s 1p 1p 2z 3z 4z 5z 6z", "7z 7z 7z 1m 6z 6z 6z 3s 9s 9s 9s 2p"
    position = CLAIM_POSITION | {"hands": [hand.split(), *CLAIM_POSITION["hands"][1:]], "wall": wall.split()}
    throws = [(seat, {"type": "throw", "tiles": []}) for seat in range(4)]
    table = arrange(full_table("lanzhou"), position, [*throws, (0, discard("6z"))])
    plan(table, 0, discard("5z"), discard("4z"))
    for _ in range(6):
        (seat,) = asked(table)
        send(table, seat, discard(table.sight(seat).view["drawn"]))
    assert [action["tile"] for action in made_for(table, 0)] == ["5z"]
    assert table.sight(0).view["drawn"] == "3s"
    assert asked(table) == [0] and table.taken[0].orders.plan is None


def test_a_move_that_cannot_last_is_refused():
    table = full_table("lanzhou")
    while 0 in asked(table):
        send_hint(table)
    with pytest.raises(Refusal, match="invalid_plan"):
        plan(table, 0, {"type": "pung"})


def test_a_lasting_plan_is_refused_if_any_play_of_it_is_no_combination():
    table = staged("wushik", ["S3 S4", "D5 D9 DK", "C3", "D3"])
    with pytest.raises(Refusal):
        plan(table, 1, play("D5"), play("D9 DK"))
    assert table.taken[1].orders.plan is None
