"""What a move, the inbox and a sweep ask of the store, as tables and deals pile up."""

import secrets
from dataclasses import replace
from random import Random
from statistics import mean
from time import process_time
from unittest.mock import patch

from paizhuo.table.seating import NewTable
from paizhuo.times import DAY, MINUTE
from paizhuo_api.service.accounts import profiles
from paizhuo_api.service.accounts.credentials import authenticate
from paizhuo_api.service.context import Context
from paizhuo_api.service.tables import lobby, play
from paizhuo_api.service.tables.edits import load_table
from paizhuo_api.service.tables.inbox import InboxQuery, read_inbox
from paizhuo_api.service.tables.sweep import sweep
from paizhuo_api.service.tables.table_items import table_key
from paizhuo_api.settings import Settings
from paizhuo_api.store.interface import Put
from paizhuo_api.store.sqlite import SqliteStore
from tests.benchmarks.figures import Figure, report
from tests.benchmarks.metering import MeteredStore
from tests.support.fixtures import FakeClock

LATE_DEAL = 100
DEALS_COMPARED = 5
MOST_GROWTH = 1.1


class Rehearsal(MeteredStore):
    """Counts writes without making them, so that the same request can be measured again."""

    def write(self, writes):
        self.used["write"] += 1


def new_world():
    ctx = Context(SqliteStore(":memory:"), Settings(rate_limits=False), FakeClock())
    return ctx, authenticate(ctx, profiles.sign_up(ctx, "Mei", "en")[1])


def usage(ctx, caller, table_id):
    """The calls and bytes of each kind of request."""
    answer = play.hint(ctx, caller, table_id)
    requests = {
        "move": lambda ctx: play.act(ctx, caller, table_id, answer),
        "inbox": lambda ctx: read_inbox(ctx, caller, InboxQuery()),
        "sweep": lambda ctx: sweep(replace(ctx, clock=FakeClock(ctx.now() + MINUTE)), lambda: True),
    }
    used = {}
    for name, request in requests.items():
        store = Rehearsal(ctx.store)
        request(replace(ctx, store=store))
        used[name] = {key: count for key, count in store.used.items() if key != "read_units"}
    return used


def add_tables(ctx, like, numbers):
    item = ctx.store.get(table_key(like))
    ctx.store.write(
        [Put(item._replace(key=table_key(str(n)), version=1, wake_at=ctx.now() + DAY)) for n in numbers]
    )


def many_tables():
    ctx, caller = new_world()
    asked = NewTable(game="wushik", bots=3, clock={"turn_seconds": MINUTE})
    table_id = lobby.create_table(ctx, caller, asked)["id"]
    add_tables(ctx, table_id, range(1, 1000))
    few = usage(ctx, caller, table_id)
    add_tables(ctx, table_id, range(1000, 100_000))
    many = usage(ctx, caller, table_id)
    for _ in range(1000):
        lobby.create_table(ctx, caller, NewTable(game="wushik", bots=3, orders={"autoplay": True}))
    own = usage(ctx, caller, table_id)
    for name in few:
        yield Figure(
            f"Growth: one {name} with 100,000 tables, then with 1,000 finished ones of the player's own too",
            f"{many[name]}, {own[name]}",
            "the same",
            few[name] == many[name] == own[name],
            f"with 1,000 tables {few[name]}",
        )


def many_deals():
    ctx, caller = new_world()
    table_id = lobby.create_table(ctx, caller, NewTable(game="lanzhou", bots=3, options={"deals": 200}))["id"]
    moves = {}
    while (deal := load_table(ctx, table_id).deal.number) < LATE_DEAL + DEALS_COMPARED:
        answer, store = play.hint(ctx, caller, table_id), MeteredStore(ctx.store)
        started = process_time()
        play.act(replace(ctx, store=store), caller, table_id, answer)
        moves.setdefault(deal, []).append((store.used["bytes_read"], (process_time() - started) * 1000))

    def cost(first, deals=DEALS_COMPARED):
        costs = [move for deal in range(first, first + deals) for move in moves[deal]]
        return [mean(column) for column in zip(*costs, strict=True)]

    first, early, late = cost(1, deals=1), cost(2), cost(LATE_DEAL)
    yield Figure(
        f"Growth: a mahjong move and its bots', deals {LATE_DEAL} to {LATE_DEAL + DEALS_COMPARED - 1}",
        "{:.0f} bytes read, {:.1f} ms".format(*late),
        "bytes within 10% of deals 2 to 6",
        late[0] <= MOST_GROWTH * early[0],
        "deals 2 to 6: {:.0f} bytes, {:.1f} ms; deal 1, with no last result to hold: {:.0f}, {:.1f}".format(
            *early, *first
        ),
    )


def measure():
    with patch.object(secrets, "token_bytes", Random(1).randbytes):
        yield from many_tables()
        yield from many_deals()


if __name__ == "__main__":
    report(measure())
