"""A club to try things on, whose tables end with whatever result a test gives them."""

import pytest

from paizhuo.table.deals import end_table
from paizhuo_api.notify.fan_out import jobs_for
from paizhuo_api.service.tables.edits import change_table
from tests.chat.talking import Recorded

EVENS_WIN = {"winners": [0, 2], "scores": [3, -3, 3, -3]}
ODDS_WIN = {"winners": [1, 3], "scores": [-1, 1, -1, 1]}


class Club:
    def __init__(self, ctx, api, founder=None, **fields):
        self.ctx, self.api, self.admin = ctx, api, founder or api.sign_up("Mei")
        made = self.admin.post("/v1/clubs", {"name": "Tea house", **fields})
        self.id, self.code, self.path = made["id"], made["code"], f"/v1/clubs/{made['id']}"

    def joined(self, *names):
        return [self.take_in(self.api.sign_up(name)) for name in names]

    def take_in(self, player):
        player.post("/v1/clubs/join", {"code": self.code})
        return player

    def four(self):
        return [self.admin, *self.joined("Bo", "Lan", "Tao")]

    def open(self, players, game="wushik", **fields):
        table = players[0].post("/v1/tables", {"game": game, "club": self.id, **fields})
        for player in players[1:]:
            player.post("/v1/tables/join", {"code": table["code"]})
        return table

    def play(self, players, result=EVENS_WIN, game="wushik", **fields):
        """The id of a table that has been counted."""
        table_id = self.open(players, game, **fields)["id"]
        finish(self.ctx, table_id, result)
        feed(self.ctx)
        return table_id

    def rows(self, query="game=wushik"):
        return pages(self.admin, f"{self.path}/standings?{query}", "standings")

    def figures(self, *columns, query="game=wushik"):
        return {row["name"]: tuple(row[column] for column in columns) for row in self.rows(query)}


def finish(ctx, table_id, result=EVENS_WIN):
    change_table(ctx, table_id, lambda edit: end_table(edit.table, result, edit.now))


def feed(ctx):
    """Hands the stream's code the last change to a table, and returns that change."""
    change = ctx.store.changes[-1]
    jobs_for(ctx, *change)
    return change


def pages(client, target, field):
    page, joint = client.get(target), "&" if "?" in target else "?"
    rows = page[field]
    while page["next"]:
        page = client.get(f"{target}{joint}after={page['next']}")
        rows += page[field]
    return rows


@pytest.fixture
def store(sqlite_store):
    return Recorded(sqlite_store)


@pytest.fixture
def club(ctx, api):
    return Club(ctx, api)
