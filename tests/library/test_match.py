import json
import subprocess
import sys

import pytest

import paizhuo
from paizhuo import Match, Refusal, load_bot, verify
from paizhuo.table import seating
from paizhuo.table.answers import change_orders
from paizhuo.table.orders import Orders
from paizhuo.table.record import record_of
from tests.notation.typing_moves import plain
from tests.table.tables import full_table

SHORT = {"wushik": {}, "shengji": {"decks": 1, "deals": 2}, "lanzhou": {"deals": 1}}


def played_out(match):
    while match.to_act:
        match.play(match.ask())
    return match


def refusal(call, *arguments, **named):
    with pytest.raises(Refusal) as raised:
        call(*arguments, **named)
    return raised.value.code


def test_the_public_names_are_these():
    names = ["Bot", "Match", "Played", "Refusal", "Sight", "judge", "load_bot", "verify"]
    assert paizhuo.__all__ == names and all(getattr(paizhuo, name) for name in names)
    assert " ".join(name for name in dir(Match) if not name.startswith("_")) == (
        "ask at deal deal_results decision from_record game moves options play record result seats show "
        "sight to_act undo view why write"
    )
    assert paizhuo.Played._fields == ("deal", "seat", "action")
    assert paizhuo.Sight._fields == ("options", "seat", "view", "decision")


def test_it_loads_nothing_of_aws_and_the_api_loads_nothing_of_it():
    library = """
import sys
from paizhuo import *
Match("wushik", seed=1).ask()
assert not [name for name in sys.modules if name.startswith(("boto", "aws_", "paizhuo_api", "tqdm"))]
"""
    api = """
import sys, paizhuo
assert [name for name in sys.modules if name.startswith("paizhuo")] == ["paizhuo"]
import paizhuo_api.api.handler
assert not {"paizhuo.match", "paizhuo.referee", "paizhuo.table.verify", "tqdm"} & sys.modules.keys()
"""
    for script in library, api:
        subprocess.run([sys.executable, "-c", script], check=True)


@pytest.mark.parametrize("game", SHORT)
def test_a_match_typed_in_either_language_verifies_replays_and_steps_back_to_its_start(game):
    match, views = Match(game, SHORT[game], seed=1), []
    while match.to_act:
        views.append(match.view(0))
        seat, action = match.to_act[-1], match.ask(load_bot(game), match.to_act[-1])
        match.play(match.write(action, "zh" if len(views) % 2 else "en"), seat)
        assert (match.moves[-1].seat, plain(match.moves[-1].action)) == (seat, plain(action))
    record = json.loads(json.dumps(match.record()))
    replay = Match.from_record(record)
    assert verify(record)["result"] == replay.result == match.result is not None
    assert replay.record() == record and len(replay.deal_results) == match.deal == len(record["deals"])
    assert replay.at(7).view(0) == views[7] and replay.result
    while views:
        replay.undo()
        assert replay.view(0) == views.pop()
    assert (replay.deal, replay.result, refusal(replay.undo)) == (1, None, "nothing_to_undo")


def test_a_seed_gives_its_own_cards_and_options_may_be_typed():
    one, same, other = (Match("shengji", "三副牌", seed=seed) for seed in (1, "1", 2))
    assert one.view(2) == same.view(2) != other.view(2) and one.options["decks"] == 3
    assert "hand" not in one.view(None) and "hand" not in one.show(None) and "Your hand" in one.show(1)


def test_a_later_page_of_a_record_replays_and_knows_no_shuffle_beyond_its_own():
    record = played_out(Match("shengji", {"decks": 1, "deals": 3}, seed=1)).record()
    page = record | {"deals": record["deals"][1:2], "result": None}
    replay = Match.from_record(page)
    assert (replay.deal, replay.to_act, replay.result, replay.record()) == (2, [], None, page)


def test_a_tables_record_replays_with_a_player_who_left():
    table = full_table(bots=2, orders={"autoplay": False})
    table.taken[0].set_orders(autoplay=True)
    seating.leave(table, 1, 0)
    while table.live:
        change_orders(table, 0, Orders(autoplay=True), 0)
    replay = Match.from_record(record_of(table, [table.deal]))
    assert replay.result == table.result and (1, 1, {"type": "leave"}) in replay.moves


def test_a_refusal_names_its_cause_and_changes_nothing():
    match = Match("wushik", seed=7)
    [seat], before = match.to_act, match.view(match.to_act[0])
    assert [
        refusal(match.play, "hello"),
        refusal(match.play, ""),
        refusal(match.play, {"type": "play"}),
        refusal(match.play, {"type": "leave"}),
        refusal(match.play, "pass"),
        refusal(match.why, "pass"),
        refusal(match.play, "pass", (seat + 1) % 4),
        refusal(match.view, -1),
        refusal(match.at, 1),
        refusal(Match, "go", seed=1),
        refusal(Match, "wushik", {"decks": 9}, seed=1),
        refusal(Match.from_record, {}),
    ] == [
        *["unreadable_move"] * 2,
        *["invalid_field"] * 2,
        *["must_lead"] * 2,
        *("not_your_turn", "no_such_seat", "no_such_move", "unknown_game", "unknown_field", "not_a_record"),
    ]
    assert match.view(seat) == before and match.moves == []
    assert refusal(played_out(match).play, "pass") == "deal_over"


def test_changing_what_it_gives_or_was_given_changes_no_match():
    match = Match("wushik", seed=7)
    match.play(action := match.ask())
    cards = action.pop("cards")
    match.moves[0].action["cards"].clear()
    copy = match.at()
    copy.play(copy.ask())
    assert [move.action["cards"] for move in match.moves] == [cards] != [[]]
