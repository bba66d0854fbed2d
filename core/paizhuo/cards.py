"""Playing cards, written as suit then rank: `HT` is the ten of hearts."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Annotated
from unicodedata import normalize

from pydantic import AfterValidator, Field

from paizhuo.refusal import Refusal
from paizhuo.text import Text

SUITS = "SHDC"
RANKS = "23456789TJQKA"
SMALL_JOKER = "BJ"
BIG_JOKER = "RJ"
SUITED_CARDS = tuple(suit + rank for suit in SUITS for rank in RANKS)
DECK = (*SUITED_CARDS, SMALL_JOKER, BIG_JOKER)

SUIT_NAMES = {
    "S": Text("spades", "黑桃"),
    "H": Text("hearts", "红桃"),
    "D": Text("diamonds", "方块"),
    "C": Text("clubs", "梅花"),
}
SUIT_SIGNS = {"S": "♠", "H": "♥", "D": "♦", "C": "♣"}

_JOKER_NAMES = {SMALL_JOKER: Text("small joker", "小王"), BIG_JOKER: Text("big joker", "大王")}
_POINTS = {card: {"5": 5, "T": 10, "K": 10}.get(card[1], 0) for card in DECK}


def _read_card(typed: str) -> str:
    if typed in _POINTS:
        return typed
    card = normalize("NFKC", typed).strip().upper().replace("10", "T")
    if card not in _POINTS:
        raise Refusal(
            "unknown_card",
            f"{typed[:12]!r} is not a card. Write the suit (S, H, D, C), then the rank, as in H5 or ST; "
            "the jokers are BJ and RJ.",
            f"{typed[:12]!r} 不是一张牌。请先写花色（S、H、D、C）再写点数，如 H5、ST；小王是 BJ，大王是 RJ。",
        )
    return card


Card = Annotated[str, AfterValidator(_read_card), Field(examples=["HT"])]


def cards_named(cards: Iterable[str]) -> Text:
    """As a player is told of them, who has never seen a code: `♥10 + big joker`."""
    plain = [(card, SUIT_SIGNS.get(card[0], "") + card[1].replace("T", "10")) for card in cards]
    names = [_JOKER_NAMES.get(card, Text(name, name)) for card, name in plain]
    return Text(" + ".join(name.en for name in names), " ".join(name.zh for name in names))


def points_in(cards: Iterable[str]) -> int:
    """5 for each 5, and 10 for each 10 or king (分)."""
    return sum(map(_POINTS.__getitem__, cards))


def without(hand: Sequence[str], cards: Sequence[str]) -> tuple[str, ...]:
    """What is left of a hand, in its order, once the cards have left it. Refuses cards that are not held."""
    left = list(hand)
    try:
        for card in cards:
            left.remove(card)
    except ValueError:
        missing = cards_named((Counter(cards) - Counter(hand)).elements())
        raise Refusal(
            "cards_not_held",
            f"You do not hold {missing.en}, or not that many. Choose from your hand.",
            f"你手里没有 {missing.zh}，或张数不够。请从手牌中选。",
        ) from None
    return tuple(left)


def check_copies(cards: Iterable[str], decks: int) -> None:
    """Refuses a position that holds more copies of a card than exist."""
    for card, copies in Counter(cards).items():
        if copies > decks:
            raise Refusal(
                "too_many_copies",
                f"The position holds {copies} of {card}, but this game has only {decks}.",
                f"局面里有 {copies} 张 {card}，但本局一共只有 {decks} 张。",
            )
