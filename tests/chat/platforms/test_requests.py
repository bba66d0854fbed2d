"""What holds of a request from any platform."""

import json
from dataclasses import replace

import pytest

from paizhuo.times import DAY
from paizhuo_api import wiring
from paizhuo_api.chat.platforms import inbound
from paizhuo_api.service.limits.allowances import SIGN_UPS
from paizhuo_api.store.interface import Put, Unavailable
from tests.chat.platforms.group import BO, MEI, private, public, text_of
from tests.chat.platforms.mocks.base import Person

NAMES = [
    "@everyone",
    "<b>",
    "[CQ:at,qq=all]",
    "<@10002> **hi**",
    "😀 /leave spam.com",
    "# [a](https://b) :x:",
]


def problem(reply):
    return reply.status, json.loads(reply.body)["code"]


def test_an_adapter_is_off_while_any_setting_is_missing(group, monkeypatch):
    for name in group.mock.environment:
        if not name.endswith("_URL") or group.mock.name == "qq":
            with monkeypatch.context() as patch:
                patch.setenv(name, "")
                assert problem(group.mock.post(group.mock.typed(MEI, "help", True))) == (404, "platform_off")


def test_a_bad_or_missing_signature_is_refused_without_touching_the_store(ctx, mock):
    wiring.install(replace(ctx, store=None))
    good = mock.typed(MEI, "new wushik", True)
    forged = [mock.signed(json.loads(good.body), "another"), good._replace(headers={}, body=b"\xff{")]
    for header in good.headers:
        values = "", "é", "sha1=", good.headers[header][:-2], good.headers[header] + "00"
        forged += [good._replace(headers=good.headers | {header: value}) for value in values]
    if mock.name != "telegram":  # Its secret is a password, and does not cover the body.
        forged.append(good._replace(body=good.body.replace(b"wushik", b"lanzhou")))
    assert {problem(mock.post(update)) for update in forged} == {(401, "invalid_signature")}
    assert mock.calls == []


def test_a_redelivered_move_is_played_once_and_told_once(group):
    group.start("wushik", [MEI])
    _, move = group.asked()
    update, before = group.mock.typed(MEI, move, True), group.table.cursor
    assert public(group.deliver(update))
    after = group.table
    assert after.cursor > before and after.taken[group.seat_of(after, MEI)].question
    assert group.deliver(update) == [] and group.table.cursor == after.cursor
    assert group.mock.responses[-1] == group.mock.responses[-2]


def test_a_request_that_failed_half_way_is_finished_by_its_repeat(group, monkeypatch):
    def fail_at_the_mailbox(writes):
        if any(isinstance(each, Put) and each.item.key.sort == "mailbox" for each in writes):
            raise Unavailable
        write(writes)

    update, write = group.mock.typed(MEI, "new wushik", True), group.ctx.store.write
    with monkeypatch.context() as patch:
        patch.setattr(group.ctx.store, "write", fail_at_the_mailbox)
        if is_queued := group.mock.name == "discord":
            assert "no need to send it again" in text_of(private(group.deliver(update), MEI))
        else:
            assert group.mock.post(update).status == 503
    opened = group.table.id
    assert "Mei opens a table" in text_of(public(group.wait(10) if is_queued else group.deliver(update)))
    assert group.table.id == opened


def test_a_message_too_old_to_be_known_again_is_not_acted_on(group):
    update = group.mock.typed(MEI, "new wushik", True)
    group.deliver(update)
    opened = group.table.id
    group.wait(2 * DAY)
    group.mock.post(update)
    assert group.table.id == opened and group.wait(0) == []


def test_a_move_sent_before_its_turn_began_is_refused(group):
    group.say(MEI, "new wushik")
    group.wait(10)
    group.say(MEI, "bots")
    cursor, (_, move) = group.table.cursor, group.asked()
    group.ctx.clock.advance(-5)
    early = group.mock.typed(MEI, move, True)
    group.ctx.clock.advance(5)
    assert "earlier turn" in text_of(private(group.deliver(early), MEI))
    assert group.table.cursor == cursor


def test_a_request_never_waits_for_the_platform(group):
    group.mock.deliver(group.mock.typed(MEI, "new wushik", True))
    assert group.mock.calls == [] and public(group.wait(0))


def test_names_stay_text(group):
    people = [Person(20 + number, name) for number, name in enumerate(NAMES)]
    shown = group.start("shengji players=7", people) + group.say(people[0], "table")
    assert all(name in text_of(public(shown)) for name in NAMES)
    assert [each.markup for each in shown if each.markup] == []
    assert [each.notified for each in shown if each.notified] == []


@pytest.mark.parametrize("name", NAMES[:4])
def test_a_turn_mentions_its_player_and_nobody_else(group, name):
    last = public(group.start("wushik", [Person(7, name)]))[-1]
    assert (last.notified, last.markup) == ([7], []) and last.text.endswith(f"To play: {name}")


@pytest.mark.parametrize("platform", ["telegram", "discord"])
def test_a_table_is_filled_and_played_with_buttons(group):
    [lobby] = public(group.say(MEI, "new wushik"))
    assert "阿波 sits down" in text_of(public(group.press(BO, lobby, "join")))
    dealt = public(group.press(MEI, lobby, "bots"))[-1]
    person, _ = group.asked()
    [hand] = group.press(person, dealt, "hand")
    assert hand.reader == person.id and group.hand(group.table, person).en in hand.text
    [hint] = group.press(person, hand, "hint")
    [label], cursor = hint.buttons, group.table.cursor
    assert public(group.press(person, hint, label)) and group.table.cursor > cursor
    cursor = group.table.cursor
    [again] = group.press(person, hint, label)
    assert again.reader == person.id and "earlier turn" in again.text and group.table.cursor == cursor


@pytest.mark.parametrize("platform", ["telegram", "discord"])
def test_a_button_on_a_private_message_answers_a_secret_decision(group):
    group.start("shengji", [MEI])
    asked = group.table.taken[0].asked
    [hint] = group.say(MEI, "hint")
    group.press(MEI, hint, *hint.buttons)
    assert group.table.taken[0].asked > asked or not group.table.taken[0].question


def test_a_private_move_does_not_rename_a_player_in_the_group(group):
    group.start("wushik", [MEI])
    person, move = group.asked()
    group.mock.deliver(group.mock.typed(person._replace(name="Real Name"), move, False))
    group.mock.people[MEI.id] = MEI
    told = text_of(public(group.wait(0)))
    assert "Mei" in told and "Real Name" not in told


@pytest.mark.parametrize("platform", ["telegram", "qq"])
def test_chatter_and_other_events_get_nothing(group):
    others = [{}, [], {"update_id": 1, "my_chat_member": {}}, {"post_type": "meta_event"}, {"message": 3}]
    assert {group.mock.post(group.mock.signed(each)).status for each in others} == {200}
    assert group.say(MEI, "new phone, who dis") == group.say(MEI, "pass") == []


def test_someone_who_cannot_be_made_a_player_is_told_why(group, monkeypatch):
    def receive(*_):
        raise SIGN_UPS.refusal(30, for_app=True)

    monkeypatch.setattr(inbound, "receive", receive)
    assert "Try again in 30 s" in text_of(group.say(MEI, "join"))
