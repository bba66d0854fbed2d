"""What a lead or a follow has in its favour."""

from paizhuo.cards import points_in, without
from paizhuo.games.shengji.bots.memory import Memory
from paizhuo.games.shengji.bots.sides import to_come
from paizhuo.games.shengji.decisions import ShengjiSight, open_calls
from paizhuo.games.shengji.forms import ShengjiPlayDecision
from paizhuo.games.shengji.notation.writing import write_suit
from paizhuo.games.shengji.seats import seats_from
from paizhuo.games.shengji.tricks.filling import stock_of
from paizhuo.games.shengji.tricks.leading import can_beat, lead_of
from paizhuo.games.shengji.tricks.winning import strength_of
from paizhuo.notation.card_names import points_or_none
from paizhuo.notation.phrases import Part, phrase
from paizhuo.text import Text

_JOINS = Text("It is a called card, so you join the dealer's side.", "这是庄家叫的牌，打出来就和庄家一家。")


def why_play(sight: ShengjiSight, decision: ShengjiPlayDecision, cards: list[str]) -> Text:
    play = _Play(sight, cards)
    return play.as_follow(decision) if play.earlier else play.as_lead()


class _Play:
    def __init__(self, sight: ShengjiSight, cards: list[str]) -> None:
        view, players = sight.view, sight.options.players
        self.sight, self.cards, self.memory = sight, cards, Memory(sight)
        self.order = self.memory.order
        self.earlier = view["trick"]["plays"] if view["trick"] else []
        self.later = seats_from(sight.seat, players)[1 : players - len(self.earlier)]
        self.lead = lead_of(self.order, tuple(self.earlier[0]["cards"] if self.earlier else cards))
        self.open_calls = open_calls(view)
        self.with_dealer = sight.seat in view["dealer_side"]

    def as_lead(self) -> Text:
        lead, is_top = self.lead, self._is_top()
        if len(lead.parts) > 1 and is_top:
            return self._say(
                "No {suit} still out can beat any part of this throw.",
                "外面的{suit}管不上其中任何一部分，可以甩。",
            )
        if len(lead.parts) > 1 and (penalty := self.sight.options.throw_penalty):
            return self._say(
                "It throws several at once, and stakes {penalty} points that no part is beaten.",
                "一次甩出去，赌没人管得上；甩错要罚 {penalty} 分。",
                penalty=penalty,
            )
        if len(lead.parts) > 1:
            return Text(
                "It throws several at once, and chances that no part is beaten.", "一次甩出去，赌没人管得上。"
            )
        if self._joins():
            return _JOINS
        if is_top and lead.suit == "trump":
            return Text(
                "No trumps still out can beat it, so you keep the lead.", "外面没有更大的主，这一轮稳拿。"
            )
        if is_top:
            return self._say(
                "No {suit} still out can beat it: only a ruff can.",
                "外面没有更大的{suit}，只有毙了才管得上。",
            )
        return self._as_lead_that_may_lose()

    def _as_lead_that_may_lose(self) -> Text:
        suit, voids = self.lead.suit, self.memory.voids
        if self.with_dealer and any(self.order.suit[call["card"]] == suit for call in self.open_calls):
            return self._say(
                "A called card is in {suit}, so this may bring out a friend.",
                "叫的牌在{suit}里，出这门找朋友。",
            )
        allies = filter(self._is_ally, self.later)
        if any((seat, suit) in voids and (seat, "trump") not in voids for seat in allies):
            return self._say(
                "A partner has run out of {suit}, and may ruff it.", "自己人已经没有{suit}了，可以让他毙。"
            )
        if self.lead.size > 1:
            return Text(
                "It draws the others' pairs, and no single card can beat it.",
                "逼别人跟对子，单张再大也管不上。",
            )
        if suit == "trump":
            return self._say(
                "It draws trumps, of which {out} are still out.",
                "调主，外面还有 {out} 张主。",
                out=self.memory.unseen_in[suit],
            )
        if emptied := self._emptied():
            return emptied
        if points_in(self.cards):
            return Text(
                "It sends out points, in the hope that your side takes them.",
                "把分送出去，希望自己一方收下。",
            )
        return self._say(
            "It leads {suit} without risking any points of yours.", "出一张不带分的{suit}，输了也不心疼。"
        )

    def as_follow(self, decision: ShengjiPlayDecision) -> Text:
        if self._joins():
            return _JOINS
        shown = [(strength_of(self.order, self.lead, play["cards"]), play["seat"]) for play in self.earlier]
        best, holder = max(shown, key=lambda each: each[0])
        if strength_of(self.order, self.lead, self.cards) > best:
            return self._going_ahead()
        points = points_in(self.cards)
        if self._is_ally(holder) and points:
            en, zh = ("is ahead in", "暂时最大") if self.later else ("has won", "已经赢了这一轮")
            return self._say(
                f"Your side {en} this trick, so it adds {{points}} points.",
                f"自己人{zh}，贴上 {{points}} 分。",
                points=points,
            )
        if self._is_ally(holder):
            return Text(
                "Your side is ahead in this trick, so there is no need to beat it.",
                "现在是自己人最大，不用压。",
            )
        if points:
            return self._giving_points(decision, points)
        if self.lead.size == 1 and all(
            strength_of(self.order, self.lead, [card]) <= best for card in decision["choices"]
        ):
            return self._emptied() or Text(
                "You cannot beat it, so give it no points.", "管不上，跟一张不带分的。"
            )
        return self._emptied() or Text(
            "It gives the trick no points, and saves your other cards.", "不送分，别的牌留着。"
        )

    def _going_ahead(self) -> Text:
        points = points_or_none(
            points_in(self.cards) + sum(points_in(play["cards"]) for play in self.earlier)
        )
        if self.order.suit[self.cards[0]] != self.lead.suit:
            how = self._say("You have no {suit}, and this ruff", "你没有{suit}了，毙了")
        else:
            how = Text("It", "管上")
        if self.later:
            en, zh = (
                "{how} puts you ahead in a trick with {points} so far.",
                "{how}就暂时最大，这一轮目前{points}。",
            )
        else:
            en, zh = (
                "{how} takes the trick, with {points}, and the lead.",
                "{how}就能拿下这一轮和出牌权，这一轮{points}。",
            )
        return phrase(en, zh, how=how, points=points)

    def _giving_points(self, decision: ShengjiPlayDecision, points: int) -> Text:
        required = decision["required"]
        cheapest = sorted(decision["choices"], key=lambda card: points_in([card]))[
            : self.lead.size - len(required)
        ]
        if points == points_in(required + cheapest):
            en, zh = (
                "Whatever you play, it gives the trick at least {points} points.",
                "怎么出都至少要带 {points} 分。",
            )
        elif any(map(self._is_ally, self.later)):
            en, zh = (
                "It adds {points} points, in the hope that a partner takes them.",
                "贴上 {points} 分，希望后面的自己人收下。",
            )
        else:
            en, zh = "It lets {points} points go, to keep your other cards.", "舍掉 {points} 分，保住别的牌。"
        return phrase(en, zh, points=points)

    def _emptied(self) -> Text | None:
        kept = {self.order.suit[card] for card in without(self.sight.view["hand"], self.cards)}
        emptied = [self.order.suit[card] for card in self.cards if self.order.suit[card] not in kept]
        if not emptied or "trump" not in kept:
            return None
        en, zh = (
            "It empties your {suit}, so that you can ruff that suit later.",
            "出绝{suit}，以后这门可以毙。",
        )
        return phrase(en, zh, suit=write_suit(emptied[0]))

    def _is_top(self) -> bool:
        order, suit, unseen = self.order, self.lead.suit, self.memory.unseen
        stock = stock_of(order, [face for face in order.of_suit(unseen, suit) for _ in range(unseen[face])])
        return not any(can_beat(order, suit, stock, part) for part in self.lead.parts)

    def _joins(self) -> bool:
        is_called = any(self.cards.count(call["card"]) >= to_come(call) for call in self.open_calls)
        return is_called and not self.with_dealer

    def _is_ally(self, seat: int) -> bool:
        """For certain: while a call is open, an attacker may yet join the dealer."""
        if seat in self.sight.view["dealer_side"]:
            return self.with_dealer
        return not (self.with_dealer or self.open_calls)

    def _say(self, en: str, zh: str, **parts: Part) -> Text:
        return phrase(en, zh, suit=write_suit(self.lead.suit), **parts)
