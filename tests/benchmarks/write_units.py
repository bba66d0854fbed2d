"""The write units of a whole match of people, from opening the table to removing it, for each move."""

import secrets
from dataclasses import replace
from random import Random
from unittest.mock import patch

from paizhuo.games import load_game
from paizhuo.reading import read
from paizhuo.table.seating import NewTable
from paizhuo.times import DAY, MINUTE
from paizhuo_api.service.accounts import profiles
from paizhuo_api.service.accounts.credentials import authenticate
from paizhuo_api.service.context import Context
from paizhuo_api.service.tables import lobby, play
from paizhuo_api.service.tables.edits import load_table
from paizhuo_api.service.tables.sweep import sweep
from paizhuo_api.settings import Settings
from paizhuo_api.store.sqlite import SqliteStore
from tests.benchmarks.figures import Figure, report
from tests.benchmarks.metering import MeteredStore
from tests.benchmarks.variants import VARIANTS
from tests.support.fixtures import FakeClock
from tests.table.tables import asked

MOST_UNITS = 3.5
LEAST_MOVES = 2000
BETWEEN_MOVES = 30 * MINUTE
NAMES = ["王小明", "Li Wei", "陈静", "Alexandra", "老张", "Kenji", "刘洋", "Maria José"]


def play_match(ctx, game, options, rng):
    """Returns the moves that people sent. Only this and the sweeps are metered, not signing up or hints."""
    rules, free = load_game(game), replace(ctx, store=ctx.store.store)
    seats = rules.seats(read(rules.forms.options, options))
    callers = [authenticate(free, profiles.sign_up(free, name, "zh")[1]) for name in NAMES[:seats]]
    made = lobby.create_table(ctx, callers[0], NewTable(game=game, options=options))
    for caller in callers[1:]:
        lobby.join_table(ctx, caller, made["code"], entropy=rng.randbytes(16).hex())
    moves = 0
    while (table := load_table(free, made["id"])).live:
        caller = callers[asked(table)[0]]
        ctx.clock.advance(rng.randrange(2 * BETWEEN_MOVES))
        sweep(ctx, lambda: True)
        play.act(ctx, caller, table.id, play.hint(free, caller, table.id))
        moves += 1
    ctx.clock.advance(ctx.settings.retention_days * DAY)
    sweep(ctx, lambda: True)
    return moves


def units_a_move(game, options):
    rng, store, moves = Random(game), MeteredStore(SqliteStore(":memory:")), 0
    ctx = Context(store, Settings(), FakeClock())
    with patch.object(secrets, "token_bytes", rng.randbytes):
        while moves < LEAST_MOVES:
            moves += play_match(ctx, game, options, rng)
    return store.used["write_units"] / moves


def measure():
    for name, (game, options) in VARIANTS.items():
        units = units_a_move(game, options)
        yield Figure(
            f"{name}: write units a move", f"{units:.2f}", f"at most {MOST_UNITS}", units <= MOST_UNITS
        )


if __name__ == "__main__":
    report(measure())
