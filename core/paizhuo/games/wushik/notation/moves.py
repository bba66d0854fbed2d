"""Reads and writes Wushik's moves."""

from collections import Counter
from collections.abc import Hashable, Iterable
from itertools import chain, islice, zip_longest

from paizhuo.cards import SUITS
from paizhuo.game import Sight
from paizhuo.games.wushik.combinations import FOUR_JOKERS, RANKS_OF_510K, Combination, Kind, combination_of
from paizhuo.games.wushik.deck import JOKERS, RANK_OF, in_order
from paizhuo.games.wushik.forms import Action, WushikDecision, WushikSight, WushikView
from paizhuo.games.wushik.notation.shorthand import ALL_JOKERS, NAMES_OF_ALL_JOKERS, spelled_out
from paizhuo.games.wushik.options import WushikOptions
from paizhuo.notation.card_names import write_cards
from paizhuo.notation.card_picking import CardPicker
from paizhuo.notation.card_reading import is_plainly_cards, looks_like_cards
from paizhuo.notation.contract import MOST_CHOICES, Slang, Verb
from paizhuo.notation.phrases import phrase
from paizhuo.notation.picking import Pieces, Reading, narrowed, ways
from paizhuo.notation.slang import CARD_SLANG, slang_table
from paizhuo.notation.spelling import glance, is_blank, tidy, verb_table
from paizhuo.refusal import Refusal
from paizhuo.text import Text

VERBS = verb_table(
    (Verb("play"), f"play 出 出牌 打 炸 {NAMES_OF_ALL_JOKERS}"),
    (Verb("pass"), "pass 过 过牌 不要 不出 要不起 管不上 压不住"),
)
SLANG = slang_table(
    *CARD_SLANG, (Slang("play"), "bomb"), (Slang("play", may_follow=True), "顺子 順子 straight")
)
HELP = Text(
    "play 33, play 334455, play 510K or play ♠5 ♠10 ♠K: suits are needed only where they matter.\n"
    "With straights or jokers: play 34567 or play 3-7, play big joker, play four jokers.\n"
    "pass: let the last play stand.",
    "出 33、出 对K、出 334455、出 510K、出 黑桃510K：花色有影响时才需要写。\n"
    "有顺子或带王时：出 34567 或 顺子 3-7、出 大王、出 对王、出 四王。\n"
    "不要（或“过”）：这一手不出。",
)

_KINDS_OF_510K: dict[str, Kind] = {
    **dict.fromkeys(("PURE", "正", "纯"), "pure_510k"),
    **dict.fromkeys(("MIXED", "副", "杂"), "mixed_510k"),
}


def is_move(verb: str, typed: str, *, whole: bool = False) -> bool:
    text = glance(typed)
    if VERBS[verb].action == "pass" or _names_its_cards(verb):
        return not text if whole else is_blank(text)
    if verb == "打":
        return is_plainly_cards(text) or spelled_out(text) == ALL_JOKERS
    return looks_like_cards(_kind_and_cards(text)[1], whole=whole or verb == "炸")


def read(verb: str, typed: str, sight: WushikSight) -> Action:
    if VERBS[verb].action == "pass":
        return {"type": "pass"}
    kind, text = _kind_and_cards(verb if _names_its_cards(verb) else tidy(typed))
    if text == ALL_JOKERS and 0 < sum(card in JOKERS for card in sight.view["hand"]) < FOUR_JOKERS.size:
        raise Refusal("cards_not_held", "That bomb takes all four jokers.", "四个王都在手里才是王炸。")
    picker = _PlayPicker(sight, kind)
    cards = in_order(picker.read(text))
    if not picker.is_as_named(cards):
        raise Refusal(
            "not_a_combination",
            "You hold no such 510K. A pure one is all of one suit, and a mixed one is not.",
            "你手里没有这样的五十K。正五十K是同一花色，副五十K是杂色。",
        )
    return {"type": "play", "cards": list(cards)}


def read_plan(verb: str, typed: str, options: WushikOptions, view: WushikView) -> Action:
    """It is read as a lead is, since what it will have to beat is not known."""
    lead: WushikDecision = {"kind": "play", "can_pass": False, "to_beat": None, "plays": []}
    return read(verb, typed, Sight(options, 0, view, lead))


def write(action: Action) -> Text:
    if action["type"] == "pass":
        return Text("pass", "不要")
    return phrase("play {cards}", "出 {cards}", cards=write_cards(action["cards"]))


def choices(sight: WushikSight) -> list[Action]:
    """When there are too many plays, the weakest few of every kind."""
    plays, can_pass = sight.decision["plays"], sight.decision["can_pass"]
    kinds = dict.fromkeys(play["kind"] for play in plays)
    in_turn = chain(*zip_longest(*([play for play in plays if play["kind"] == kind] for kind in kinds)))
    kept = list(islice(filter(None, in_turn), MOST_CHOICES - can_pass))
    actions: list[Action] = [{"type": "play", "cards": play["cards"]} for play in plays if play in kept]
    return [*actions, {"type": "pass"}] if can_pass else actions


def _names_its_cards(verb: str) -> bool:
    """As a verb, 王炸 cannot be taken for 王 and then 炸, which would play one joker."""
    return verb in NAMES_OF_ALL_JOKERS.split()


def _kind_and_cards(text: str) -> tuple[Kind | None, str]:
    for word, kind in _KINDS_OF_510K.items():
        if text.startswith(word) and text != word:
            return kind, text.removeprefix(word)
    return None, spelled_out(text)


class _PlayPicker(CardPicker):
    """Suits make a difference only to the 510K that is played now, and to the pure ones left for later."""

    def __init__(self, sight: WushikSight, kind: Kind | None) -> None:
        super().__init__(sight.view["hand"])
        self._options = sight.options
        self._kind = kind
        last = sight.decision["to_beat"]
        self._to_beat = self._combination(last["cards"]) if last else None

    def is_as_named(self, pieces: Pieces) -> bool:
        played = self._combination(pieces)
        return self._kind in (None, played and played.kind)

    def is_legal(self, pieces: Pieces) -> bool:
        played = self._combination(pieces)
        return played is not None and (self._to_beat is None or played.beats(self._to_beat))

    def write(self, pieces: Pieces) -> Text:
        return write({"type": "play", "cards": list(in_order(pieces))})

    def effect(self, pieces: Pieces) -> Hashable:
        return self._combination(pieces), self._pure_510ks_left(pieces)

    def candidates(self, reading: Reading) -> Iterable[Pieces]:
        """Those that spare the most pure 510Ks come first."""
        any_way = next(ways(reading, self.hand), ())
        if all(card in JOKERS for card in any_way):
            # 王 may be either joker, and they differ in rank.
            return filter(self.is_as_named, ways(reading, self.hand))
        if self._combination(any_way) is None:
            return ()
        settled = narrowed(reading, (card for card in any_way if RANK_OF[card] not in RANKS_OF_510K))
        as_named = filter(self.is_as_named, ways(settled, self.hand))
        return sorted(as_named, key=lambda pieces: -sum(self._pure_510ks_left(pieces)))

    def _combination(self, cards: Iterable[str]) -> Combination | None:
        return combination_of(in_order(cards), self._options)

    def _pure_510ks_left(self, pieces: Pieces) -> tuple[int, ...]:
        left = Counter(self.hand) - Counter(pieces)
        return tuple(min(left[suit + rank] for rank in "5TK") for suit in SUITS)
