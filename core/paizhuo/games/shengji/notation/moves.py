"""Reads Shengji's moves."""

import re
from collections.abc import Sequence
from itertools import islice

from paizhuo.games.shengji.actions import Action
from paizhuo.games.shengji.decisions import ShengjiSight
from paizhuo.games.shengji.notation.calls import looks_like_calls, read_calls
from paizhuo.games.shengji.notation.pickers import BuryPicker, DeclarePicker, PlayPicker
from paizhuo.notation.card_reading import card_readings, is_plainly_cards, looks_like_cards
from paizhuo.notation.contract import Slang, Verb
from paizhuo.notation.picking import ways
from paizhuo.notation.slang import CARD_SLANG, slang_table
from paizhuo.notation.spelling import DIGITS, glance, is_blank, simplified, tidy, verb_table
from paizhuo.refusal import Refusal
from paizhuo.text import Text

_OFFERING, _LOWERING = "give offer 送 给 送级", "lower 降 降级"
VERBS = verb_table(
    (Verb("play"), "play throw lead 出 出牌 打 甩 甩牌 跟 垫 毙 调主 吊主"),
    (Verb("pass"), "pass refuse decline 过 不要 不出 要不起 拒绝 放弃"),
    (Verb("pass", secret=True), "不亮 不叫 不炒"),
    (Verb("declare", secret=True), "declare bid 亮 亮主 亮牌 叫主 反主 炒 炒地皮 炒底"),
    (Verb("bury", secret=True), "bury 扣 扣底 扣牌 埋 埋底 埋牌"),
    (Verb("call"), "call 叫 叫牌 叫朋友"),
    (Verb("spill"), f"spill 盈爆 {_OFFERING} {_LOWERING}"),
    (Verb("accept"), "accept 接受 收下"),
)
SLANG = slang_table(
    *CARD_SLANG,
    (Slang("play"), "调 吊 钓 钓主 加分 上分 跑分 贴分 垫牌 跟牌 盖毙 shuai diao bi throwing"),
    (Slang("play", is_sure=False), "trump trump_it ruff_it duck follow follow_suit"),
    (Slang("declare"), "反 抢主 定主 抄底 抄地皮 liang chao declaring show steal take_the_kitty"),
    (Slang("不亮"), "不反 不抢 不抄 不炒地皮 buliang bu_liang buchao bu_chao no_bid"),
    (Slang("bury"), "放底 压底 底牌 kou mai burying kitty"),
    (Slang("call"), "找 喊 jiao calling"),
)
HELP = Text(
    "declare ♥2 ♥2, or pass; bury ♣3 4 6 ♦7 8 ….\n"
    "play ♠A ♠A, play H5 H5 or play 55: suits are needed only where they matter. Throw in the same way.\n"
    "Where the kitty may be taken, declare or pass again after each burial.\n"
    "Finding friends: call 2nd ♣A; spill 3 (a seat's number), accept or pass.",
    "亮 ♥2 ♥2、不亮、扣 ♣3 4 6 ♦7 8 …。\n"
    "出 ♠A ♠A、出 红桃55、出 55、甩 AAK：花色有影响时才需要写。\n"
    "炒地皮：炒 ♠2 ♠2、不炒。\n"
    "找朋友：叫 第2张梅花A；盈爆 3号（座位号）、接受、拒绝。",
)
SECRET = Text("declare (or its pass) and bury", "亮主、不亮、扣底、炒、不炒")

_SEAT = re.compile(r"(?:TO |给)?(?:SEAT ?|座位 ?|#)?(\d{1,2}|[一二三四五六七八]) ?(?:号位?)?")


def is_move(verb: str, typed: str, *, whole: bool = False) -> bool:
    text = glance(typed)
    match VERBS[verb].action:
        case "pass":
            return not text if whole else is_blank(text)
        case "accept":
            return not whole and is_blank(text)
        case "spill":
            return not whole and (not text or bool(_SEAT.fullmatch(text)))
        case "call":
            return looks_like_calls(text, whole=whole) or DeclarePicker.names_a_trump(text)
        case "declare" if DeclarePicker.names_a_trump(text):
            return True
        case "bury" if verb == "扣" and re.fullmatch("1|2|6{1,3}", text):
            return False  # 扣1 and 扣666 are what people say to agree and to cheer.
        case "play" if verb == "打":
            return is_plainly_cards(text)
    return looks_like_cards(text, whole=whole)


def read(verb: str, typed: str, sight: ShengjiSight) -> Action:
    action, text = VERBS[verb].action, tidy(typed)
    if action == "call" and sight.decision["kind"] == "declare":
        action = "declare"  # Many players 叫 a trump.
    match action:
        case "play":
            return {"type": "play", "cards": PlayPicker(sight).read(text)}
        case "bury":
            return {"type": "bury", "cards": BuryPicker(sight).read(text)}
        case "declare":
            return {"type": "declare", "cards": DeclarePicker(sight).read(text)}
        case "call":
            return {"type": "call", "friends": read_calls(text, sight.decision)}
        case "spill":
            return {"type": "spill", "to": _read_seat(simplified(verb), text, sight)}
    return {"type": "accept"} if action == "accept" else {"type": "pass"}


def read_plan(verb: str, typed: str, hand: Sequence[str]) -> Action | None:
    action, text = VERBS[verb].action, tidy(typed)
    if action in ("pass", "accept"):
        return {"type": "pass"} if action == "pass" else {"type": "accept"}
    if action not in ("play", "bury"):
        return None
    picks = list(islice(ways(card_readings(text, hand)[0], hand), 2))
    if len(picks) != 1:
        return None
    return (
        {"type": "play", "cards": list(picks[0])}
        if action == "play"
        else {"type": "bury", "cards": list(picks[0])}
    )


def _read_seat(verb: str, text: str, sight: ShengjiSight) -> int:
    """One action both gives and lowers, so a verb that says one must not do the other."""
    if not (match := _SEAT.fullmatch(text)):
        raise Refusal("no_seat", "Name a seat by its number, as in spill 3.", "请写座位号，如 盈爆 3号。")
    seat = int(DIGITS.get(match[1], match[1])) - 1
    if sight.decision["kind"] == "spill":
        if verb in _OFFERING.split() and any(each["seat"] == seat for each in sight.decision["lower"]):
            raise Refusal(
                "wrong_spill_seat",
                "That player lost, and can only be lowered.",
                "这位是输家，只能降级，不能送级。",
            )
        if verb in _LOWERING.split() and any(each["seat"] == seat for each in sight.decision["offer"]):
            raise Refusal(
                "wrong_spill_seat",
                "That player won, and cannot be lowered.",
                "这位是赢家，只能送级，不能降级。",
            )
    return seat
