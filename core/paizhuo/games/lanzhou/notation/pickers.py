"""Which tiles were meant, for each move that names any."""

from collections.abc import Callable, Iterable, Sequence

from paizhuo.games.lanzhou.actions import Action
from paizhuo.games.lanzhou.decisions import LanzhouSight, ReadyDiscard
from paizhuo.games.lanzhou.hands import in_order
from paizhuo.games.lanzhou.notation.writing import write_move
from paizhuo.games.lanzhou.refusals import already_declared, wrong_throw_size
from paizhuo.notation.phrases import joined, phrase
from paizhuo.notation.picking import Ambiguous, Picker, Pieces, Reading, ambiguous, ways
from paizhuo.notation.tile_names import write_tile
from paizhuo.refusal import Refusal
from paizhuo.text import Text


def read_discard(reading: Reading, sight: LanzhouSight, *, ready: bool) -> Action:
    def action(tile: str) -> Action:
        return (
            {"type": "discard", "tile": tile, "ready": True} if ready else {"type": "discard", "tile": tile}
        )

    decision = sight.decision
    discards = decision["discards"] if decision["kind"] == "turn" else []
    legal = [each["tile"] for each in _ready_discards(sight)] if ready else discards
    if not reading and ready and discards and not legal:
        if sight.view["seats"][sight.seat]["declared"]:
            raise already_declared()
        raise Refusal("not_ready", "No discard leaves you with a wait yet.", "现在打哪张都不能听牌。")
    if not reading and not ready and len(legal) != 1:
        raise Refusal("no_tiles", "Name the tile to discard.", "请写出要打哪张牌。")
    return _one_tile(reading, legal, action, sight)


def read_kong(reading: Reading, sight: LanzhouSight) -> Action:
    decision, legal = sight.decision, list[str]()
    if decision["kind"] == "turn":
        legal = [kong["tile"] for kong in decision["kongs"]]
    elif decision["kind"] == "claim":
        legal = [decision["tile"]]
    if not reading and not legal:
        raise Refusal("no_kong", "You cannot make a kong now.", "现在没有可以杠的牌。")
    return _one_tile(tuple(dict.fromkeys(reading)), legal, lambda tile: {"type": "kong", "tile": tile}, sight)


def read_throw(reading: Reading, sight: LanzhouSight) -> Action:
    if sight.decision["kind"] != "throw":
        return {"type": "throw", "tiles": []}  # The game says what is owed instead.
    if not reading:
        raise Refusal(
            "no_tiles", "Name the tiles to throw, or type throw none.", "请写出要甩的牌，或者发“不甩”。"
        )
    if len(reading) > len(sight.view["hand"]):
        raise wrong_throw_size(len(reading))
    picker = _ThrowPicker(sight.view["hand"], sight.decision["tiles"], sight.decision["sizes"])
    return {"type": "throw", "tiles": list(in_order(picker.pick([reading])))}


def check_tile_on_offer(reading: Reading, sight: LanzhouSight) -> None:
    """A pung or win names no tile, so one that is typed with another tile is a late answer or a slip."""
    tile = sight.decision["tile"] if sight.decision["kind"] == "claim" else sight.view["drawn"]
    if tile and any(tile not in named for named in reading):
        why = phrase("The tile in question is {tile}.", "现在的这张牌是{tile}。", tile=write_tile(tile))
        raise Refusal("cannot_claim", *why)


def check_not_naming_waits(reading: Reading, sight: LanzhouSight) -> None:
    """`听 5筒` discards that tile. But where it cannot, the player may have said what they would wait on."""
    ready = _ready_discards(sight)
    if not reading or (len(reading) == 1 and any(each["tile"] in reading[0] for each in ready)):
        return
    if meant := [each for each in ready if all(set(named) & set(each["waits"]) for named in reading)]:
        question = Text(
            "Name the tile to discard, not the waits. Do you mean:", "报听要写打出的那张牌。你是指："
        )
        moves = [write_move({"type": "discard", "tile": each["tile"], "ready": True}) for each in meant]
        raise Ambiguous(question, moves)


def _ready_discards(sight: LanzhouSight) -> list[ReadyDiscard]:
    return sight.decision["ready"] if sight.decision["kind"] == "turn" else []


def _one_tile(
    reading: Reading, legal: Sequence[str], action: Callable[[str], Action], sight: LanzhouSight
) -> Action:
    """With no tile named, any legal one may be meant. With none legal, the game is left to say why."""
    if len(reading) > 1:
        raise Refusal("too_many_tiles", "Name just one tile.", "一次只能写一张牌。")
    meant = [tile for tile in legal if not reading or tile in reading[0]]
    if len(meant) > 1:
        raise ambiguous(write_move(action(tile)) for tile in meant)
    if meant:
        return action(meant[0])
    if not reading:
        raise Refusal("no_tiles", "Name the tile as well.", "请写出是哪张牌。")
    held = [tile for tile in reading[0] if tile in sight.view["hand"]]
    if not held and sight.decision["kind"] == "turn":
        raise _not_held(reading, sight.view["hand"])
    return action((held or reading[0])[0])


def _not_held(missing: Reading, hand: Sequence[str]) -> Refusal:
    tiles = joined(map(write_tile, missing[0]), " or ", "或")
    if set(missing[0]) & set(hand):
        return Refusal(
            "tile_not_held",
            *phrase("You do not hold that many {tiles}.", "你手里的{tiles}不够。", tiles=tiles),
        )
    return Refusal("tile_not_held", *phrase("You hold no {tiles}.", "你手里没有{tiles}。", tiles=tiles))


class _ThrowPicker(Picker):
    def __init__(self, hand: Sequence[str], throwable: Sequence[str], sizes: Sequence[int]) -> None:
        super().__init__(hand)
        self._throwable = throwable
        self._sizes = sizes

    def candidates(self, reading: Reading) -> Iterable[Pieces]:
        return ways(reading, self._throwable)

    def is_legal(self, pieces: Pieces) -> bool:
        return len(pieces) in self._sizes

    def write(self, pieces: Pieces) -> Text:
        return write_move({"type": "throw", "tiles": list(in_order(pieces))})

    def not_held(self, missing: Reading) -> Refusal:
        return _not_held(missing, self.hand)
