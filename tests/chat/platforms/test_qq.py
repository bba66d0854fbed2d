import pytest

from paizhuo_api.chat.platforms import client
from paizhuo_api.chat.platforms.qq import adapter
from tests.chat.platforms.group import BO, MEI, private, public, text_of
from tests.chat.platforms.mocks.base import Person
from tests.chat.platforms.mocks.qq import BOT, GROUP, failed


@pytest.fixture
def platform():
    return "qq"


def at(user):
    return {"type": "at", "data": {"qq": str(user)}}


WORDS = {"type": "text", "data": {"text": " 开桌 五十K"}}


@pytest.mark.parametrize(
    "message",
    [
        "开桌 五十K",
        f"[CQ:reply,id=-3][CQ:at,qq={BOT},name=牌桌] 开桌 五十K",
        [at(BOT), WORDS],
        [WORDS, at(BOT)],
    ],
)
def test_a_message_may_be_a_string_or_segments_and_may_name_the_bot(group, message):
    assert "开了一桌" in text_of(group.say(MEI, "", message=message))


def test_what_is_not_someones_own_word_to_this_bot_is_ignored(group):
    for message in [at(BO.id), WORDS], "[CQ:image,file=a.png]帮助", f"&#91;CQ:at,qq={BOT}&#93;帮助":
        assert group.say(MEI, "", message=message) == []
    assert group.say(Person(BOT, "牌桌"), "帮助") == group.say(MEI, "帮助", sub_type="anonymous") == []


def test_a_player_goes_by_their_name_in_the_group(group):
    assert "小梅 opens" in text_of(group.say(MEI, "new wushik", sender={"nickname": "Mei", "card": "小梅"}))


def test_a_temporary_session_is_private_though_it_names_the_group(group):
    group.start()
    shown = group.whisper(MEI, "hand", sub_type="group", group_id=GROUP)
    assert [each.reader for each in shown] == [MEI.id]


def test_a_stranger_gets_their_hand_in_a_temporary_session_that_only_a_greeting_opens(group):
    group.mock.unreachable.add(BO.id)
    group.mock.allows_temporary_sessions = True
    shown = group.start()
    greeting, hand = private(shown, BO)
    assert group.hand(group.table, BO).en in hand.text and "cannot write" not in text_of(public(shown))
    [opening] = [call.body for call in group.mock.calls if {"user_id", "group_id"} <= set(call.body)]
    assert opening["message"] == [{"type": "text", "data": {"text": greeting.text}}]


def test_the_wait_for_an_answer_outlasts_napcats_own():
    assert client.ANSWER_SECONDS + adapter.PATIENCE_SECONDS > 10


@pytest.mark.parametrize("patience", [5, 0], ids=["late", "never"])
def test_the_group_hears_of_a_hand_that_is_refused_after_the_usual_wait(group, monkeypatch, patience):
    def call(method, url, body, headers, _):
        return client.call(method, url, body, headers, patience if body.get("user_id") == BO.id else 5)

    monkeypatch.setattr(client, "ANSWER_SECONDS", 0.02)
    monkeypatch.setattr(adapter, "AT_ONCE_SECONDS", 0.02)
    monkeypatch.setattr(adapter, "call", call)
    group.mock.unreachable.add(BO.id)
    group.mock.own_timeout = 0.1
    [advice] = [each for each in public(group.start()) if "Add me as a friend" in each.text]
    assert advice.notified == [BO.id]


def test_nothing_is_lost_while_the_account_is_offline(group, metrics):
    group.mock.is_online = False
    assert group.start() == group.wait(600) == []
    group.mock.is_online = True
    shown = group.wait(3600)
    assert "opens a table" in text_of(public(shown)) and "cannot" not in text_of(shown)
    assert all(group.hand(group.table, each).en in text_of(private(shown, each)) for each in (MEI, BO))
    assert not metrics["MessagesDropped"]


def test_a_passing_exception_in_the_gateway_is_tried_again(group, monkeypatch):
    monkeypatch.setattr(adapter, "AT_ONCE_SECONDS", 60)
    group.mock.troubles = [failed("EventChecker Failed")]
    assert "opens a table" in text_of(group.say(MEI, "new wushik"))
