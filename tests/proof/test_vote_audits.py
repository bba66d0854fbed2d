"""Votes that are broken on purpose, to show that each of their audits in the simulation can fail."""

from paizhuo.table.votes import clocks, proposing, substitutes, tally
from tests.proof.test_simulation_audits import finds
from tests.simulation.people import votes
from tests.simulation.people.votes import by_vote


def test_a_proposal_that_passes_on_one_word_lacks_consent(monkeypatch):
    monkeypatch.setattr(tally, "voters_on", lambda *_: [])
    assert finds("no consent", by_vote)


def test_a_proposal_that_passes_and_is_not_done_has_two_outcomes(monkeypatch):
    monkeypatch.setattr(tally, "_enact", lambda *_: None)
    assert finds("two outcomes", by_vote)


def test_a_vote_that_is_not_counted_is_lost(monkeypatch):
    monkeypatch.setattr(proposing, "vote", lambda *_: None)
    assert finds("lost vote", by_vote)


def test_a_pause_that_forgets_the_rest_of_a_turn_loses_time(monkeypatch):
    monkeypatch.setattr(clocks, "turn_left", lambda *_: 0)
    assert finds("time lost", by_vote)


def test_without_a_limit_on_failures_a_nuisance_stalls_the_table(monkeypatch):
    monkeypatch.setattr(proposing, "MOST_FAILURES", 1000)
    monkeypatch.setattr(votes, "HAS_A_NUISANCE", 1)
    assert finds("stalled table", by_vote)


def test_a_player_who_comes_back_to_another_seat_is_a_leak(monkeypatch):
    def any_bots(table, _):
        return [number for number, seat in table.taken.items() if seat.bot and not seat.deserter]

    monkeypatch.setattr(substitutes, "seats_open_to", any_bots)
    monkeypatch.setattr(votes, "LEAVES", 0.1)
    assert finds("leak", by_vote)
