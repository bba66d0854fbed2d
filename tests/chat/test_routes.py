"""The two routes, on DynamoDB."""

import pytest

from paizhuo_api.store.dynamodb import DynamoDbStore
from tests.support.accounts import as_user, new_app
from tests.support.template import TABLE_NAME

PATH = "/v1/chat/messages"
SAID = {"message_id": 1, "room": -100, "user": {"id": 7, "name": "Mei"}, "text": "new wushik"}


@pytest.fixture
def store(dynamodb):
    return DynamoDbStore(dynamodb, TABLE_NAME)


def test_an_app_plays_for_a_user_who_is_the_same_in_chat_and_in_the_api(api):
    app = new_app(api)
    opened = app.post(PATH, SAID)
    assert opened["messages"][0]["to"] == {"room": "-100"}
    assert app.post(PATH, SAID) == opened
    app.post(PATH, SAID | {"message_id": 2, "text": "bots"})
    hint = app.post(PATH, SAID | {"message_id": 3, "text": "hint"})["messages"][0]
    pressed = SAID | {"message_id": 4, "room": None, "text": hint["buttons"][0]["text"]}
    played = app.post(PATH, pressed | {"sent_at": "2027-01-01T08:00:00+08:00"})
    assert "Mei p" in played["messages"][0]["text"]
    assert as_user(app, "7").get(f"/v1/tables/{opened['table']}")["seat"] == 0


def test_the_feed_is_read_from_a_cursor(api):
    app = new_app(api)
    assert app.get("/v1/apps/me/messages?after=") == {"messages": [], "cursor": 0, "more": False}
    assert app.refusal("GET", "/v1/apps/me/messages?after=-1") == (422, "invalid_field")


def test_only_an_app_key_will_do(api):
    for client in api, api.sign_up():
        assert client.refusal("POST", PATH, SAID)[0] in (401, 403)
        assert client.refusal("GET", "/v1/apps/me/messages")[0] in (401, 403)


def test_a_malformed_message_is_refused_with_its_field(api):
    app = new_app(api)
    wrong = {
        "room": "",
        "message_id": "x" * 129,
        "text": "x" * 10_001,
        "sent_at": "2027-01-01T00:00",
        "lang": "fr",
    }
    for field, value in wrong.items():
        problem = app.problem("POST", PATH, SAID | {field: value})
        assert (problem["status"], problem["detail"].split()[0]) == (422, field)
    without_room = {field: value for field, value in SAID.items() if field != "room"}
    assert app.refusal("POST", PATH, without_room) == (422, "invalid_field")
