"""The link from chat to the phone page."""

import re
from itertools import count

import pytest

from paizhuo_api.service.accounts.links import LINK_LIFE, MOST_LINKS
from paizhuo_api.store.interface import Unavailable
from tests.chat.talking import ROOM, room_text, to_room, user_text
from tests.support.accounts import as_user, everything_in
from tests.support.client import play_hint

PHONE, TABLET = "p" * 32, "t" * 32
_ids = count()


def ask(chat, user="mei", text="link", room=None, headers=None, message_id=None):
    message = {
        "message_id": message_id or f"link {next(_ids)}",
        "room": room,
        "user": {"id": user},
        "text": text,
    }
    return chat.app.post("/v1/chat/messages", message, headers)


def code_in(reply):
    return re.search("/#/link/([0-9a-f]+)", reply["messages"][0]["text"])[1]


def opening(code, device=PHONE):
    return "POST", "/v1/links/open", {"code": code, "device": device}


def test_it_comes_in_private_and_play_on_the_page_reaches_the_room(chat, api):
    table_id = chat.start()
    user, _ = chat.asked(table_id)
    reply = ask(chat, user, "网页", ROOM)
    assert not to_room(reply)
    assert f"/#/link/{code_in(reply)}/{table_id}\n" in user_text(reply, user)
    page = api.with_token(api.json(*opening(code_in(reply)))["token"])
    play_hint(page, f"/v1/tables/{table_id}")
    assert f"{user.title()} plays" in room_text(chat.stream())


def test_one_device_can_spend_it_and_can_do_so_again(chat, api):
    code = code_in(ask(chat))
    assert api.post("/v1/links/read", opening(code, TABLET)[2]).keys() == {"id", "name"}
    opened = api.json(*opening(code))
    assert api.json(*opening(code)) == opened
    assert api.refusal(*opening(code, TABLET)) == (404, "link_used")
    page = api.with_token(opened["token"])
    [token] = page.get("/v1/me/tokens")["tokens"]
    page.delete(f"/v1/me/tokens/{token['id']}")
    assert api.refusal(*opening(code)) == (404, "link_used")


def test_a_write_whose_answer_is_lost_gives_one_token(chat, api, store, monkeypatch):
    code, write = code_in(ask(chat)), store.write

    def unanswered(writes):
        monkeypatch.setattr(store, "write", write)
        write(writes)
        raise Unavailable

    monkeypatch.setattr(store, "write", unanswered)
    assert len(api.with_token(api.json(*opening(code))["token"]).get("/v1/me/tokens")["tokens"]) == 1


def test_a_repeated_message_gets_the_same_link_though_no_secret_is_stored(chat, api, sqlite_store):
    reply = ask(chat, message_id="once")
    assert ask(chat, message_id="once") == reply
    token = api.json(*opening(code_in(reply)))["token"]
    stored = repr(everything_in(sqlite_store))
    assert "/#/link/" in stored
    assert not any(secret in stored for secret in (code_in(reply)[16:], token, PHONE))


def test_it_expires_and_the_oldest_makes_way(chat, api, clock):
    oldest, *others = [code_in(ask(chat)) for _ in range(MOST_LINKS + 1)]
    assert api.refusal(*opening(oldest)) == (404, "unknown_link")
    clock.advance(LINK_LIFE - 1)
    opened = api.json(*opening(others[0]))
    clock.advance(1)
    assert api.refusal(*opening(others[1])) == (404, "unknown_link")
    assert api.json(*opening(others[0])) == opened


@pytest.mark.parametrize("owner", ["/v1/me", "/v1/apps/me"])
def test_it_dies_with_its_player_or_app(chat, api, owner):
    code = code_in(ask(chat))
    as_user(chat.app, "mei").delete(owner)
    assert api.refusal(*opening(code)) == (404, "unknown_link")


def test_a_wrong_code_opens_nothing(chat, api):
    mine, other = code_in(ask(chat)), code_in(ask(chat, "bo"))
    assert api.refusal(*opening(other[:16] + mine[16:])) == (404, "unknown_link")
    assert api.refusal(*opening(mine[:-1])) == api.refusal(*opening(mine, "short")) == (422, "invalid_field")


@pytest.mark.parametrize(
    ("headers", "setting", "address"),
    [
        ({"Host": "127.0.0.1:8000"}, "", "http://127.0.0.1:8000"),
        ({"Host": "api.example.com", "X-Forwarded-Proto": "https"}, "", "https://api.example.com"),
        (
            {"X-Forwarded-Host": "pai.example.com", "X-Forwarded-Proto": "https"},
            "",
            "https://pai.example.com",
        ),
        ({"Host": "127.0.0.1:8000"}, "https://pai.example.com/", "https://pai.example.com"),
    ],
)
def test_it_names_the_server_as_players_find_it(chat, configure, headers, setting, address):
    configure(public_url=setting)
    text = user_text(ask(chat, headers=headers), "mei")
    assert f"\n{address}/#/link/" in text
    assert ("only on the computer" in text) == ("127" in address)


def test_asking_friends_for_a_link_is_chatter(chat):
    assert ask(chat, room=ROOM)["messages"] == []
    chat.start()
    assert ask(chat, text="link?", room=ROOM)["messages"] == []
