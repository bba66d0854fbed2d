"""Who has a vote, and what each proposal does."""

from functools import partial

import pytest

from paizhuo.games import GAME_IDS
from paizhuo.refusal import Refusal
from paizhuo.table.verify import verify
from paizhuo.table.votes.proposing import MOST_FAILURES, Vote
from paizhuo.times import DAY, HOUR, MINUTE, timestamp
from paizhuo_api.notify.jobs import ExpertsTurn
from paizhuo_api.service.tables import lobby, running
from tests.notify.kit import take_deliveries
from tests.running.kit import Party, ids, inbox, told_of
from tests.support.client import play_hint, play_out
from tests.support.experts import quick_experts
from tests.support.races import caller_of, race

LONG = {"wushik": {"room": "1000"}, "shengji": {}, "lanzhou": {}}


@pytest.fixture
def party(api):
    return Party(api)


def test_voters_are_asked_and_everyone_hears_the_outcome(party, ctx):
    made = party.propose(0, "pause", seconds=DAY)["proposal"]
    assert (made["by"], made["agreed"], made["waiting_for"]) == (0, [0], [1, 2, 3])
    assert set(told_of(ctx, "proposal")) == ids(*party.players[1:])
    assert party.propose(0, "pause", seconds=DAY)["proposal"] == made
    assert party.vote(1) == party.vote(1)
    assert [inbox(each)["tables"][0]["your_vote"] for each in party.players] == [False, False, True, True]
    assert party.refused(2, "proposals", type="end") == (409, "proposal_open")
    for _ in range(2):
        view = party.vote(2, agree=False)
    assert (view["proposal"], view["paused_until"], view["last_proposal"]["refused_by"]) == (None, None, 2)
    outcomes = {
        who: [each["outcome"] for each in told] for who, told in told_of(ctx, "proposal_closed").items()
    }
    assert outcomes == {each.id: ["refused"] for each in party.players}
    assert party.refused(3, "votes", proposal=made["id"], agree=True) == (409, "proposal_closed")


def test_a_proposal_lapses_after_a_turn_in_which_the_clocks_run(party, wait):
    due = party.due
    party.propose(0, "end")
    wait(HOUR)
    assert (party.view()["last_proposal"]["outcome"], party.view(due)["missed"]) == ("lapsed", 1)


def test_nobody_can_hold_the_one_place_for_a_proposal(party, clock):
    for _ in range(MOST_FAILURES):
        party.propose(0, "end")
        assert party.vote(0, agree=False)["last_proposal"]["outcome"] == "withdrawn"
    assert party.refused(0, "proposals", type="end") == (409, "too_many_proposals")
    party.propose(1, "remove", seat=0)
    assert party.refused(0, "votes", proposal=MOST_FAILURES + 1, agree=False) == (403, "no_vote")
    party.vote(2, agree=False)
    clock.advance(HOUR)
    assert party.propose(0, "end")["proposal"]


def test_a_late_repeat_with_a_key_proposes_nothing(party):
    send = partial(
        party.players[0].post, f"{party.path}/proposals", {"type": "end"}, {"Idempotency-Key": "a"}
    )
    send()
    party.vote(1, agree=False)
    assert send()["proposal"] is None


def test_a_pause_keeps_what_was_left_of_the_turn_and_the_bank(api, ctx, wait):
    party = Party(api, clock={"turn_seconds": HOUR, "bank_seconds": 2 * HOUR})
    due = party.due
    wait(10 * MINUTE)
    assert party.agree_to("pause", seconds=30 * DAY)["paused_until"] == timestamp(ctx.now() + 30 * DAY)
    player, before = party.players[due], party.view(due)
    assert (before["decision"]["deadline"], inbox(player)["tables"][0]["your_turn"]) == (None, False)
    assert party.refused(due, "actions", **player.get(f"{party.path}/hint")) == (409, "paused")
    first_ids = {each["id"] for each in told_of(ctx, "turn")[player.id]}
    wait(30 * DAY - 1)
    assert party.view(due) == before
    wait(1)
    told = told_of(ctx, "turn", "resumed")
    assert set(told) == ids(*party.players) and not first_ids & {each["id"] for each in told[player.id]}
    assert party.view(due)["decision"]["deadline"] == timestamp(ctx.now() + 50 * MINUTE + 2 * HOUR)
    wait(HOUR)
    party.agree_to("pause", seconds=DAY)
    wait(HOUR)
    party.agree_to("resume")
    assert party.view(due)["bank_seconds"] == 110 * MINUTE
    assert party.view(due)["decision"]["deadline"] == timestamp(ctx.now() + 15 * MINUTE + 110 * MINUTE)


def test_orders_given_in_a_pause_wait_for_its_end(party):
    due, cursor = party.due, party.view()["cursor"]
    party.agree_to("pause", seconds=DAY)
    party.players[due].patch(f"{party.path}/orders", {"autoplay": True})
    assert party.view()["cursor"] == cursor
    assert party.agree_to("resume")["cursor"] > cursor


def test_experts_stop_for_a_pause_and_are_asked_again(api, ctx):
    with quick_experts():
        party = Party(api, 1, bot_level="expert")
        if party.view()["decision"]:
            play_hint(party.players[0], party.path)
        cursor = party.propose(0, "pause", seconds=DAY)["cursor"]
        take_deliveries(ctx)
        ctx.clock.advance(HOUR)
        assert party.propose(0, "resume")["cursor"] == cursor
        assert [type(job) for job in take_deliveries(ctx)] == [ExpertsTurn]


def test_an_absent_player_has_no_vote_and_is_not_bound_by_a_pause(api, wait):
    party = Party(api, 2, "shengji")
    party.go_absent(1, wait)
    assert party.propose(0, "pause", seconds=30 * DAY)["paused_until"]
    view = party.propose(1, "resume")
    assert (view["paused_until"], view["autoplay"]) == (None, False)


def test_one_who_agreed_to_a_pause_cannot_end_it_alone(party):
    party.agree_to("pause", seconds=DAY)
    assert party.propose(1, "resume")["proposal"]["waiting_for"] == [0, 2, 3]


def test_a_proposal_passes_when_its_last_voter_stops_attending(api, wait):
    party = Party(api, 2)
    while party.view(1)["missed"] == 0 or party.due == 0:
        play_hint(party.players[0], party.path) if party.due == 0 else wait(HOUR)
    wait(MINUTE)
    party.propose(0, "clock", clock={"turn_seconds": DAY})
    wait(HOUR - MINUTE)
    assert party.view()["clock"]["turn_seconds"] == DAY


def test_a_new_clock_shortens_no_open_decision(api, ctx):
    party = Party(api, clock={"turn_seconds": HOUR, "bank_seconds": MINUTE})
    due = party.due
    for turn, deadline in (MINUTE, HOUR + MINUTE), (DAY, DAY + MINUTE):
        assert party.agree_to("clock", clock={"turn_seconds": turn})["clock"]["bank_seconds"] == MINUTE
        assert party.view(due)["decision"]["deadline"] == timestamp(ctx.now() + deadline)
    assert party.agree_to("clock", clock={"bank_seconds": HOUR})["bank_seconds"] == HOUR


@pytest.mark.parametrize("steps", [("clock", "pause"), ("pause", "clock")])
def test_a_pause_keeps_the_time_of_a_bank_that_was_voted_down(api, ctx, steps):
    party = Party(api, clock={"turn_seconds": HOUR, "bank_seconds": HOUR})
    due, terms = party.due, {"clock": {"clock": {"bank_seconds": 0}}, "pause": {"seconds": DAY}}
    for step in steps:
        party.agree_to(step, **terms[step])
    party.agree_to("resume")
    assert party.view(due)["decision"]["deadline"] == timestamp(ctx.now() + 2 * HOUR)


@pytest.mark.parametrize("game", GAME_IDS)
def test_ending_early_scores_the_finished_deals_and_shows_nothing_of_the_next(api, game):
    party = Party(api, 1, game, options=LONG[game])
    [me] = party.players
    me.patch(f"{party.path}/orders", {"autoplay_deal": 1})
    last = party.view()["last_result"]
    view = party.propose(0, "end")
    assert party.propose(0, "end") == view
    assert (view["status"], view["ended_early"], view["deal"]) == ("finished", True, 2)
    expected = {
        "lanzhou": lambda: last["totals"],
        "wushik": lambda: [20 if last["totals"][s % 2] == max(last["totals"]) else -20 for s in range(4)],
        "shengji": lambda: ["23456789TJQKA".index(level) for level in last["levels"]],
    }[game]()
    assert view["result"]["scores"] == expected
    record = verify(me.get(f"{party.path}/record"))
    assert ([deal["number"] for deal in record["deals"]], record["result"]) == ([1], view["result"])
    with pytest.raises(Refusal, match="wrong_match_result"):
        verify(record | {"result": {"winners": [], "scores": [99] * 4}})
    assert me.refusal("GET", f"{party.path}/deals/2") == (404, "unknown_deal")
    assert me.get(f"{party.path}/deals/1")["match_result"] == view["result"]
    assert me.get("/v1/me")["totals"][game]["score"] == expected[0]


def test_ending_before_any_deal_is_finished_counts_nothing(party):
    view = party.agree_to("end")
    assert (view["status"], view["result"], party.players[0].get("/v1/me")["totals"]) == (
        "abandoned",
        None,
        {},
    )


def test_one_player_cannot_remove_another_who_attends(api, wait):
    party = Party(api, 2, "lanzhou")
    assert party.refused(0, "proposals", type="remove", seat=1) == (409, "cannot_remove")
    assert party.refused(0, "proposals", type="remove", seat=2) == (409, "nobody_there")
    party.go_absent(1, wait)
    assert party.propose(0, "remove", seat=1)["seats"][1]["bot"]
    kinds = [event["type"] for event in party.players[0].get(f"{party.path}/events")["events"]]
    assert "player_left" in kinds and "fined" not in kinds


def test_a_removal_is_dropped_when_too_few_are_left_to_agree(api):
    party = Party(api, 3)
    party.propose(0, "remove", seat=1)
    party.players[2].post(f"{party.path}/leave")
    assert party.view(1)["last_proposal"]["outcome"] == "dropped"


def test_a_removed_host_is_told_and_sees_no_more(party, ctx):
    view = party.all_agree(party.propose(1, "remove", seat=0))
    assert (view["host"], list(told_of(ctx, "removed"))) == (1, [party.players[0].id])
    assert party.players[0].refusal("GET", f"{party.path}/events") == (404, "removed")
    play_out(party.path, party.players[1:])
    assert party.players[0].get("/v1/me")["totals"]["wushik"]["wins"] == 0


def test_a_yes_racing_a_leave_and_a_no_has_one_outcome(party, ctx):
    view = party.propose(0, "pause", seconds=DAY)
    one, two, three = (caller_of(ctx, each) for each in party.players[1:])
    attempts = [
        partial(running.vote, caller=one, table_id=view["id"], sent=Vote(proposal="1", agree=True)),
        partial(lobby.leave_table, caller=two, table_id=view["id"]),
        partial(running.vote, caller=three, table_id=view["id"], sent=Vote(proposal="1", agree=False)),
    ]
    race(ctx, attempts)
    outcomes = [each["outcome"] for each in told_of(ctx, "proposal_closed")[party.players[0].id]]
    assert (outcomes, party.view()["paused_until"]) == (["refused"], None)


def test_there_is_nothing_to_vote_on_in_a_lobby_or_a_challenge(api):
    assert Party(api, 2, bots=0).refused(0, "proposals", type="end") == (409, "not_started")
    me = api.sign_up()
    entry = me.post("/v1/challenges/join", {"code": me.post("/v1/challenges", {"game": "wushik"})["code"]})
    path = f"/v1/tables/{entry['id']}/proposals"
    assert me.refusal("POST", path, {"type": "pause", "seconds": 1}) == (403, "own_play_only")
    asking = {"type": "substitute", "code": entry["code"]}
    assert api.sign_up().refusal("POST", path, asking) == (403, "own_play_only")


def test_a_pause_is_of_thirty_days_at_most(party):
    assert party.refused(0, "proposals", type="pause", seconds=30 * DAY + 1) == (422, "invalid_field")
