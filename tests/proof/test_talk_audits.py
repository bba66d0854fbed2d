"""Talk that is broken on purpose, to show that each of its audits in the simulation can fail."""

from contextlib import suppress

import pytest

from paizhuo_api.chat.delivery import talk_news
from paizhuo_api.notify import fan_out
from paizhuo_api.service.accounts import deletion
from paizhuo_api.service.ids import new_id
from paizhuo_api.service.tables.access import viewer_seat
from paizhuo_api.service.talk import edits, hearing, reading, speaking
from paizhuo_api.store.interface import Conflict, Delete
from tests.proof.test_simulation_audits import finds
from tests.simulation.people import parties, talk
from tests.simulation.people.parties import by_invite, by_quick_match, in_chat
from tests.simulation.run import simulate


@pytest.fixture(autouse=True)
def all_talk(monkeypatch):
    monkeypatch.setattr(talk, "TALKS", 1)
    for odds in "MEETS_EXPERTS", "REVIEWS", "NEVER_FILLS":
        monkeypatch.setattr(parties, odds, 0)


@pytest.fixture
def many_are_deleted(monkeypatch):
    monkeypatch.setattr(parties, "IS_DELETED_IN_PLAY", 0.5)


@pytest.mark.parametrize("seed", range(3))
def test_talk_as_it_is_passes(many_are_deleted, seed):
    report = simulate(seed, [(way, "wushik", "single") for way in (by_invite, by_quick_match, in_chat)])
    assert report.findings == []
    assert report.counts["talk: messages read"] and report.counts["talk: voice notes played"]


def test_without_keys_a_message_is_doubled(monkeypatch):
    monkeypatch.setattr(speaking, "digest", lambda _: new_id())
    assert finds("doubled talk")


def test_a_conflict_that_is_ignored_loses_a_message(monkeypatch):
    def carelessly(edit):
        with suppress(Conflict):
            commit(edit)

    commit = edits.TalkEdit.commit
    monkeypatch.setattr(edits.TalkEdit, "commit", carelessly)
    assert finds("lost talk")


def test_a_cursor_that_is_read_after_its_page_skips_a_message(monkeypatch):
    def with_the_latest_cursor(ctx, ear, after):
        return heard_after(ctx, ear, after)[0], hearing.Talk.at(ctx, ear.table.id).last

    heard_after = reading.heard_after
    monkeypatch.setattr(reading, "heard_after", with_the_latest_cursor)
    assert finds("skipped talk")


def test_a_spectator_who_is_served_overhears(monkeypatch):
    monkeypatch.setattr(reading, "own_seat", viewer_seat)
    assert finds("overheard talk")


def test_a_mute_that_is_not_heeded_is_found(monkeypatch):
    monkeypatch.setattr(hearing.Ear, "heeds", lambda *_: True)
    assert finds("overheard talk")


def test_a_message_that_is_credited_to_another_seat_is_found(monkeypatch):
    view_of = reading.view_of
    monkeypatch.setattr(reading, "view_of", lambda *given: view_of(*given) | {"seat": 0})
    assert finds("wrong talk")


def test_talk_that_goes_to_a_room_is_overheard(monkeypatch):
    note = talk_news.Note
    monkeypatch.setattr(talk_news, "Note", lambda _, *rest: note({"room": "hall"}, *rest))
    assert finds("overheard talk", in_chat)


def test_talk_that_never_reaches_chat_is_lost(monkeypatch):
    monkeypatch.setattr(talk_news, "_news", lambda *_: None)
    assert finds("lost talk", in_chat)


def test_talk_that_reaches_the_feed_but_not_the_webhook_is_lost(monkeypatch):
    announce_talk = fan_out.announce_talk
    monkeypatch.setattr(fan_out, "announce_talk", lambda *given: announce_talk(*given)[1:])
    assert finds("lost message", in_chat)


def test_a_deleted_players_messages_are_found(monkeypatch, many_are_deleted):
    monkeypatch.setattr(deletion, "unsaying", lambda page: (Delete(item.key) for item in page))
    assert finds("left behind")


def test_a_deleted_player_who_is_still_named_is_found(monkeypatch, many_are_deleted):
    monkeypatch.setattr(deletion, "without_talker", lambda _, link: [Delete(link.key)])
    assert finds("left behind")
