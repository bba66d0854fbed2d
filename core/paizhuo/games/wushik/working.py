"""Why a deal came out as it did, worked out from its result and the options alone."""

from paizhuo.cards import points_in
from paizhuo.games.wushik.forms import RoomState, WushikPayout, WushikResult, WushikTerm, WushikWorking
from paizhuo.games.wushik.options import WushikOptions
from paizhuo.games.wushik.scoring import BASES_FOR_THE_ROOM, MARGIN_FOR_A_BASE, ROOM_TARGET, terms_of_deal


def working_of(options: WushikOptions, result: WushikResult) -> WushikWorking:
    held = [(tally["penalty"], points_in(tally["cards_left"])) for tally in result["tallies"]]
    return {
        "penalties": [{"holding": penalty - points, "points": points} for penalty, points in held],
        "margin_step": MARGIN_FOR_A_BASE,
        "bonuses_score": options.room == "single",
        "payout": _payout(options, result),
        "room": "single" if options.room == "single" else _state_of_1000_room(result),
    }


def _payout(options: WushikOptions, result: WushikResult) -> WushikPayout | None:
    if options.room == "single":
        team = result["winning_team"]
        terms = terms_of_deal(team, result["margin"], result["bonuses"], options.base)
    elif result["scores"] and any(result["scores"]):
        team = result["totals"].index(max(result["totals"]))
        terms = [WushikTerm(cause="room", count=BASES_FOR_THE_ROOM, amount=BASES_FOR_THE_ROOM * options.base)]
    else:
        return None
    return {"team": team, "terms": terms, "total": sum(term["amount"] for term in terms)}


def _state_of_1000_room(result: WushikResult) -> RoomState:
    reached = max(result["totals"]) >= ROOM_TARGET
    if result["scores"] is None:
        return "tied" if reached else "short"
    return "reached" if reached and any(result["scores"]) else "out_of_deals"
