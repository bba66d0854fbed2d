"""The words in which a move is refused. Each rests only on what the refused seat can see."""

from collections.abc import Sequence

from paizhuo.games.lanzhou.state import Claim, StakeName
from paizhuo.refusal import Refusal
from paizhuo.text import Text
from paizhuo.tiles import tile_named

_CLAIMS_ZH = {"win": "胡", "kong": "杠", "pung": "碰"}
_STAKE_RULES = {
    "run": Text("You have a run already.", "你已经跑了。"),
    "zhan": Text(
        "Only a non-dealer can take zhan, once, before a dealer's first deal.",
        "只有闲家能占，且只能在新庄家的第一局之前占一次。",
    ),
    "lao": Text(
        "Only a non-dealer can raise lao, after the dealer has stayed, and up to 12 bases.",
        "只有闲家能在连庄之后烙，最多烙到 12 倍底分。",
    ),
}


def must_stake() -> Refusal:
    return Refusal(
        "wrong_action", "Choose your stakes first, even if none.", "请先选择跑、占、烙，也可以都不选。"
    )


def not_on_offer(stake: StakeName) -> Refusal:
    return Refusal("stake_not_offered", *_STAKE_RULES[stake])


def must_throw() -> Refusal:
    return Refusal("wrong_action", "Throw your tiles first, even if none.", "请先甩牌，也可以一张不甩。")


def wrong_throw_size(size: int) -> Refusal:
    return Refusal(
        "wrong_throw_size",
        f"Throw 0, 3, 6 or 9 tiles, not {size}.",
        f"只能甩 0、3、6 或 9 张，不能甩 {size} 张。",
    )


def not_throwable(tile: str, dragons: bool) -> Refusal:
    en, zh = ("honours", "字牌") if dragons else ("winds", "风牌")
    return _about(
        tile,
        "not_throwable",
        f"The {{tile}} cannot be thrown. Throw only ones, nines and {en}.",
        f"{{tile}}不能甩，只能甩幺、九和{zh}。",
    )


def not_held(tile: str, held: int = 0) -> Refusal:
    if held:
        en, zh = f"You hold only {held} of the {{tile}}.", f"你手里只有 {held} 张{{tile}}。"
    else:
        en, zh = "You hold no {tile}.", "你手里没有{tile}。"
    return _about(tile, "tile_not_held", en, zh)


def must_take_turn() -> Refusal:
    return Refusal(
        "wrong_action",
        "It is your turn: discard a tile, or kong or win if you can.",
        "轮到你了：请打出一张牌，能杠、能胡时也可以杠或胡。",
    )


def hand_locked(drawn: str) -> Refusal:
    return _about(
        drawn,
        "hand_locked",
        "You have declared, so you can play only the tile you drew, the {tile}.",
        "报听后不能换牌，只能打或杠刚摸到的{tile}。",
    )


def already_declared() -> Refusal:
    return Refusal(
        "already_declared",
        "You have declared already. Discard without declaring.",
        "你已经报听了，直接出牌即可。",
    )


def not_ready(tile: str) -> Refusal:
    return _about(
        tile,
        "not_ready",
        "Discarding the {tile} leaves no wait, so you cannot declare with it.",
        "打出{tile}后没有可胡的牌，不能报听。",
    )


def not_declared() -> Refusal:
    return Refusal(
        "not_declared",
        "Only a declared hand can win. Declare ready with a discard first.",
        "报听之后才能胡牌，请先出牌报听。",
    )


def not_a_wait(drawn: str) -> Refusal:
    return _about(
        drawn,
        "not_a_wait",
        "The {tile} does not complete your hand.",
        "{tile}不是你听的牌，不能胡。",
    )


def must_discard() -> Refusal:
    return Refusal("must_discard", "After a pung you must discard.", "碰牌之后必须出牌。")


def wall_empty() -> Refusal:
    return Refusal("wall_empty", "A kong needs a tile left in the wall.", "牌墙已经摸完，不能再杠。")


def no_kong(tile: str, *, holds_wild: bool) -> Refusal:
    en, zh = (" In a kong a chick is only itself.", "杠牌时小鸡只算一条。") if holds_wild else ("", "")
    return _about(
        tile,
        "no_kong",
        "To kong the {tile} you need all four in your hand, or the fourth for your own pung." + en,
        "要杠{tile}，手里须有四张，或碰过之后再有第四张。" + zh,
    )


def kong_changes_waits(tile: str) -> Refusal:
    return _about(
        tile,
        "kong_changes_waits",
        "A kong of the {tile} would change your waits, which a declared hand may not do.",
        "杠{tile}会改变所听的牌，报听后不能这样杠。",
    )


def must_claim(code: str, tile: str, choices: Sequence[Claim]) -> Refusal:
    return _about(
        tile,
        code,
        f"The tile on offer is the {{tile}}. You can {', '.join(choices)} or pass.",
        f"对这张{{tile}}，你可以选择{'、'.join(_CLAIMS_ZH[claim] for claim in choices)}或过。",
    )


def _about(tile: str, code: str, en: str, zh: str) -> Refusal:
    name = tile_named(tile)
    return Refusal(code, en.format(tile=name.en), zh.format(tile=name.zh))
