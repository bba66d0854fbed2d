"""Ranks, the close, a club's points and its daily challenge."""

import json
from dataclasses import replace
from datetime import datetime

import pytest

from paizhuo.times import DAY, HOUR
from paizhuo_api.service.challenges import views
from tests.challenges.kit import Challenge, sweep_all, work
from tests.clubs.kit import Club, pages

HOOK = {"type": "webhook", "url": "https://example.com/hook"}


@pytest.fixture
def club(ctx, api):
    return Club(ctx, api)


def code_of(reply):
    return json.loads(reply.body)["code"]


@pytest.fixture
def played(ctx, club):
    """Mei and Lan tie above Bo, and Tao has not finished."""
    players, challenge = club.four(), Challenge(ctx, club.admin, club=club.id, open_seconds=HOUR)
    for player, margin in zip(players, (40, -10, 40), strict=False):
        challenge.score(player, margin)
    challenge.enter(players[3])
    return challenge, players


def test_at_the_close_the_unfinished_rank_last_and_all_are_told_and_given_points_once(
    ctx, clock, club, played
):
    challenge, (mei, _, _, tao) = played
    tao.post("/v1/me/subscriptions", HOOK)
    ranks = [("Mei", 40, 1), ("Lan", 40, 1), ("Bo", -10, 3)]
    assert challenge.rows(mei, "name", "score", "rank") == [*ranks, ("Tao", None, None)]
    assert "#1 of 3 so far" in mei.get(challenge.path)["share"]
    clock.advance(HOUR)
    assert challenge.rows(tao, "name", "score", "rank") == [*ranks, ("Tao", None, 4)]
    for _ in range(2):
        sweep_all(ctx)
    told = [job.payload for job in work(ctx) if job.payload["type"] == "challenge_closed"]
    assert [(each["challenge"], each["rank"], each["entrants"]) for each in told] == [(challenge.id, 4, 4)]
    assert challenge.enter(tao)["status"] == "abandoned"
    assert club.figures("challenge_points", "tables") == {"Mei": (3, 0), "Lan": (3, 0), "Bo": (2, 0)}
    late = club.joined("Yu")[0].request("POST", "/v1/challenges/join", {"code": challenge.code})
    assert code_of(late) == "challenge_closed"


def test_a_deleted_player_s_entry_keeps_its_rank_and_loses_its_name(ctx, clock, club, played):
    challenge, (mei, bo, *_) = played
    mei_id = mei.get("/v1/me")["id"]
    assert mei.request("DELETE", "/v1/me").status == 204
    assert challenge.rows(bo, "name", "rank")[:3] == [(None, 1), ("Lan", 1), ("Bo", 3)]
    assert not any(
        mei_id.encode() in item.body for item in ctx.store.query(f"challenge#{challenge.id}", "", limit=9)
    )
    clock.advance(HOUR)
    sweep_all(ctx)
    club.admin = bo
    assert club.figures("challenge_points") == {"Lan": (3,), "Bo": (2,)}


def test_a_club_s_challenge_is_for_its_members_and_follows_its_rules(ctx, api, club):
    club.admin.json(
        "PATCH", club.path, {"rules": {"lanzhou": {"options": {"deals": 8, "seven_pairs": True}}}}
    )
    challenge, outsider = Challenge(ctx, club.admin, "lanzhou", club=club.id), api.sign_up()
    assert (challenge.made["options"]["deals"], challenge.made["options"]["seven_pairs"]) == (1, True)
    assert (
        code_of(outsider.request("POST", "/v1/challenges/join", {"code": challenge.code})) == "not_a_member"
    )
    assert code_of(outsider.request("GET", challenge.path)) == "unknown_challenge"
    assert (
        code_of(outsider.request("POST", "/v1/challenges", {"game": "wushik", "club": club.id}))
        == "not_a_member"
    )
    member = club.take_in(outsider)
    assert [(c["id"], c["progress"]) for c in member.get(f"{club.path}/challenges")["challenges"]] == [
        (challenge.id, None)
    ]
    challenge.enter(member)
    assert [c["progress"] for c in member.get("/v1/me/challenges")["challenges"]] == ["playing"]


def test_a_repeated_request_opens_one_challenge(api):
    mei = api.sign_up()
    sent = "POST", "/v1/challenges", {"game": "wushik"}, {"Idempotency-Key": "once"}
    assert mei.json(*sent) == mei.json(*sent)
    assert len(mei.get("/v1/me/challenges")["challenges"]) == 1


def test_the_ranking_comes_a_page_at_a_time(ctx, api, monkeypatch):
    monkeypatch.setattr(views, "A_PAGE", 2)
    mei = api.sign_up()
    challenge = Challenge(ctx, mei)
    for margin, player in enumerate([mei, *(api.sign_up() for _ in range(4))]):
        challenge.score(player, margin)
    assert [row["rank"] for row in pages(mei, challenge.path, "entries")] == [1, 2, 3, 4, 5]
    assert mei.get(challenge.path)["you"]["rank"] == 5


def test_an_entry_is_kept_for_as_long_as_its_challenge(ctx, api, clock, configure):
    ctx, mei = configure(retention_days=1), api.sign_up()
    challenge = Challenge(ctx, mei, open_seconds=7 * DAY)
    challenge.play(mei)
    clock.advance(8 * DAY - 1)
    assert all(mei.get(f"{challenge.path}/entries/{number}")["frames"] for number in (0, 1))


def go_to(ctx, clock, moment):
    clock.advance(datetime.fromisoformat(moment).timestamp() - ctx.now())
    sweep_all(ctx)


def test_the_daily_challenge_opens_at_its_hour_across_a_change_of_the_clocks(ctx, clock, club):
    go_to(ctx, clock, "2027-03-13T12:00:00Z")
    asked = {"game": "wushik", "hour": 20, "time_zone": "America/New_York"}
    assert code_of(club.joined("Bo")[0].request("POST", f"{club.path}/daily", asked)) == "admin_only"
    assert club.admin.post(f"{club.path}/daily", asked)["opens_at"] == "2027-03-14T01:00:00Z"
    for moment in (
        "2027-03-14T00:59:59Z",
        "2027-03-14T01:00:00Z",
        "2027-03-14T01:01:00Z",
        "2027-03-15T00:00:00Z",
    ):
        go_to(ctx, clock, moment)
    listed = club.admin.get(f"{club.path}/challenges")["challenges"]
    assert [(each["closes_at"], each["closed"], each["daily"]) for each in listed] == [
        ("2027-03-16T00:00:00Z", False, True),
        ("2027-03-15T00:00:00Z", True, True),
    ]
    club.admin.request("DELETE", f"{club.path}/daily")
    go_to(ctx, clock, "2027-03-17T00:00:00Z")
    assert len(club.admin.get(f"{club.path}/challenges")["challenges"]) == 2


def test_a_slow_sweep_s_daily_challenge_still_closes_on_the_hour(ctx, clock, club):
    club.admin.post(f"{club.path}/daily", {"game": "wushik", "hour": 0})
    clock.advance(DAY)
    sweep_all(replace(ctx, clock=lambda: clock.advance(1) or clock.now))
    [opened] = club.admin.get(f"{club.path}/challenges")["challenges"]
    assert opened["closes_at"] == club.admin.get(f"{club.path}/daily")["opens_at"]


def test_the_daily_challenge_stops_after_a_week_in_which_nobody_played(ctx, clock, club):
    club.admin.post(f"{club.path}/daily", {"game": "wushik", "hour": 0})
    for day in range(14):
        clock.advance(DAY)
        sweep_all(ctx)
        listed = club.admin.get(f"{club.path}/challenges")["challenges"]
        if day == 2:
            club.admin.post("/v1/challenges/join", {"code": listed[0]["code"]})
    assert len(listed) == 3 + 7
    assert club.admin.get(f"{club.path}/daily")["opens_at"] is None
    assert not list(ctx.store.due(ctx.now() + 30 * DAY))
