"""The moments at which tables are kept: each game in mid-deal, each kind of decision, and each ending."""

from collections.abc import Callable
from typing import NamedTuple


class Moment(NamedTuple):
    game: str
    options: dict
    people: int
    is_reached: Callable
    table: dict = {}
    """The rest of the request that opens it."""
    choose: Callable = lambda decision: None
    """An action to play in place of the hint."""


def after(moves, deal=1):
    def is_reached(table):
        made = [entry for entry in table.deal.log.entries() if entry.action]
        return table.live and table.deal.number == deal and len(made) >= moves

    return is_reached


def asking(kind):
    return lambda table: any(seat.question and seat.question.kind == kind for seat in table.taken.values())


def sealed(kind, *answers):
    """A person has just given one of these answers, and the round still waits for another."""

    def is_reached(table):
        last = next(table.deal.log.backwards())
        is_in = last.action and last.action["type"] in answers and not last.events
        return is_in and table.taken[last.seat].person and asking(kind)(table)

    return is_reached


def in_a_second_theft_round(table):
    """A seat has passed, and the kitty has changed hands before."""
    return sealed("declare", "pass")(table) and table.state.thefts


def after_a_skipped_copy(table):
    return table.live and table.deal.number and any(call.skipped for call in table.state.calls)


def finished(table):
    return table.status == "finished"


def offer_levels(decision):
    """The bot never does."""
    return {"type": "spill", "to": decision["offer"][0]["seat"]} if decision.get("offer") else None


def pass_or_take_the_kitty(decision):
    """Nobody declares at first, so the kitty is turned. Only the first round offers single cards."""
    if decision["kind"] != "declare":
        return None
    offered = [each["cards"] for each in decision["declarations"]]
    return {"type": "declare", "cards": offered[0]} if offered and len(offered[0]) > 1 else {"type": "pass"}


def friends(players, **options):
    return {"friends": True, "players": players, "deals": 1, **options}


THEFT = {"decks": 3, "deals": 1, "kitty_theft": True, "all_pass": "kitty", "joker_bids": False}
SIX_IN_SIDES = {
    "players": 6,
    "deals": 1,
    "start_level": "J",
    "jack_hook": True,
    "permanent_twos": True,
    "protect_groups": True,
    "throw_penalty": 10,
    "step": 50,
    "kitty_multiplier": "flat",
}
SPILLING = friends(4, start_level="4")
WUSHIK_HOUSE = {"jokers": True, "straights": True, "lead_after_out": "next"}
BANKED = {"clock": {"turn_seconds": 7200, "bank_seconds": 3600}, "public": True}

MOMENTS = {
    "wushik": Moment("wushik", {}, 4, after(30), BANKED),
    "wushik, deal 2": Moment("wushik", {"room": "1000", "base": 5, "min_pair_run": 3}, 1, after(25, deal=2)),
    "wushik, house rules": Moment("wushik", WUSHIK_HOUSE, 1, after(40)),
    "wushik, house rules, finished": Moment("wushik", WUSHIK_HOUSE, 1, finished),
    "wushik, finished": Moment("wushik", {}, 1, finished),
    "shengji, one deck, deal 3": Moment(
        "shengji", {"decks": 1, "colours": True, "deals": 3}, 1, after(20, 3)
    ),
    "shengji, two decks": Moment("shengji", {"deals": 1}, 2, after(35), {"orders": {"forced": True}}),
    "shengji, three decks": Moment("shengji", {"decks": 3, "deals": 1}, 1, after(70)),
    "shengji, four decks": Moment("shengji", {"decks": 4, "deals": 1}, 1, after(90)),
    "shengji, sealed declaration": Moment("shengji", {"deals": 1}, 2, sealed("declare", "declare")),
    "shengji, burying": Moment("shengji", {"decks": 1, "deals": 1}, 1, asking("bury")),
    "shengji, finished": Moment("shengji", {"deals": 1}, 1, finished),
    "shengji, taking the kitty": Moment(
        "shengji", THEFT, 4, in_a_second_theft_round, choose=pass_or_take_the_kitty
    ),
    "shengji, six in sides": Moment("shengji", SIX_IN_SIDES, 1, after(50)),
    "shengji, six in sides, finished": Moment("shengji", SIX_IN_SIDES, 1, finished),
    "friends, skipped copy": Moment(
        "shengji", friends(8, skip_own_copies=True, throws=False), 1, after_a_skipped_copy
    ),
    "friends": Moment("shengji", friends(5), 2, after(45)),
    "friends, calling": Moment("shengji", friends(5), 1, asking("call")),
    "friends, spilling": Moment("shengji", SPILLING, 1, asking("spill")),
    "friends, offered levels": Moment("shengji", SPILLING, 4, asking("gift"), choose=offer_levels),
    "friends, finished": Moment("shengji", friends(5), 1, finished),
    "lanzhou, deal 2": Moment("lanzhou", {"deals": 2, "seven_pairs": True}, 2, after(45, deal=2)),
    "lanzhou, sealed stake": Moment("lanzhou", {"deals": 1}, 2, sealed("stake", "stake", "pass")),
    "lanzhou, sealed throw": Moment("lanzhou", {"deals": 1}, 2, sealed("throw", "throw")),
    "lanzhou, sealed claim": Moment(
        "lanzhou", {"deals": 1}, 4, sealed("claim", "pung", "kong", "win"), {"orders": {"win": False}}
    ),
    "lanzhou, wild chick": Moment("lanzhou", {"deals": 2, "wild_chick": True}, 1, after(30, deal=2)),
    "lanzhou, finished": Moment("lanzhou", {"deals": 1}, 1, finished),
}
