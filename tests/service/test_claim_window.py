"""A mahjong claim window, each of whose answers is handled by another Lambda."""

from functools import partial
from itertools import permutations, product

import pytest

from paizhuo.refusal import Refusal
from paizhuo.table.answers import Answer
from paizhuo_api.service.tables import play
from paizhuo_api.service.tables.edits import change_table
from tests.support.client import seated
from tests.support.races import caller_of, race
from tests.table.positions import CLAIM_POSITION, UP_TO_THE_DISCARD, discard
from tests.table.tables import arrange

ANSWERS = [
    dict(zip((1, 2, 3), kinds, strict=True))
    for kinds in product(("win", "pass"), ("pung", "pass"), ("win", "pass"))
]


def open_window(api, ctx):
    path, players = seated(api, 4, "lanzhou", orders={"win": False}, public=True)
    change_table(
        ctx, path.split("/")[-1], lambda edit: arrange(edit.table, CLAIM_POSITION, UP_TO_THE_DISCARD)
    )
    players[0].post(f"{path}/actions", {"decision": "1", "action": discard("5p")})
    return path, players


def answer(kind):
    return {"decision": "1", "action": {"type": kind}}


def outcome(path, players):
    return [player.get(path)["state"] for player in players], players[0].get(f"{path}/events")["events"][2:]


def fetchable(client, path):
    targets = path, f"{path}/events", f"{path}/record", f"{path}/hint", f"{path}/orders", "/v1/me/tables"
    return [client.request("GET", target) for target in targets]


@pytest.mark.slow
@pytest.mark.parametrize("answers", ANSWERS, ids=lambda answers: "-".join(answers.values()))
def test_answers_that_race_through_the_store_come_out_as_in_any_order(api, ctx, answers):
    path, players = open_window(api, ctx)
    racers = [
        partial(
            play.act,
            caller=caller_of(ctx, players[seat]),
            table_id=path.split("/")[-1],
            sent=Answer(**answer(kind)),
        )
        for seat, kind in answers.items()
    ]
    assert {each.code for each in race(ctx, racers) if isinstance(each, Refusal)} <= {"decision_over"}
    raced = outcome(path, players)
    assert not any((player.get(path)["decision"] or {}).get("kind") == "claim" for player in players)
    for order in list(permutations(answers))[::5]:
        path, players = open_window(api, ctx)
        statuses = {
            players[seat].request("POST", f"{path}/actions", answer(answers[seat])).status for seat in order
        }
        assert statuses <= {200, 409}
        assert outcome(path, players) == raced


def test_until_the_window_closes_an_answer_changes_nothing_that_others_can_fetch(api, ctx, clock):
    path, players = open_window(api, ctx)
    for seat, kind in (3, "win"), (2, "pung"):
        others = [api.sign_up(), *(player for player in players if player is not players[seat])]
        before = [fetchable(other, path) for other in others]
        clock.advance(60)
        assert players[seat].post(f"{path}/actions", answer(kind))["events"] == []
        assert [fetchable(other, path) for other in others] == before


def test_a_claim_after_its_window_has_closed_is_refused(api, ctx):
    path, players = open_window(api, ctx)
    players[1].post(f"{path}/actions", answer("win"))
    assert players[2].refusal("POST", f"{path}/actions", answer("pung")) == (409, "decision_over")
