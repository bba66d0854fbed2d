"""What one run shares: its chance, its time, its database and its counts."""

import random
import secrets
from collections import Counter, defaultdict
from contextlib import ExitStack, contextmanager
from types import SimpleNamespace
from typing import NamedTuple

import pytest
from greenlet import getcurrent

from paizhuo.games import ask_bot
from paizhuo.table.model import Table
from paizhuo_api import telemetry, wiring
from paizhuo_api.service.context import Context
from paizhuo_api.service.tables.table_items import TABLE_SORT_KEY, table_from
from paizhuo_api.service.talk.items import TALK_SORT_KEY
from paizhuo_api.settings import Settings
from paizhuo_api.store import dynamodb
from paizhuo_api.store.interface import Key
from tests.simulation.cloud.dynamodb import MemoryDynamoDb
from tests.simulation.cloud.faults import FaultyClient
from tests.simulation.cloud.notices import Notices
from tests.simulation.cloud.scheduler import Bell, Scheduler
from tests.simulation.cloud.sockets import Gateway
from tests.support.experts import quick_experts

START = 1_798_761_600
SETTINGS = Settings(
    rate_limits=False,
    open_apps=True,
    allow_private_webhooks=True,
    expert_tables_a_day=4,
    retention_days=3650,
    public_url="http://127.0.0.1",
)
INDEX_LAG = 0.1
LONGEST_INDEX_LAG = 120


class Version(NamedTuple):
    """One write of an item. `number` counts all the world's writes, and `table` is set if it is one."""

    number: int
    at: float
    writer: FaultyClient
    table: Table | None

    @property
    def cause(self):
        """The request that made it. None for a sweep's, the stream's or the queue's."""
        return self.writer.request


class World:
    def __init__(self, seed, more_expert_tables=0):
        self.rng = random.Random(seed)
        self.scheduler = Scheduler(START)
        cap = SETTINGS.expert_tables_a_day + more_expert_tables
        self.settings = SETTINGS.model_copy(update={"expert_tables_a_day": cap})
        self.sleep = self.scheduler.sleep
        self.dynamodb = MemoryDynamoDb()
        self.dynamodb.on_change = self._changed
        self.faulty = True
        self.outage = None
        """How the store fails, while it is down."""
        self.faults = Counter()
        self.counts = Counter()
        """How much of each thing the audits had to look at."""
        self.writes = 0
        self.writer = None
        """The client whose write is landing."""
        self.players, self.apps = {}, {}
        self.regulars = []
        """The players from among whom parties are made up."""
        self.typed, self.clubs = [], []
        self.unanswered = []
        """Questions to the expert on which their askers gave up."""
        self.replays = {}
        """Each table's true history, by id, once the audit of tables has worked it out."""
        self.items, self.made = {}, {}
        """What is stored, by key, and the Version with which each item last began."""
        self.history = defaultdict(list)
        """Every Version of each table, by id."""
        self.decoded = {}
        """The same tables, by their stored bodies."""
        self.talk_writes = {}
        """The Version of each write to a table's talk, by the table's id and the item's version."""
        self.watchers = []
        """Each is called with an item before and after a write. Either may be None."""
        self.on_indexed = lambda: None
        self.notices = Notices(self)
        self.gateway = Gateway(self)
        self.exchanges = []
        self.logged = []
        self.tables = {}
        """Each table as it was last stored, by id."""
        self.bells = defaultdict(lambda: Bell(self.scheduler))
        """They wake devices, which would otherwise poll. There is one for each table and player."""

    @property
    def now(self):
        return self.scheduler.now

    def chance(self, odds):
        return self.rng.random() < odds

    def strikes(self, fault, odds):
        struck = self.faulty and self.chance(odds)
        self.faults[fault] += struck
        return struck

    def idempotency_key(self):
        return {"Idempotency-Key": self.rng.randbytes(8).hex()}

    @staticmethod
    def during(history, exchange):
        """The versions that stood at some moment of an exchange. None is the time before the first."""
        earlier = [None, *(version for version in history if version.at < exchange.began)]
        return [earlier[-1], *(each for each in history if exchange.began <= each.at <= exchange.ended)]

    def take_store_down(self, how, seconds):
        self.outage = how
        self.scheduler.after(seconds, lambda: setattr(self, "outage", None))

    def context(self, client):
        store = dynamodb.DynamoDbStore(client, SETTINGS.table_name)
        return Context(store, self.settings, lambda: self.now, self.sleep, self.gateway, self._think)

    def _think(self, game_id, level, sight):
        self.sleep(self.rng.uniform(3, 10) if self.strikes("expert slow", 0.02) else self.rng.expovariate(2))
        return ask_bot(game_id, level, sight)

    def run_lambda(self, module, event, seconds):
        """Raises Killed if it dies."""
        running = getcurrent()
        running.ctx, running.began = self.context(FaultyClient(self, seconds)), self.now
        return module.handler(event, None)

    @contextmanager
    def installed(self):
        """Gives the service this world's chance and time, and takes its logs."""
        with pytest.MonkeyPatch.context() as patch, quick_experts(), ExitStack() as afterwards:
            afterwards.callback(random.setstate, random.getstate())
            random.seed(self.rng.random())
            patch.setattr(secrets, "token_bytes", self.rng.randbytes)
            patch.setattr(secrets, "choice", self.rng.choice)
            patch.setattr(dynamodb, "time", SimpleNamespace(sleep=self.sleep))
            patch.setattr(telemetry.logger, "error", lambda _, extra: self.logged.append(extra))
            patch.setattr(telemetry._metrics, "add_metric", self._counted)
            patch.setattr(wiring, "context", lambda: getcurrent().ctx)
            self.notices.install(patch)
            yield self

    def _counted(self, metric, _unit, value):
        if metric == "Conflicts":
            self.faults["conflict, then a fresh attempt"] += value

    def _changed(self, key):
        self.writes += 1
        key, row = Key(*key), self.dynamodb.row(key)
        old, new = self.items.pop(key, None), row and dynamodb.item_from(row)
        if new:
            table = table_from(new) if key.sort == TABLE_SORT_KEY else None
            version, self.items[key] = Version(self.writes, self.now, self.writer, table), new
            if not old:
                self.made[key] = version
            if table:
                self.history[table.id].append(version)
                self.decoded[new.body] = table
                self._notify(table)
            elif key.sort == TALK_SORT_KEY:
                self.talk_writes[key.partition.partition("#")[2], new.version] = version
        if (old and old.wake_at) != (new and new.wake_at):
            lag = self.rng.uniform(0, LONGEST_INDEX_LAG if self.strikes("index lagged", INDEX_LAG) else 1)
            self.scheduler.after(lag, lambda: (self.dynamodb.index(key), self.on_indexed()))
        for watcher in self.watchers:
            watcher(old, new)

    def _notify(self, table):
        before, self.tables[table.id] = self.tables.get(table.id), table
        for player_id, seat in table.players.items():
            asked = table.taken[seat].question and not (before and _is_open(before, seat, table))
            if asked or not table.live or (before and (before.asleep or before.paused_until)):
                self.bells[table.id, player_id].ring(self.rng.uniform(0, 0.2))


def _is_open(before, seat, table):
    """Whether the seat's present decision was open already."""
    return before.seats[seat] and before.seats[seat].asked == table.seats[seat].asked
