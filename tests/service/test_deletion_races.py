"""A whole deletion runs before each write of a request in turn, or the other way round. Nothing stays."""

import json
from functools import partial
from itertools import count

import pytest

from paizhuo.table.seating import NewTable
from paizhuo_api.chat.delivery.announcements import announce
from paizhuo_api.chat.platforms.configuration import APP_IDS
from paizhuo_api.chat.platforms.mailboxes import post
from paizhuo_api.service.accounts.app_items import App
from paizhuo_api.service.accounts.apps import app_caller, app_player_id, app_user
from paizhuo_api.service.accounts.deletion import delete_app, delete_player
from paizhuo_api.service.accounts.profiles import change_player
from paizhuo_api.service.accounts.tokens import add_token
from paizhuo_api.service.tables.lobby import create_table
from paizhuo_api.service.tables.table_items import TABLE_SORT_KEY, table_from, table_key
from tests.support.accounts import as_user, everything_in, kinds_in, new_app, token_for

WEBHOOK = {"type": "webhook", "url": "http://127.0.0.1/hook"}
FEED = "/v1/apps/me/messages"
MESSAGE = {"id": "1", "to": {"user": "mei"}, "text": "Your hand", "table": "t"}


@pytest.fixture
def store(sqlite_store):
    return sqlite_store


@pytest.fixture
def settings(settings):
    return settings.model_copy(update={"rate_limits": True, "allow_private_webhooks": True})


@pytest.fixture
def cut_in(store, monkeypatch):
    """Runs `other` just before the write of `request` that has this number, and says if there was one."""

    def run(number, request, other):
        write, writes_seen = store.write, count()

        def cut(writes):
            if next(writes_seen) == number:
                patch.undo()
                other()
            write(writes)

        with monkeypatch.context() as patch:
            patch.setattr(store, "write", cut)
            request()
        return next(writes_seen) > number

    return run


def saying(text, user="mei"):
    message = {"message_id": text, "room": "lounge", "user": {"id": user, "name": "Mei"}, "text": text}
    return lambda app: app.request("POST", "/v1/chat/messages", message)


def asking(target, body=None):
    return lambda app: as_user(app, "mei").request("POST", target, body)


def trying_a_webhook(client, path):
    made = client.request("POST", path, WEBHOOK)
    if made.status == 201:
        return client.request("POST", f"{path}/{json.loads(made.body)['id']}/test")
    return made


def moving(app):
    saying("new wushik")(app)
    saying("bots")(app)
    return saying("pass")(app)


def first_reading_the_feed(app):
    asking("/v1/tables", {"game": "wushik", "bots": 3})(app)
    return app.request("GET", FEED)


REQUESTS = {
    "a new table in chat": saying("new wushik"),
    "a reply that changes nothing": saying("help"),
    "a move in chat": moving,
    "a table": asking("/v1/tables", {"game": "wushik"}),
    "a quick match": asking("/v1/tables/match", {"game": "wushik"}),
    "a wrong code": asking("/v1/tables/join", {"code": "UUUUUUUU"}),
    "a token": lambda app: app.request("POST", "/v1/apps/me/tokens", {"user": {"id": "mei"}}),
    "a first read of the feed": first_reading_the_feed,
    "a player's webhook": lambda app: trying_a_webhook(as_user(app, "mei"), "/v1/me/subscriptions"),
    "an app's webhook": lambda app: trying_a_webhook(app, "/v1/apps/me/subscriptions"),
}


def what_is_left(store):
    """Tables and their codes stay until they expire, as do the counts of an address."""
    tables = [table_from(item) for item in everything_in(store) if item.key.sort == TABLE_SORT_KEY]
    kinds = kinds_in(store) - {"table", "invite", "match", "address", "posted"}
    return kinds, [table.id for table in tables if table.players or table.live]


@pytest.mark.parametrize("name", REQUESTS)
def test_a_request_in_flight_leaves_nothing_of_a_deleted_app(api, ctx, store, cut_in, name):
    for number in count():
        app, replies = new_app(api), []
        request = lambda app=app, replies=replies: replies.append(REQUESTS[name](app))  # noqa: E731
        if not cut_in(number, request, partial(delete_app, ctx, app.id)):
            break
        assert what_is_left(store) == (set(), []) and replies[0].status < 500
    assert number > 1


@pytest.mark.parametrize("name", [name for name in REQUESTS if name != "an app's webhook"])
def test_a_request_in_flight_leaves_nothing_without_its_player(api, ctx, store, cut_in, name):
    """An app's user may be made afresh by the request, and then deleting the app must find it all."""
    for number in count():
        app = new_app(api)
        deletion = partial(delete_player, ctx, app_player_id(app.id, "mei"))
        if not cut_in(number, partial(REQUESTS[name], app), deletion):
            break
        app.delete("/v1/apps/me")
        assert what_is_left(store) == (set(), [])
    assert number > 1


@pytest.mark.parametrize("name", REQUESTS)
def test_a_request_during_a_players_deletion_gains_them_nothing(api, ctx, store, cut_in, name):
    for number in count(1):  # The first write is the one that marks them.
        app = new_app(api)
        asking("/v1/tables", {"game": "lanzhou"})(app)
        deletion = partial(delete_player, ctx, app_player_id(app.id, "mei"))
        was_cut = cut_in(number, deletion, partial(REQUESTS[name], app))
        assert what_is_left(store) == ({"app"}, [])
        if not was_cut:
            break
    assert number > 3


def test_a_change_that_is_being_announced_leaves_no_feed_of_a_deleted_app(api, ctx, store, cut_in):
    app = new_app(api)
    app.get(FEED)
    made = as_user(app, "mei").post("/v1/tables", {"game": "wushik", "bots": 3})
    table = table_from(store.get(table_key(made["id"])))
    assert cut_in(0, partial(announce, ctx, None, table, 1), partial(delete_app, ctx, app.id))
    assert what_is_left(store) == (set(), [])


def test_a_deleted_player_gets_no_hand_in_a_mailbox(ctx, store, cut_in):
    ctx.store.write([App(id=APP_IDS["qq"], name="qq", created_at=0).put()])
    player = app_user(ctx, APP_IDS["qq"], "mei")
    assert cut_in(0, partial(post, ctx, "qq", [MESSAGE]), partial(delete_player, ctx, player.id))
    assert what_is_left(store) == ({"app"}, [])


def test_a_slow_repeat_of_a_deletion_spares_the_next_user_of_the_id(api, ctx, store, cut_in):
    for number in count(1):  # Before its first write, it may as well have been meant for the next user.
        app, tokens = new_app(api), []
        as_user(app, "mei").post("/v1/tables", {"game": "wushik"})
        caller = app_caller(app.id, "mei")

        def start_afresh(app=app, caller=caller, tokens=tokens):
            delete_player(ctx, caller.player_id)
            app_user(ctx, app.id, "mei")
            tokens.append(add_token(ctx, caller)["token"])
            create_table(ctx, caller, NewTable(game="wushik"))

        if not cut_in(number, partial(delete_player, ctx, caller.player_id), start_afresh):
            break
        assert len(api.with_token(tokens[0]).get("/v1/me/tables")["tables"]) == 1
    assert number > 3


def test_a_slow_change_to_a_deleted_user_does_not_overwrite_the_next(api, ctx, cut_in):
    app = new_app(api)
    caller, tokens = app_caller(app.id, "mei"), []
    old = token_for(app, "mei")

    def start_afresh():
        delete_player(ctx, old.id)
        app_user(ctx, app.id, "mei")
        tokens.append(add_token(ctx, caller)["id"])

    assert cut_in(0, partial(change_player, ctx, old.id, {"lang": "zh"}), start_afresh)
    assert [each["id"] for each in as_user(app, "mei").get("/v1/me/tokens")["tokens"]] == tokens
