"""Runs of a service that is broken on purpose, to show that each of the simulation's audits can fail."""

from random import random

import pytest

from paizhuo.games import load_bot, load_game
from paizhuo.table import answers, deals, seating, stand_ins, timeouts, timers
from paizhuo.table.model import Seat
from paizhuo_api.chat import layer
from paizhuo_api.chat.delivery import feed
from paizhuo_api.notify import fan_out, notices, sending, signals
from paizhuo_api.service.accounts import deletion, owners
from paizhuo_api.service.accounts.players import player_partition
from paizhuo_api.service.challenges import closing, entering
from paizhuo_api.service.challenges import items as challenge_items
from paizhuo_api.service.challenges.ranking import Viewer
from paizhuo_api.service.clubs import forgetting
from paizhuo_api.service.clubs.standing_items import Standing
from paizhuo_api.service.ids import new_id
from paizhuo_api.service.live import connections
from paizhuo_api.service.replays import advice, items, sharing
from paizhuo_api.service.tables import edits, lobby, matching, rematch, thinking
from paizhuo_api.service.tables.idempotency import TableRequest
from paizhuo_api.service.tables.listings import Uncounted
from paizhuo_api.store.dynamodb import DynamoDbStore
from paizhuo_api.store.interface import Delete, Key
from tests.simulation import world
from tests.simulation.people import devices, parties
from tests.simulation.people.parties import by_invite, by_quick_match, in_a_challenge, in_a_club, in_chat
from tests.simulation.run import simulate

MOST_SEEDS = 20


def finds(kind, way=by_invite, tables=1, closings=0):
    """Any change to the service changes what a seed does, so seeds are tried until one meets the bug."""
    runs = (simulate(seed, [(way, "wushik", "single")] * tables, closings) for seed in range(MOST_SEEDS))
    return any(finding.kind == kind for run in runs for finding in run.findings)


@pytest.fixture
def all_fall_silent(monkeypatch):
    monkeypatch.setattr(parties, "ALL_FALL_SILENT", 1)
    monkeypatch.setattr(parties, "SILENCE_COMES", (1, 2))


@pytest.fixture
def all_want_a_rematch(monkeypatch):
    monkeypatch.setattr(parties, "WANTS_A_REMATCH", 1)


@pytest.fixture
def all_play_live(monkeypatch):
    monkeypatch.setattr(parties, "PLAYS_LIVE", 1)


@pytest.fixture
def all_meet_experts(monkeypatch):
    monkeypatch.setattr(parties, "MEETS_EXPERTS", 1)


@pytest.fixture
def all_review(monkeypatch):
    monkeypatch.setattr(parties, "REVIEWS", 1)


def test_a_seed_gives_one_run():
    first, again = (simulate(2, [(by_invite, "wushik", "single")]) for _ in range(2))
    assert first == again


def test_without_the_version_check_a_move_is_lost(monkeypatch):
    checked = DynamoDbStore._request

    def unchecked(store, write):
        return checked(store, write) | {"ConditionExpression": None}

    monkeypatch.setattr(DynamoDbStore, "_request", unchecked)
    assert finds("lost move")


def test_without_receipts_a_move_that_was_played_is_refused(monkeypatch):
    monkeypatch.setattr(answers, "receipt_for", lambda *_: None)
    assert finds("repeat refused")


def test_without_decision_ids_a_move_is_played_twice(monkeypatch):
    checked = answers.answer

    def unchecked(table, seat, sent, now):
        return checked(table, seat, sent.model_copy(update={"decision": str(table.taken[seat].asked)}), now)

    monkeypatch.setattr(answers, "answer", unchecked)
    assert finds("move by nobody")


def test_autoplay_that_outlasts_its_deal_plays_moves_that_nobody_asked_for(monkeypatch):
    def keep_autoplay(seat, **changes):
        is_the_deals_end = changes == {"plan": None, "autoplay_deal": None}
        set_orders(seat, **({"plan": None} if is_the_deals_end else changes))

    set_orders = Seat.set_orders
    monkeypatch.setattr(Seat, "set_orders", keep_autoplay)
    monkeypatch.setattr(devices, "HANDS_OVER_THE_DEAL", 0.5)
    runs = (simulate(seed, [(by_invite, "lanzhou", "house")]) for seed in range(MOST_SEEDS))
    assert any(finding.kind == "move by nobody" for run in runs for finding in run.findings)


def test_a_view_that_shows_another_hand_is_a_leak(monkeypatch):
    game = load_game("wushik")
    honest = type(game).view

    def leaky(_, state, seat):
        return honest(game, state, seat) | {"first_hand": game.hands(state)[0]}

    monkeypatch.setattr(type(game), "view", leaky)
    assert finds("leak")


def test_a_table_with_a_false_commitment_has_a_bad_record(monkeypatch):
    monkeypatch.setattr(seating, "commitment_to", lambda secret: bytes(32))
    assert finds("bad record")


def test_a_table_that_the_sweep_cannot_find_is_stuck(monkeypatch, all_fall_silent):
    def due_at(table, now):
        return None if table.status == "playing" else timeouts.due_at(table, now)

    monkeypatch.setattr(edits, "due_at", due_at)
    assert finds("stuck table")


def test_a_table_that_is_given_up_early_in_its_sleep_is_found(monkeypatch, all_fall_silent):
    monkeypatch.setattr(timeouts, "LONGEST_SLEEP", timeouts.LONGEST_SLEEP // 2)
    assert finds("wrong sleep")


@pytest.mark.parametrize(
    ("writes", "kind"), [("totals_writes", "wrong totals"), ("membership_writes", "wrong inbox")]
)
def test_what_should_be_written_beside_a_table_is_missed(monkeypatch, writes, kind):
    monkeypatch.setattr(edits, writes, lambda *_: ())
    assert finds(kind)


def test_without_idempotency_keys_a_table_is_doubled(monkeypatch):
    monkeypatch.setattr(TableRequest, "earlier_table", lambda *_: None)
    monkeypatch.setattr(TableRequest, "key", property(lambda self: _new_key(self.player_id)))
    assert finds("doubled table", tables=0, closings=3)


def _new_key(player_id):
    return Key(player_partition(player_id), f"request#{new_id()}")


def test_a_quick_match_that_overlooks_its_lobby_is_split(monkeypatch):
    monkeypatch.setattr(matching, "_still_waiting", lambda *_: [])
    assert finds("split match", by_quick_match)


def test_a_rematch_that_overlooks_the_first_is_doubled(monkeypatch, all_want_a_rematch):
    monkeypatch.setattr(rematch, "_next_table", lambda *_: None)
    assert finds("doubled table")


def test_an_invitation_that_goes_when_another_is_answered_is_found(monkeypatch, all_want_a_rematch):
    monkeypatch.setattr(seating, "decline", lambda table, _: setattr(table, "awaited", {}))
    assert finds("wrong invitation")


def test_a_write_that_does_not_check_its_owner_is_left_behind(monkeypatch):
    monkeypatch.setattr(owners, "_owner_unchanged", lambda *_: None)
    assert finds("left behind", tables=0, closings=3)


def test_a_deletion_that_skips_the_tables_leaves_a_name_behind(monkeypatch):
    monkeypatch.setattr(deletion, "forget_at", lambda *_: None)
    assert finds("left behind", tables=0, closings=1)


def test_a_deletion_that_never_ends_is_stuck(monkeypatch):
    monkeypatch.setattr(deletion, "MOST_STEPS", 0)
    assert finds("stuck deletion", tables=0, closings=1)


def test_a_message_whose_reply_is_not_kept_gets_two(monkeypatch):
    def forgetful(ctx, player_id, incoming):
        return load(ctx, player_id, incoming).model_copy(update={"reply": None})

    load = layer.load_kept_reply
    monkeypatch.setattr(layer, "load_kept_reply", forgetful)
    assert finds("two replies", in_chat)


def test_a_change_that_never_reaches_the_feed_is_a_lost_message(monkeypatch):
    monkeypatch.setattr(feed, "append", lambda *_: [])
    assert finds("lost message", in_chat)


def test_a_notice_that_is_not_tried_again_is_lost(monkeypatch):
    monkeypatch.setattr(sending, "_retry_in", lambda *_: None)
    assert finds("lost notice", in_chat)


def test_a_turn_that_is_not_checked_before_it_is_sent_goes_stale(monkeypatch):
    monkeypatch.setattr(sending, "is_still_open", lambda *_: True)
    assert finds("stale notice", in_chat)


def test_a_notice_with_a_fresh_id_each_time_is_found(monkeypatch):
    monkeypatch.setattr(notices, "digest", lambda _: new_id())
    assert finds("wrong notice id", in_chat)


def test_a_ticket_that_is_not_spent_opens_two_sockets(monkeypatch, all_play_live):
    monkeypatch.setattr(connections, "_spend", lambda *_: None)
    assert finds("doubled socket")


def test_a_signal_that_is_never_sent_is_lost(monkeypatch, all_play_live):
    monkeypatch.setattr(signals, "shows_to", lambda _, before, after: after.live)
    assert finds("lost signal")


def test_a_normal_bot_that_takes_an_experts_decision_early_is_found(monkeypatch, all_meet_experts):
    monkeypatch.setattr(timers, "EXPERTS_SECONDS", 1)
    assert finds("move by nobody")


def test_a_thought_that_is_not_held_to_its_decision_is_played_twice(monkeypatch, all_meet_experts):
    def unchecked(table, thoughts, now):
        for _, sight, action in thoughts:
            if sight.seat in table.thinking and table.running.allows(sight.seat, action):
                deals.play(table, table.running.move(sight.seat, action), now)
                stand_ins.run_on(table, now)

    monkeypatch.setattr(thinking, "play_thoughts", unchecked)
    assert finds("move by nobody", tables=2)


def test_without_its_clock_an_expert_whose_job_is_lost_is_stuck(monkeypatch, all_meet_experts):
    monkeypatch.setattr(timers, "EXPERTS_SECONDS", 10**9)
    assert finds("stuck table")


def test_experts_that_are_not_counted_pass_the_cap(monkeypatch, all_meet_experts):
    monkeypatch.setattr(lobby, "spend_on_experts", lambda *_: [])
    monkeypatch.setattr(world, "SETTINGS", world.SETTINGS.model_copy(update={"expert_tables_a_day": 1}))
    assert finds("cap passed", tables=2)


def test_a_fault_in_the_stream_is_a_server_fault(monkeypatch):
    monkeypatch.setattr(fan_out, "signal", lambda ctx, before, after: after.live or 1 / 0)
    assert finds("server fault")


@pytest.mark.usefixtures("all_review")
@pytest.mark.parametrize(("kind", "kept"), [("leak", "the code's item"), ("left behind", "the table's item")])
def test_a_withdrawal_that_takes_half_of_a_link_is_found(monkeypatch, kind, kept):
    def half(link):
        is_the_code_kept = kept == "the code's item"
        return [
            Delete(
                items.link_key(link.table_id, link.deal) if is_the_code_kept else items.code_key(link.code)
            )
        ]

    monkeypatch.setattr(sharing, "removal_of", half)
    assert finds(kind)


@pytest.mark.usefixtures("all_review")
def test_advice_about_another_move_is_found(monkeypatch):
    sight_before = advice.sight_before
    monkeypatch.setattr(
        advice, "sight_before", lambda table, deal, frame: sight_before(table, deal, frame + 1)
    )
    assert finds("wrong advice")


@pytest.mark.usefixtures("all_review")
def test_a_lost_question_that_is_never_queued_again_is_found(monkeypatch):
    monkeypatch.setattr(advice, "TAKEN_AS_LOST", 10**9)
    assert finds("stuck advice")


def test_a_result_that_is_never_counted_is_found(monkeypatch):
    monkeypatch.setattr(fan_out, "count_result", lambda *_: None)
    monkeypatch.setattr(Uncounted, "put", lambda self, _: Delete(self.key))
    assert finds("wrong standings", in_a_club)


def test_a_standing_that_keeps_its_old_place_is_found(monkeypatch):
    becoming = Standing.becoming
    monkeypatch.setattr(
        Standing, "becoming", lambda *both: [each for each in becoming(*both) if not isinstance(each, Delete)]
    )
    assert finds("wrong standings", in_a_club)


def test_a_deleted_player_who_stays_in_a_clubs_results_is_found(monkeypatch):
    monkeypatch.setattr(parties, "IS_DELETED_AFTER_PLAY", 0.3)
    monkeypatch.setattr(forgetting, "_erasing_results", lambda _, items: [Delete(each.key) for each in items])
    assert finds("left behind", in_a_club)


def test_an_entrant_whose_first_go_is_overlooked_has_two(monkeypatch):
    def overlooking(ctx, key):
        link = find(ctx, key)
        return link and link.model_copy(update={"entry": None})

    find = challenge_items.ChallengeLink.find
    monkeypatch.setattr(challenge_items.ChallengeLink, "find", overlooking)
    assert finds("doubled entry", in_a_challenge)


def test_without_idempotency_keys_a_challenge_is_doubled(monkeypatch):
    monkeypatch.setattr(TableRequest, "earlier_table", lambda *_: None)
    monkeypatch.setattr(TableRequest, "key", property(lambda self: _new_key(self.player_id)))
    monkeypatch.setattr("tests.simulation.cloud.network.REPEATED", 0.5)
    assert finds("doubled challenge", in_a_challenge)


def test_an_entry_with_another_score_than_its_tables_is_found(monkeypatch):
    monkeypatch.setattr(challenge_items, "entry_score", lambda _: 1)
    assert finds("wrong entry", in_a_challenge)


def test_points_that_are_given_twice_are_found(monkeypatch):
    def twice(ctx, *award):
        ctx.store.write(writes(ctx, *award))
        return writes(ctx, *award)

    writes = closing.challenge_points_writes
    monkeypatch.setattr(closing, "challenge_points_writes", twice)
    monkeypatch.setattr(parties, "CHALLENGES", ["club's"])
    assert finds("wrong points", in_a_challenge)


def test_an_expert_that_plays_by_chance_gives_other_replies(monkeypatch):
    def by_chance(game_id, level, sight):
        return load_bot(game_id, level if random() < 0.5 else "normal")(sight)

    monkeypatch.setattr(world, "ask_bot", by_chance)
    assert finds("other replies", in_a_challenge)


def test_a_normal_bot_that_stands_in_at_an_entry_is_found(monkeypatch):
    def stand_in(table, number, now):
        deals.play(table, stand_ins.bot_move(table, number), now, by="clock")

    monkeypatch.setattr(timeouts, "_miss", stand_in)
    assert finds("move by nobody", in_a_challenge)


def test_scores_that_are_shown_to_an_unfinished_entrant_are_a_leak(monkeypatch):
    monkeypatch.setattr(Viewer, "sees_results", True)
    assert finds("leak", in_a_challenge)


def test_a_deleted_player_who_stays_in_a_challenge_is_found(monkeypatch):
    monkeypatch.setattr(parties, "IS_DELETED_AFTER_PLAY", 0.5)
    monkeypatch.setattr(deletion, "forgetting_writes", lambda *_: ())
    assert finds("left behind", in_a_challenge)


def test_a_challenge_that_the_sweep_cannot_find_is_stuck(monkeypatch):
    monkeypatch.setattr(entering.Challenge, "saved", entering.Challenge.put)
    assert finds("stuck challenge", in_a_challenge)


def test_without_a_look_at_blocks_the_two_are_matched(monkeypatch):
    monkeypatch.setattr(parties, "BLOCKS_ANOTHER", 1)
    monkeypatch.setattr(matching, "kept_apart", lambda *_: set())
    assert finds("blocked pair", by_quick_match)
