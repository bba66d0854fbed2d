"""A turn: discarding, declaring ready (听牌), concealed and added kongs, and the self-draw."""

from paizhuo.game import Event, Step
from paizhuo.games.lanzhou import refusals
from paizhuo.games.lanzhou.actions import Action
from paizhuo.games.lanzhou.claims import offer_added_tile, offer_discard
from paizhuo.games.lanzhou.draws import finish_kong, finish_win
from paizhuo.games.lanzhou.events import TileAdded, TileDiscarded
from paizhuo.games.lanzhou.hands import COPIES, distinct, waits, waits_without, without
from paizhuo.games.lanzhou.melds import has_pung, with_added_kong, with_concealed_kong
from paizhuo.games.lanzhou.state import Player, State, Tiles, Turn, WinKind
from paizhuo.refusal import Refusal


def take_turn(state: State, turn: Turn, action: Action) -> Step[State]:
    if action["type"] == "discard":
        return _discard(state, turn, action["tile"], action.get("ready", False))
    if action["type"] == "kong":
        return _kong(state, turn, action["tile"])
    if action["type"] == "win":
        return _win(state, turn)
    raise refusals.must_take_turn()


def playable(player: Player, turn: Turn) -> Tiles:
    """A declared hand is locked: only the drawn tile can be discarded or konged."""
    return (turn.drawn,) if player.declared and turn.drawn else distinct(player.hand)


def kongs(state: State, turn: Turn) -> list[str]:
    player = state.players[turn.seat]
    fours = (tile for tile in playable(player, turn) if _makes_four(player, tile))
    return [tile for tile in fours if not _kong_refusal(state, turn, tile)]


def can_win(state: State, turn: Turn) -> bool:
    player = state.players[turn.seat]
    if not player.declared or not turn.drawn:
        return False
    return turn.drawn in waits_without(player, turn.drawn, state.options)


def _discard(state: State, turn: Turn, tile: str, ready: bool) -> Step[State]:
    player = state.players[turn.seat]
    _check_playable(player, turn, tile)
    discarded = TileDiscarded(type="discarded", seat=turn.seat, tile=tile)
    after = player._replace(hand=without(player.hand, tile), discards=(*player.discards, tile))
    if ready:
        if player.declared:
            raise refusals.already_declared()
        if not waits(after, state.options):
            raise refusals.not_ready(tile)
        after = after._replace(declared=True)
        discarded["ready"] = True
    state = state._replace(players=state.players_with(turn.seat, after), last_discarder=turn.seat)
    state, events = offer_discard(state, turn.seat, tile, safe=player.declared)
    return state, [Event(discarded), *events]


def _kong(state: State, turn: Turn, tile: str) -> Step[State]:
    player = state.players[turn.seat]
    _check_playable(player, turn, tile)
    if refusal := _kong_refusal(state, turn, tile):
        raise refusal
    if not has_pung(player, tile):
        state = state.with_player(turn.seat, with_concealed_kong(player, tile))
        return finish_kong(state, turn.seat, "concealed_kong", tile)
    state = state.with_player(turn.seat, player._replace(hand=without(player.hand, tile)))
    state, events = offer_added_tile(state, turn.seat, tile, safe=player.declared)
    # Sent even if nobody can rob the kong, or the log would show when somebody could.
    return state, [Event(TileAdded(type="added", seat=turn.seat, tile=tile)), *events]


def _win(state: State, turn: Turn) -> Step[State]:
    player = state.players[turn.seat]
    if not player.declared or not turn.drawn:
        raise refusals.not_declared()
    if not can_win(state, turn):
        raise refusals.not_a_wait(turn.drawn)
    kind: WinKind = "replacement" if turn.start == "replacement" else "self_draw"
    state = state.with_player(turn.seat, player._replace(hand=without(player.hand, turn.drawn)))
    return finish_win(state, turn.seat, kind, turn.drawn)


def _check_playable(player: Player, turn: Turn, tile: str) -> None:
    if tile not in player.hand:
        raise refusals.not_held(tile)
    if player.declared and turn.drawn and tile != turn.drawn:
        raise refusals.hand_locked(turn.drawn)


def _makes_four(player: Player, tile: str) -> bool:
    return player.hand.count(tile) == COPIES or has_pung(player, tile)


def _kong_refusal(state: State, turn: Turn, tile: str) -> Refusal | None:
    player, options = state.players[turn.seat], state.options
    if not _makes_four(player, tile):
        return refusals.no_kong(tile, holds_wild=options.wild_tile in player.hand)
    if turn.start == "pung":
        return refusals.must_discard()
    if not state.wall:
        return refusals.wall_empty()
    if player.declared and waits(_after_kong(player, tile), options) != waits_without(player, tile, options):
        return refusals.kong_changes_waits(tile)
    return None


def _after_kong(player: Player, tile: str) -> Player:
    if has_pung(player, tile):
        return with_added_kong(player._replace(hand=without(player.hand, tile)), tile)
    return with_concealed_kong(player, tile)
