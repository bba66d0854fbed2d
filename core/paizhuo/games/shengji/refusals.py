"""Why a move is refused, in words that say what was owed."""

from collections import Counter
from collections.abc import Sequence

from paizhuo.cards import SUIT_NAMES, cards_named
from paizhuo.games.shengji.order import Order, Suit
from paizhuo.games.shengji.tricks.shapes import Shape, Shapes
from paizhuo.refusal import Refusal
from paizhuo.text import Text

_SUITS = {
    **SUIT_NAMES,
    "red": Text("red", "红色牌"),
    "black": Text("black", "黑色牌"),
    "trump": Text("trumps", "主牌"),
}
_GROUPS = {2: Text("pair", "对子"), 3: Text("triple", "三同张"), 4: Text("quad", "四同张")}
_NUMBERS = {
    1: Text("a", "一"),
    2: Text("two", "两"),
    3: Text("three", "三"),
    4: Text("four", "四"),
    5: Text("five", "五"),
    6: Text("six", "六"),
}
_OWED = {
    "declare": Text("declare or pass", "亮主或不亮"),
    "theft": Text("declare for the kitty or pass", "决定炒不炒地皮"),
    "bury": Text("bury cards", "扣底"),
    "call": Text("call friends", "叫朋友"),
    "play": Text("play cards", "出牌"),
    "spill": Text("spill your spare levels or pass", "处理盈爆的级数，或者放弃"),
    "gift": Text("accept the levels or pass", "接受或拒绝送来的级数"),
}


def wrong_action(kind: str) -> Refusal:
    owed = _OWED[kind]
    return Refusal("wrong_action", f"Now you must {owed.en}.", f"现在请{owed.zh}。")


def not_a_declaration(declarations: Sequence[Sequence[str]], *, is_for_kitty: bool = False) -> Refusal:
    if is_for_kitty:
        why, advice = (
            Text("That cannot take the kitty.", "不能这样炒地皮。"),
            _advise_declaring(declarations, "炒"),
        )
    else:
        why, advice = (
            Text("That is not a declaration.", "不能这样亮主。"),
            _advise_declaring(declarations, "亮"),
        )
    return Refusal("not_a_declaration", f"{why.en} {advice.en}", why.zh + advice.zh)


def too_weak_for_the_kitty(standing: Sequence[str], declarations: Sequence[Sequence[str]]) -> Refusal:
    advice, shown = _advise_declaring(declarations, "炒"), cards_named(standing)
    en, zh = (f", stronger than {shown.en}", f"，而且要大过 {shown.zh}") if standing else ("", "")
    return Refusal(
        "declaration_too_weak",
        f"To take the kitty, declare two cards or more{en}. {advice.en}",
        f"炒地皮至少要亮两张{zh}。{advice.zh}",
    )


def _advise_declaring(declarations: Sequence[Sequence[str]], verb_zh: str) -> Text:
    if not declarations:
        return Text("You have none to make, and can only pass.", f"你没有可{verb_zh}的牌，只能不{verb_zh}。")
    en, zh = zip(*map(cards_named, declarations), strict=True)
    return Text(f"Declare {' or '.join(en)}, or pass.", f"你可以{verb_zh} {'、'.join(zh)}，或者不{verb_zh}。")


def wrong_number_buried(count: int) -> Refusal:
    return Refusal("wrong_card_count", f"Bury exactly {_cards(count)}.", f"请扣 {count} 张底牌。")


def wrong_number_called(count: int) -> Refusal:
    friends = "1 friend" if count == 1 else f"{count} friends"
    return Refusal("wrong_friend_count", f"Call exactly {friends}.", f"请叫 {count} 个朋友。")


def called_a_trump(card: str) -> Refusal:
    en, zh = cards_named([card])
    return Refusal(
        "called_a_trump", f"The {en} is a trump. Call a card of a side suit.", f"{zh} 是主牌，只能叫副牌。"
    )


def no_such_copy(decks: int) -> Refusal:
    return Refusal(
        "no_such_copy",
        f"There are {decks} copies of each card. Call one from 1 to {decks}.",
        f"每种牌有 {decks} 张，只能叫第 1 到第 {decks} 张。",
    )


def called_twice() -> Refusal:
    return Refusal(
        "called_twice",
        "No two calls may be the same. Call another card, or another copy of it.",
        "不能重复叫同一张牌。请换一种牌，或叫它的另一张。",
    )


def offered_twice() -> Refusal:
    return Refusal(
        "offered_twice",
        "You have already made that player an offer. Choose another, or pass.",
        "你已经向这位玩家送过级了。请换一位，或者放弃。",
    )


def nobody_to_spill_to() -> Refusal:
    return Refusal(
        "wrong_spill_seat",
        "Name another player's seat: a winner to offer the levels to, or a loser to lower.",
        "请选另一位玩家的座位：送级给赢家，或者给输家降级。",
    )


def wrong_number_played(count: int) -> Refusal:
    return Refusal(
        "wrong_card_count",
        f"Play exactly {_cards(count)}, as many as were led.",
        f"首家出了 {count} 张，你也要出 {count} 张。",
    )


def not_one_suit(order: Order, cards: Sequence[str]) -> Refusal:
    if not cards:
        return Refusal("wrong_card_count", "Lead at least one card.", "至少要出一张牌。")
    suits = [_SUITS[suit] for suit in order.suits if order.of_suit(cards, suit)]
    return Refusal(
        "mixed_suits",
        f"Lead cards of one suit, not {_listed([suit.en for suit in suits])} together.",
        f"首家只能出同一门花色的牌，不能把{'、'.join(suit.zh for suit in suits)}混在一起出。",
    )


def no_throws(largest_part: Sequence[str]) -> Refusal:
    largest = cards_named(largest_part)
    return Refusal(
        "no_throws",
        f"This table plays without throws. Lead one card, group or run, such as {largest.en}.",
        f"这桌不许甩牌，一次只能出一种牌型，比如 {largest.zh}。",
    )


def must_follow_suit(suit: Suit, held: int, led: int) -> Refusal:
    name = _SUITS[suit]
    if held > led:
        en = f"You hold {_cards(held)} in {name.en} and must play {'one' if led == 1 else led} of them."
        zh = f"你还有{name.zh}，必须跟 {led} 张{name.zh}。"
    else:
        en = f"You hold {_cards(held)} in {name.en} and must play {'it' if held == 1 else 'them all'}."
        zh = f"你还有 {held} 张{name.zh}，必须{'跟' if held == 1 else '全部跟'}出。"
    return Refusal("must_follow_suit", en, zh)


def must_follow_shape(suit: Suit, owed: Sequence[Shapes]) -> Refusal:
    name, choices = _SUITS[suit], [_name_shapes(shapes) for shapes in owed]
    if len(owed) > 1:
        en = f"In {name.en} you must play {', or '.join(choice.en for choice in choices)}."
        zh = f"你必须跟出{name.zh}的{'，或者'.join(choice.zh for choice in choices)}。"
    else:
        en = f"You hold {choices[0].en} in {name.en} and must play {'it' if len(owed[0]) == 1 else 'them'}."
        zh = f"你的{name.zh}里有{choices[0].zh}，必须跟出。"
    return Refusal("must_follow_shape", en, zh)


def _name_shapes(shapes: Shapes) -> Text:
    names = [_name_shape(shape, count) for shape, count in Counter(shapes).items()]
    return Text(_listed([name.en for name in names]), "和".join(name.zh for name in names))


def _name_shape(shape: Shape, count: int) -> Text:
    many, length, group = _number(count), _number(shape.length), _GROUPS[shape.width]
    plural = "" if count == 1 else "s"
    if shape.length == 1:
        name = Text(group.en + plural, group.zh)
    elif shape == Shape(4, 2):
        name = Text(f"tractor{plural}", "拖拉机")
    elif shape == Shape(6, 3):
        name = Text(f"titanic{plural}", "推土机")
    elif shape.width == 2:
        name = Text(f"tractor{plural} of {length.en} pairs", f"{length.zh}连对的拖拉机")
    else:
        name = Text(f"run{plural} of {length.en} {group.en}s", f"{length.zh}连的{group.zh}")
    return Text(f"{many.en} {name.en}", f"{many.zh}个{name.zh}")


def _number(number: int) -> Text:
    return _NUMBERS.get(number, Text(str(number), f" {number} "))


def _cards(count: int) -> str:
    return "1 card" if count == 1 else f"{count} cards"


def _listed(words: Sequence[str]) -> str:
    return words[0] if len(words) == 1 else f"{', '.join(words[:-1])} and {words[-1]}"
