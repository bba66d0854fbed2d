"""Everyday words and conversation at every decision of whole deals."""

import pytest

from tests.chat.everyday_talk import GAMES, check_conversation, check_wrapped_moves
from tests.chat.talking import chat, store  # noqa: F401

# ruff: noqa: F811


@pytest.mark.parametrize("game", GAMES)
def test_a_wrapped_move_is_played_or_offered_and_never_another(chat, game):
    assert check_wrapped_moves(chat, game, share=1, most=1000) > 20


@pytest.mark.parametrize("game", GAMES)
def test_conversation_plays_nothing_and_the_room_hears_nothing(chat, game):
    check_conversation(chat, game, share=1, most=1000)
