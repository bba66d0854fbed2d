"""Leading and following: a few sensible plays are put to the judge, and the best is made."""

from collections.abc import Iterator, Sequence

from paizhuo.cards import points_in, without
from paizhuo.games.shengji.bots.judging import Judge
from paizhuo.games.shengji.decisions import ShengjiSight, duty_in
from paizhuo.games.shengji.forms import ShengjiPlayDecision
from paizhuo.games.shengji.order import Order, Suit
from paizhuo.games.shengji.tricks.filling import Stock, lay_runs, places_held, stock_of
from paizhuo.games.shengji.tricks.following import Duty, follow_with
from paizhuo.games.shengji.tricks.leading import Lead, can_beat, lead_of, parts_of, wider_answers
from paizhuo.games.shengji.tricks.winning import strength_of

SEEKING_A_FRIEND = 10.0
DRAWING_TRUMPS = 4.0
USING_GROUPS = 1.5
"""Leading a group is what it was kept for, so this gives back most of its worth."""
SIDE_SUIT_FIRST = 1.5
EXPOSING_POINTS = 1.5
"""For each point on a lone card that an unseen one would take."""
COMMANDING_TRUMPS = 2
"""With this many times its share of trumps, a hand draws the others' before it leads a doubtful side card."""
DRAWING_FIRST = 30.0


def choose_play(sight: ShengjiSight, decision: ShengjiPlayDecision) -> list[str]:
    duty = duty_in(decision)
    if duty and duty.size in (len(duty.required), len(sight.view["hand"])):
        return [*duty.required, *duty.choices]
    judge = Judge(sight)
    return judge.order.for_display(_follow(judge, duty) if duty else _lead(judge))


def _lead(judge: Judge) -> Sequence[str]:
    order = judge.order
    sought = {order.suit[call["card"]] for call in judge.sides.open_calls if judge.sides.joined}
    fair_share = judge.memory.unseen_in["trump"] / len(judge.to_play)
    trumps = len(order.of_suit(judge.hand, "trump"))
    long_in_trumps = trumps > fair_share > 0
    commanding = trumps >= COMMANDING_TRUMPS * fair_share and _rivals_may_hold_trumps(judge)

    def value(cards: tuple[str, ...]) -> float:
        lead = lead_of(order, cards)
        purpose = SEEKING_A_FRIEND * (lead.suit in sought)
        purpose += DRAWING_TRUMPS * lead.size * (lead.suit == "trump" and long_in_trumps)
        purpose += USING_GROUPS * sum(size * (width - 1) for size, width in lead.shapes)
        purpose += SIDE_SUIT_FIRST * (lead.suit != "trump")
        outranked = judge.memory.higher_than(lead.suit, lead.parts[0].rank) > 0
        purpose -= (
            EXPOSING_POINTS
            * points_in(cards)
            * (lead.size == 1 and outranked and not _to_a_ruff(judge, lead))
        )
        purpose -= DRAWING_FIRST * (commanding and outranked and lead.suit != "trump")
        return judge.value(lead, cards, strength_of(order, lead, cards), judge.seat) + purpose

    return max((cards for suit in order.suits for cards in _leads_in(judge, suit)), key=value)


def _rivals_may_hold_trumps(judge: Judge) -> bool:
    rivals = (seat for seat in judge.to_play if judge.sides.ally[seat] < 1)
    return judge.memory.unseen_in["trump"] > 0 and any(
        (seat, "trump") not in judge.memory.voids for seat in rivals
    )


def _to_a_ruff(judge: Judge, lead: Lead) -> bool:
    """Whether a partner has shown out of the suit, and may trump it."""
    voids, partners = judge.memory.voids, (seat for seat in judge.to_play if judge.sides.ally[seat] == 1)
    return any((seat, lead.suit) in voids and (seat, "trump") not in voids for seat in partners)


def _leads_in(judge: Judge, suit: Suit) -> Iterator[tuple[str, ...]]:
    """Each part of the suit, a card from its lowest, and a throw that cannot fail."""
    order, memory = judge.order, judge.memory
    if not (held := order.of_suit(judge.hand, suit)):
        return
    parts = parts_of(order, suit, held)
    yield from (part.cards for part in parts)
    yield (held[-1],)
    if not judge.rules.throws:
        return
    unseen = [face for face in order.of_suit(memory.unseen, suit) for _ in range(memory.unseen[face])]
    if order.rules.throw_needs_a_holder and not unseen:
        return
    others_hold_suit = any((seat, suit) not in memory.voids for seat in judge.to_play)
    stock = stock_of(order, unseen if others_hold_suit else ())
    sure = [part for part in parts if not can_beat(order, suit, stock, part)]
    if len(sure) > 1:
        yield tuple(card for part in sure for card in part.cards)


def _follow(judge: Judge, duty: Duty) -> Sequence[str]:
    order, lead = judge.order, lead_of(judge.order, tuple(judge.plays[0]["cards"]))
    showing = [(strength_of(order, lead, play["cards"]), play["seat"]) for play in judge.plays]
    best, holder = max(showing, key=lambda shown: shown[0])

    def value(cards: Sequence[str]) -> float:
        mine = strength_of(order, lead, cards)
        return judge.value(lead, cards, *((mine, judge.seat) if mine > best else (best, holder)))

    discarding = sorted(duty.choices, key=lambda card: judge.worth[card] + points_in([card]))
    feeding = sorted(duty.choices, key=lambda card: judge.worth[card] - points_in([card]))
    plays = [follow_with(order, duty, discarding), follow_with(order, duty, feeding)]
    if lead.size == 1:
        plays += [[card] for card in dict.fromkeys(discarding)]
    elif not duty.required:
        plays += _contenders(order, lead, feeding)
    return max(plays, key=value)


def _contenders(order: Order, lead: Lead, choices: list[str]) -> Iterator[list[str]]:
    """Plays with the lead's own shapes, which are always legal: from its suit, or trumps when void."""
    suit = lead.suit if order.suit[choices[0]] == lead.suit else "trump"
    held = order.of_suit(choices, suit)
    stock = stock_of(order, held)
    if len(lead.parts) == 1:
        for shape in *lead.shapes, *wider_answers(order, lead):
            for _, faces in places_held(order, suit, shape, stock):
                yield _groups(order, held, faces, shape.width)
    elif suit != lead.suit and len(held) >= lead.size:
        yield from _ruffs_of_a_throw(order, lead, held, stock)


def _ruffs_of_a_throw(order: Order, lead: Lead, trumps: list[str], stock: Stock) -> Iterator[list[str]]:
    """A cheap ruff and a high one. The runs are laid once, which keeps the longest throws quick."""
    if (layout := lay_runs(order, "trump", lead.shapes, stock)) is None:
        return
    runs: list[str] = []
    for shape, place in layout:
        run = _groups(order, trumps, place.faces, shape.width)
        runs, trumps = runs + run, list(without(trumps, run))
    groups = tuple(shape for shape in lead.shapes if shape.length == 1)
    ruff = Duty("trump", lead.size, runs, trumps, [groups])
    yield follow_with(order, ruff, trumps)
    if not runs:
        top = _groups(order, trumps, places_held(order, "trump", groups[0], stock)[0].faces, groups[0].width)
        yield follow_with(order, ruff, [*top, *without(trumps, top)])


def _groups(order: Order, held: Sequence[str], faces: Sequence[str], width: int) -> list[str]:
    return [card for face in faces for card in [card for card in held if order.face[card] == face][:width]]
