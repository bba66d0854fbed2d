import json

import pytest

from paizhuo.cards import SUITED_CARDS
from paizhuo.notation.card_names import write_cards
from paizhuo_api.service.tables.table_items import table_key
from tests.support.client import seated


def answer(**action):
    return {"decision": "1", "action": action}


BAD_ANSWERS = [
    (b'{"decision": "1", ', 422, "invalid_json", "line 1"),
    (b"decision=1&action=pass", 422, "invalid_json", "JSON"),
    ('{"decision": "过"}'.encode("gbk"), 422, "invalid_json", "UTF-8"),
    ('{"decision": "1"}'.encode("utf-16"), 422, "invalid_json", "UTF-8"),
    (b'{"decision": "\\ud800"}', 422, "invalid_json", "JSON"),
    (b'{"decision": NaN}', 422, "invalid_json", "JSON"),
    (b'{"decision": ' + b"9" * 5000 + b"}", 422, "invalid_json", "out of range"),
    (b"[" * 30_000, 422, "invalid_json", "recursion"),
    (b" " * 65_537, 413, "body_too_large", "64 KB"),
    (b"", 422, "invalid_field", "decision is required"),
    (b"[]", 422, "invalid_field", "object"),
    ({"decison": "1", "action": {}}, 422, "unknown_field", "decison"),
    (answer(type="pass", why="weak"), 422, "unknown_field", "action.why is not"),
    (answer(), 422, "invalid_field", "type"),
    (answer(type="leave"), 422, "invalid_field", "'play', 'pass'"),
    (answer(type=["play"]), 422, "invalid_field", "type"),
    (answer(type="play", cards="S3"), 422, "invalid_field", "cards must be a list"),
    (answer(type="play", cards=[3]), 422, "invalid_field", "action.cards.0 must be a string"),
    (answer(type="play", cards=["S1"]), 422, "unknown_card", "'S1'"),
    (answer(type="play", cards=["S3"] * 5000), 422, "invalid_field", "at most"),
    ({"decision": "²", "action": {"type": "pass"}}, 409, "unknown_decision", '"1"'),
]


def test_a_bad_answer_is_named_and_changes_nothing(api, store):
    path, [me] = seated(api, 1, bots=3)
    table = me.get(path)
    absent = next(card for card in SUITED_CARDS if card not in table["state"]["hand"])
    stored = store.get(table_key(table["id"]))
    not_held = answer(type="play", cards=[absent]), 422, "cards_not_held", write_cards([absent]).en
    for body, status, code, cause in [*BAD_ANSWERS, not_held]:
        problem = me.problem("POST", f"{path}/actions", body)
        assert (problem["status"], problem["code"]) == (status, code), problem
        assert cause in problem["detail"]
        assert not me.problem("POST", f"{path}/actions", body, {"Accept-Language": "zh"})["detail"].isascii()
    assert store.get(table_key(table["id"])) == stored


@pytest.mark.parametrize(
    ("table", "code", "cause"),
    [
        ({"game": "poker"}, "unknown_game", "wushik"),
        ({"options": {"room": "double"}}, "invalid_field", "options.room"),
        ({"options": {"rooms": "1000"}}, "unknown_field", "options.rooms"),
        ({"options": {"base": 0}}, "invalid_field", "at least 1"),
        ({"bots": 4}, "too_many_bots", "at most 3"),
        ({"bots": True}, "invalid_field", "whole number"),
        ({"bots": 1.5}, "invalid_field", "whole number"),
        ({"seat": 4}, "no_such_seat", "0 to 3"),
        ({"seat": 10**30}, "invalid_field", "less than 8"),
        ({"clock": {"turn_seconds": 4}}, "invalid_field", "clock.turn_seconds"),
        ({"orders": {"claims": ["8z"]}}, "unknown_tile", "8z"),
    ],
)
def test_a_bad_table_is_refused(api, table, code, cause):
    me = api.sign_up()
    problem = me.problem("POST", "/v1/tables", {"game": "wushik"} | table)
    assert (problem["status"], problem["code"]) == (422, code)
    assert cause in problem["detail"]
    assert me.get("/v1/me/tables")["tables"] == []


@pytest.mark.parametrize("name", ["", "   ", "x" * 65, "a\nb", "a\x00", 7, None])
def test_a_bad_name_is_refused(api, name):
    problem = api.problem("POST", "/v1/players", {"name": name})
    assert problem["status"] == 422 and "name" in problem["detail"]


def test_json_as_an_editor_saves_it_is_read(api):
    body = (
        b"\xef\xbb\xbf"
        + json.dumps({"name": "梅"}, indent=2, ensure_ascii=False).replace("\n", "\r\n").encode()
    )
    assert api.post("/v1/players", body)["name"] == "梅"


def test_a_bad_query_is_refused(api):
    path, [me] = seated(api, 1, bots=3)
    for query in (
        "events?after=-1",
        "events?after=x",
        "record?after=-1",
        "record?after=1.5",
        "events?after=1&after=2",
    ):
        assert me.refusal("GET", f"{path}/{query}") == (422, "invalid_field")
    assert me.refusal("GET", "/v1/me/tables?status=won") == (422, "invalid_field")
    assert me.get(f"{path}/events?after=&_=1712") == me.get(f"{path}/events")


@pytest.mark.parametrize("authorization", ["", "Bearer", "Bearer 牌", "Basic abc", "Bearer " + "x" * 9000])
def test_a_stranger_gets_401_whatever_else_is_wrong(api, authorization):
    reply = api.request("POST", "/v1/tables", b"{", {"Authorization": authorization})
    assert (reply.status, reply.headers["WWW-Authenticate"]) == (401, "Bearer")


def test_a_wrong_route_or_method_is_a_problem(api):
    me = api.sign_up()
    for target in (
        "/v1/nothing",
        "/v1/tables/" + "x" * 3000,
        "/v1/tables/a%2Fb/c",
        "/v1/tables/%ff",
        "/v1/tables/a`b",
    ):
        assert me.problem("GET", target)["status"] == 404
    assert me.refusal("GET", "/v1/referee") == (405, "wrong_method")
    assert me.request("PUT", "/v1/tables/abc/orders").headers["Allow"] == "GET, PATCH"
    assert api.request("OPTIONS", "/v1/tables").status == 204


@pytest.mark.parametrize(
    ("header", "lang"),
    [
        ("zh-CN,zh;q=0.9,en;q=0.8", "zh"),
        ("en;q=0.5, ZH-tw", "zh"),
        ("en-GB,zh", "en"),
        ("zh;q=0", "en"),
        ("fr,;=", "en"),
    ],
)
def test_problems_come_in_the_preferred_language(api, header, lang):
    reply = api.request("GET", "/nowhere", headers={"Accept-Language": header})
    assert (reply.headers["Content-Language"], reply.body.isascii()) == (lang, lang == "en")


def test_a_whole_number_may_have_a_point(api):
    table = api.sign_up().post("/v1/tables", {"game": "wushik", "bots": 1.0, "options": {"base": 3.0}})
    assert table["seats"][3]["bot"] and repr(table["options"]["base"]) == "3"
