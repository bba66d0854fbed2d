"""The host's swaps and removals, and a lobby whose host does nothing."""

import pytest

from paizhuo.times import DAY, HOUR, MINUTE, timestamp
from tests.running.kit import Party, inbox, told_of
from tests.support.accounts import everything_in


@pytest.fixture
def lobby(api):
    return Party(api, 3, bots=0)


def names(view):
    return [seat and seat["name"][-1] for seat in view["seats"]]


def test_a_swap_that_is_sent_twice_is_made_once(lobby, clock):
    def swap(*seats, **headers):
        return lobby.players[0].post(f"{lobby.path}/seats", {"swap": list(seats)}, headers)

    assert names(swap(1, 2)) == names(swap(1, 2)) == ["0", "2", "1", None]
    assert names(swap(2, 1)) == ["0", "1", "2", None]
    moved = swap(0, 3, **{"Idempotency-Key": "a"})
    assert (moved["seat"], moved["host"]) == (3, 3)
    clock.advance(HOUR)
    assert swap(0, 3, **{"Idempotency-Key": "a"})["seat"] == 3
    assert swap(0, 3, **{"Idempotency-Key": "b"})["seat"] == 0


def test_only_the_host_arranges_seats_and_only_before_play(lobby):
    host, guest, _ = lobby.players
    assert lobby.refused(1, "seats", swap=[1, 2]) == (403, "host_only")
    assert guest.refusal("DELETE", f"{lobby.path}/seats/2") == (403, "host_only")
    assert lobby.refused(0, "seats", swap=[1, 4]) == (422, "no_such_seat")
    for seat, code in (
        ("0", "own_seat"),
        ("5", "no_such_seat"),
        ("-1", "invalid_field"),
        ("x", "invalid_field"),
    ):
        assert host.refusal("DELETE", f"{lobby.path}/seats/{seat}") == (422, code)
    host.post(f"{lobby.path}/bots")
    assert lobby.refused(0, "seats", swap=[1, 2]) == (409, "already_started")
    assert host.refusal("DELETE", f"{lobby.path}/seats/1") == (409, "already_started")


def test_a_removed_player_is_told_and_cannot_come_back(lobby, ctx):
    host, removed, _ = lobby.players
    host.delete(f"{lobby.path}/seats/1")
    assert list(told_of(ctx, "removed")) == [removed.id]
    assert removed.refusal("GET", lobby.path) == (404, "removed")
    [row] = inbox(removed)["outside"]
    assert (inbox(removed)["tables"], row["removed_at"], row["code"]) == ([], timestamp(ctx.now()), None)
    assert removed.refusal("POST", "/v1/tables/join", {"code": lobby.code}) == (403, "removed")
    host.post(f"{lobby.path}/bots")
    assert lobby.refused(removed, "proposals", type="substitute", code=lobby.code) == (403, "removed")
    removed.delete("/v1/me")
    assert removed.id not in str(everything_in(ctx.store))


@pytest.mark.parametrize(("named", "later"), [(False, MINUTE - 1), (True, DAY)])
def test_a_repeated_removal_spares_whoever_has_the_seat_now(lobby, api, clock, named, later):
    host, removed, _ = lobby.players
    target = f"{lobby.path}/seats/1" + (f"?player={removed.id}" if named else "")
    host.delete(target)
    api.sign_up("Player 9").post("/v1/tables/join", {"code": lobby.code})
    clock.advance(later)
    assert names(host.delete(target)) == ["0", "9", "2", None]


def test_the_others_start_with_bots_once_the_host_has_been_idle_for_a_turn(lobby, api, ctx, clock):
    host, guest, third = lobby.players
    clock.advance(HOUR - 1)
    host.post(f"{lobby.path}/seats", {"swap": [1, 2]})
    assert guest.get(lobby.path)["bots_from"] == timestamp(ctx.now() + HOUR)
    clock.advance(HOUR - 1)
    assert "1 min" in guest.problem("POST", f"{lobby.path}/bots")["detail"]
    third.post(f"{lobby.path}/leave")
    api.sign_up().post("/v1/tables/join", {"code": lobby.code})
    clock.advance(15 * MINUTE - 1)
    assert lobby.refused(1, "bots") == (403, "host_only")
    clock.advance(1)
    for _ in range(2):
        view = guest.post(f"{lobby.path}/bots")
        assert (view["status"], view["bots_from"]) == ("playing", None)


def test_a_quick_match_waits_two_minutes_for_its_first_player(api, clock):
    _, second = players = api.sign_up(), api.sign_up()
    _, table = (each.post("/v1/tables/match", {"game": "wushik"}) for each in players)
    assert second.refusal("POST", f"/v1/tables/{table['id']}/bots") == (403, "host_only")
    clock.advance(2 * MINUTE)
    assert second.post(f"/v1/tables/{table['id']}/bots")["status"] == "playing"
