"""Saying and reading, at tables of friends and of strangers."""

from dataclasses import replace
from functools import partial

import pytest

from paizhuo_api import wiring
from paizhuo_api.notify.fan_out import jobs_for
from paizhuo_api.service.tables.table_items import table_key
from paizhuo_api.service.talk import edits, speaking
from paizhuo_api.service.talk.items import talk_key
from paizhuo_api.service.talk.speaking import ECHO_SECONDS, NewMessage
from paizhuo_api.store.interface import Put
from tests.support.client import next_to_act, seated
from tests.support.races import race
from tests.support.sockets import MemorySockets, ticket_for
from tests.talk.kit import RECORDING, finish, say, strangers, texts, unread


def test_players_read_what_was_said_just_as_it_was_sent(api):
    path, (mei, bo) = seated(api, 2, bots=2)
    odd = '<img src=x> {0} [CQ:at,qq=all] @everyone\n“你好” 🀄 \uffff"'
    sent = say(bo, path, odd)
    assert sent == {
        "seq": 1,
        "seat": 1,
        "player": bo.id,
        "name": "Player 1",
        "bot": False,
        "text": odd,
        "phrase": None,
        "voice": None,
        "at": "2027-01-01T00:00:00Z",
    }
    page = mei.get(f"{path}/talk?after=0")
    assert (page["messages"], page["cursor"], page["more"], page["mode"]) == ([sent], 1, False, "open")
    assert mei.get(f"{path}/talk?after=1")["messages"] == []
    assert mei.get(f"{path}/talk?after=1000000000")["cursor"] == 1


def test_each_reads_a_phrase_in_their_own_language(api):
    path, (mei, bo) = seated(api, 2)
    mei.patch("/v1/me", {"lang": "zh"})
    assert bo.post(f"{path}/talk", {"phrase": "thanks"})["text"] == "Thank you"
    assert texts(mei, path) == ["谢谢"]
    asked = mei.get(f"{path}/talk", {"Accept-Language": "en"})
    assert asked["messages"][0]["text"] == "Thank you"
    assert {"id": "thanks", "text": "Thank you"} in asked["phrases"]


@pytest.mark.parametrize(
    ("body", "code"),
    [
        ({}, "invalid_field"),
        ({"text": "a", "phrase": "thanks"}, "invalid_field"),
        ({"text": ""}, "invalid_field"),
        ({"text": "牌" * 501}, "invalid_field"),
        ({"text": " \u200b\n"}, "invalid_text"),
        ({"text": "a\x1b[2J"}, "invalid_text"),
        ({"phrase": "lead_hearts"}, "unknown_phrase"),
    ],
)
def test_a_bad_message_is_refused(api, body, code):
    path, (mei,) = seated(api, 1)
    assert mei.refusal("POST", f"{path}/talk", body) == (422, code)
    assert texts(mei, path) == []


def test_a_repeat_says_nothing_twice(api, clock):
    path, (mei, bo) = seated(api, 2)
    key = {"Idempotency-Key": "one"}
    first = mei.post(f"{path}/talk", {"text": "a"}, key)
    assert say(mei, path, "b") == say(mei, path, "b")
    say(bo, path, "b")
    clock.advance(ECHO_SECONDS)
    say(mei, path, "b")
    mei.post(f"{path}/talk", {"text": "b"}, {"Idempotency-Key": "two"})
    assert mei.post(f"{path}/talk", {"text": "a"}, key) == first
    assert mei.refusal("POST", f"{path}/talk", {"text": "c"}, key) == (422, "key_reused")
    assert texts(bo, path) == [*"abbbb"]


def test_players_who_speak_at_once_are_all_heard_once(api, ctx, sqlite_store):
    path, players = seated(api, 4)
    table_id = path.split("/")[-1]

    def speak(player, ctx):
        return speaking.say(ctx, player.id, table_id, NewMessage(text=player.id), "key", "en")["seq"]

    seqs = race(replace(ctx, store=sqlite_store), [partial(speak, each) for each in players * 2])
    assert sorted(seqs[:4]) == [1, 2, 3, 4] and seqs[4:] == seqs[:4]
    assert sorted(texts(players[0], path)) == sorted(each.id for each in players)


def test_pages_reach_every_message_past_those_that_are_muted(api):
    path, (mei, bo, lan) = seated(api, 3)
    for number in range(70):
        say(lan if number in (0, 69) else bo, path, str(number))
    mei.patch(f"{path}/talk", {"mute": bo.id})
    first = mei.get(f"{path}/talk")
    second = mei.get(f"{path}/talk?after={first['cursor']}")
    assert [([each["text"] for each in page["messages"]], page["more"]) for page in (first, second)] == [
        (["0"], True),
        (["69"], False),
    ]
    assert (unread(mei), unread(lan)) == (2, 20)


def test_talk_is_limited_in_rate_and_amount(api, configure, clock, monkeypatch):
    path, (mei, bo) = seated(api, 2)
    configure(rate_limits=True)
    for number in range(20):
        say(mei, path, str(number // 2))
    assert mei.refusal("POST", f"{path}/talk", {"text": "more"}) == (429, "too_many_messages")
    clock.advance(3)
    say(mei, path, "more")
    clock.advance(3)
    monkeypatch.setattr(edits, "MOST_MESSAGES", 11)
    assert mei.refusal("POST", f"{path}/talk", {"text": "too much"}) == (409, "talk_full")
    assert say(bo, path, "mine")["seq"] == 12


@pytest.mark.parametrize(
    ("public", "refusal"), [(True, (403, "not_seated")), (False, (404, "unknown_table"))]
)
def test_an_outsider_can_tell_nothing_of_it(api, public, refusal):
    path, (mei, bo) = seated(api, 2, bots=2, public=public)
    outsider = api.sign_up()
    asks = [
        ("GET", "/talk", None),
        ("POST", "/talk", {"text": "hi"}),
        ("PATCH", "/talk", {"mute": mei.id}),
        ("POST", "/talk/voice", RECORDING),
        ("GET", "/talk/1/voice", None),
    ]

    def seen():
        assert {outsider.refusal(method, path + end, body) for method, end, body in asks} == {refusal}
        return [outsider.request("GET", path + end) for end in ("", "/events", "/record")]

    before = seen()
    mei.post(f"{path}/talk/voice", RECORDING)
    say(bo, path, "psst")
    assert seen() == before


def test_a_message_follows_its_author_and_never_their_seat(api):
    path, (mei, bo) = seated(api, 2)
    code, lan = mei.get(path)["code"], api.sign_up("Lan")
    say(bo, path, "first")

    def credit():
        [message] = lan.get(f"{path}/talk")["messages"]
        return message["seat"], message["name"]

    bo.post("/v1/tables/join", {"code": code, "seat": 3})
    lan.post("/v1/tables/join", {"code": code, "seat": 1})
    assert credit() == (3, "Player 1")
    bo.post(f"{path}/leave")
    bo.patch("/v1/me", {"name": "Bo"})
    assert credit() == (None, "Bo")
    assert bo.refusal("GET", f"{path}/talk") == (404, "unknown_table")
    assert lan.patch(f"{path}/talk", {"mute": bo.id})["unread"] == 0


def test_the_inbox_counts_what_is_unread_at_ended_tables_too(api):
    path, (mei, bo) = seated(api, 2, bots=2)
    say(bo, path, "one"), say(bo, path, "two")
    assert (unread(mei), unread(bo)) == (2, 0)
    assert mei.patch(f"{path}/talk", {"read": 1})["unread"] == 1
    assert [mei.patch(f"{path}/talk", {"read": seq})["read"] for seq in (99, 0)] == [2, 2]
    finish(path, [mei, bo])
    say(bo, path, "good game")
    assert unread(mei, "ended") == 1


def test_talk_from_a_later_release_holds_up_no_inbox(api, sqlite_store):
    path, (mei, bo) = seated(api, 2)
    say(bo, path, "one")
    item = sqlite_store.get(talk_key(path.split("/")[-1]))
    sqlite_store.write([Put(item._replace(version=item.version + 1, format=99))])
    assert unread(mei) == 0
    assert mei.refusal("GET", f"{path}/talk") == (503, "newer_format")


def test_a_mute_is_the_muters_own_secret(api):
    path, (mei, bo, lan) = seated(api, 3)
    bo.post(f"{path}/talk/voice", RECORDING)
    before = bo.get(f"{path}/talk")
    for _ in range(2):
        assert mei.patch(f"{path}/talk", {"mute": bo.id})["muted"] == [bo.id]
    assert bo.get(f"{path}/talk") == before
    assert (texts(mei, path), unread(mei), unread(lan)) == ([], 0, 1)
    assert mei.refusal("GET", f"{path}/talk/1/voice") == (404, "unknown_message")
    for nobody in mei.id, api.sign_up().id:
        assert mei.refusal("PATCH", f"{path}/talk", {"mute": nobody}) == (422, "unknown_player")
    mei.patch(f"{path}/talk", {"unmute": bo.id})
    assert texts(mei, path) == ["[Voice note, 2 s]"]


def test_strangers_have_phrases_until_all_agree_and_any_may_take_it_back(api):
    path, (mei, bo) = strangers(api, 2)
    for end, body in ("/talk", {"text": "hi"}), ("/talk/voice", RECORDING):
        assert mei.refusal("POST", path + end, body) == (403, "phrases_only")
    assert say(mei, path, "good luck!")["phrase"] == "good_luck"
    state = mei.patch(f"{path}/talk", {"agreed": True})
    assert (state["mode"], state["yet_to_agree"]) == ("phrases", [1])
    assert bo.patch(f"{path}/talk", {"agreed": True})["mode"] == "open"
    say(mei, path, "hi")

    lan = api.sign_up()
    lan.post("/v1/tables/match", {"game": "wushik"})
    assert (texts(lan, path), unread(lan)) == (["Good luck"], 1)
    assert mei.refusal("POST", f"{path}/talk", {"text": "and now?"}) == (403, "phrases_only")
    lan.patch(f"{path}/talk", {"agreed": True})
    assert texts(lan, path) == ["Good luck", "hi"]
    bo.patch(f"{path}/talk", {"agreed": False})
    assert (mei.get(f"{path}/talk")["mode"], texts(bo, path)) == ("phrases", ["Good luck"])


def test_a_program_keeps_no_strangers_to_phrases(api):
    path, (mei,) = strangers(api, 1)
    program = api.with_token(api.post("/v1/players", {"name": "Mine", "bot": True})["token"])
    program.post("/v1/tables/match", {"game": "wushik"})
    assert mei.patch(f"{path}/talk", {"agreed": True})["mode"] == "open"
    assert program.get(f"{path}/talk")["mode"] == "phrases"


def test_strangers_and_mutes_last_into_a_rematch(api):
    mei, bo = api.sign_up(), api.sign_up()
    for player in mei, bo:
        path = "/v1/tables/" + player.post("/v1/tables/match", {"game": "wushik"})["id"]
    mei.post(f"{path}/bots")
    mei.patch(f"{path}/talk", {"mute": bo.id, "agreed": True})
    finish(path, [mei, bo])
    bo.post(f"{path}/rematch")
    state = mei.get(f"/v1/tables/{mei.post(f'{path}/rematch')['id']}/talk")
    assert (state["mode"], state["yet_to_agree"], state["muted"]) == ("phrases", [1], [bo.id])


def test_a_challenge_has_no_talk(api):
    mei = api.sign_up()
    code = mei.post("/v1/challenges", {"game": "wushik"})["code"]
    path = "/v1/tables/" + mei.post("/v1/challenges/join", {"code": code})["id"]
    assert mei.get(f"{path}/talk")["mode"] == "off"
    assert mei.refusal("POST", f"{path}/talk", {"text": "hi"}) == (409, "no_talk")


def test_only_those_who_would_see_something_new_are_signalled(api, ctx):
    sockets = MemorySockets()
    wiring.install(replace(ctx, sockets=sockets))
    path, (mei, bo, lan) = seated(api, 3, public=True)
    for name, player in {"mei": mei, "bo": bo, "lan": lan, "onlooker": api.sign_up()}.items():
        sockets.open(ticket_for(player), name)

    def signalled():
        heard, sockets.heard = sockets.heard, {name: [] for name in sockets.heard}
        signal = {"type": "changed", "table": path.split("/")[-1], "talk": True}
        assert all(each in ([], [signal]) for each in heard.values())
        return {name for name in heard if heard[name]}

    lan.patch(f"{path}/talk", {"mute": bo.id})
    assert signalled() == {"lan"}
    say(bo, path, "hi")
    assert signalled() == {"mei", "bo"}
    mei.patch(f"{path}/talk", {"read": 1})
    assert signalled() == set()


def test_talk_adds_nothing_to_the_cost_of_a_move(api, ctx, store, sqlite_store):
    path, players = seated(api, 4)
    key, mover = table_key(path.split("/")[-1]), next_to_act(path, players)
    dealt, move = sqlite_store.get(key), mover.get(f"{path}/hint")

    def calls_of_the_move():
        store.calls.clear()
        mover.post(f"{path}/actions", move)
        jobs_for(replace(ctx, sockets=MemorySockets()), dealt, sqlite_store.get(key))
        return list(store.calls)

    in_silence = calls_of_the_move()
    sqlite_store._db.execute("DELETE FROM items WHERE pk = ? AND sk = ?", key)
    sqlite_store.write([Put(dealt, is_first=True)])
    store.calls.clear()
    for player in players:
        say(player, path, "hello"), player.post(f"{path}/talk/voice", RECORDING)
    writes = [write for name, arguments in store.calls if name == "write" for write in arguments[0]]
    assert key.partition not in {getattr(write, "item", write).key.partition for write in writes}
    assert calls_of_the_move() == in_silence
