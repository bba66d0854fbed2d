"""Taking a bot's seat: what is seen before and after, and whose result it is."""

import pytest

from paizhuo.times import HOUR
from paizhuo_api.notify.fan_out import jobs_for
from paizhuo_api.service.limits import seat_limits
from tests.clubs.kit import EVENS_WIN, Club, finish
from tests.notify.kit import take_changes
from tests.notify.test_signals import sockets  # noqa: F401
from tests.running.kit import Party, inbox, told_of
from tests.support.accounts import everything_in
from tests.support.client import play_hint, play_out


@pytest.fixture
def party(api):
    return Party(api, 2)


@pytest.fixture
def asker(api):
    return api.sign_up("Lan")


def standing(party, asker):
    return asker.get(f"/v1/invites/{party.code}/seat")


def test_a_substitute_sees_nothing_until_all_have_agreed(party, asker, ctx, sockets):  # noqa: F811
    assert standing(party, asker)["open_seats"] == [2, 3]
    asked = party.ask(asker, seat=3)
    assert party.ask(asker, seat=3) == asked
    assert (asked["seat"], asked["state"], asked["code"], asked["proposal"]["name"]) == (
        None,
        None,
        None,
        "Lan",
    )
    sockets.listen(asker)
    play_hint(party.players[party.due], party.path)
    assert sockets.told() == set()
    party.vote(0)
    assert sockets.told() == {asker.id}
    asker.post(f"{party.path}/votes", {"proposal": "1", "agree": True})
    assert standing(party, asker)["proposal"]["waiting_for"] == [1]
    assert inbox(asker)["outside"][0]["proposal"]["agreed"] == [0]
    for part in "", "/events", "/hint", "/orders":
        assert asker.refusal("GET", party.path + part) == (404, "unknown_table")
    party.vote(1)
    assert [each["outcome"] for each in told_of(ctx, "proposal_closed")[asker.id]] == ["passed"]
    view = party.ask(asker, seat=3)
    assert (view["seat"], bool(view["state"]["hand"]), inbox(asker)["outside"]) == (3, True, [])
    assert play_out(party.path, [*party.players, asker])["status"] == "finished"


def test_one_who_is_turned_down_is_told_and_can_be_forgotten(party, asker, ctx):
    party.ask(asker)
    asker.patch("/v1/me", {"name": "Lan Lan"})
    assert party.vote(1, agree=False)["last_proposal"]["name"] == "Lan Lan"
    [notice] = told_of(ctx, "proposal_closed")[asker.id]
    assert (notice["outcome"], notice["code"]) == ("refused", party.code)
    assert inbox(asker)["outside"][0]["proposal"]["outcome"] == "refused"
    party.ask(asker)
    asker.delete("/v1/me")
    assert party.view()["last_proposal"]["outcome"] == "dropped"
    assert asker.id not in str(everything_in(ctx.store))


def test_it_takes_this_tables_own_code(party, asker, api):
    other = Party(api, 1).code
    assert party.refused(asker, "proposals", type="substitute", code=other) == (404, "unknown_code")
    assert party.refused(asker, "proposals", type="end") == (404, "unknown_table")


def test_nobody_ever_has_a_second_seat(party, asker, api):
    def second_seat(who, seat):
        return party.refused(who, "proposals", type="substitute", code=party.code, seat=seat)

    leaver = party.players[1]
    assert second_seat(leaver, 2) == (409, "already_seated")
    leaver.post(f"{party.path}/leave")
    assert second_seat(leaver, 2) == (403, "one_seat_only")
    party.seat(asker, seat=1)
    assert second_seat(leaver, None) == (403, "one_seat_only")
    asker.post(f"{party.path}/leave")
    assert second_seat(asker, 3) == (403, "one_seat_only")
    assert party.seat(leaver)["seat"] == 1


def test_a_sleeping_table_seats_nobody_without_consent(api, asker, wait):
    party = Party(api, 1)
    wait(HOUR)
    wait(HOUR)
    assert party.view()["asleep"]
    assert party.ask(asker)["proposal"]["waiting_for"] == [0]
    view = party.vote(0)
    assert (view["asleep"], view["seats"][1]["name"]) == (False, "Lan")


def test_a_substitute_is_not_shown_how_the_last_holder_played(party, asker, wait):
    party.go_absent(1, wait)
    assert "for_you" in str(party.players[1].get(f"{party.path}/events"))
    party.propose(0, "remove", seat=1)
    party.seat(asker, seat=1)
    assert "for_you" not in str(asker.get(f"{party.path}/events"))
    for player in party.players:
        player.patch(f"{party.path}/orders", {"autoplay": True})
    frames = asker.get(f"{party.path}/deals/1")["frames"]
    assert {frame["by"] for frame in frames} == {None, "autoplay"}


def test_a_request_counts_as_a_seat(party, asker, api, configure, monkeypatch):
    other = Party(api, 1)
    configure(rate_limits=True)
    monkeypatch.setattr(seat_limits, "MOST_LIVE_TABLES", 1)
    party.ask(asker)
    assert other.refused(asker, "proposals", type="substitute", code=other.code) == (
        429,
        "too_many_live_tables",
    )
    asker.post(f"{party.path}/votes", {"proposal": "1", "agree": False})
    assert other.ask(asker)["proposal"]


@pytest.mark.parametrize("returns", [False, True])
def test_at_a_club_the_seat_counts_for_whoever_began_in_it(ctx, api, asker, returns):
    club = Club(ctx, api)
    party = Party(api, 1)
    party.players = club.four()
    table = club.open(party.players)
    party.path, party.code, leaver = f"/v1/tables/{table['id']}", table["code"], party.players[2]
    leaver.post(f"{party.path}/leave")
    assert party.refused(asker, "proposals", type="substitute", code=party.code) == (403, "not_a_member")
    holder = leaver if returns else club.take_in(api.sign_up("Yu"))
    party.seat(holder)
    finish(ctx, table["id"], EVENS_WIN)
    jobs_for(ctx, *[(each.old, each.new) for each in take_changes(ctx)][-1])
    figures = club.figures("wins", "rating")
    assert set(figures) == {"Mei", "Bo", "Lan", "Tao"}
    assert (figures["Lan"][0], figures["Lan"][1] > 1500) == (returns, returns)
    assert holder.get("/v1/me")["totals"]["wushik"] == {"tables": 1, "wins": 1, "score": 3}
    assert leaver.get("/v1/me")["totals"]["wushik"]["wins"] == returns
