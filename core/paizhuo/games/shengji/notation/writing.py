"""Writes moves, and the names of suits, as they can be typed."""

from collections.abc import Iterable

from paizhuo.cards import SUIT_SIGNS
from paizhuo.games.shengji.actions import Action, ShengjiCalledCard
from paizhuo.games.shengji.decisions import ShengjiSight
from paizhuo.games.shengji.order import Suit, Trump
from paizhuo.notation.card_names import write_card, write_cards
from paizhuo.notation.phrases import listed, phrase, spaced
from paizhuo.text import Text

_SUITS: dict[str, Text] = {
    **{suit: Text(sign, sign) for suit, sign in SUIT_SIGNS.items()},
    "red": Text("red", "红色"),
    "black": Text("black", "黑色"),
    "trump": Text("trumps", "主牌"),
    "none": Text("no-trump", "无主"),
}
_VERBS = {"play": Text("play", "出"), "bury": Text("bury", "扣"), "declare": Text("declare", "亮")}
_ORDINALS = {1: "1st", 2: "2nd", 3: "3rd"}


def write_move(action: Action) -> Text:
    if action["type"] == "pass":
        return Text("pass", "过")
    if action["type"] == "accept":
        return Text("accept", "接受")
    if action["type"] == "spill":
        return phrase("spill {seat}", "盈爆 {seat}号", seat=action["to"] + 1)
    if action["type"] == "call":
        return phrase("call {friends}", "叫 {friends}", friends=write_calls(action["friends"]))
    return spaced([_VERBS[action["type"]], write_cards(action["cards"])])


def write_answer(sight: ShengjiSight, action: Action) -> Text:
    """Chinese has words of its own for taking the kitty, and for leaving it."""
    usual = write_move(action)
    if sight.view["phase"] != "theft":
        return usual
    return Text(usual.en, f"炒 {write_cards(action['cards']).zh}" if action["type"] == "declare" else "不炒")


def write_call(card: str, nth: int) -> Text:
    ordinal = _ORDINALS.get(nth, f"{nth}th")
    return phrase("{ordinal} {card}", "第{nth}张{card}", ordinal=ordinal, nth=nth, card=write_card(card))


def write_calls(friends: Iterable[ShengjiCalledCard]) -> Text:
    return listed(write_call(friend["card"], friend["nth"]) for friend in friends)


def write_suit(suit: Suit | Trump) -> Text:
    return _SUITS[suit]


def write_trump(trump: Trump) -> Text:
    return _SUITS[trump] if trump == "none" else phrase("trump {suit}", "主 {suit}", suit=_SUITS[trump])
