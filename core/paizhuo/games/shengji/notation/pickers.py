"""Which cards were meant, for each decision that takes cards from the hand."""

from collections import Counter
from collections.abc import Hashable, Iterable
from itertools import chain

from paizhuo.games.shengji.decisions import ShengjiSight, duty_in, order_in
from paizhuo.games.shengji.notation.writing import write_answer, write_move
from paizhuo.games.shengji.refusals import not_a_declaration
from paizhuo.games.shengji.tricks.following import fills
from paizhuo.games.shengji.tricks.leading import lead_of
from paizhuo.notation.card_picking import CardPicker
from paizhuo.notation.card_reading import SUIT_WORDS
from paizhuo.notation.picking import Pieces, Reading, ambiguous, narrowed, ways
from paizhuo.text import Text

_NO_TRUMP = ("NT", "NO TRUMP", "NO-TRUMP", "NOTRUMP", "NO TRUMPS", "无主", "无将")


class _ShengjiPicker(CardPicker):
    def __init__(self, sight: ShengjiSight) -> None:
        super().__init__(sight.view["hand"])
        self.sight = sight
        self.order = order_in(sight)

    def effect(self, pieces: Pieces) -> Hashable:
        """Equal cards, such as the off-suit level cards, differ only in the groups that they come from."""
        order, taken = self.order, []
        held = Counter(order.face[card] for card in self.hand)
        for face, count in Counter(order.face[card] for card in pieces).items():
            # With four decks a group of trumps makes runs within its printed suit.
            printed_suit = face[0] if order.rules.trump_runs_by_face_value and held[face] > 1 else ""
            taken.append((order.suit[face], order.rank[face], printed_suit, held[face], count))
        return tuple(sorted(taken))


class PlayPicker(_ShengjiPicker):
    def __init__(self, sight: ShengjiSight) -> None:
        super().__init__(sight)
        self._duty = duty_in(sight.decision) if sight.decision["kind"] == "play" else None

    def candidates(self, reading: Reading) -> Iterable[Pieces]:
        if self.sight.decision["kind"] != "play":
            return ()
        if (duty := self._duty) is None:
            return chain.from_iterable(ways(reading, suit["cards"]) for suit in self.sight.view["suits"])
        if len(reading) != duty.size:
            return ()
        settled = narrowed(reading, duty.required)
        if not Counter(duty.required) <= Counter(named[0] for named in settled if len(named) == 1):
            return ()
        return ways(settled, [*duty.required, *duty.choices])

    def is_legal(self, pieces: Pieces) -> bool:
        """Candidates are of the right suit and number already. A throw is legal even if it will fail."""
        if self._duty is None:
            return self.sight.options.throws or len(lead_of(self.order, pieces).parts) == 1
        return fills(self.order, self._duty.suit, self._duty.shapes, pieces)

    def write(self, pieces: Pieces) -> Text:
        return write_move({"type": "play", "cards": self.order.for_display(pieces)})


class BuryPicker(_ShengjiPicker):
    def candidates(self, reading: Reading) -> Iterable[Pieces]:
        decision = self.sight.decision
        return (
            ways(reading, self.hand)
            if decision["kind"] == "bury" and len(reading) == decision["count"]
            else ()
        )

    def is_legal(self, pieces: Pieces) -> bool:
        return True

    def write(self, pieces: Pieces) -> Text:
        return write_move({"type": "bury", "cards": self.order.for_display(pieces)})


class DeclarePicker(_ShengjiPicker):
    @staticmethod
    def names_a_trump(text: str) -> bool:
        return text in SUIT_WORDS or text in _NO_TRUMP

    def read(self, text: str) -> list[str]:
        """A declaration may also be named by its trump, or not at all, where that leaves only one."""
        decision = self.sight.decision
        if text and not self.names_a_trump(text):
            return super().read(text)
        if decision["kind"] != "declare":
            return []
        found: dict[Hashable, Pieces] = {}
        for declaration in decision["declarations"]:
            cards = tuple(declaration["cards"])
            of_suit = any(card[0] in SUIT_WORDS.get(text, "") for card in cards)
            if not text or of_suit or (text in _NO_TRUMP and declaration["trump"] == "none"):
                found.setdefault(self.effect(cards), cards)
        if len(found) > 1:
            raise ambiguous(map(self.write, reversed(found.values())))
        if not found:
            offered = [each["cards"] for each in decision["declarations"]]
            raise not_a_declaration(offered, is_for_kitty=self.sight.view["phase"] == "theft")
        return list(*found.values())

    def candidates(self, reading: Reading) -> Iterable[Pieces]:
        is_one_rank = len({named[0][1] for named in reading}) == 1
        return ways(reading, self.hand) if self.sight.decision["kind"] == "declare" and is_one_rank else ()

    def is_legal(self, pieces: Pieces) -> bool:
        decision = self.sight.decision
        offered = decision["declarations"] if decision["kind"] == "declare" else []
        faces = [self.order.face[card] for card in pieces]
        return any(faces == [self.order.face[card] for card in each["cards"]] for each in offered)

    def effect(self, pieces: Pieces) -> Hashable:
        return self.order.face[pieces[0]], len(pieces)

    def write(self, pieces: Pieces) -> Text:
        return write_answer(self.sight, {"type": "declare", "cards": list(pieces)})
