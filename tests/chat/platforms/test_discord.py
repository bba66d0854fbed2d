import json
import subprocess
import sys
from dataclasses import replace

import pytest

from paizhuo.table.views import waiting_for
from paizhuo_api import wiring
from paizhuo_api.chat.messages import LONGEST_TEXT
from paizhuo_api.chat.platforms.mailboxes import post
from paizhuo_api.chat.rooms import load_room
from tests.benchmarks.metering import MeteredStore
from tests.chat.platforms.group import BO, MEI, private, public, text_of
from tests.chat.platforms.mocks.discord import CHANNEL, SEND, TOKEN_LIFE, VIEW


@pytest.fixture
def platform():
    return "discord"


def test_a_ping_gets_a_pong_but_not_after_five_minutes(ctx, mock, clock):
    ping = mock.signed({"id": "1", "type": 1})
    assert json.loads(mock.post(ping).body) == {"type": 1}
    clock.advance(301)
    assert mock.post(ping).status == 401


def test_a_whole_deal_can_begin_in_a_channel_with_direct_messages_closed(group):
    """Declaring and burying are secret, but nobody else sees a slash command."""
    group.mock.unreachable |= {MEI.id, BO.id}
    group.start("shengji")
    while not waiting_for(table := group.table) or table.taken[waiting_for(table)[0]].question.kind == "bury":
        person, move = group.asked()
        assert private(group.say(person, move), person)
    assert "privately" not in text_of(public(group.mock.shown))


def test_a_move_means_the_table_in_its_own_channel(group):
    group.whisper(MEI, "new wushik")
    group.whisper(MEI, "bots")
    group.start("wushik", [MEI])
    cursor = group.table.cursor
    group.say(*group.asked())
    assert group.table.cursor > cursor


def test_a_question_is_answered_to_whoever_asked_it(group):
    group.start()
    for text in "help", "table", "tables", "nonsense":
        assert [each.reader for each in group.say(BO, text)] == [BO.id]


def test_the_language_and_nickname_are_those_of_the_senders_discord(group):
    member = {"user": {"id": str(MEI.id), "username": "mei"}, "nick": "小梅"}
    assert "小梅 开了一桌" in text_of(public(group.say(MEI, "new wushik", locale="zh-CN", member=member)))


def test_a_text_that_escapes_make_too_long_still_arrives_whole_and_notifies(group):
    group.say(MEI, "help")
    text, mentions = "Mei".rjust(LONGEST_TEXT, "*"), [{"id": str(MEI.id), "name": "Mei"}]
    post(group.ctx, "discord", [{"id": "1", "to": {"room": CHANNEL}, "text": text, "mentions": mentions}])
    [shown] = group.wait(0)
    assert (shown.text, shown.notified, shown.markup) == (text, [MEI.id], [])


@pytest.mark.parametrize(
    ("granted", "channel_type", "locale", "named"),
    [
        (VIEW, 0, "en-US", "allow me “Send Messages” in"),
        (SEND, 0, "en-US", "allow me “View Channel” in"),
        (VIEW | SEND, 11, "en-US", "allow me “Send Messages in Threads” in"),
        (0, 0, "zh-CN", "“查看频道”、“发送消息”"),
    ],
)
def test_no_table_opens_where_the_bot_may_not_post(group, granted, channel_type, locale, named):
    where = {"app_permissions": str(granted), "channel": {"type": channel_type}, "locale": locale}
    [answer] = group.say(MEI, "new wushik", **where)
    assert answer.reader == MEI.id and named in answer.text
    assert load_room(group.ctx, group.app_id, CHANNEL).table_ids == []


def test_a_permission_that_is_taken_away_in_play_is_named_and_the_move_counts(group):
    group.start("wushik", [MEI])
    group.mock.may_post, cursor = False, group.table.cursor
    [answer] = [each for each in group.say(*group.asked()) if each.in_group]
    assert "“Send Messages”" in answer.text and group.table.cursor > cursor


def test_the_first_response_takes_one_write_and_the_answer_follows(group):
    wiring.install(replace(group.ctx, store=(store := MeteredStore(group.ctx.store))))
    group.mock.deliver(group.mock.typed(MEI, "new wushik", True))
    assert store.used.keys() == {"write", "write_units"} and store.used["write"] == 1
    assert group.mock.thinking and group.mock.shown == []
    assert "Mei opens a table" in text_of(public(group.wait(0))) and not group.mock.thinking


def test_an_answer_that_overtakes_the_first_response_is_tried_again(group):
    update = group.mock.typed(MEI, "help", True)
    response = json.loads(group.mock.post(update).body)
    assert group.wait(0) == []
    group.mock.take_response(json.loads(update.body), response)
    [answer] = group.wait(6)
    assert answer.in_group and answer.reader == MEI.id and not group.mock.thinking


@pytest.mark.parametrize("was_in_time", [True, False])
def test_an_answer_that_has_lost_its_place_comes_as_a_direct_message(group, was_in_time):
    group.start("wushik", [MEI])
    (group.mock.deliver if was_in_time else group.mock.post)(group.mock.typed(MEI, "hand", True))
    [answer] = group.wait(TOKEN_LIFE + 1)
    assert (answer.reader, answer.in_group) == (MEI.id, False)
    assert group.hand(group.table, MEI).en in answer.text


def test_only_a_request_to_an_adapter_imports_it_and_then_not_the_others():
    script = """
import sys, paizhuo_api.api.handler, paizhuo_api.api.routes.catalogue
assert not [name for name in sys.modules if "chat.platforms" in name]
import paizhuo_api.chat.platforms.discord.adapter
assert not [name for name in sys.modules if name.endswith((".telegram", ".qq", ".notify", ".shengji"))]
assert not [name for name in sys.modules if ".chat.reading" in name or ".chat.commands" in name]
"""
    subprocess.run([sys.executable, "-c", script], check=True)


def test_the_first_response_does_not_wait_for_the_account_service_to_be_imported():
    script = """
import sys, paizhuo_api.api.handler, paizhuo_api.chat.platforms.discord.adapter
assert not [name for name in sys.modules if name.endswith((".accounts.links", ".accounts.apps"))]
"""
    subprocess.run([sys.executable, "-c", script], check=True)
