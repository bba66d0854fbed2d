import re
from pathlib import Path

import pytest

from paizhuo_api.api.routes.web import WEB
from paizhuo_api.service.accounts import likeness
from paizhuo_api.service.accounts.apps import app_user
from paizhuo_api.service.accounts.likeness import is_like_a_bot
from tests.support.accounts import as_user, new_app
from tests.support.names import LIKE_A_BOT, LIKE_A_PERSON

UNSEEN = [
    "\u200b",
    "\u3164",
    "\u2800 \u2800",
    "\ufeff\u200d\u00ad",
    "\ufe0f",
    "\u0301",
    "\uffff",
    "\U000e0020",
]
SEEN = ["梅", "👨\u200d👩\u200d👧", "\u200bMei", "Mei\uffff", "e\u0301", "\U0001fae9", "\uf8ff", "."]


@pytest.fixture
def store(sqlite_store):
    return sqlite_store


@pytest.mark.parametrize("name", UNSEEN)
def test_a_name_with_nothing_visible_is_refused(api, name):
    me = api.sign_up()
    for method, target in (
        ("POST", "/v1/players"),
        ("POST", "/v1/apps"),
        ("PATCH", "/v1/me"),
        ("POST", "/v1/me/tokens"),
    ):
        assert me.refusal(method, target, {"name": name}) == (422, "invalid_name")


@pytest.mark.parametrize("name", SEEN)
def test_a_name_with_something_visible_is_kept_as_typed(api, name):
    assert api.sign_up(name).get("/v1/me")["name"] == name


def test_an_apps_user_is_given_a_fit_name_instead(api):
    app = new_app(api)
    app.post("/v1/apps/me/tokens", {"user": {"id": "1", "name": "\u200b"}})
    cut_before_it_shows = {"id": "2", "name": "\u3164" * 64 + "Mei"}
    app.post(
        "/v1/chat/messages", {"message_id": "1", "room": None, "user": cut_before_it_shows, "text": "tables"}
    )
    for user in "12":
        me = as_user(app, user).get("/v1/me")
        assert me["name"] == f"Player {me['id'][:4]}"


def test_a_stored_name_that_cannot_be_seen_is_replaced_when_its_user_next_speaks(api, ctx):
    app = new_app(api)
    ctx.store.write([app_user(ctx, app.id, "1").model_copy(update={"name": "\u200b"}).put()])
    assert app_user(ctx, app.id, "1", "\u200b").name.startswith("Player ")


def test_a_name_like_a_bots_is_known_however_it_is_spelt():
    assert list(filter(is_like_a_bot, LIKE_A_BOT + LIKE_A_PERSON)) == LIKE_A_BOT


def test_the_page_has_the_same_look_alikes_and_pattern():
    def tables_in(path):
        source = path.read_text()
        pattern = re.search(r'A_BOT = [^"]*"(.*)"[ +]*\n *"([^"]*)"', source).groups()
        return dict(re.findall(r'^ +"(.)": "(.+)",$', source, re.MULTILINE)), pattern

    look_alikes, pattern = tables_in(Path(likeness.__file__))
    assert look_alikes and (look_alikes, pattern) == tables_in(WEB / "app/names.js")


def test_a_name_like_a_bots_is_still_taken_and_sent_as_typed(api):
    me = api.sign_up("机器人3")
    seat = me.post("/v1/tables", {"game": "wushik"})["seats"][0]
    assert seat == {"player": me.id, "name": "机器人3", "bot": False}
