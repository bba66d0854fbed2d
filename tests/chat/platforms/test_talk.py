"""Table talk on each platform: it stays text, and the group hears nothing of it."""

import pytest

from tests.chat.platforms.group import BO, MEI, private, public, text_of

WORDS = "**hi** @everyone [CQ:at,qq=all] <@10002> /leave 😀"


def test_words_go_from_one_private_chat_to_another(group):
    group.start()
    shown = group.whisper(MEI, f"say {WORDS}")
    assert f"“{WORDS}”" in text_of(private(shown, BO))
    assert private(shown, MEI) and not public(shown)


def test_a_player_who_cannot_be_reached_is_not_named_in_the_group(group):
    group.start()
    group.mock.unreachable.add(BO.id)
    assert not public(group.whisper(MEI, "say psst"))


@pytest.mark.parametrize("platform", ["discord"])
def test_a_slash_command_is_for_the_channels_table_and_unseen_by_the_channel(group):
    group.start()
    group.whisper(MEI, "new shengji")
    shown = group.say(MEI, "say see #12")
    assert "“see #12”" in text_of(private(shown, BO)) and not public(shown)
    assert "“see #12”" in text_of(private(group.say(BO, "talk"), BO))
