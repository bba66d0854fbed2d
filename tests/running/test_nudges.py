"""Nudges: once for a decision, never at night, and never a way to learn who owes a secret one."""

from datetime import UTC, datetime

from paizhuo.times import DAY, HOUR
from tests.running.kit import Party, told_of
from tests.support.client import play_hint


def nudge(party, sender, **body):
    return party.players[sender].post(f"{party.path}/nudges", body)


def test_a_decision_is_nudged_once_whoever_asks(api, ctx):
    party = Party(api)
    due = party.due
    assert party.refused(due, "nudges") == (409, "nobody_to_nudge")
    assert party.refused(due - 1, "nudges", seat=(due + 1) % 4) == (409, "nobody_to_nudge")
    assert nudge(party, due - 1)["nudged"] == nudge(party, due - 2, seat=due)["nudged"] == [due]
    assert {who: len(told) for who, told in told_of(ctx, "nudge").items()} == {party.players[due].id: 1}
    assert play_hint(party.players[due], party.path)["nudged"] == []
    party.agree_to("pause", seconds=DAY)
    assert party.refused(due, "nudges") == (409, "paused")


def test_a_nudge_waits_for_quiet_hours_to_end(api, ctx, wait):
    party = Party(api, clock={"turn_seconds": DAY})
    due = party.due
    start, end = (datetime.fromtimestamp(ctx.now() + each, UTC).strftime("%H:%M") for each in (0, HOUR))
    party.players[due].patch("/v1/me", {"time_zone": "UTC", "quiet_hours": {"start": start, "end": end}})
    nudge(party, due - 1)
    wait(HOUR - 1)
    assert told_of(ctx, "nudge") == {}
    wait(1)
    assert list(told_of(ctx, "nudge")) == [party.players[due].id]


def test_a_nudge_shows_nothing_of_who_owes_a_secret_answer(api, ctx):
    party = Party(api, game="lanzhou")
    play_hint(party.players[0], party.path)
    play_hint(party.players[1], party.path)
    before = party.view()
    assert (
        party.refused(0, "nudges", seat=1) == party.refused(0, "nudges", seat=2) == (409, "nobody_to_nudge")
    )
    assert nudge(party, 0) == before == party.view()
    assert set(told_of(ctx, "nudge")) == {each.id for each in party.players[2:]}
    assert party.view(2)["nudged"] == [2]
