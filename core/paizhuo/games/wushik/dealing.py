"""Starts a deal, from a shuffle or from a position."""

from itertools import chain

from paizhuo.cards import check_copies
from paizhuo.game import Event, Step
from paizhuo.games.wushik import refusals
from paizhuo.games.wushik.deck import DECKS, in_order
from paizhuo.games.wushik.forms import WushikStanding
from paizhuo.games.wushik.options import WushikOptions, WushikPosition
from paizhuo.games.wushik.state import SEATS, Earlier, State
from paizhuo.shuffle import Shuffle


def deal(options: WushikOptions, standing: WushikStanding | None, shuffle: Shuffle) -> Step[State]:
    cards = shuffle.shuffled(options.all_cards)
    size = len(cards) // len(SEATS)
    hands = tuple(in_order(cards[seat * size : (seat + 1) * size]) for seat in SEATS)
    if standing is None:
        earlier, leader = Earlier(), shuffle.below(len(SEATS))
    else:
        earlier = Earlier(standing["deals"], tuple(standing["totals"]), tuple(standing["total_bonuses"]))
        leader = standing["leader"]
    dealt = [Event({"type": "hand_dealt", "seat": seat}, (seat, {"cards": [*hands[seat]]})) for seat in SEATS]
    return State(options, earlier, hands, leader), [*dealt, Event({"type": "lead_given", "seat": leader})]


def arrange(options: WushikOptions, position: WushikPosition) -> State:
    cards = list(chain(*position.hands))
    if not set(cards) <= set(options.all_cards):
        raise refusals.no_jokers()
    check_copies(cards, DECKS)
    earlier = Earlier(points=tuple(position.totals))
    return State(options, earlier, tuple(map(in_order, position.hands)), position.leader)
