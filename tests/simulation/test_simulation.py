"""A short run. tests/proof/test_simulation_audits.py shows that each of its audits can fail."""

from paizhuo.games import GAME_IDS
from paizhuo.times import DAY
from tests.simulation.cloud.faults import WRITE_FAULTS
from tests.simulation.people import challenges, parties
from tests.simulation.people.parties import by_invite, by_quick_match, in_a_challenge, in_a_club, in_chat
from tests.simulation.run import simulate


def test_nothing_is_lost_doubled_stuck_or_leaked(monkeypatch):
    monkeypatch.setattr(parties, "NEVER_FILLS", 0)
    monkeypatch.setattr(parties, "ALL_FALL_SILENT", 0)
    monkeypatch.setattr(parties, "PLAYS_LIVE", 1)
    monkeypatch.setattr(parties, "MEETS_EXPERTS", 1)
    monkeypatch.setattr(parties, "REVIEWS", 0.6)
    held = [
        (by_invite, "shengji", "one deck"),
        (by_quick_match, "lanzhou", "house"),
        (in_chat, "wushik", "single"),
    ]
    report = simulate(1, held, closings=1)
    assert report.findings == []
    assert all(report.counts[f"moves in {game_id}"] for game_id in GAME_IDS)
    assert report.counts["moves by players, acknowledged"] > 50
    looked_at = ("record pages verified", "moves by players, in chat", "notices heard", "signals heard")
    assert {
        *looked_at,
        "deletions of players",
        "questions answered",
        "replays read",
        "moves by experts",
        "talk: messages read",
    } <= report.counts.keys()
    assert {*WRITE_FAULTS, "transaction conflict", "request repeated", "job repeated"} <= report.faults.keys()


def test_a_clubs_results_count_once(monkeypatch):
    for odds in "ALL_FALL_SILENT", "CLOSES_THE_CLUB", "MEETS_EXPERTS", "REVIEWS", "WANTS_A_REMATCH":
        monkeypatch.setattr(parties, odds, 0)
    for seed in range(3, 20):  # Only a table that nobody leaves is rated.
        report = simulate(seed, [(in_a_club, "wushik", "single")])
        assert report.findings == []
        if report.counts["seats rated"]:
            break
    assert report.counts["results counted"] and report.counts["seats rated"]


def test_a_challenges_entries_and_points_count_once(monkeypatch):
    for odds in "ALL_FALL_SILENT", "CLOSES_THE_CLUB", "IS_DELETED_AFTER_PLAY", "REVIEWS", "WANTS_A_REMATCH":
        monkeypatch.setattr(parties, odds, 0)
    monkeypatch.setattr(parties, "CHALLENGES", ["club's"])
    monkeypatch.setattr(challenges, "OPEN_FOR", [DAY])
    report = simulate(1, [(in_a_challenge, "shengji", "one deck")])
    assert report.findings == []
    assert report.counts["challenge points given"] and report.counts["events compared between entries"]
