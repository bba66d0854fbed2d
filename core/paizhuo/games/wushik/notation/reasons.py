"""What a move has in its favour. Each sentence is a fact of the sight, so it holds for any bot's move."""

from collections import Counter
from itertools import chain

from paizhuo.cards import without
from paizhuo.games.wushik.bots.normal import would_lose_the_lead
from paizhuo.games.wushik.bots.sorting import sort_hand
from paizhuo.games.wushik.combinations import RUNS, SETS, Combination
from paizhuo.games.wushik.deck import in_order
from paizhuo.games.wushik.forms import Action, WushikSight, WushikTurn
from paizhuo.games.wushik.holding import Holding
from paizhuo.games.wushik.state import SEATS, partner_of, team_of
from paizhuo.games.wushik.tricks import combination_in
from paizhuo.notation.card_names import count_of_cards, points_or_none
from paizhuo.notation.phrases import counted, phrase
from paizhuo.text import Text

_FEW_CARDS = 5


def why(sight: WushikSight, action: Action) -> Text:
    last = sight.decision["to_beat"]
    if action["type"] == "pass":
        return _pass(sight)
    if len(action["cards"]) == len(sight.view["hand"]):
        if sight.view["out"]:
            return Text(
                "It takes you out, so you lose nothing for cards left.", "这手就出完了，不会因剩牌扣分。"
            )
        return Text("It takes you out first, which gains 20 points.", "这手就出完了，头游加 20 分。")
    play = _Play(sight, action["cards"])
    return play.over(last) if last else play.lead()


def _pass(sight: WushikSight) -> Text:
    plays, last = sight.decision["plays"], sight.decision["to_beat"]
    if last is None or not plays:
        return Text("Nothing in your hand beats it.", "手里没有管得上的牌。")
    if last["seat"] == partner_of(sight.seat):
        return Text("Your partner's play is on top, so save your cards.", "现在是对家最大，不用压自己人。")
    if all(combination_in(sight.options, in_order(play["cards"])).is_trump for play in plays):
        en, zh = "Only a 510K or a bomb would beat it", "只有五十K或炸弹才管得上"
    elif not _whole_answers(sight, last):
        en, zh = "Beating it in kind would break up a combination", "用同样的牌型管就得拆牌"
    else:
        en, zh = "It saves your cards for later", "把牌留到后面用"
    points = points_or_none(sight.view["trick_points"])
    return phrase(en + ", and this trick holds {points}.", zh + "，而这一轮{points}。", points=points)


class _Play:
    def __init__(self, sight: WushikSight, cards: list[str]) -> None:
        self.sight, self.sizes = sight, sight.view["hand_sizes"]
        self.combination = combination_in(sight.options, in_order(cards))
        self.rest = without(sight.view["hand"], cards)

    def lead(self) -> Text:
        seat, (kind, size, height) = self.sight.seat, self.combination
        if unbeaten := self._unbeaten():
            return unbeaten
        if kind in SETS.values() and self.sizes[partner_of(seat)] == size:
            en, zh = (
                "Your partner has {cards} left, and may go out on it.",
                "对家只剩 {cards}，送一手看能否走掉。",
            )
            return phrase(en, zh, cards=count_of_cards(size))
        shortest = min(filter(None, (self.sizes[each] for each in SEATS if team_of(each) != team_of(seat))))
        if shortest < size and not self.combination.is_trump:
            en, zh = (
                "An opponent has {cards} left, too few for this kind.",
                "有对手只剩 {cards}，跟不了这种牌型。",
            )
            return phrase(en, zh, cards=count_of_cards(shortest))
        if kind in RUNS.values():
            return phrase(
                "It gets rid of {cards} at once.", "一手就能走掉 {cards}。", cards=count_of_cards(size)
            )
        alike = [each.height for each in _groups(self.sight) if each.kind == kind and not each.is_trump]
        if len(alike) > 1 and height == min(alike):
            return Text(
                "It clears your lowest of this kind, and keeps the higher for winning tricks.",
                "先走这种牌型里最小的，大的留着收牌。",
            )
        return self._what_is_left()

    def over(self, last: WushikTurn) -> Text:
        theirs, points = self.sizes[last["seat"]], self.sight.view["trick_points"]
        if last["seat"] == partner_of(self.sight.seat):
            if would_lose_the_lead(self.sight):
                return Text(
                    "Your partner is out, so an opponent would lead if that play stood.",
                    "对家已经出完，不管的话就由对手接风。",
                )
            return self._unbeaten() or self._what_is_left()
        if 0 < theirs <= _FEW_CARDS:
            en, zh = (
                "That opponent has {cards} left, so do not leave them the lead.",
                "对手只剩 {cards}，不能让他接着出。",
            )
            return phrase(en, zh, cards=count_of_cards(theirs))
        if points:
            return phrase(
                "It goes for the {points} points in this trick.", "争这一轮的 {points} 分。", points=points
            )
        if self.combination.kind in ("mixed_510k", "pure_510k"):
            return Text(
                "It goes for the lead, and wins its own 25 points if it stands.",
                "抢出牌权，没人管的话还能收回自带的 25 分。",
            )
        if _whole_answers(self.sight, last)[:1] == [self.combination]:
            return Text(
                "It is the lowest that beats it without breaking up a combination.",
                "不用拆牌就能管上的最小一手。",
            )
        return self._unbeaten() or self._what_is_left()

    def _unbeaten(self) -> Text | None:
        view = self.sight.view
        unseen = Counter(self.sight.options.all_cards) - Counter(chain(view["hand"], *view["played"]))
        answers = Holding(unseen.elements(), self.sight.options).combinations(self.combination)
        if not answers:
            return Text("No cards still out can beat it.", "外面的牌都管不上这手。")
        if not self.combination.is_trump and all(answer.is_trump for answer in answers):
            return Text(
                "Of the cards still out, only a 510K or a bomb can beat it.", "外面只有五十K或炸弹才管得上。"
            )
        return None

    def _what_is_left(self) -> Text:
        plays = counted(len(sort_hand(self.rest, self.sight.options)), "more play", "手")
        return phrase(
            "It leaves a hand that can go out in {plays}.",
            "出了这手，剩下的牌 {plays}就能出完。",
            plays=plays,
        )


def _groups(sight: WushikSight) -> list[Combination]:
    return [group.combination for group in sort_hand(sight.view["hand"], sight.options)]


def _whole_answers(sight: WushikSight, last: WushikTurn) -> list[Combination]:
    """Weakest first, and short of a 510K or a bomb."""
    to_beat = combination_in(sight.options, in_order(last["cards"]))
    return [each for each in _groups(sight) if each.beats(to_beat) and not each.is_trump]
