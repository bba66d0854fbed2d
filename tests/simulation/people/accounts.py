"""Who sends requests: players with their own tokens, apps, and the users for whom apps act."""

from math import inf

from paizhuo_api.service.accounts.app_items import app_partition, app_player_id
from tests.simulation.cloud.network import Request, insist
from tests.simulation.cloud.scheduler import Trigger
from tests.simulation.people import routes

WEBHOOK = {"type": "webhook", "url": "http://127.0.0.1/hook"}
"""Nothing is sent to it: cloud/notices.py stands in for every channel."""
SUBSCRIBES = 0.4
MOST_DELETION_REQUESTS = 50


class Account:
    def __init__(self, world):
        self.world, self.id, self.headers = world, None, {}
        self.subscription_id = None
        """That of a webhook which it has had from the start, and which must miss no notice."""
        self.deletion_began = self.deletion_ended = inf

    @property
    def is_deleted(self):
        """Whether its deletion has been asked for."""
        return self.deletion_began < inf

    def ask(self, route, table_id=None, body=None, headers=None, path=None, **query):
        path = {"table_id": table_id} if table_id else path or {}
        return insist(self.world, Request(route, path, query, self.headers | (headers or {}), body, self.id))

    def _delete(self, route, accounts, path=None):
        """A 401 means that a request whose answer was lost has done it."""
        for each in accounts:
            each.deletion_began = min(each.deletion_began, self.world.now)
        if any(self.ask(route, path=path).status in (204, 401) for _ in range(MOST_DELETION_REQUESTS)):
            for each in accounts:
                each.deletion_ended = min(each.deletion_ended, self.world.now)


class Player(Account):
    """With an `app`, they are its user: by its key and their id, or else by a token that it fetched."""

    def __init__(self, world, name, app=None, *, by_key=False):
        super().__init__(world)
        self.name, self.app, self.by_key = name, app, by_key
        if by_key:
            self.id, self.headers = app_player_id(app.id, name), app.headers | {"Paizhuo-User": name}
        elif app:
            made = app.ask(routes.USER_TOKEN, body={"user": {"id": name}}).answer
            self.id, self.headers = made["player"], _bearer(made["token"])
        else:
            made = self.ask(routes.SIGN_UP, body={"name": name}).answer
            self.id, self.headers = made["id"], _bearer(made["token"])
        self.headers["Accept-Language"] = world.rng.choice(("en", "zh"))
        world.players[self.id] = self

    def maybe_subscribe(self):
        if self.world.chance(SUBSCRIBES):
            self.subscription_id = self.ask(routes.SUBSCRIBE, body=WEBHOOK).answer["id"]

    def open_a_socket(self):
        """At times twice with the one ticket, as a client might that never heard the first open."""
        address = self.ask(routes.LIVE)
        for _ in range(address.succeeded * self.world.rng.choice((1, 1, 2))):
            self.world.scheduler.start(self.world.gateway.open, self.id, address.answer["url"])

    def say(self, text, room=None):
        sender = {"id": self.name, "name": self.name}
        message = {
            "message_id": self.world.rng.randbytes(8).hex(),
            "room": room,
            "user": sender,
            "text": text,
        }
        return insist(self.world, Request(routes.CHAT, {}, {}, self.app.headers, message, self.id))

    def delete(self):
        self._delete(routes.DELETE_ME, [self])


class App(Account):
    def __init__(self, world):
        super().__init__(world)
        made = self.ask(routes.NEW_APP, body={"name": "Tea house"}).answer
        self.id, self.headers = made["id"], _bearer(made["key"])
        self.feed, self.cursor = [], 0
        """The messages that it has read, in order."""
        self.messages_subscription_id = None
        world.apps[self.id] = self

    def listen(self):
        """It hears of everything by webhook, and reads its feed as well."""
        self.subscription_id, self.messages_subscription_id = (
            self.ask(routes.SUBSCRIBE_APP, body=WEBHOOK | {"topic": topic}).answer["id"]
            for topic in ("notices", "messages")
        )
        self.read_feed()
        poll, partition = Trigger(self.world.scheduler, self._read_feed_soon), app_partition(self.id)
        self.world.watchers.append(lambda _, new: new and new.key.partition == partition and poll.pull())

    def read_feed(self):
        more = True
        while more and (page := self.ask(routes.FEED, after=self.cursor)).succeeded:
            self.feed += page.answer["messages"]
            self.cursor, more = page.answer["cursor"], page.answer["more"]

    def delete(self):
        users = [player for player in self.world.players.values() if player.app is self]
        self._delete(routes.DELETE_APP, [self, *users], {"app_id": "me"})

    def _read_feed_soon(self):
        self.world.sleep(self.world.rng.uniform(0, 10))
        self.read_feed()


def _bearer(token):
    return {"Authorization": f"Bearer {token}"}
