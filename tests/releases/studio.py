"""Where the writer works: the real API on a store, with seeded chance and a note of what clients hold."""

import json
import random
from contextlib import contextmanager
from itertools import count
from unittest.mock import patch

from paizhuo.games import load_game
from paizhuo.reading import read
from paizhuo.table.answers import hint
from paizhuo_api import wiring
from paizhuo_api.service.context import Context
from paizhuo_api.service.tables.table_items import table_from, table_key
from paizhuo_api.settings import Settings
from paizhuo_api.store.sqlite import SqliteStore
from tests.support.client import Client
from tests.support.fixtures import FakeClock
from tests.table.tables import asked

PEOPLE = {"mei": "梅", "bo": "Bo", "lan": "Lán 🀄", "tao": '老"陶"'}
BETWEEN_MOVES = 7
MOST_TRIES = 200
PAGE = "https://paizhuo.example.com"

_chance = random.Random()


@contextmanager
def seeded():
    random.seed(0)
    _chance.seed(0)
    with patch("secrets.token_bytes", _chance.randbytes), patch("secrets.choice", _chance.choice):
        yield


class Studio:
    def __init__(self, store, rate_limits):
        self.ctx = Context(
            store, Settings(open_apps=True, rate_limits=rate_limits, public_url=PAGE), FakeClock()
        )
        self.headers, self.tables = {"stranger": {}}, {}
        self.questions = []
        """Requests that change nothing. They are answered when all has been stored."""
        self._names = {}
        for who, name in PEOPLE.items():
            player = self.send("stranger", "POST", "/v1/players", {"name": name})
            self.hold(who, player["token"], player["id"])

    def hold(self, who, token, player_id=None, **headers):
        self.headers[who] = {"Authorization": f"Bearer {token}", **headers}
        self._names.setdefault(player_id, who)

    def client(self, who):
        wiring.install(self.ctx)
        return Client(headers=self.headers[who])

    def send(self, who, method, target, body=None, headers=None):
        return self.client(who).json(method, target, body, headers)

    def ask(self, who, target, method="GET", body=None, headers=None):
        self.questions.append({"who": who, "request": [method, target, body, headers]})

    def send_and_repeat(self, who, target, body, headers=None):
        self.ask(who, target, "POST", body, headers)
        return self.send(who, "POST", target, body, headers)

    def answers(self):
        for question in self.questions:
            self.ctx.clock.advance(1)  # The limit on polls would refuse so many at once.
            reply = self.client(question["who"]).request(*question["request"])
            assert reply.status < 300, (question, reply)
            yield question | {"status": reply.status, "answer": json.loads(reply.body)}

    def table(self, name):
        return table_from(self.ctx.store.get(table_key(self.tables[name])))

    def path(self, name):
        return f"/v1/tables/{self.tables[name]}"

    def people_at(self, name):
        return [self._names[player_id] for player_id in self.table(name).players]

    def stage(self, name, moment):
        """Some moments are rare, so shuffles are tried elsewhere until one leads to it."""
        rehearsal = Studio(SqliteStore(":memory:"), rate_limits=False)
        for take in count():
            assert take < MOST_TRIES, f"No shuffle leads to {name!r}."
            if rehearsal._play_to(name, moment, take):
                break
        assert self._play_to(name, moment, take)

    def move(self, name, choose=lambda decision: None):
        """Plays the next hint, and returns the means to send it again."""
        table = self.table(name)
        seat = asked(table)[0]
        who, answer = self._names[table.taken[seat].person.id], hint(table, seat).model_dump(mode="json")
        answer["action"] = choose(table.sight(seat).decision) or answer["action"]
        self.ctx.clock.advance(BETWEEN_MOVES)
        self.send(who, "POST", f"{self.path(name)}/actions", answer)
        return who, f"{self.path(name)}/actions", "POST", answer

    def _play_to(self, name, moment, take):
        _chance.seed(f"{name} {take}")
        game, (host, *guests) = load_game(moment.game), list(PEOPLE)[: moment.people]
        bots = game.seats(read(game.forms.options, moment.options)) - moment.people
        wanted = {"game": moment.game, "options": moment.options, "bots": bots, **moment.table}
        made = self.send(host, "POST", "/v1/tables", wanted)
        self.tables[name] = made["id"]
        for guest in guests:
            self.send(guest, "POST", "/v1/tables/join", {"code": made["code"], "entropy": guest})
        while not moment.is_reached(table := self.table(name)):
            if not table.live:
                return False
            self.move(name, moment.choose)
        return True
