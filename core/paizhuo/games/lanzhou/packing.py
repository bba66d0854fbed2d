"""The stored form of a deal. It is permanent: change it only with a migration.

Tiles are run together, as in "1m2m5z". The options are not repeated here, since the table holds them.
"""

import re
from typing import Any

from paizhuo.games.lanzhou.options import LanzhouOptions
from paizhuo.games.lanzhou.state import (
    Gains,
    Meld,
    Phase,
    Player,
    Stakes,
    Staking,
    State,
    Throwing,
    Tiles,
    Turn,
    Window,
)

Packed = dict[str, Any]

_TILE = re.compile("..")


def pack(state: State) -> Packed:
    stakes = state.stakes
    return {
        "deals_played": state.deals_played,
        "totals": list(state.totals),
        "dealer": stakes.dealer,
        "repeats": stakes.repeats,
        "run": list(stakes.run),
        "zhan": list(stakes.zhan),
        "lao": list(stakes.lao),
        "dice": list(state.dice),
        "wall": "".join(state.wall),
        "players": [_pack_player(player) for player in state.players],
        "phase": _pack_phase(state.phase),
        "last_discarder": state.last_discarder,
        "first_winner": state.first_winner,
    }


def unpack(options: LanzhouOptions, packed: Packed) -> State:
    run, zhan, lao = tuple(packed["run"]), tuple(packed["zhan"]), tuple(packed["lao"])
    return State(
        options=options,
        stakes=Stakes(packed["dealer"], packed["repeats"], run, zhan, lao),
        players=tuple(_unpack_player(player) for player in packed["players"]),
        wall=_tiles(packed["wall"]),
        phase=_unpack_phase(packed["phase"]),
        dice=tuple(packed["dice"]),
        deals_played=packed["deals_played"],
        totals=tuple(packed["totals"]),
        last_discarder=packed["last_discarder"],
        first_winner=packed["first_winner"],
    )


def _pack_player(player: Player) -> Packed:
    gains = player.gains
    return {
        "hand": "".join(player.hand),
        "thrown": "".join(player.thrown),
        "melds": [[meld.kind, meld.tile, meld.source] for meld in player.melds],
        "discards": "".join(player.discards),
        "won": "".join(player.won),
        "declared": player.declared,
        "missed_win": player.missed_win,
        "gains": [gains.wins, gains.losses, gains.kongs, gains.nobody_won, gains.fine],
    }


def _unpack_player(packed: Packed) -> Player:
    return Player(
        hand=_tiles(packed["hand"]),
        thrown=_tiles(packed["thrown"]),
        melds=tuple(Meld(*meld) for meld in packed["melds"]),
        discards=_tiles(packed["discards"]),
        won=_tiles(packed["won"]),
        declared=packed["declared"],
        missed_win=packed["missed_win"],
        gains=Gains(*packed["gains"]),
    )


def _pack_phase(phase: Phase) -> Packed | None:
    if phase is None:
        return None
    if isinstance(phase, Turn):
        return {"kind": "turn", "seat": phase.seat, "start": phase.start, "drawn": phase.drawn}
    answers = {str(seat): phase.answers[seat] for seat in sorted(phase.answers)}
    asked = {"waiting": list(phase.waiting), "answers": answers}
    if isinstance(phase, Window):
        return {"kind": "claim", **asked, "source": phase.source, "tile": phase.tile, "added": phase.added}
    return {"kind": "stake" if isinstance(phase, Staking) else "throw", **asked}


def _unpack_phase(packed: Packed | None) -> Phase:
    if packed is None:
        return None
    if packed["kind"] == "turn":
        return Turn(packed["seat"], packed["start"], packed["drawn"])
    waiting = tuple(packed["waiting"])
    answers = {int(seat): action for seat, action in packed["answers"].items()}
    if packed["kind"] == "claim":
        return Window(waiting, answers, packed["source"], packed["tile"], packed["added"])
    return Staking(waiting, answers) if packed["kind"] == "stake" else Throwing(waiting, answers)


def _tiles(text: str) -> Tiles:
    return tuple(_TILE.findall(text))
