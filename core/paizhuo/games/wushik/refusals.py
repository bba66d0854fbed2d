"""Why a move or a position is refused, and what to do instead."""

from paizhuo.games.wushik.combinations import FOUR_JOKERS, Combination, Kind
from paizhuo.games.wushik.deck import RANK_OF, TWO, Cards
from paizhuo.games.wushik.options import MIN_STRAIGHT, WushikOptions
from paizhuo.refusal import Refusal
from paizhuo.text import Text

_ORDINARY_KINDS: dict[Kind, Text] = {
    "single": Text("single", "单张"),
    "pair": Text("pair", "对子"),
    "triple": Text("triple", "三张"),
    "straight": Text("straight of {cards} cards", "顺子（{cards} 张）"),
    "pair_run": Text("run of {pairs} pairs", "连对（{pairs} 对）"),
    "triple_run": Text("run of {triples} triples", "飞机（{triples} 连）"),
}
_WHAT_BEATS_TRUMPS: dict[Kind, Text] = {
    "mixed_510k": Text("a pure 510K or a bomb", "正五十K或炸弹"),
    "pure_510k": Text(
        "a pure 510K of a higher suit (♦ < ♣ < ♥ < ♠) or a bomb", "花色更大的正五十K（♦ < ♣ < ♥ < ♠）或炸弹"
    ),
    "bomb": Text(
        "a bomb of more than {cards} cards or a higher one of {cards}",
        "多于 {cards} 张的炸弹或点数更大的 {cards} 张炸弹",
    ),
}
_WHAT_BEATS_EIGHT = Text("a higher bomb of 8 cards", "点数更大的 8 张炸弹")


def no_jokers() -> Refusal:
    return Refusal(
        "no_jokers",
        "Wushik is played without jokers unless its options have them. Take BJ and RJ out of the position.",
        "没有选“带王”时，五十K不用大小王。请从局面中去掉 BJ 和 RJ。",
    )


def must_lead() -> Refusal:
    return Refusal(
        "must_lead",
        "You lead this trick, so you cannot pass. Play any combination.",
        "这一轮由你先出，不能不出。请出任意牌型。",
    )


def no_combination(cards: Cards, options: WushikOptions) -> Refusal:
    if not cards:
        return Refusal("no_cards", "Choose at least one card to play.", "请至少选一张牌。")
    why = _what_is_wrong([RANK_OF[card] for card in cards], options)
    return Refusal("not_a_combination", f"These cards are not a combination. {why.en}", f"牌型不对。{why.zh}")


def _what_is_wrong(ranks: list[int], options: WushikOptions) -> Text:
    widths, shortest = {ranks.count(rank) for rank in ranks}, options.shortest_runs
    if max(ranks) > TWO:
        return Text(
            "Jokers are played singly, as a pair of the same joker, or all four together.",
            "王只能单出、两张相同的成对，或者四个王一起出。",
        )
    if widths == {1} and 1 in shortest:
        return Text(
            f"A straight is {MIN_STRAIGHT} or more adjacent ranks from 3 up to A, and cannot hold a 2.",
            f"顺子至少 {MIN_STRAIGHT} 张，点数相连，最大到 A，不能带 2。",
        )
    if widths in ({2}, {3}) and TWO in ranks:
        return Text(
            "A run goes from 3 up to A, and cannot hold a 2.", "连对和飞机只能从 3 连到 A，不能带 2。"
        )
    if widths == {2} and len(set(ranks)) < shortest[2]:
        return Text(
            f"At this table a pair run needs at least {shortest[2]} pairs of adjacent ranks.",
            f"本桌的连对至少要 {shortest[2]} 对，且点数相连。",
        )
    if widths in ({2}, {3}):
        return Text("The ranks of a run must be adjacent.", "连对和飞机的点数必须相连。")
    if 1 in shortest:
        return Text(
            "Play a single, pair, triple, straight, pair run, triple run, 510K or bomb. "
            "There are no kickers.",
            "只能出单张、对子、三张、顺子、连对、飞机、五十K或炸弹，不能带牌。",
        )
    return Text(
        "Play a single, pair, triple, pair run, triple run, 510K or bomb. "
        "There are no straights and no kickers.",
        "只能出单张、对子、三张、连对、飞机、五十K或炸弹；没有顺子，也不能带牌。",
    )


def does_not_beat(played: Combination, last: Combination, options: WushikOptions) -> Refusal:
    if last == FOUR_JOKERS:
        return Refusal(
            "too_low", "Nothing beats the four jokers. Pass.", "四个王最大，什么牌都压不过，只能不出。"
        )
    needed = _what_beats(last)
    if options.jokers and last.kind == "bomb":
        needed = Text(f"{needed.en}, or all four jokers", f"{needed.zh}，也可以出四个王")
    en, zh = f"Play {needed.en}, or pass.", f"请出{needed.zh}，或者不出。"
    if played.is_trump or (played.kind, played.size) == (last.kind, last.size):
        return Refusal("too_low", f"That does not beat the last play. {en}", f"这手牌压不过桌上的牌。{zh}")
    return Refusal("wrong_kind", f"That does not match the last play. {en}", f"牌型与桌上的牌不符。{zh}")


def _what_beats(last: Combination) -> Text:
    if last.is_trump:
        needed = _WHAT_BEATS_EIGHT if last.size == 8 else _WHAT_BEATS_TRUMPS[last.kind]
    else:
        name = _ORDINARY_KINDS[last.kind]
        needed = Text(f"a higher {name.en}, a 510K or a bomb", f"更大的{name.zh}、五十K或炸弹")
    sizes = {"cards": last.size, "pairs": last.size // 2, "triples": last.size // 3}
    return Text(needed.en.format_map(sizes), needed.zh.format_map(sizes))
