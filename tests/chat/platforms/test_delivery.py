"""From a mailbox to the platform, when all does not go well."""

import pytest

from paizhuo.times import DAY, HOUR
from paizhuo_api.chat.platforms import client, mailbox_sender
from paizhuo_api.chat.platforms.mailboxes import MOST_WAITING, post
from paizhuo_api.chat.platforms.qq import adapter as qq
from paizhuo_api.notify.workers import attempt
from paizhuo_api.service.accounts.apps import app_player_id
from paizhuo_api.service.accounts.deletion import delete_player
from paizhuo_api.service.tables.sweep import sweep
from tests.chat.platforms.group import BO, MEI, private, public, text_of
from tests.chat.platforms.mocks.base import HANG
from tests.notify.kit import take_deliveries
from tests.support.template import template

on_one_platform = pytest.mark.parametrize("platform", ["qq"])


def post_to_mei(group, *texts):
    post(
        group.ctx,
        group.mock.name,
        [{"id": text, "to": {"user": str(MEI.id)}, "text": text} for text in texts],
    )


def texts(shown):
    return [each.text for each in shown]


def test_a_reminder_and_a_timeout_reach_the_group_with_a_mention(group):
    group.start("wushik", [MEI])
    timer = group.table.taken[0].question.timer
    for moment, words in (timer.remind_at, "Still waiting for Mei"), (timer.deadline, "To play: Mei"):
        group.wait(moment - group.ctx.now())
        sweep(group.ctx, lambda: True)
        shown = group.wait(0)
        [told] = public(shown)
        assert words in told.text and told.notified == [MEI.id]
        assert group.hand(group.table, MEI).en in text_of(private(shown, MEI))


def test_the_group_hears_once_how_to_fetch_a_hand_that_did_not_arrive(group):
    group.mock.unreachable.add(BO.id)
    shown = group.start("wushik") + group.say(BO, "hint")
    [advice] = [each for each in public(shown) if "cannot write to you in private" in each.text]
    assert advice.notified == [BO.id] and group.queue == []
    hand = group.hand(group.table, BO).en
    assert hand not in text_of(public(shown))
    if group.mock.has_buttons:
        fetched = group.press(BO, advice, "hand")
    else:
        assert "Add me as a friend" in advice.text
        group.mock.unreachable.clear()
        fetched = group.whisper(BO, "hand")
    assert hand in text_of(private(fetched, BO)) and not public(fetched)


def test_the_group_does_not_hear_of_an_undelivered_message_that_names_no_room(group, metrics):
    group.say(MEI, "help")
    group.mock.unreachable.add(MEI.id)
    post_to_mei(group, "You may claim")
    assert group.wait(0) == [] and group.queue == []
    assert metrics["MessagesDropped"] == 1
    assert not any("group_id" in (call.body or {}) for call in group.mock.calls[1:])


def test_a_429_is_heeded_even_by_later_messages(group):
    senders_answer = [None] * (group.mock.name == "discord")
    group.mock.troubles = [*senders_answer, group.mock.too_many_requests(40)]
    assert public(group.say(MEI, "new wushik")) == []
    group.wait(39)
    assert public(group.say(BO, "join")) == public(group.say(MEI, "bots")) == []
    assert group.wait(1) == [] or group.mock.name == "discord"
    told = text_of(public(group.wait(10)))
    assert told.index("opens a table") < told.index("sits down") < told.index("Deal 1 begins")
    assert len(public(group.mock.shown)) == 2, "The backlog is joined."
    assert group.queue == []


@pytest.mark.parametrize("trouble", [(502, "Bad Gateway"), (401, {"ok": False, "code": 0}), (404, "No")])
def test_an_outage_loses_nothing_and_keeps_the_order(group, trouble, metrics):
    group.mock.troubles = [trouble] * 2
    post_to_mei(group, "one", "two")
    assert group.wait(0) == group.wait(6) == []
    assert texts(group.wait(10)) == ["one", "two"] and not metrics["MessagesDropped"]


def test_a_slow_answer_does_not_double_a_message(group, monkeypatch):
    post_to_mei(group, "one")
    group.wait(0)
    group.mock.troubles = [HANG]
    post_to_mei(group, "two")
    with monkeypatch.context() as patch:
        patch.setattr(client, "ANSWER_SECONDS", 0.05)
        patch.setattr(qq, "PATIENCE_SECONDS", 0)
        group.wait(0)
    assert group.mock.hung.wait(30)
    group.wait(10)
    assert texts(group.mock.shown) == ["one", "two"] and group.queue == []


@on_one_platform
def test_a_platform_that_is_down_for_a_day_is_given_up_on(group, metrics):
    group.mock.troubles = [(500, "")] * 100
    post_to_mei(group, "old")
    group.wait(0)
    while group.queue:
        group.wait(HOUR)
    assert len(group.mock.calls) < 25  # As many tries would make a dead letter.
    assert metrics["MessagesDropped"] == 1
    group.mock.troubles = []
    post_to_mei(group, "new")
    assert texts(group.wait(DAY - 1)) == ["new"]


@on_one_platform
def test_a_full_mailbox_keeps_the_newest(group, metrics):
    post_to_mei(group, *map(str, range(40)))
    assert texts(group.wait(0)) == ["0", *map(str, range(41 - MOST_WAITING, 40))]
    assert metrics["MessagesDropped"] == 40 - MOST_WAITING


@on_one_platform
def test_a_second_carrier_waits_and_takes_over_from_one_that_died(group, monkeypatch):
    def die(*_):
        assert attempt(group.ctx, delivery).fate == "Waiting"
        raise SystemExit

    post_to_mei(group, "one", "two")
    [delivery] = take_deliveries(group.ctx)
    with monkeypatch.context() as patch, pytest.raises(SystemExit):
        patch.setattr(mailbox_sender, "configured", die)
        attempt(group.ctx, delivery)
    group.queue.append((0, delivery))
    assert group.wait(mailbox_sender.HOLD_SECONDS - 1) == []
    assert texts(group.wait(HOUR)) == ["one", "two"]


@on_one_platform
def test_a_carrier_stops_in_time_and_comes_back_for_the_rest(group, monkeypatch):
    def slowly(call):
        group.ctx.clock.advance(5)
        return serve(call)

    serve = group.mock.serve
    monkeypatch.setattr(group.mock, "serve", slowly)
    post_to_mei(group, "one", "two", "three")
    assert texts(group.wait(0)) == ["one", "two"]
    assert texts(group.wait(15)) == ["three"]


@on_one_platform
def test_waiting_hands_are_not_in_the_queue_and_are_deleted_with_their_player(group):
    group.say(MEI, "new wushik")
    group.mock.troubles = [(500, "")] * 2
    group.say(MEI, "bots")
    assert [job.model_dump().keys() for _, job in group.queue] == [{"partition", "queued_at"}] * 2
    delete_player(group.ctx, app_player_id(group.app_id, MEI.id))
    assert private(group.wait(60), MEI) == []


def test_a_failure_is_logged_without_a_token_or_a_text(group, caplog):
    group.mock.troubles = [(400, {"description": "the hand", "message": "the hand", "code": 1})]
    post_to_mei(group, "the hand")
    group.wait(0)
    logged = str([vars(record) for record in caplog.records])
    assert "not sent" in logged and "the hand" not in logged and group.mock.settings["token"] not in logged


def test_where_the_bot_may_no_longer_post_its_players_get_the_news_in_private(group, metrics):
    group.start()
    group.mock.may_post = False
    person, move = group.asked()
    shown = group.say(person, move)
    assert public(shown) == group.queue == [] and metrics["MessagesDropped"] == 1
    for each in MEI, BO:
        assert "I cannot post in the group" in text_of(private(shown, each))


def test_a_carrier_ends_before_its_lambda_and_is_replaced_only_after():
    resources = template()["Resources"]
    timeout = resources["QueueFunction"]["Properties"]["Timeout"]
    visibility = resources["Deliveries"]["Properties"]["VisibilityTimeout"]
    assert mailbox_sender.LONGEST_ROUND < timeout < mailbox_sender.HOLD_SECONDS < visibility


@on_one_platform
def test_the_alarm_watches_what_is_counted(group, metrics):
    post_to_mei(group, *map(str, range(100)))
    alarm = template()["Resources"]["DroppedMessagesAlarm"]["Properties"]
    assert metrics[alarm["MetricName"]] >= template()["Parameters"][alarm["Threshold"]["Ref"]]["Default"]


@on_one_platform
def test_a_batch_that_comes_again_with_fewer_messages_is_posted_once(group):
    messages = [{"id": text, "to": {"user": str(MEI.id)}, "text": text} for text in ("one", "two")]
    for batch in messages, messages[:1]:
        post(group.ctx, group.mock.name, batch, "one write")
    assert texts(group.wait(0)) == ["one", "two"]
