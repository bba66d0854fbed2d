"""Results count once, and rightly."""

from dataclasses import replace

import pytest

from paizhuo.times import DAY, HOUR, MINUTE
from paizhuo_api.notify.fan_out import jobs_for
from paizhuo_api.service.clubs.club_items import load_club
from paizhuo_api.service.clubs.counting import challenge_points_writes
from paizhuo_api.service.tables.sweep import sweep
from paizhuo_api.store.interface import Unavailable
from tests.clubs.kit import ODDS_WIN, Club, feed, finish
from tests.support.client import play_out
from tests.support.races import race

TALLY = ("tables", "wins", "score")
ONCE = {"Mei": (1, 1, 3), "Lan": (1, 1, 3), "Bo": (1, 0, -3), "Tao": (1, 0, -3)}


def test_a_game_that_is_played_out_counts_as_it_does_in_each_players_totals(club, ctx):
    four = club.four()
    path = f"/v1/tables/{club.open(four, orders={'autoplay': True})['id']}"
    final = play_out(path, four)["result"]
    feed(ctx)
    totals = {me["name"]: me["totals"]["wushik"] for me in (player.get("/v1/me") for player in four)}
    assert club.figures(*TALLY) == {name: tuple(each.values()) for name, each in totals.items()}
    (result,) = club.admin.get(f"{club.path}/results")["results"]
    assert [seat["score"] for seat in result["seats"]] == final["scores"]


def test_winners_rise_and_losers_fall_and_partners_share_a_rank(club):
    four = club.four()
    table_id = club.play(four)
    assert club.figures("rank", "rating", "rated") == {
        **dict.fromkeys(["Mei", "Lan"], (1, 1541, 1)),
        **dict.fromkeys(["Bo", "Tao"], (3, 1459, 1)),
    }
    (result,) = club.admin.get(f"{club.path}/results?game=wushik")["results"]
    assert result["table"] == table_id
    assert [(seat["name"], seat["rating_change"]) for seat in result["seats"][:2]] == [
        ("Mei", 41),
        ("Bo", -41),
    ]
    club.play(four, ODDS_WIN)
    chart = four[1].get(f"{club.path}/members/{club.admin.id}/ratings?game=wushik")["ratings"]
    assert [point["rating"] for point in chart] == [club.figures("rating")["Mei"][0], 1541]
    assert club.rows("game=shengji") == []


def test_a_draw_moves_no_rating_and_those_level_in_mahjong_move_alike(club):
    four = club.four()
    club.play(four, {"winners": [], "scores": [0, 0, 0, 0]})
    assert set(club.figures("rating").values()) == {(1500,)}
    club.play(four, {"winners": [1], "scores": [0, 8, -8, 0]}, "lanzhou")
    mei, bo, lan, tao = (
        club.figures("rating", query="game=lanzhou")[name] for name in ("Mei", "Bo", "Lan", "Tao")
    )
    assert bo > mei == tao > lan and bo > (1500,) > lan


def test_a_table_with_a_bot_counts_but_is_not_rated(club):
    club.play([club.admin], bots=3)
    assert club.figures("rating", "rated", *TALLY) == {"Mei": (1500, 0, 1, 1, 3)}
    assert club.admin.get(f"{club.path}/members/{club.admin.id}/ratings?game=wushik")["ratings"] == []


def test_nor_is_one_with_a_players_program(club, api):
    program = api.with_token(api.post("/v1/players", {"name": "Thrifty", "bot": True})["token"])
    club.play([club.admin, club.take_in(program), *club.joined("Lan", "Tao")])
    assert set(club.figures("rating", "rated", "tables").values()) == {(1500, 0, 1)}
    seat = club.admin.get(f"{club.path}/results")["results"][0]["seats"][1]
    assert (seat["name"], seat["bot"]) == ("Thrifty", True)


def test_whoever_leaves_a_game_loses_it(club, ctx):
    four = club.four()
    table_id = club.open(four)["id"]
    four[2].post(f"/v1/tables/{table_id}/leave")
    finish(ctx, table_id)
    feed(ctx)
    figures = club.figures("rating", *TALLY)
    assert (figures["Mei"], figures["Lan"]) == ((1541, 1, 1, 3), (1459, 1, 0, 0))


def test_a_change_that_comes_again_and_the_sweep_all_at_once_count_it_once(club, ctx, clock):
    finish(ctx, club.open(club.four())["id"])
    change = ctx.store.changes[-1]
    clock.advance(5 * MINUTE)
    race(ctx, [lambda ctx: jobs_for(ctx, *change)] * 3 + [lambda ctx: sweep(ctx, lambda: True)] * 2)
    jobs_for(ctx, *change)
    assert club.figures(*TALLY) == ONCE


@pytest.mark.parametrize("was_kept", [True, False])
def test_the_sweep_counts_what_the_feed_could_not(club, ctx, clock, was_kept):
    class Failing:
        def __getattr__(self, name):
            return getattr(ctx.store, name)

        def write(self, writes):
            if was_kept:
                ctx.store.write(writes)
            raise Unavailable("Timeout")

    finish(ctx, club.open(club.four())["id"])
    jobs_for(replace(ctx, store=Failing()), *ctx.store.changes[-1])
    clock.advance(2 * MINUTE)
    sweep(ctx, lambda: True)
    assert club.figures(*TALLY) == ONCE


def test_results_outlive_their_tables(club, ctx, clock):
    table_id = club.play(club.four())
    clock.advance(400 * DAY)
    ctx.store.delete_expired(clock())
    assert club.admin.refusal("GET", f"/v1/tables/{table_id}") == (404, "unknown_table")
    assert club.figures(*TALLY) == ONCE
    assert [each["table"] for each in club.admin.get(f"{club.path}/results")["results"]] == [table_id]


def test_a_month_turns_in_the_clubs_time_zone_and_starts_afresh(ctx, api, clock):
    club = Club(ctx, api, time_zone="America/New_York")
    four = club.four()
    club.play(four)  # It is 19:00 on New Year's Eve there.
    clock.advance(5 * HOUR)
    club.play(four, ODDS_WIN)
    assert club.admin.get(club.path)["month"] == "2027-01"
    assert club.figures("rating", *TALLY, query="game=wushik&month=2026-12")["Mei"] == (1541, 1, 1, 3)
    assert club.figures("rating", *TALLY, query="game=wushik&month=2027-01")["Mei"] == (1459, 1, 0, -1)
    assert club.figures(*TALLY)["Mei"] == (2, 1, 2)


def test_challenge_points_stand_apart_from_tables(club, ctx):
    four = club.four()
    club.play(four)
    (new,) = club.joined("New")
    for player, points in (four[1], 2), (new, 5), (four[1], 4):
        ctx.store.write(
            challenge_points_writes(ctx, load_club(ctx, club.id), "wushik", player.id, points, ctx.now())
        )
    assert [row["name"] for row in club.rows()][2:] == ["New", "Bo", "Tao"]
    for query in "game=wushik&by=challenge_points", "game=wushik&by=challenge_points&month=2027-01":
        figures = club.figures("rank", "challenge_points", *TALLY, query=query)
        assert figures == {"Bo": (1, 6, 1, 0, -3), "New": (2, 5, 0, 0, 0)}


def test_a_member_who_leaves_is_out_of_the_standings_until_they_return(club):
    four = club.four()
    club.play(four)
    four[2].post(f"{club.path}/leave")
    assert club.figures("rank") == {"Mei": (1,), "Bo": (2,), "Tao": (2,)}
    club.take_in(four[2])
    assert club.figures(*TALLY) == ONCE
