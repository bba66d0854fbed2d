"""The stored form of a deal. It is permanent: see `Game.pack`.

Cards are run together in one string, two letters each, and the plays of a trick are parted by spaces.
"""

from collections.abc import Sequence
from typing import NotRequired

from typing_extensions import TypedDict

from paizhuo.games.shengji.options import ShengjiOptions
from paizhuo.games.shengji.order import Trump
from paizhuo.games.shengji.state import Call, Cards, Deal, Declaration, Phase, Spill, Theft, Trick

FORMAT = 1


class Packed(TypedDict):
    format: int
    number: int
    levels: list[int]
    phase: Phase
    level: str
    trump: Trump
    hands: list[str]
    kitty: str
    points: list[int]
    first: int | None
    answers: list[str | None]
    declaration: tuple[int, str] | None
    side: list[int]
    calls: list[tuple[str, int, int | None] | tuple[str, int, int | None, int]]
    spill: list[list[int]]
    tricks: list[str]
    """The leader's seat and the plays, then `/` and the attempt if a throw failed. The last one is open."""
    turned: NotRequired[str]
    thefts: NotRequired[list[tuple[int, str, str]]]


def pack(deal: Deal) -> Packed:
    declared = deal.declaration
    packed: Packed = {
        "format": FORMAT,
        "number": deal.number,
        "levels": list(deal.levels),
        "phase": deal.phase,
        "level": deal.order.level,
        "trump": deal.order.trump,
        "hands": list(map(_joined, deal.hands)),
        "kitty": _joined(deal.kitty),
        "points": list(deal.points),
        "first": deal.first,
        "answers": [None if cards is None else _joined(cards) for cards in deal.answers],
        "declaration": (declared.seat, _joined(declared.cards)) if declared else None,
        "side": list(deal.side),
        "calls": [call[:4] if call.skipped else call[:3] for call in deal.calls],
        "spill": list(map(list, deal.spill)),
        "tricks": list(map(_pack_trick, (*deal.tricks, deal.trick))),
    }
    if deal.turned:
        packed["turned"] = _joined(deal.turned)
    if deal.thefts:
        packed["thefts"] = [(seat, _joined(cards), _joined(kitty)) for seat, cards, kitty in deal.thefts]
    return packed


def unpack(options: ShengjiOptions, packed: Packed) -> Deal:
    declared = packed["declaration"]
    *tricks, trick = map(_unpack_trick, packed["tricks"])
    return Deal(
        options=options,
        number=packed["number"],
        levels=tuple(packed["levels"]),
        phase=packed["phase"],
        order=options.order(packed["level"], packed["trump"]),
        hands=tuple(map(_parted, packed["hands"])),
        kitty=_parted(packed["kitty"]),
        points=tuple(packed["points"]),
        first=packed["first"],
        answers=tuple(None if cards is None else _parted(cards) for cards in packed["answers"]),
        declaration=Declaration(declared[0], _parted(declared[1])) if declared else None,
        side=tuple(packed["side"]),
        calls=tuple(Call(*call) for call in packed["calls"]),
        spill=Spill(*map(tuple, packed["spill"])),
        tricks=tuple(tricks),
        trick=trick,
        turned=_parted(packed["turned"]) if "turned" in packed else (),
        thefts=tuple(map(_unpack_theft, packed.get("thefts", ()))),
    )


def _pack_trick(trick: Trick) -> str:
    played = " ".join((str(trick.leader), *map(_joined, trick.plays)))
    return f"{played}/{_joined(trick.attempt)}" if trick.attempt else played


def _unpack_trick(packed: str) -> Trick:
    played, _, attempt = packed.partition("/")
    leader, *plays = played.split()
    return Trick(int(leader), tuple(map(_parted, plays)), _parted(attempt))


def _unpack_theft(packed: tuple[int, str, str]) -> Theft:
    seat, cards, kitty = packed
    return Theft(seat, _parted(cards), _parted(kitty))


def _joined(cards: Sequence[str]) -> str:
    return "".join(cards)


def _parted(joined: str) -> Cards:
    return tuple([joined[start : start + 2] for start in range(0, len(joined), 2)])
