"""The start of a deal."""

from paizhuo.cards import DECK
from paizhuo.game import Event, Step
from paizhuo.games.shengji.forms import ShengjiStanding
from paizhuo.games.shengji.levels import level_numbers
from paizhuo.games.shengji.options import ShengjiOptions
from paizhuo.games.shengji.rules import KITTY_SIZES
from paizhuo.games.shengji.state import Deal, side_of
from paizhuo.shuffle import Shuffle


def deal_cards(options: ShengjiOptions, standing: ShengjiStanding | None, shuffle: Shuffle) -> Step[Deal]:
    players = options.players
    cards = tuple(shuffle.shuffled(DECK * options.decks))
    first = shuffle.below(players)
    dealt = len(cards) - KITTY_SIZES[players, options.decks]
    levels = standing["levels"] if standing else [options.start_level] * players
    dealer = standing["dealer"] if standing else None
    level = levels[dealer or 0]
    deal = Deal(
        options=options,
        number=standing["deals"] + 1 if standing else 1,
        levels=level_numbers(levels),
        phase="declare",
        order=options.order(level, None),
        hands=tuple(cards[(seat - first) % players : dealt : players] for seat in range(players)),
        kitty=cards[dealt:],
        points=(0,) * players,
        first=first,
        answers=(None,) * players,
        side=side_of(options, dealer),
    )
    return deal, [Event({"type": "cards_dealt", "first": first, "dealer": dealer, "level": level})]
