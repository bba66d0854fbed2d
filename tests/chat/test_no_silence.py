"""Everyday words and conversation at a deal's first decisions. tests/proof plays whole deals."""

import pytest

from tests.chat.everyday_talk import GAMES, check_conversation, check_wrapped_moves


@pytest.mark.parametrize("game", GAMES)
def test_a_wrapped_move_is_played_or_offered_and_never_another(chat, game):
    assert check_wrapped_moves(chat, game, share=0.3, most=12) > 0


@pytest.mark.parametrize("game", GAMES)
def test_conversation_plays_nothing_and_the_room_hears_nothing(chat, game):
    check_conversation(chat, game, share=0.1, most=10)
