"""What a seat or a spectator is shown, built up from what they may know."""

from collections.abc import Container
from itertools import groupby, pairwise

from paizhuo.cards import DECK
from paizhuo.game import Final, Outcome
from paizhuo.games.shengji.ending.scoring import (
    attackers_points,
    failed_throwers,
    leaders,
    match_winners,
    score,
    throw_penalties,
)
from paizhuo.games.shengji.ending.spilling import giver
from paizhuo.games.shengji.ending.working import working_of
from paizhuo.games.shengji.forms import (
    ShengjiBeaten,
    ShengjiCallState,
    ShengjiPenalty,
    ShengjiResult,
    ShengjiSeatCards,
    ShengjiSpilling,
    ShengjiStanding,
    ShengjiSuitCards,
    ShengjiTheft,
    ShengjiTrick,
    ShengjiView,
)
from paizhuo.games.shengji.levels import LEVELS, level_names, level_numbers
from paizhuo.games.shengji.opening.declaring import strength_of_declaration
from paizhuo.games.shengji.opening.friends import copies_counted
from paizhuo.games.shengji.opening.theft import is_open_to_theft
from paizhuo.games.shengji.options import ShengjiOptions
from paizhuo.games.shengji.state import Call, Deal, Declaration, Theft, Trick
from paizhuo.games.shengji.tricks.leading import lead_of
from paizhuo.games.shengji.tricks.playing import points_of
from paizhuo.games.shengji.tricks.winning import best_play


def view_of(deal: Deal, seat: int | None) -> ShengjiView:
    view = _public_view(deal)
    if deal.scored or (deal.phase != "declare" and seat == deal.burier):
        view["kitty"] = deal.order.for_display(deal.kitty)
    if deal.thefts:
        view["thefts"] = _thefts(deal, [seat])
    if seat is None:
        return view
    view["hand"] = deal.order.for_display(deal.hand(seat))
    view["suits"] = _by_suit(deal, view["hand"])
    if deal.phase == "declare":
        view["drawn"] = list(deal.hands[seat])
    if deal.phase not in ("declare", "theft"):
        if beaten := _beaten(deal, seat):
            view["beaten"] = beaten
    elif (answer := deal.answers[seat]) is not None and (deal.phase == "declare" or seat != deal.burier):
        view["answer"] = list(answer)
    return view


def open_view_of(deal: Deal) -> ShengjiView:
    view = _public_view(deal)
    view["kitty"] = deal.order.for_display(deal.kitty)
    view["suits"] = _by_suit(deal, deal.order.for_display(DECK))
    if deal.thefts:
        view["thefts"] = _thefts(deal, range(len(deal.hands)))
    return view


def outcome_of(deal: Deal) -> Outcome:
    result = _result(deal)
    standing = ShengjiStanding(deals=deal.number, levels=result["levels"], dealer=result["next_dealer"])
    return Outcome(result, standing, final_after(deal.options, result) if result["match_winners"] else None)


def final_after(options: ShengjiOptions, result: ShengjiResult) -> Final:
    """How the match comes out if this deal is its last."""
    levels = level_numbers(result["levels"])
    gained = [level - LEVELS.index(options.start_level) for level in levels]
    return Final(winners=result["match_winners"] or leaders(levels, result["winners"]), scores=gained)


def _result(deal: Deal) -> ShengjiResult:
    scored, levels = score(deal), deal.spill.levels
    result: ShengjiResult = {
        "attacker_points": scored.attacker_points,
        "levels": level_names(levels),
        "next_dealer": scored.next_dealer,
        "match_winners": match_winners(deal, levels, scored.winners) if deal.phase == "over" else [],
        "level": deal.order.level,
        "trump": deal.order.trump,
        "dealer": deal.dealer,
        "dealer_side": list(deal.side),
        "winners": scored.winners,
        "rise": scored.rise,
        "weights": scored.weights,
        "levels_before": level_names(deal.levels),
        "levels_before_spilling": level_names(scored.levels),
        "points": list(deal.points),
        "extra": {"points": scored.extra.points, "multiplier": scored.extra.multiplier},
        "kitty": deal.order.for_display(deal.kitty),
        "last_trick": _show_trick(deal, deal.tricks[-1], deal.trick.leader),
    }
    if penalty := _penalty(deal):
        result["penalty"] = penalty
    if scored.hooked:
        result["hooked"] = True
    return result


def _public_view(deal: Deal) -> ShengjiView:
    rules, standing = deal.options.rules, deal.standing
    tricks = [_show_trick(deal, trick, later.leader) for trick, later in pairwise((*deal.tricks, deal.trick))]
    view: ShengjiView = {
        "phase": deal.phase,
        "deal_number": deal.number,
        "level": deal.order.level,
        "levels": level_names(deal.spill.levels if deal.scored else deal.levels),
        "first": deal.first,
        "dealer": deal.dealer if deal.side else None,
        "trump": None if deal.phase == "declare" else deal.order.trump,
        "declaration": _show_declaration(standing) if standing else None,
        "dealer_side": list(deal.side),
        "calls": [_show_call(deal, call) for call in deal.calls],
        "hand_sizes": [len(deal.hand(seat)) for seat in range(len(deal.hands))],
        "kitty_size": len(deal.kitty),
        "points": list(deal.points),
        "attacker_points": score(deal).attacker_points if deal.scored else attackers_points(deal),
        "dealer_side_points": sum(deal.points[seat] for seat in deal.side),
        "needed": rules.needed,
        "step": rules.step,
        "trick": _show_trick(deal, deal.trick, _winning(deal)) if deal.phase == "play" else None,
        "last_trick": tricks[-1] if tricks else None,
        "tricks": tricks,
        "spilling": _spilling(deal) if deal.phase in ("spill", "gift") else None,
    }
    if deal.phase == "bury" and is_open_to_theft(deal):
        view["open_to_theft"] = True
    if deal.turned:
        view["turned"] = list(deal.turned)
    if deal.thefts and deal.declaration:
        view["first_declaration"] = _show_declaration(deal.declaration)
    if penalty := _penalty(deal):
        view["penalty"] = penalty
    if deal.order.level == rules.hook_level:
        view["hook"] = True
    return view


def _show_declaration(declared: Declaration | Theft) -> ShengjiSeatCards:
    return {"seat": declared.seat, "cards": list(declared.cards)}


def _thefts(deal: Deal, viewers: Container[int | None]) -> list[ShengjiTheft]:
    """A kitty that was taken is known to the seat that buried it and the seat that took it."""
    thefts, burier = [], deal.dealer
    for seat, cards, kitty in deal.thefts:
        shown: ShengjiTheft = {"seat": seat, "cards": list(cards), "buried_by": burier}
        if seat in viewers or burier in viewers:
            shown["kitty"] = deal.order.for_display(kitty)
        thefts.append(shown)
        burier = seat
    return thefts


def _show_call(deal: Deal, call: Call) -> ShengjiCallState:
    card, nth, seat, skipped = call
    shown: ShengjiCallState = {"card": card, "nth": nth, "played": copies_counted(deal, call), "seat": seat}
    if skipped:
        shown["skipped"] = skipped
        if call.is_lost(deal.options.decks):
            shown["lost"] = True
    return shown


def _penalty(deal: Deal) -> ShengjiPenalty | None:
    if (each := deal.options.rules.throw_penalty) and (seats := failed_throwers(deal)):
        return {"each": each, "seats": seats, "points": throw_penalties(deal)}
    return None


def _by_suit(deal: Deal, in_order: list[str]) -> list[ShengjiSuitCards]:
    by_suit = groupby(in_order, deal.order.suit.__getitem__)
    return [{"suit": suit, "cards": list(cards)} for suit, cards in by_suit]


def _spilling(deal: Deal) -> ShengjiSpilling:
    result = _result(deal)
    return {
        "winners": result["winners"],
        "spare": list(deal.spill.spare),
        "giver": giver(deal),
        "offered": list(deal.spill.offered),
        "result": result,
        "working": working_of(deal.options, result),
    }


def _beaten(deal: Deal, seat: int) -> ShengjiBeaten | None:
    winning, own = deal.standing, deal.answers[seat] if deal.answers else None
    if not (winning and own) or winning.seat == seat:
        return None
    strengths = {strength_of_declaration(deal.options, deal.order, cards) for cards in (own, winning.cards)}
    if len(strengths) > 1:
        return {"cards": list(own), "by": "stronger"}
    return {"cards": list(own), "by": "nearer" if deal.thefts else "earlier"}


def _winning(deal: Deal) -> int | None:
    leader, plays, _ = deal.trick
    if not plays:
        return None
    return (leader + best_play(deal.order, lead_of(deal.order, plays[0]), plays)) % len(deal.hands)


def _show_trick(deal: Deal, trick: Trick, winner: int | None) -> ShengjiTrick:
    players, for_display = len(deal.hands), deal.order.for_display
    shown: ShengjiTrick = {
        "leader": trick.leader,
        "plays": [
            {"seat": seat % players, "cards": for_display(cards)}
            for seat, cards in enumerate(trick.plays, trick.leader)
        ],
        "winner": winner,
        "points": points_of(trick),
    }
    if trick.attempt:
        shown["attempt"] = for_display(trick.attempt)
    return shown
