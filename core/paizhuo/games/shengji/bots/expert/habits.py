"""How every seat plays in a playout: by quick habits, which know only its own hand and what has been seen.

Habits that looked at the other hands would make the expert count on luck that no real player has.
They were chosen by playing them against each other, with and without each one.
"""

from paizhuo.games.shengji.bots.expert.bags import Bag
from paizhuo.games.shengji.bots.expert.follows import follow_a_card, follow_several, ruff_or_discard
from paizhuo.games.shengji.bots.expert.leads import lead
from paizhuo.games.shengji.bots.expert.playout import Playout


def play_out(deal: Playout) -> None:
    hands, play = deal.hands, deal.play
    while hand := hands[deal.turn]:
        play(choose(deal, hand))


def choose(deal: Playout, hand: Bag) -> Bag:
    if not deal.waiting:
        return deal.allowed(lead(deal, hand))
    if deal.led.size > 1:
        return follow_several(deal, hand)
    held = hand & deal.bags.suits[deal.led.suit]
    return follow_a_card(deal, hand, held) if held else ruff_or_discard(deal, hand)
