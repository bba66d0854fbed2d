"""The leak test at the table: all that a viewer is sent, in whole deals of every game."""

from random import Random

import pytest

from paizhuo.games import GAME_IDS
from paizhuo.shuffle import seed_of_deal
from paizhuo.table.codec import copy_of
from paizhuo.table.events import events_of
from paizhuo.table.record import record_of
from paizhuo.table.views import view_of
from tests.games.kit import kit_for
from tests.table.tables import START, asked, full_table, order, send


def sent_to(table, viewer):
    """The record is that of the first deal, while the second is played."""
    return (
        view_of(table, viewer),
        events_of(table.deal, viewer, max(0, table.cursor - 8)),
        record_of(table, table.closed_deals),
    )


@pytest.mark.parametrize("game", GAME_IDS)
def test_a_viewer_learns_nothing_of_hidden_cards_or_secret_answers(game):
    kit, rng, now = kit_for(game), Random(game), START
    clock, options = {"bank_seconds": 100, "turn_seconds": 5}, {"room": "1000"} if game == "wushik" else {}
    table = full_table(game, options=options, clock=clock, orders={"win": False})
    for seat in table.taken:
        order(table, seat, autoplay_deal=1)
    [recorded] = record_of(table, table.closed_deals)["deals"]
    assert recorded["moves"]
    assert seed_of_deal(bytes.fromhex(table.secret), 2).hex() not in str(sent_to(table, None))
    viewers = [None, *table.taken]
    while table.live and table.deal.number == 2:
        before = {viewer: sent_to(table, viewer) for viewer in viewers}
        viewer, copy = rng.choice(viewers), copy_of(table)
        copy.closed_deals = table.closed_deals
        copy.state, copy.secret = kit.redeal(copy.state, viewer, rng), "00" * 32
        assert sent_to(copy, viewer) == before[viewer]

        seat, cursor, now = rng.choice(asked(table)), table.cursor, now + 7
        send(table, seat, kit.random_action(table.state, seat, rng), now)
        if table.cursor == cursor:
            assert all(sent_to(table, other) == before[other] for other in viewers if other != seat)
