"""Standings in a large club, and as a spreadsheet."""

import csv
from collections import Counter
from dataclasses import replace

import pytest

from paizhuo_api import wiring
from paizhuo_api.service.accounts.players import Player
from paizhuo_api.service.clubs.club_items import Member
from paizhuo_api.service.clubs.ratings import Rating
from paizhuo_api.service.clubs.spreadsheet import as_csv
from paizhuo_api.service.clubs.standing_items import ALL_TIME, Standing
from paizhuo_api.store.dynamodb import DynamoDbStore
from tests.clubs.kit import EVENS_WIN, Club, pages
from tests.simulation.cloud.dynamodb import MemoryDynamoDb


def crowd(ctx, club, size, has_left=lambda number: False):
    """Member number n is rated 3000 - n // 3, so each three are level."""
    for number in range(size):
        whose = {"club_id": club.id, "player_id": f"{club.id[:12]}{number:04x}"}
        none = Standing(**whose, game="wushik", period=ALL_TIME)
        ctx.store.write(
            [
                Player(id=whose["player_id"], name=f"P{number}", created_at=0).put(),
                Member(**whose, joined_at=0, status="out" if has_left(number) else "in").put(),
                *none.becoming(none.model_copy(update={"rating": Rating(3000 - number // 3, 50)})),
            ]
        )


class Counted:
    def __init__(self, client):
        self._client, self.calls = client, Counter()

    def __getattr__(self, name):
        self.calls[name] += 1
        return getattr(self._client, name)


def test_a_page_takes_the_same_calls_to_dynamodb_with_1000_members_as_with_10(ctx, api):
    client = Counted(MemoryDynamoDb())
    ctx = replace(ctx, store=DynamoDbStore(client, "paizhuo"))
    wiring.install(ctx)

    def calls_for_a_page(club, after=""):
        client.calls.clear()
        page = club.admin.get(f"{club.path}/standings?game=wushik&after={after}")
        return page, dict(client.calls)

    small, large = Club(ctx, api), Club(ctx, api)
    crowd(ctx, large, 1000)
    first, calls = calls_for_a_page(large)
    assert (len(first["standings"]), calls) == (50, {"get_item": 3, "query": 1, "batch_get_item": 3})
    assert calls_for_a_page(large, first["next"])[1] == calls
    crowd(ctx, small, 10)
    assert calls_for_a_page(small)[1] == calls


def test_ranks_carry_over_pages_and_pass_over_those_who_left(club, ctx):
    def has_left(number):
        return number in (48, 49) or 99 <= number < 160

    crowd(ctx, club, 170, has_left)
    present = [number for number in range(170) if not has_left(number)]
    ranks = [1 + sum(other // 3 < number // 3 for other in present) for number in present]
    assert [(row["name"], row["rank"]) for row in club.rows()] == [
        (f"P{number}", rank) for number, rank in zip(present, ranks, strict=True)
    ]
    lines = club.admin.request("GET", f"{club.path}/standings.csv?game=wushik").body.decode("utf-8-sig")
    assert [int(row["rank"]) for row in csv.DictReader(lines.splitlines())] == ranks


def test_results_and_ratings_come_a_page_at_a_time(club, clock, monkeypatch):
    for module in "paging", "clubs.standings":
        monkeypatch.setattr(f"paizhuo_api.service.{module}.A_PAGE", 2)
    four, played = club.four(), []
    for game in "wushik", "wushik", "shengji", "wushik", "shengji":
        played.insert(0, club.play(four, EVENS_WIN, game))
        clock.advance(1)
    assert [each["table"] for each in pages(club.admin, f"{club.path}/results", "results")] == played
    chart = pages(club.admin, f"{club.path}/members/{club.admin.id}/ratings?game=wushik", "ratings")
    assert [point["table"] for point in chart] == [played[1], played[3], played[4]]


@pytest.mark.parametrize(
    ("query", "code"),
    [
        ("", "invalid_field"),
        ("game=chess", "unknown_game"),
        ("game=wushik&month=2027-13", "invalid_field"),
        ("game=wushik&by=luck", "invalid_field"),
        ("game=wushik&after=1", "invalid_field"),
    ],
)
def test_a_wrong_query_is_refused(club, query, code):
    assert club.admin.refusal("GET", f"{club.path}/standings?{query}") == (422, code)


def test_the_spreadsheet_is_utf_8_with_a_mark_and_its_numbers_are_numbers(club):
    club.play([*club.joined("老王"), *club.joined('Bo "B", Jr')], bots=2)
    reply = club.admin.request(
        "GET", f"{club.path}/standings.csv?game=wushik", None, {"Accept-Language": "zh"}
    )
    assert reply.headers["Content-Type"] == "text/csv; charset=utf-8"
    assert reply.headers["Content-Disposition"] == 'attachment; filename="standings-wushik-all-time.csv"'
    heading, first, second, end = reply.body.decode().split("\r\n")
    assert heading.startswith('\ufeff"名字","名次","等级分"') and not end
    assert first.startswith('"老王",1,1500,0,1,1,3,0,') and second.startswith(
        '"Bo ""B"", Jr",2,1500,0,1,0,-3,0,'
    )


def cell_for(name):
    row = dict.fromkeys(["rank", "rating", "rated", "tables", "wins", "score", "challenge_points"], 0)
    return list(csv.reader(as_csv([row | {"name": name, "player": "a"}], "en").splitlines()))[1][0]


@pytest.mark.parametrize(
    "name",
    ["=1+1", "+86", "-2+3", "@SUM(A1)", " =1", "＝1＋1", "007", "1e5", "3/4", "$5", "(1)", "#N/A", "TRUE",
     "May 5", "3月5日", "三月五日", "'quoted"],
)  # fmt: skip
def test_a_name_that_excel_would_run_or_convert_is_marked_as_text(name):
    assert cell_for(name) == f"'{name}"


@pytest.mark.parametrize("name", ["Mei", "May", "老王", "三月", "🀄️老张", "a;=1+1", "Truest"])
def test_any_other_name_is_left_as_it_is(name):
    assert cell_for(name) == name
