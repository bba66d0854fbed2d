"""炒地皮 at a table, where orders, clocks and experts could give away what the rules keep secret."""

import pytest

from paizhuo.games import load_bot
from paizhuo.table.changes import changes
from paizhuo.table.codec import copy_of
from paizhuo.table.events import events_of
from paizhuo.table.experts import think_ahead
from paizhuo.table.views import view_of
from tests.games.shengji.positions import cards
from tests.table.tables import START, arrange, asked, full_table, order, send

PASS = {"type": "pass"}
DEALER, COULD, COULD_NOT, OTHERS = "SAK C34", "D22 C67", "D34 C67", ["H346 C8", "H789 C9"]


def before_burial(second_hand, **asked_for):
    table = full_table("shengji", options={"kitty_theft": True}, **asked_for)
    hands = list(map(cards, [DEALER, second_hand, *OTHERS]))
    position = {"phase": "bury", "levels": ["2"] * 4, "dealer": 0, "trump": "S", "hands": hands}
    return arrange(table, {**position, "kitty": cards("DQ")})


def bury(table, seat=0, card="C3"):
    send(table, seat, {"type": "bury", "cards": [card]})


def shown_to_others(table, before):
    """What is sent to all but seat 1, and what they are notified of."""
    sent = [(view_of(table, seat), events_of(table.deal, seat, before.cursor)) for seat in (None, 0, 2, 3)]
    return sent, [change for seat, change in changes(before, table).seats.items() if seat != 1]


@pytest.mark.parametrize("orders", [{}, {"forced": True}, {"forced": True, "easy": True}])
def test_nobody_can_tell_whether_a_seat_could_have_declared(orders):
    def seen(second_hand):
        table = before_burial(second_hand, orders=orders)
        steps = [(0, {"type": "bury", "cards": ["C3"]}), (2, PASS), (3, PASS), (1, PASS)]
        for seat, action in steps:
            before = copy_of(table)
            send(table, seat, action)
            yield asked(table), shown_to_others(table, before)

    assert list(seen(COULD)) == list(seen(COULD_NOT))


def test_a_planned_pass_answers_the_round_whatever_the_hand():
    table = before_burial(COULD)
    for seat in 1, 2, 3:
        order(table, seat, plan={"cursor": table.cursor, "actions": [PASS]})
    bury(table)
    assert (table.state.phase, asked(table)) == ("play", [0])


def test_an_expert_with_nothing_to_declare_is_no_quicker():
    table = before_burial(COULD_NOT, bots=3, bot_level="expert")
    bury(table)
    assert (list(table.thinking), view_of(table, 0)["waiting_for"]) == ([1, 2, 3], [])
    thoughts = list(think_ahead(table, lambda game, level, sight: load_bot(game, level)(sight), START))
    assert [thought.action for thought in thoughts] == [PASS] * 3


def test_a_lasting_plan_of_leads_ends_when_trump_changes():
    table = before_burial(COULD)
    bury(table)
    leads = [{"type": "play", "cards": ["SA"]}]
    order(table, 0, plan={"cursor": table.cursor, "actions": leads, "lasts": True})
    for seat, action in (1, {"type": "declare", "cards": ["D2", "D2"]}), (2, PASS), (3, PASS):
        assert table.taken[0].orders.plan
        send(table, seat, action)
    assert table.taken[0].orders.plan is None
