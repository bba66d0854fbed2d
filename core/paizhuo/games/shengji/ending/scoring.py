"""Scoring a deal whose last trick has been played, and ending the match."""

from collections.abc import Sequence
from typing import NamedTuple

from paizhuo.cards import SUITS, points_in
from paizhuo.games.shengji.levels import LEVELS, risen
from paizhuo.games.shengji.rules import Rules
from paizhuo.games.shengji.seats import seats_from
from paizhuo.games.shengji.state import Deal
from paizhuo.games.shengji.tricks.leading import Lead, lead_of

MOST_KITTY_POWER = 64


class Extra(NamedTuple):
    """What the last trick adds to the attackers' points. The multiplier is negative if it takes away."""

    points: int
    multiplier: int


class Score(NamedTuple):
    attacker_points: int
    extra: Extra
    hooked: bool
    winners: list[int]
    rise: int
    """The deal's levels, before weights."""
    weights: list[int]
    levels: tuple[int, ...]
    """After rising or being hooked, and before any spilling."""
    unused: tuple[int, ...]
    next_dealer: int


def attackers_points(deal: Deal) -> int:
    """What has been taken in tricks by all who are not, so far, on the dealer's side."""
    return sum(points for seat, points in enumerate(deal.points) if seat not in deal.side)


def failed_throwers(deal: Deal) -> list[int]:
    """A seat for each failed throw."""
    return [trick.leader for trick in (*deal.tricks, deal.trick) if trick.attempt]


def throw_penalties(deal: Deal) -> int:
    """What failed throws add to the attackers' points (甩错罚分), with the sides as they are now."""
    each = deal.options.rules.throw_penalty
    return each and sum(each if seat in deal.side else -each for seat in failed_throwers(deal))


def can_hook(rules: Rules, level: str, cards: Sequence[str]) -> bool:
    """Whether this is the hook's level, and the cards are nothing but its rank. A joker has no rank."""
    return level == rules.hook_level and all(card[0] in SUITS and card[1] == level for card in cards)


def score(deal: Deal) -> Score:
    options, seats = deal.options, range(len(deal.hands))
    extra = _transfer(deal) if options.rules.last_trick == "each_card" else _kitty_extra(deal)
    points = attackers_points(deal) + extra.points * extra.multiplier + throw_penalties(deal)
    held, rise = verdict(options.rules, points)
    winners = [seat for seat in seats if (seat in deal.side) == held]
    weights = weights_of(deal.side, len(seats))
    earned = [rise * weights[seat] if seat in winners else 0 for seat in seats]
    levels = tuple(
        risen(deal.levels[seat], earned[seat], options.goal, options.must_play, may_leave=held)
        for seat in seats
    )
    unused = tuple(deal.levels[seat] + earned[seat] - levels[seat] for seat in seats)
    if hooked := not held and _ended_on_the_hook(deal):
        levels = tuple(0 if seat in deal.side else level for seat, level in enumerate(levels))
    next_dealer = next(seat for seat in seats_from(deal.dealer + 1, len(seats)) if seat in winners)
    return Score(points, extra, hooked, winners, rise, weights, levels, unused, next_dealer)


def verdict(rules: Rules, attacker_points: int) -> tuple[bool, int]:
    """Whether the dealer's side holds, and how far the winners rise."""
    if attacker_points <= 0:
        return True, 3  # 大光
    steps = attacker_points // rules.step
    if steps < 2:
        return True, 2 - steps  # Under one step is 小光.
    return False, steps - 2 + rules.takeover_rise


def weights_of(side: Sequence[int], players: int) -> list[int]:
    """Weights (级差权) by seat. Each attacker has 1, and the dealer's side shares as much between them."""
    each, over = divmod(players - len(side), len(side))
    shares = {seat: each + (place < over) for place, seat in enumerate(side)}
    return [shares.get(seat, 1) for seat in range(players)]


def at_goal(deal: Deal, levels: Sequence[int]) -> list[int]:
    return [seat for seat, level in enumerate(levels) if level >= LEVELS.index(deal.options.goal)]


def match_winners(deal: Deal, levels: Sequence[int], deal_winners: Sequence[int]) -> list[int]:
    """Empty while the match goes on."""
    if (arrived := at_goal(deal, levels)) or deal.number < deal.options.deals:
        return arrived
    return leaders(levels, deal_winners)


def leaders(levels: Sequence[int], deal_winners: Sequence[int]) -> list[int]:
    """Those at the highest level. The last deal breaks a tie."""
    highest = [seat for seat, level in enumerate(levels) if level == max(levels)]
    return [seat for seat in highest if seat in deal_winners] or highest


def _kitty_extra(deal: Deal) -> Extra:
    """Attackers who win the last trick dig up the kitty (抠底)."""
    if deal.trick.leader in deal.side:
        return Extra(points_in(deal.kitty), 0)
    last_lead = lead_of(deal.order, deal.tricks[-1].plays[0])
    return Extra(points_in(deal.kitty), kitty_multiplier(deal.options.rules, last_lead))


def kitty_multiplier(rules: Rules, last_lead: Lead) -> int:
    largest = last_lead.shapes[0].size
    if rules.last_trick == "power":
        return min(1 << largest, MOST_KITTY_POWER)
    return 2 * largest if rules.last_trick == "double" else 2


def _ended_on_the_hook(deal: Deal) -> bool:
    (leader, plays, _), winner = deal.tricks[-1], deal.trick.leader
    winning = plays[(winner - leader) % len(plays)]
    return winner not in deal.side and can_hook(deal.options.rules, deal.order.level, winning)


def _transfer(deal: Deal) -> Extra:
    """What the losing side played to the last trick counts again for each card led."""
    leader, plays, _ = deal.tricks[-1]
    attackers_lost = deal.trick.leader in deal.side
    by_seat = zip(seats_from(leader, len(plays)), plays, strict=True)
    lost = sum(points_in(cards) for seat, cards in by_seat if (seat in deal.side) != attackers_lost)
    return Extra(lost, -len(plays[0]) if attackers_lost else len(plays[0]))
