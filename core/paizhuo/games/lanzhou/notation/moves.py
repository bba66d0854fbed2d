"""Reads Lanzhou mahjong's moves."""

import re

from paizhuo.games.lanzhou.actions import Action
from paizhuo.games.lanzhou.decisions import LanzhouSight
from paizhuo.games.lanzhou.notation import pickers, stake_words
from paizhuo.notation.contract import Slang, Verb
from paizhuo.notation.slang import PASSING, slang_table
from paizhuo.notation.spelling import glance, is_blank, simplified, tidy, verb_table
from paizhuo.notation.tile_reading import exact_tiles, looks_like_tiles, tile_reading
from paizhuo.refusal import Refusal
from paizhuo.text import Text

_DECLARING = "ready declare ting 听 听牌 报听 上听"
_CHOWING = "chow chi 吃"
VERBS = verb_table(
    (Verb("discard"), f"discard play 打 打出 打掉 出 出牌 {_DECLARING}"),
    (Verb("kong"), "kong gang kan 杠 开杠 明杠 补杠 加杠"),
    (Verb("kong", secret=True), "暗杠"),
    (Verb("win"), "win hu 胡 胡牌 糊 和 和牌 自摸 杠上开花"),
    (Verb("win", secret=True), "rob 抢杠 抢杠胡"),
    (Verb("pung", secret=True), f"pung pong peng 碰 {_CHOWING}"),
    (Verb("pass", secret=True), "pass 过 不要 要不起 不碰 不杠 不胡"),
    (Verb("throw", secret=True), "throw 甩 甩牌 不甩"),
    (Verb("stake", secret=True), stake_words.VERBS),
)
SLANG = slang_table(
    *PASSING,
    (Slang("discard"), "扔 扔掉 丢 丢掉 丟 切 da chu discarding playing drop dump toss throw_away"),
    (Slang("discard", is_sure=False), "放 甩掉 舍 走 摸切 tsumogiri discard_it throw_it"),
    (Slang("ready", is_sure=False), "立直 riichi"),
    (Slang("ready", may_follow=True), f"{_DECLARING} 听了 报听了 baoting bao_ting and_ready"),
    (Slang("kong", may_follow=True), "杠 kong"),
    (Slang("pung", may_follow=True), "碰 pung"),
    (Slang("pung"), "碰牌 碰上 碰一个 碰一下 pon"),
    (Slang("pung", is_sure=False), f"{_CHOWING} 要 我要 要了 take_it mine"),
    (Slang("win", may_follow=True), "胡 自摸"),
    (Slang("win"), "hule hu_le zimo zi_mo ron tsumo"),
    (Slang("win", is_sure=False), "mahjong 点炮 放炮"),
    (Slang("throw"), "shuai"),
    (Slang("不甩"), "bushuai bu_shuai no_throw"),
    (Slang("不甩", is_sure=False), "keep_all"),
    (Slang("run"), "pao"),
    (Slang("stake", is_sure=False), "全要 都要"),
    (Slang("不加注"), "不加 不下 都不要 no_stake no_stakes"),
)
HELP = Text(
    "discard 5p, discard East; discard 5p ready (to declare); kong; win.\n"
    "Before play: run, zhan, lao (or run zhan, or stake none); throw 19m East (or throw none).\n"
    "On a discard: pung, kong, win or pass.",
    "打 5筒、打 东；打 5筒 听（报听）；杠；胡（自摸）。\n"
    "开局前：跑、占、烙（可以连写，或“不加注”）；甩 19万 东（或“不甩”）。\n别人打牌后：碰、杠、胡、过。",
)
SECRET = Text("stakes, throws and answers to a discard", "加注、甩牌，以及别人打牌后的碰、杠、胡、过")

_AND_READY = re.compile(r"[ ,]*(?:\bAND |并)?(?:READY|DECLARE|TING|[报上]?听牌?)了?$")
_AND_DISCARD = re.compile(r"^[ ,]*(?:AND )?(?:DISCARD|打)")
_NO_TILES = ("NONE", "NOTHING", "0", "0张", "无")


def is_move(verb: str, typed: str, *, whole: bool = False) -> bool:
    text = glance(typed)
    is_bare = not text if whole else is_blank(text)
    match VERBS[verb].action:
        case "pass":
            return is_bare
        case "stake":
            return not whole and stake_words.is_stake(simplified(verb), text)
        case "throw" if verb == "不甩":
            return is_bare
        case "throw" if text in _NO_TILES:
            return True
        case "discard":
            text, ready = _discard_text(simplified(verb), text)
            return looks_like_tiles(text, whole=whole) or (ready and not whole and is_blank(text))
        case "pung" if verb in _CHOWING.split():
            return looks_like_tiles(text, whole=True) and len(tile_reading(text)) > 1  # 吃鸡 is another game.
    return is_bare or looks_like_tiles(text, whole=whole)


def gives_away(typed: str, action: Action, sight: LanzhouSight) -> bool:
    """The tile of a concealed kong stays hidden until the deal ends."""
    kongs = sight.decision["kongs"] if sight.decision["kind"] == "turn" else []
    concealed = [kong["tile"] for kong in kongs if kong["kind"] == "concealed_kong"]
    return action["type"] == "kong" and action["tile"] in concealed and not is_blank(tidy(typed))


def read(verb: str, typed: str, sight: LanzhouSight) -> Action:
    action, verb, text = VERBS[verb].action, simplified(verb), tidy(typed)
    if verb in _CHOWING.split():
        raise Refusal("no_chow", "There is no chow in Lanzhou mahjong.", "兰州麻将不能吃牌。")
    if action == "stake":
        return stake_words.read_stake(verb, text, sight)
    if action == "pass":
        return _pass(sight)
    if action == "discard":
        return _discard(verb, text, sight)
    if action == "throw" and (verb == "不甩" or text in _NO_TILES):
        return {"type": "throw", "tiles": []}
    reading = () if is_blank(text) else tile_reading(text)
    if action == "throw":
        return pickers.read_throw(reading, sight)
    if action == "kong":
        return pickers.read_kong(reading, sight)
    pickers.check_tile_on_offer(reading, sight)
    return {"type": "win"} if action == "win" else {"type": "pung"}


def read_plan(verb: str, typed: str) -> Action | None:
    action, verb, text = VERBS[verb].action, simplified(verb), tidy(typed)
    text, ready = _discard_text(verb, text) if action == "discard" else (text, False)
    match action, [] if is_blank(text) else exact_tiles(text):
        case "discard", [tile]:
            return (
                {"type": "discard", "tile": tile, "ready": True}
                if ready
                else {"type": "discard", "tile": tile}
            )
        case "kong", [tile]:
            return {"type": "kong", "tile": tile}
        case "throw", [*tiles] if tiles or verb == "不甩":
            return {"type": "throw", "tiles": tiles}
        case "pung", [] if verb not in _CHOWING.split():
            return {"type": "pung"}
        case "win", []:
            return {"type": "win"}
        case "pass", []:
            return {"type": "pass"}
    return None


def _pass(sight: LanzhouSight) -> Action:
    """Whatever is asked in secret, a pass is the answer that does nothing."""
    if sight.decision["kind"] == "stake":
        return {"type": "stake"}
    return {"type": "throw", "tiles": []} if sight.decision["kind"] == "throw" else {"type": "pass"}


def _discard_text(verb: str, text: str) -> tuple[str, bool]:
    """The words for the tile, and whether the move declares: `打 5筒 听`, `听 5筒` or `听 打5筒`."""
    if verb in _DECLARING.split():
        return _AND_DISCARD.sub("", text), True
    tile, declarations = _AND_READY.subn("", text)
    return tile, bool(declarations)


def _discard(verb: str, text: str, sight: LanzhouSight) -> Action:
    tile_text, ready = _discard_text(verb, text)
    reading = () if is_blank(tile_text) else tile_reading(tile_text)
    if ready and tile_text == text:
        pickers.check_not_naming_waits(reading, sight)
    return pickers.read_discard(reading, sight, ready=ready)
