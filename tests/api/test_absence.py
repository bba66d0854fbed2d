"""Nothing happens behind a player's back: missed deadlines, sleep, handing over a deal, and rematches."""

import pytest

from paizhuo.times import DAY, MINUTE, timestamp
from paizhuo_api.service.tables.sweep import sweep
from tests.notify.fixtures import store  # noqa: F401
from tests.notify.kit import told
from tests.support.client import next_to_act, play_hint, play_out, seated

QUICK = {"turn_seconds": MINUTE}


@pytest.fixture
def wait(ctx, clock):
    def wait(minutes):
        for _ in range(minutes):
            clock.advance(MINUTE)
            sweep(ctx, lambda: True)

    return wait


def made_for(player, path):
    return [move for event in player.get(f"{path}/events")["events"] for move in event.get("for_you", [])]


def row(player, status=""):
    [only] = player.get(f"/v1/me/tables?status={status}")["tables"]
    return only


def kinds_told(ctx, player):
    return [notice["type"] for player_id, notice in told(ctx) if player_id == player.id]


@pytest.mark.parametrize("game", ["wushik", "shengji", "lanzhou"])
def test_against_bots_one_move_is_made_and_then_the_table_sleeps(api, ctx, wait, game):
    path, [me] = seated(api, 1, game, bots=3, clock=QUICK)
    wait(10)
    table = me.get(path)
    assert (table["asleep"], table["autoplay"], table["missed"], table["deal"]) == (True, False, 2, 1)
    assert table["decision"]["deadline"] is None
    assert [move["by"] for move in made_for(me, path)] == ["clock"]
    assert (row(me)["asleep"], row(me)["your_turn"]) == (True, True)
    assert kinds_told(ctx, me).count("asleep") == 1
    woken = play_hint(me, path)
    assert (woken["asleep"], woken["missed"]) == (False, 0)
    assert woken["decision"]["deadline"] == timestamp(ctx.now() + MINUTE)


def test_only_the_seat_that_missed_a_deadline_is_told(api, wait):
    path, players = seated(api, 4, clock=QUICK)
    late = next_to_act(path, players)
    hint = late.get(f"{path}/hint")
    wait(1)
    assert made_for(late, path) == [{"by": "clock", "action": hint["action"], "secret": False}]
    assert (late.get(path)["missed"], row(late)["missed"]) == (1, 1)
    for other in players:
        assert other is late or (made_for(other, path), other.get(path)["missed"]) == ([], 0)


def test_a_secret_answer_made_for_you_comes_with_the_next_event_on_any_page(api, wait):
    path, [me, friend] = seated(api, 2, "lanzhou", bots=2, clock=QUICK)
    cursor = me.get(path)["cursor"]
    me.patch(f"{path}/orders", {"keep_stakes": True})
    assert made_for(me, path) == []
    play_hint(friend, path)
    first, *_ = me.get(f"{path}/events?after={cursor}")["events"]
    assert first["for_you"] == [{"by": "keep_stakes", "action": {"type": "stake"}, "secret": True}]
    assert "for_you" not in str(me.get(f"{path}/events?after={cursor + 1}"))


def absent_and_present(api, wait):
    path, [absent, present] = seated(api, 2, "shengji", bots=2, clock=QUICK)
    while not absent.get(path)["autoplay"]:
        play_hint(present, path) if present.get(path)["decision"] else wait(1)
    return path, absent, present


def test_a_second_miss_among_people_is_told_and_shown(api, ctx, wait):
    path, absent, present = absent_and_present(api, wait)
    assert (row(absent)["autoplay"], row(present)["autoplay"], present.get(path)["asleep"]) == (
        True,
        False,
        False,
    )
    notices = [(player_id, notice["type"]) for player_id, notice in told(ctx)]
    assert [player_id for player_id, kind in notices if kind == "autoplay"] == [absent.id]


@pytest.mark.parametrize("orders", [{"autoplay": False}, {"forced": True}, {}])
def test_a_player_who_is_not_due_wakes_the_table_and_has_their_seat_back(api, ctx, wait, orders):
    path, absent, present = absent_and_present(api, wait)
    wait(5)
    first_ids = {notice["id"] for _, notice in told(ctx)}
    assert present.get(path)["asleep"]
    assert absent.patch(f"{path}/orders", orders)["autoplay"] is False
    assert present.get(path)["decision"]["deadline"] == timestamp(ctx.now() + MINUTE)
    [(player_id, turn)] = told(ctx)
    assert (player_id, turn["type"], turn["id"] in first_ids) == (present.id, "turn", False)


def test_the_last_attending_player_leaves_a_sleeping_table_behind(api, wait):
    path, absent, present = absent_and_present(api, wait)
    present.post(f"{path}/leave")
    table = absent.get(path)
    assert (table["asleep"], table["deal"]) == (True, 1)
    absent.patch(f"{path}/orders", {"autoplay": False})
    assert absent.get(path)["decision"]["deadline"]


def test_autoplay_that_a_client_switches_on_plays_the_match_out(api, wait):
    path, [me] = seated(api, 1, bots=3, clock=QUICK)
    wait(3)
    me.patch(f"{path}/orders", {"autoplay": True})
    assert me.get(path)["status"] == "finished"


def test_one_deal_is_handed_over_however_often_it_is_asked(api):
    path, [me] = seated(api, 1, "lanzhou", bots=3)
    for _ in range(2):
        assert me.patch(f"{path}/orders", {"autoplay_deal": 1})["autoplay_deal"] is None
        table = me.get(path)
        assert (table["deal"], table["autoplay"], table["decision"]["kind"]) == (2, False, "stake")
    assert me.refusal("PATCH", f"{path}/orders", {"autoplay_deal": 3}) == (409, "not_started")


def test_a_deal_that_was_handed_over_can_be_taken_back(api):
    path, [me, _] = seated(api, 2, "lanzhou", bots=2)
    me.patch(f"{path}/orders", {"autoplay_deal": 1})
    assert me.get(path)["autoplay"]
    assert me.patch(f"{path}/orders", {"autoplay": False})["autoplay_deal"] is None


def test_a_plan_that_is_no_combination_is_refused(api):
    path, players = seated(api, 4)
    waiting = next(each for each in players if not each.get(path)["decision"])
    plan = {"cursor": waiting.get(path)["cursor"], "actions": [{"type": "play", "cards": ["S3", "H7"]}]}
    assert waiting.refusal("PATCH", f"{path}/orders", {"plan": plan}) == (422, "not_a_combination")


def test_ended_tables_are_listed_with_their_results_and_expired_lobbies_among_them(api, ctx, clock):
    path, [me] = seated(api, 1, bots=3)
    result, finished_at = play_out(path, [me])["result"], timestamp(ctx.now())
    assert [notice["result"] for _, notice in told(ctx) if notice["type"] == "table_ended"] == [result]
    me.post("/v1/tables", {"game": "wushik"})
    clock.advance(7 * DAY)
    assert me.get("/v1/me/tables")["tables"] == []
    lobby, match = me.get("/v1/me/tables?status=ended")["tables"]
    assert (lobby["status"], lobby["deal"], lobby["result"]) == ("abandoned", 0, None)
    assert (match["result"], match["ended_at"]) == (result, finished_at)


@pytest.fixture
def rematch(api, ctx):
    path, players = seated(api, 4)
    for player in players:
        player.patch(f"{path}/orders", {"autoplay": True})
    told(ctx)
    return players[1].post(f"{path}/rematch"), players


def awaited(host, lobby):
    return [each["seat"] for each in host.get(f"/v1/tables/{lobby['id']}")["awaited"]]


def invitations(player):
    return player.get("/v1/me/tables")["invitations"]


def test_a_rematch_invites_the_others_and_keeps_their_seats(api, ctx, rematch):
    lobby, (first, host, third, fourth) = rematch
    assert lobby["awaited"] == [{"seat": seat, "name": f"Player {seat}"} for seat in (0, 2, 3)]
    notices = {player_id: (notice["type"], notice["code"]) for player_id, notice in told(ctx)}
    assert notices == {each.id: ("rematch", lobby["code"]) for each in (first, third, fourth)}
    invitation = {"kind": "rematch", "code": lobby["code"], "game": "wushik", "from": "Player 1"}
    assert (invitations(fourth), invitations(host)) == ([invitation], [])
    assert fourth.post("/v1/tables/join", {"code": lobby["code"]})["seat"] == 3
    for _ in range(2):
        third.delete(f"/v1/me/invitations/{lobby['code'].lower()}")
    assert (awaited(host, lobby), invitations(fourth), invitations(third)) == ([0], [], [])
    assert api.sign_up().post("/v1/tables/join", {"code": lobby["code"]})["seat"] == 2
    host.post(f"/v1/tables/{lobby['id']}/bots")
    assert (awaited(host, lobby), invitations(first)) == ([], [])


def test_a_deleted_player_is_not_awaited(rematch):
    lobby, (first, host, *_) = rematch
    first.delete("/v1/me")
    assert awaited(host, lobby) == [2, 3]
