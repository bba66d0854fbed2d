import pytest

from paizhuo.refusal import Refusal
from paizhuo.table.views import view_of
from tests.table.positions import CLAIM_POSITION, UP_TO_THE_DISCARD, discard
from tests.table.tables import arrange, asked, full_table, moves_of, order, send, send_hint

PASS, WIN, PUNG = {"type": "pass"}, {"type": "win"}, {"type": "pung"}


def play(cards):
    return {"type": "play", "cards": cards.split()}


@pytest.fixture
def wushik():
    hands = ["SK S3 S4", "D3 D4", "CA C2 C4", "H3 H4"]
    return arrange(full_table(), {"hands": [hand.split() for hand in hands], "leader": 0})


def mahjong(**orders):
    return arrange(full_table("lanzhou", orders=orders), CLAIM_POSITION, UP_TO_THE_DISCARD)


def plan(table, seat, *actions):
    order(table, seat, plan={"cursor": table.cursor, "actions": list(actions)})


def test_forced_makes_only_a_move_that_has_no_alternative(wushik):
    for seat in 1, 2:
        order(wushik, seat, forced=True)
    send(wushik, 0, play("SK"))
    assert (moves_of(wushik)[-1], asked(wushik)) == ((1, PASS), [2])


def test_an_order_acts_at_once_on_an_open_decision_and_keeps_the_others(wushik):
    order(wushik, 1, win=False)
    send(wushik, 0, play("SK"))
    assert asked(wushik) == [1]
    order(wushik, 1, forced=True)
    assert asked(wushik) == [2]
    assert wushik.taken[1].orders.win is False


def test_orders_show_in_nobody_elses_view(wushik):
    before = [view_of(wushik, viewer) for viewer in (None, 0, 1, 2, 3)]
    before[3] |= {"autoplay": True}
    order(wushik, 2, autoplay=True, forced=True, claims=["5P"])
    plan(wushik, 3, PASS)
    assert [view_of(wushik, viewer) for viewer in (None, 0, 1, 2, 3)] == before


def test_a_plan_plays_its_first_legal_action_at_the_next_decision_only(wushik):
    plan(wushik, 2, play("C4"), play("c2"), play("CA"))
    send(wushik, 0, play("SK"))
    send(wushik, 1, PASS)
    assert (moves_of(wushik)[-1], wushik.taken[2].orders.plan) == ((2, play("C2")), None)


def test_a_plan_that_does_not_fit_is_dropped(wushik):
    plan(wushik, 1, play("D4"))
    send(wushik, 0, play("SK"))
    assert (asked(wushik), wushik.taken[1].orders.plan) == ([1], None)


def test_a_plan_cannot_be_played_twice_by_a_retry(wushik):
    sent = {"cursor": wushik.cursor, "actions": [PASS]}
    with pytest.raises(Refusal, match="decision_open"):
        order(wushik, 0, plan=sent)
    order(wushik, 1, plan=sent)
    send(wushik, 0, play("SK"))
    with pytest.raises(Refusal, match="plan_out_of_date"):
        order(wushik, 1, plan=sent)
    with pytest.raises(Refusal, match="invalid_field"):
        plan(wushik, 1, PUNG)


def test_a_plan_does_not_outlive_its_deal():
    position = {"hands": [["S2"], ["D3", "D4"], ["C3"], ["H3"]], "leader": 2}
    table = arrange(full_table(options={"room": "1000"}), position)
    plan(table, 1, PASS)
    for seat, action in (2, play("C3")), (3, PASS), (0, play("S2")):
        send(table, seat, action)
    assert (table.deal.number, table.taken[1].orders.plan) == (2, None)


def test_wins_are_taken_by_default_and_no_plan_throws_one_away():
    table = mahjong()
    plan(table, 1, PASS)
    send(table, 0, discard("5p"))
    assert (1, WIN) in moves_of(table)


def test_without_orders_every_claim_is_asked_in_secret():
    table = mahjong(win=False)
    send(table, 0, discard("5p"))
    assert (asked(table), view_of(table, None)["waiting_for"]) == ([1, 2, 3], [])


@pytest.mark.parametrize(("claims", "answer"), [(["5p"], PUNG), (["6p"], PASS), ([], PASS)])
def test_claims_answer_a_pung_but_never_a_win(claims, answer):
    table = mahjong(win=False, claims=claims)
    send(table, 0, discard("5p"))
    assert (moves_of(table)[-1], asked(table)) == ((2, answer), [1, 3])


def test_keep_stakes_raises_nothing():
    table = full_table("lanzhou", orders={"keep_stakes": True})
    assert {table.taken[seat].question.kind for seat in asked(table)} == {"throw"}
    assert view_of(table, None)["state"]["run"] == [0] * 4


def test_a_declared_hands_idle_discard_is_always_played():
    table = mahjong()
    send(table, 0, discard("5z"))
    assert (moves_of(table)[-1][0], asked(table)) == (1, [2])


def test_the_last_trick_of_shengji_is_always_played():
    hands = [["S3", "SA"], ["S4", "S5"], ["S6", "S7"], ["S8", "S9"]]
    position = {"phase": "play", "levels": ["2"] * 4, "trump": "H", "dealer": 0, "leader": 0, "kitty": []}
    table = arrange(full_table("shengji"), position | {"hands": hands})
    for _ in range(4):
        send_hint(table)
    assert table.deal.number == 2


def test_orders_do_not_use_up_a_players_receipts():
    table = full_table(bots=3, options={"room": "1000"})
    send_hint(table)
    order(table, 0, autoplay=True)
    assert table.taken[0].asked > 9 and [decision for decision, *_ in table.taken[0].receipts] == [1]
