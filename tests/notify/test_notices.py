"""Who is told what, and at what cost."""

from dataclasses import replace
from unittest.mock import Mock

import pytest

from paizhuo.times import DAY, HOUR
from paizhuo_api.notify.fan_out import jobs_for
from paizhuo_api.service.tables.sweep import sweep
from tests.notify.kit import against_bots, take_changes, take_deliveries, told, webhook
from tests.support.client import next_to_act, play_hint, seated

HOOK = "https://example.com/hook"


def test_a_turn_names_the_decision_and_holds_nothing_else(api, ctx):
    path, players = seated(api, 4)
    player = next_to_act(path, players)
    table = player.get(path)
    [(player_id, notice)] = told(ctx)
    assert player_id == player.id
    assert notice == {
        "id": notice["id"],
        "type": "turn",
        "table": table["id"],
        "game": "wushik",
        "cursor": table["cursor"],
        "decision": table["decision"]["id"],
        "deadline": table["decision"]["deadline"],
    }


@pytest.mark.parametrize("game", ["wushik", "shengji", "lanzhou"])
def test_each_decision_is_told_once_and_only_to_its_player(api, ctx, game):
    path, players = seated(api, 4, game)
    owed, notices = set(), told(ctx)
    for _ in range(12):
        decisions = {player.id: player.get(path)["decision"] for player in players}
        owed |= {(player_id, each["id"]) for player_id, each in decisions.items() if each}
        assert sorted((who, each["decision"]) for who, each in notices if "decision" in each) == sorted(owed)
        if not any(decisions.values()):
            break
        play_hint(next(player for player in players if decisions[player.id]), path)
        notices += told(ctx)
    assert len({notice["id"] for _, notice in notices}) == len(notices)


def test_a_secret_answer_tells_nobody_anything(api, ctx):
    path, players = seated(api, 4, "lanzhou")
    assert len(told(ctx)) == 4 and players[0].get(path)["waiting_for"] == []
    play_hint(players[1], path)
    assert told(ctx) == []


def test_a_decision_is_not_told_until_its_clock_starts(api, ctx, monkeypatch):
    path, players = seated(api, 4)
    player = next_to_act(path, players)
    told(ctx)
    with monkeypatch.context() as patch:
        patch.setattr("paizhuo.table.stand_ins.MOST_STEPS", 0)
        play_hint(player, path)
    assert told(ctx) == []
    sweep(ctx, lambda: True)
    assert [(who, each["type"]) for who, each in told(ctx)] == [(next_to_act(path, players).id, "turn")]


def test_one_reminder_comes_before_the_deadline(api, ctx, clock):
    against_bots(api.sign_up())
    [(_, turn)] = told(ctx)
    seen = []
    for _ in range(23):
        clock.advance(HOUR)
        sweep(ctx, lambda: True)
        seen += told(ctx)
    [(_, reminder)] = seen
    assert reminder == turn | {"type": "reminder", "id": reminder["id"]} and reminder["id"] != turn["id"]


def test_a_write_that_ends_several_deals_tells_of_each(api, ctx, monkeypatch):
    monkeypatch.setattr("paizhuo.table.stand_ins.MOST_STEPS", 10_000)
    against_bots(api.sign_up(), "lanzhou", options={"deals": 2}, orders={"autoplay": True})
    assert [(each["type"], each.get("deal"), each.get("status")) for _, each in told(ctx)] == [
        ("deal_ended", 1, None),
        ("deal_ended", 2, None),
        ("table_ended", None, "finished"),
    ]


def test_the_end_of_a_deal_is_told_once_while_the_table_goes_on(api, ctx, monkeypatch):
    monkeypatch.setattr("paizhuo.table.stand_ins.MOST_STEPS", 20)
    player = api.sign_up()
    path = against_bots(player, "lanzhou", options={"deals": 2}, orders={"autoplay": True})
    while player.get(path)["status"] == "playing":
        pass
    assert [each.get("deal") for _, each in told(ctx)] == [1, 2, None]


def test_a_lobby_that_never_fills_ends_with_no_deal(api, ctx, clock):
    _, players = seated(api, 2)
    assert told(ctx) == []
    clock.advance(7 * DAY)
    sweep(ctx, lambda: True)
    assert [(who, each["type"], each["status"]) for who, each in told(ctx)] == [
        (player.id, "table_ended", "abandoned") for player in players
    ]


def test_one_who_leaves_is_told_no_more(api, ctx):
    path, players = seated(api, 4)
    leaver = next_to_act(path, players)
    told(ctx)
    leaver.post(f"{path}/leave")
    assert [who for who, _ in told(ctx)] == [
        next_to_act(path, [each for each in players if each is not leaver]).id
    ]


def test_a_change_costs_one_read_if_it_makes_a_notice_and_otherwise_none(api, ctx):
    seated(api, 4, "lanzhou")
    *lobby, start = take_changes(ctx)
    watched = replace(ctx, store=Mock(wraps=ctx.store))
    assert [jobs_for(watched, change.old, change.new) for change in lobby] == [[], [], []]
    assert watched.store.method_calls == []
    assert jobs_for(watched, start.old, start.new) == []
    assert [call[0] for call in watched.store.method_calls] == ["get_many"]


def test_a_subscription_to_one_table_hears_of_no_other(api, ctx):
    player = api.sign_up()
    first, second = against_bots(player), against_bots(player)
    every, one = webhook(player, HOOK), webhook(player, HOOK, table=player.get(first)["id"])
    take_changes(ctx)
    play_hint(player, first)
    assert {each.subscription_id for each in take_deliveries(ctx)} == {every["id"], one["id"]}
    play_hint(player, second)
    assert {each.subscription_id for each in take_deliveries(ctx)} == {every["id"]}
