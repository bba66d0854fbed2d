"""Wushik's kit for the shared tests and benchmarks."""

from itertools import chain, islice

from paizhuo.cards import DECK, SUITED_CARDS
from paizhuo.games.wushik.deck import in_order
from paizhuo.games.wushik.game import GAME
from paizhuo.games.wushik.holding import Holding
from paizhuo.games.wushik.state import to_beat
from tests.games.kit import Kit


class WushikKit(Kit):
    game = GAME
    variants = {
        "single": {},
        "1000": {"room": "1000", "base": 5, "min_pair_run": 3},
        "house": {"jokers": True, "straights": True, "lead_after_out": "next"},
    }

    def random_action(self, state, seat, rng):
        """Each distinct combination, and a pass where that is legal, is as likely as any other."""
        holding = Holding(state.hands[seat], state.options)
        legal = holding.combinations(to_beat(state.trick))
        chosen = rng.choice([*legal, None] if state.trick else legal)
        if chosen is None:
            return {"type": "pass"}
        if chosen.kind == "single":
            return {"type": "play", "cards": [rng.choice(holding.by_rank[chosen.height])]}
        if chosen.kind in ("mixed_510k", "pure_510k"):
            return {"type": "play", "cards": list(holding.cards_for(chosen))}
        width = chosen.size // len(chosen.ranks)
        cards = [card for rank in chosen.ranks for card in rng.sample(holding.by_rank[rank], width)]
        return {"type": "play", "cards": cards}

    def wild_action(self, state, seat, rng):
        hand, roll = state.hands[seat], rng.random()
        if roll < 0.15:
            return {"type": "pass"}
        if roll < 0.3:
            return {"type": "play", "cards": rng.choices(DECK, k=rng.randrange(4))}
        if roll < 0.5:
            return {"type": "play", "cards": rng.sample(hand, min(len(hand), 3))}
        start = rng.randrange(len(hand) or 1)
        return {"type": "play", "cards": list(hand[start : start + rng.randint(1, 6)])}

    def pieces(self, state):
        return list(chain(*state.hands, *state.played))

    def full_set(self, options):
        return (DECK if options.jokers else SUITED_CARDS) * 2

    def redeal(self, state, seat, rng):
        hidden = [card for other, hand in enumerate(state.hands) if other != seat for card in hand]
        rng.shuffle(hidden)
        cards = iter(hidden)
        hands = (
            hand if other == seat else in_order(islice(cards, len(hand)))
            for other, hand in enumerate(state.hands)
        )
        return state._replace(hands=tuple(hands))


KIT = WushikKit()
