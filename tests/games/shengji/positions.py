"""Positions and moves in card notation: `S445` is `S4 S4 S5`, and jokers are `BJ` and `RJ`."""

from collections import Counter

import pytest

from paizhuo.cards import DECK
from paizhuo.games.shengji.game import GAME
from paizhuo.reading import read
from paizhuo.refusal import Refusal


def cards(notation):
    return [word[0] + rank for word in notation.split() for rank in word[1:]]


def options(**given):
    return read(GAME.forms.options, given)


def arranged(*hands, phase="play", level="2", trump="H", dealer=0, kitty="", points=None, **more):
    """Hands that are short or missing are filled up with low cards of suits that nobody was given."""
    fields = {name: more.pop(name) for name in ("levels", "leader", "first") if name in more}
    chosen = options(**more)
    held = [cards(hand) for hand in hands] + [[] for _ in range(chosen.players - len(hands))]
    named = [*cards(kitty), *(card for hand in held for card in hand)]
    spare = sorted(
        (Counter(DECK * chosen.decks) - Counter(named)).elements(),
        key=lambda card: (
            card[0] not in "SHDC" or card[1] in (level, "2", "5", "T", "K"),
            card[0] == trump,
            card[0] in [other[0] for other in named],
            card[1].isalpha(),
        ),
    )
    size = max(map(len, held))
    position = {
        "phase": phase,
        "levels": [level] * chosen.players,
        "hands": [hand + [spare.pop(0) for _ in range(size - len(hand))] for hand in held],
        "kitty": cards(kitty),
        "dealer": dealer,
        "points": points,
        **{"declare": {"first": 0}, "bury": {"trump": trump}, "play": {"trump": trump, "leader": 0}}[phase],
        **fields,
    }
    return GAME.arrange(chosen, read(GAME.forms.position, position))


def action_for(state, move):
    """A move is an action, `pass`, `accept`, or cards for the open decision."""
    if isinstance(move, dict):
        return move
    kind = GAME.owed(state)[0].kind
    return {"type": move} if move in ("pass", "accept") else {"type": kind, "cards": cards(move)}


def step(state, move):
    return GAME.apply(state, GAME.owed(state)[0].seat, action_for(state, move))


def after(state, *moves):
    for move in moves:
        state, _ = step(state, move)
    return state


def refusal(state, move):
    with pytest.raises(Refusal) as refused:
        step(state, move)
    return refused.value


def is_legal(state, move):
    try:
        step(state, move)
    except Refusal:
        return False
    return True


def sight(state):
    return GAME.sight(state.options, state, GAME.owed(state)[0].seat)


def led(lead, hand, **position):
    """Seat 1 is to follow. Both hands have cards to spare."""
    state = arranged(lead, hand + " RJ", **position)
    state = after(state, lead)
    assert not state.trick.attempt, "the throw failed"
    return state


def king_led_into_the_ace():
    """The leader's partner is to play, with full hands, and neither ace has been seen."""
    partner = "CKQJ43 S346789J D346789J H34678Q"
    return after(arranged("CK6", "C78", partner, "CA9", kitty="C5 S55 D55 STT DT"), "CK", "C7")


def played_out(state):
    """Everyone plays their whole hand to one trick."""
    while state.phase == "play":
        state = after(state, {"type": "play", "cards": list(state.hands[state.turn])})
    return state


def result(state):
    return GAME.outcome(played_out(state)).result


def call(*friends):
    return {"type": "call", "friends": [{"card": card, "nth": nth} for card, nth in friends]}


def spill(to):
    return {"type": "spill", "to": to}
