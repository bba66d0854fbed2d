"""The stored form of a deal. It is permanent: a change needs a migration.

Cards are joined by spaces, and a turn is `[seat, cards]`. The options are the table's to store.
"""

from typing import Any

from paizhuo.game import Json
from paizhuo.games.wushik.combinations import combination_of
from paizhuo.games.wushik.options import WushikOptions
from paizhuo.games.wushik.state import Earlier, State, Trick, Turn


def pack(state: State) -> Json:
    return {
        "deals": state.earlier.deals,
        "totals": list(state.earlier.points),
        "total_bonuses": list(state.earlier.bonuses),
        "hands": [" ".join(hand) for hand in state.hands],
        "to_play": state.to_play,
        "trick": _pack_trick(state.trick),
        "last_trick": _pack_trick(state.last_trick),
        "played": [" ".join(cards) for cards in state.played],
        "points": list(state.points),
        "bonuses": list(state.bonuses),
        "out": list(state.out),
    }


def unpack(options: WushikOptions, packed: Json) -> State:
    return State(
        options=options,
        earlier=Earlier(packed["deals"], tuple(packed["totals"]), tuple(packed["total_bonuses"])),
        hands=tuple(tuple(hand.split()) for hand in packed["hands"]),
        to_play=packed["to_play"],
        trick=_unpack_trick(options, packed["trick"]),
        last_trick=_unpack_trick(options, packed["last_trick"]),
        played=tuple(tuple(cards.split()) for cards in packed["played"]),
        points=tuple(packed["points"]),
        bonuses=tuple(packed["bonuses"]),
        out=tuple(packed["out"]),
    )


def _pack_trick(trick: Trick) -> list[Any]:
    return [[turn.seat, " ".join(turn.cards)] for turn in trick]


def _unpack_trick(options: WushikOptions, packed: list[Any]) -> Trick:
    turns = [(seat, tuple(cards.split())) for seat, cards in packed]
    return tuple(Turn(seat, cards, combination_of(cards, options)) for seat, cards in turns)
