"""`paizhuo admin`, run in this process on the store that the API is using."""

import re
import time
from contextlib import closing
from dataclasses import replace
from unicodedata import category

import pytest

from paizhuo.refusal import NotYours
from paizhuo.table.seating import NewTable
from paizhuo_api.chat.reading.tags import tag
from paizhuo_api.local.cli import main
from paizhuo_api.local.stores import open_sqlite
from paizhuo_api.notify.signals import signal
from paizhuo_api.service.errors import Unauthenticated
from paizhuo_api.service.live.connections import connect
from paizhuo_api.service.tables.edits import change_table, load_table
from paizhuo_api.service.tables.lobby import create_table
from paizhuo_api.store.dynamodb import DynamoDbStore
from tests.notify.kit import take_changes, take_deliveries, webhook
from tests.support.accounts import as_user, everything_in, new_app, token_for
from tests.support.client import play_hint, seated
from tests.support.fixtures import FakeClock
from tests.support.races import caller_of
from tests.support.sockets import MemorySockets, ticket_for
from tests.support.template import TABLE_NAME
from tests.talk.kit import RECORDING

SUSPENDED = 403, "suspended"
on_both = pytest.mark.parametrize("store", ["folder", "aws"], indirect=True)


@pytest.fixture
def clock():
    return FakeClock(int(time.time()))


@pytest.fixture
def store(request, tmp_path):
    if getattr(request, "param", None) == "aws":
        yield DynamoDbStore(request.getfixturevalue("dynamodb"), TABLE_NAME)
    else:
        with closing(open_sqlite(tmp_path)) as store:
            yield store


@pytest.fixture
def admin(store, tmp_path, capsys):
    """Gives all that was printed."""
    where = ("--dynamodb-table", TABLE_NAME) if isinstance(store, DynamoDbStore) else ("--data", tmp_path)

    def run(*words, status=0):
        capsys.readouterr()
        ended = main(list(map(str, ("admin", *words, *where))))
        printed = "".join(capsys.readouterr())
        assert ended == status, printed
        return printed

    return run


def id_of(path):
    return path.split("/")[-1]


def chat(app, text, name="Wang"):
    message = {"message_id": text + name, "room": "lounge", "user": {"id": "1", "name": name}, "text": text}
    return app.post("/v1/chat/messages", message)["messages"]


@on_both
def test_usage_counts_what_there_is(api, admin):
    _, [mei, bo] = seated(api, 2, bots=2)
    token_for(new_app(api), "1").post("/v1/tables", {"game": "lanzhou"})
    mei.post("/v1/clubs", {"name": "Tea house"})
    mei.post("/v1/reports", {"player": bo.id})
    lines = {" ".join(line.split()) for line in admin("usage").splitlines()}
    expected = {"Players 3", "users of apps 1", "at live tables 3", "Apps 1", "Clubs 1", "Open reports 1"}
    assert (
        expected | {"wushik 0 1 0 0", "lanzhou 1 0 0 0", "Tables opened 2 2 2", "Tables finished 0 0 0"}
        <= lines
    )


@on_both
def test_each_thing_is_found_by_what_an_operator_would_be_told(api, ctx, admin):
    path, [mei] = seated(api, 1, bots=3)
    mei.patch("/v1/me", {"name": "Mei Chen"})
    table, app = load_table(ctx, id_of(path)), new_app(api, "Teabot")
    user, club = token_for(app, "wx-张三"), mei.post("/v1/clubs", {"name": "Tea house"})
    for heading, ways in {
        f"player {mei.id}": (mei.id, "ＭＥＩ"),
        f"player {user.id}": ("wx-张三",),
        f"table {table.id}": (table.id, table.code.lower(), tag(table)),
        f"club {club['id']}": (club["id"], club["code"], "house"),
        f"app {app.id}": (app.id, "teabot"),
    }.items():
        assert [way for way in ways if not admin("find", way).startswith(heading)] == []
    assert f"at table {table.id}" in admin("find", mei.id) and len(admin("find", "tea").splitlines()) == 2
    assert "answers to 'nobody'" in admin("find", "nobody", status=1)


def test_what_it_prints_does_not_depend_on_the_cards(api, ctx, admin, store):
    path, [mei, *_] = seated(api, 4)
    shown = [admin("find", each) for each in (id_of(path), mei.id)]
    [item] = (each for each in everything_in(store) if each.key.sort == "table")
    other = load_table(ctx, id_of(seated(api, 4)[0]))

    def swap_cards(edit):
        edit.table.state, edit.table.secret, edit.table.deal.log = other.state, other.secret, other.deal.log

    change_table(ctx, id_of(path), swap_cards)
    assert store.get(item.key).body != item.body
    assert [admin("find", each) for each in (id_of(path), mei.id)] == shown


def test_users_text_cannot_steer_the_terminal_or_forge_a_line(api, admin):
    path, [mei, bo] = seated(api, 2, bots=2)
    bo.patch("/v1/me", {"name": "\u202e梅\u2028player"})
    bo.post(f"{path}/talk", {"text": "a\r\nreport forged"})
    mei.post("/v1/reports", {"player": bo.id, "table": id_of(path), "message": 1, "note": "\x1b[2J\x9b\x07"})
    printed = admin("reports") + admin("find", bo.id) + admin("find", id_of(path))
    assert {each for each in printed if category(each)[0] == "C" or each == "\u2028"} == {"\n"}
    assert "\\x1b[2J" in printed and "梅" in printed and "\nreport forged" not in printed


@on_both
def test_a_report_is_read_acted_on_and_closed(api, admin):
    path, [mei, bo] = seated(api, 2, bots=2)
    bo.post(f"{path}/talk", {"text": "rude"})
    report = mei.post("/v1/reports", {"player": bo.id, "table": id_of(path), "message": 1})["id"]
    admin("remove-message", *re.search(r"message (\w+) (\d+): 'rude'", admin("reports")).groups())
    assert mei.get(f"{path}/talk")["messages"] == []
    admin("close-report", report)
    assert admin("reports") == "No report is open.\n" and "'rude'" in admin("reports", "--all")


def test_a_reported_voice_note_can_be_heard_after_it_is_removed(api, admin, tmp_path):
    path, [mei, bo] = seated(api, 2, bots=2)
    bo.post(f"{path}/talk/voice", RECORDING)
    report = mei.post("/v1/reports", {"player": bo.id, "table": id_of(path), "message": 1})["id"]
    admin("remove-message", id_of(path), 1)
    assert "audio/" in admin("save-voice", report, tmp_path / "note")
    assert (tmp_path / "note").read_bytes() == RECORDING
    assert "File exists" in admin("save-voice", report, tmp_path / "note", status=1)


@on_both
def test_a_suspended_player_is_shut_out_until_reinstated_and_their_table_plays_on(api, admin):
    path, [mei, bo] = seated(api, 2, bots=2)
    tablet, code = api.with_token(bo.post("/v1/me/tokens")["token"]), bo.post("/v1/me/recovery-code")["code"]
    link = bo.post("/v1/me/links")["code"]
    assert f"has left table {id_of(path)}" in admin("suspend", bo.id, "--reason", "Insults")
    assert bo.refusal("GET", path) == tablet.refusal("POST", "/v1/tables", {"game": "wushik"}) == SUSPENDED
    for way, held in ("/v1/recovery", code), ("/v1/links/open", link):
        assert api.refusal("POST", way, {"code": held, "device": "0" * 32}) == SUSPENDED
    assert bo.get("/v1/me/data")["records"][0]["data"]["suspension"]["reason"] == "Insults"
    assert mei.get(path)["seats"][1]["bot"] and play_hint(mei, path)
    admin("reinstate", bo.id)
    assert tablet.get("/v1/me")["id"] == bo.id


def test_an_apps_user_is_shut_out_by_key_by_token_and_in_chat(api, admin, store):
    app = new_app(api)
    user, by_key = token_for(app, "1"), as_user(app, "1")
    admin("suspend", user.id)
    assert user.refusal("GET", "/v1/me") == by_key.refusal("POST", "/v1/tables/1/actions") == SUSPENDED
    assert app.refusal("POST", "/v1/apps/me/tokens", {"user": {"id": "1"}}) == SUSPENDED
    [told] = chat(app, "new wushik")
    assert told["to"] == {"user": "1"} and "suspended" in told["text"]
    assert user.refusal("DELETE", "/v1/me") == SUSPENDED and as_user(app, "2").get("/v1/me")
    admin("reinstate", user.id)
    assert by_key.get("/v1/me")["name"] != "Wang" and "Wang opens" in chat(app, "new lanzhou")[0]["text"]
    admin("suspend", user.id)
    by_key.delete("/v1/me")
    assert user.id not in str([each for each in everything_in(store) if each.key.sort != "table"])


def test_a_suspended_players_sockets_are_closed_and_a_request_in_flight_gets_no_seat(api, ctx, admin):
    path, [_, bo] = seated(api, 2, bots=2)
    live, ticket, caller = replace(ctx, sockets=MemorySockets()), ticket_for(bo), caller_of(ctx, bo)
    live.sockets.heard["bo"] = heard = []
    connect(live, ticket_for(bo), "bo")
    before = load_table(ctx, id_of(path))
    admin("suspend", bo.id)
    signal(live, before, load_table(ctx, id_of(path)))
    assert heard == [] and "bo" not in live.sockets.heard
    with pytest.raises(Unauthenticated):
        connect(live, ticket, "another")
    with pytest.raises(NotYours, match="suspended"):
        create_table(ctx, caller, NewTable(game="wushik"))


def test_nobody_waits_for_a_suspended_player_in_a_lobby_a_rematch_or_a_vote(api, admin):
    ended, [mei, bo] = seated(api, 2, bots=2, orders={"autoplay": True})
    rematch = f"/v1/tables/{mei.post(f'{ended}/rematch')['id']}"
    lobby = bo.post("/v1/tables", {"game": "wushik"})
    mei.post("/v1/tables/join", {"code": lobby["code"]})
    asked = mei.post("/v1/tables", {"game": "wushik", "bots": 3})
    bo.post(f"/v1/tables/{asked['id']}/proposals", {"type": "substitute", "code": asked["code"], "seat": 1})
    admin("suspend", bo.id)
    assert mei.get(rematch)["awaited"] == [] and mei.get(f"/v1/tables/{lobby['id']}")["host"] == 1
    assert mei.get(f"/v1/tables/{asked['id']}")["proposal"] is None


@on_both
def test_a_removed_name_leaves_every_table_and_cannot_be_taken_again(api, admin):
    ended, [mei, bo] = seated(api, 2, bots=2, orders={"autoplay": True})
    rematch = f"/v1/tables/{mei.post(f'{ended}/rematch')['id']}"
    for _ in range(2):
        assert admin("remove-name", bo.id) == f"The name is now 'Player {bo.id[:4]}'.\n"
    names = mei.get(ended)["seats"][1]["name"], mei.get(rematch)["awaited"][0]["name"]
    assert names == (f"Player {bo.id[:4]}",) * 2
    assert bo.refusal("PATCH", "/v1/me", {"name": "ｐlayer\u200b1"}) == (422, "name_removed")
    assert bo.patch("/v1/me", {"name": "Bo"})["name"] == "Bo"


def test_chat_does_not_bring_a_removed_name_back_and_a_better_one_stays(api, admin):
    app, mei = new_app(api), api.sign_up()
    user = token_for(app, "1")
    chat(app, "tables", "Rude")
    report = mei.post("/v1/reports", {"player": user.id})["id"]
    chat(app, "tables", "Wang")
    assert "'Wang'" in admin("remove-name", report)
    chat(app, "help", "Rude")
    assert user.get("/v1/me")["name"] == "Wang"
    club = mei.post("/v1/clubs", {"name": "Rude"})["id"]
    admin("remove-name", club)
    assert mei.get(f"/v1/clubs/{club}")["name"] == f"Club {club[:4]}"


def test_a_closed_tables_players_are_told_by_the_running_server(api, ctx, admin):
    path, [mei] = seated(api, 1, bots=3)
    webhook(mei, "https://example.com/hook")
    take_changes(ctx)
    for _ in range(2):
        assert "abandoned" in admin("close-table", id_of(path))
    assert [job.payload["type"] for job in take_deliveries(ctx)] == ["table_ended"]
    assert mei.get("/v1/me")["totals"] == {}


@on_both
def test_a_locked_out_player_is_let_in_once_within_a_day(api, admin, clock):
    mei = api.sign_up()
    code = re.search(r"#/link/(\w+)", admin("let-in", mei.id))[1]
    clock.advance(23 * 3600)
    token = api.post("/v1/links/open", {"code": code, "device": "0" * 32})["token"]
    assert api.with_token(token).get("/v1/me")["id"] == mei.id
    assert api.refusal("POST", "/v1/links/open", {"code": code, "device": "1" * 32}) == (404, "link_used")
    admin("suspend", mei.id)
    assert "Reinstate them first" in admin("let-in", mei.id, status=1)


@pytest.mark.parametrize(
    "deed", ["suspend", "reinstate", "remove-name", "close-table", "close-report", "let-in"]
)
def test_a_wrong_id_is_named_and_changes_nothing(admin, store, deed):
    assert re.search("has that id|no such table", admin(deed, "0" * 16, status=1))
    assert everything_in(store) == []
