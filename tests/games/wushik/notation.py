"""Positions and moves in few words: `S334 H4` is the cards S3 S3 S4 H4, and `-` is a pass."""

import pytest

from paizhuo.games.wushik.game import GAME
from paizhuo.reading import read
from paizhuo.refusal import Refusal


def cards(text):
    return [word[0] + rank for word in text.split() for rank in word[1:]]


def action(text):
    return {"type": "pass"} if text == "-" else {"type": "play", "cards": cards(text)}


def position(hands, leader=0, totals=(0, 0), **options):
    """Hands are parted by `/`."""
    given = {"hands": [cards(hand) for hand in hands.split("/")], "leader": leader, "totals": list(totals)}
    return GAME.arrange(read(GAME.forms.options, options), read(GAME.forms.position, given))


def after(state, moves):
    """Moves are parted by commas, and each is made by the seat whose turn it is."""
    for move in filter(None, moves.split(",")):
        state, _ = GAME.apply(state, state.to_play, action(move.strip()))
    return state


def refusal(state, move):
    with pytest.raises(Refusal) as refused:
        after(state, move)
    return refused.value


def sight(state):
    return GAME.sight(state.options, state, state.to_play)
