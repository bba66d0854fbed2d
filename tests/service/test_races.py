from dataclasses import replace
from functools import partial

import pytest

from paizhuo.refusal import Refusal
from paizhuo.table.answers import Answer
from paizhuo.table.seating import NewTable
from paizhuo.times import DAY
from paizhuo_api.service.tables import lobby, play
from paizhuo_api.service.tables.edits import load_table
from paizhuo_api.service.tables.sweep import sweep
from tests.support.client import next_to_act, seated
from tests.support.races import caller_of, race


@pytest.fixture(params=["dynamodb", "sqlite"])
def store(request, store, sqlite_store):
    return store if request.param == "dynamodb" else sqlite_store


def acting(ctx, player, path, answer):
    caller, table_id = caller_of(ctx, player), path.split("/")[-1]
    return partial(play.act, caller=caller, table_id=table_id, sent=Answer(**answer))


def moves_at(ctx, path):
    entries = load_table(ctx, path.split("/")[-1]).deal.log.entries()
    return [(entry.seat, entry.action) for entry in entries if entry.action]


def codes(outcomes):
    return [outcome.code for outcome in outcomes if isinstance(outcome, Refusal)]


def test_of_sixteen_different_answers_exactly_one_is_played(api, ctx):
    path, players = seated(api, 4)
    leader = next_to_act(path, players)
    table = leader.get(path)
    singles = [[card] for card in dict.fromkeys(table["state"]["hand"])]
    several = [each["cards"] for each in table["decision"]["plays"] if len(each["cards"]) > 1]
    actions = [{"type": "play", "cards": cards} for cards in [*singles, *several][:16]]
    outcomes = race(ctx, [acting(ctx, leader, path, {"decision": "1", "action": each}) for each in actions])
    assert codes(outcomes) == ["decision_over"] * 15
    [played] = [
        action for action, outcome in zip(actions, outcomes, strict=True) if isinstance(outcome, dict)
    ]
    assert moves_at(ctx, path) == [(table["seat"], played)]


def test_the_same_answer_racing_itself_succeeds_every_time_and_is_played_once(api, ctx):
    path, players = seated(api, 4)
    leader = next_to_act(path, players)
    outcomes = race(ctx, [acting(ctx, leader, path, leader.get(f"{path}/hint"))] * 6)
    assert codes(outcomes) == [] and outcomes == outcomes[:1] * 6
    assert len(moves_at(ctx, path)) == 1


def test_of_eight_players_racing_for_the_last_seat_one_sits(api, ctx):
    path, players = seated(api, 3)
    code, racers = players[0].get(path)["code"], [api.sign_up() for _ in range(8)]
    outcomes = race(
        ctx, [partial(lobby.join_table, caller=caller_of(ctx, each), code=code) for each in racers]
    )
    assert codes(outcomes) == ["table_full"] * 7
    sitting = [racer.id for racer in racers if racer.get("/v1/me/tables")["tables"]]
    assert sitting == [players[0].get(path)["seats"][3]["player"]]


def test_one_idempotency_key_racing_itself_opens_one_table(api, ctx):
    me = api.sign_up()
    create = partial(lobby.create_table, caller=caller_of(ctx, me), asked=NewTable(game="wushik"), key="k")
    assert len({table["id"] for table in race(ctx, [create] * 4)}) == 1
    assert len(me.get("/v1/me/tables")["tables"]) == 1


def test_four_sealed_declarations_sent_at_once_all_count(api, ctx):
    path, players = seated(api, 4, "shengji")
    answers = [player.get(f"{path}/hint") for player in players]
    racers = [acting(ctx, player, path, answer) for player, answer in zip(players, answers, strict=True)]
    assert codes(race(ctx, racers)) == []
    assert dict(moves_at(ctx, path)) == {seat: answer["action"] for seat, answer in enumerate(answers)}
    assert next_to_act(path, players).get(path)["decision"]["kind"] == "bury"


def test_a_move_racing_its_own_timeout_is_played_once(api, ctx, clock):
    path, players = seated(api, 4)
    leader = next_to_act(path, players)
    move = acting(ctx, leader, path, leader.get(f"{path}/hint"))
    deadline = clock.now + DAY

    def at(moment, attempt):
        return lambda ctx: attempt(replace(ctx, clock=lambda: moment))

    just_in_time = at(deadline - 1, move)
    timing_out = at(deadline, partial(sweep, has_time=lambda: True))
    clock.advance(DAY - 1)
    leader.get(path)  # The reminder is now out of the way.
    outcomes = race(ctx, [just_in_time, timing_out])
    assert codes(outcomes) in ([], ["decision_over"])
    assert len(moves_at(ctx, path)) == 1
    assert load_table(ctx, path.split("/")[-1]).taken[moves_at(ctx, path)[0][0]].misses == len(
        codes(outcomes)
    )
