"""A short run, and runs of a service that has been broken on purpose, to show that the audit can fail."""

import pytest

from paizhuo.games import GAME_IDS, load_game
from paizhuo.table import answers, timeouts
from paizhuo_api.service.tables import drafts
from paizhuo_api.store.dynamodb import DynamoDbStore
from tests.simulation import parties
from tests.simulation.cloud.faults import WRITE_FAULTS
from tests.simulation.run import simulate

SHORT_TABLE = [("wushik", "single")]
MOST_SEEDS = 20


def finds(kind):
    """Any change to the service changes what a seed does, so seeds are tried until one meets the bug."""
    runs = (simulate(seed, SHORT_TABLE) for seed in range(MOST_SEEDS))
    return any(finding.kind == kind for run in runs for finding in run.findings)


def test_nothing_is_lost_doubled_stuck_or_leaked(monkeypatch):
    monkeypatch.setattr(parties, "NEVER_FILLS", 0)
    variants = [*SHORT_TABLE, ("shengji", "one deck"), ("shengji", "5 friends"), ("lanzhou", "house")]
    report = simulate(1, variants)
    assert report.findings == []
    assert all(report.counts[f"moves in {game_id}"] for game_id in GAME_IDS)
    assert report.counts["moves by players, acknowledged"] > 100
    assert report.counts["record pages verified"] > 0
    assert {*WRITE_FAULTS, "transaction conflict", "request repeated"} <= report.faults.keys()


def test_a_seed_gives_one_run():
    assert simulate(2, SHORT_TABLE) == simulate(2, SHORT_TABLE)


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


def test_a_view_that_shows_another_hand_is_a_leak(monkeypatch):
    game = load_game("wushik")
    honest = type(game).view

    def leaky(_, state, seat):
        return honest(game, state, seat) | {"first_hand": game.hands(state)[0]}

    monkeypatch.setattr(type(game), "view", leaky)
    assert finds("leak")


def test_a_table_that_the_sweep_cannot_find_is_stuck(monkeypatch):
    def due_at(table, now):
        return None if table.status == "playing" else timeouts.due_at(table, now)

    monkeypatch.setattr(drafts, "due_at", due_at)
    monkeypatch.setattr(parties, "ALL_FALL_SILENT", 1)
    monkeypatch.setattr(parties, "SILENCE_COMES", (1, 2))
    assert finds("stuck table")


@pytest.mark.parametrize(
    ("writes", "kind"), [("totals_writes", "wrong totals"), ("membership_writes", "wrong inbox")]
)
def test_what_should_be_written_beside_a_table_is_missed(monkeypatch, writes, kind):
    monkeypatch.setattr(drafts, writes, lambda *_: ())
    assert finds(kind)
