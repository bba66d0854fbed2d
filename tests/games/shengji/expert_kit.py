"""Seeded deals for the expert's tests, and the checks that the quick tests and the proofs share."""

from random import Random

from paizhuo.bots.chance import Chance
from paizhuo.cards import RANKS, without
from paizhuo.games import load_bot
from paizhuo.games.shengji.bots import expert
from paizhuo.games.shengji.bots.expert import candidates, habits
from paizhuo.games.shengji.bots.expert.bags import bags_for, missing
from paizhuo.games.shengji.bots.expert.playout import Playout
from paizhuo.games.shengji.bots.expert.sampling import Sampler
from paizhuo.games.shengji.ending.scoring import score
from paizhuo.games.shengji.game import GAME
from tests.games.kit import dealt
from tests.games.shengji.house import EVERY_HOUSE
from tests.games.shengji.kit import KIT, random_play


def new_deal(variant, rng):
    options = (KIT if variant in KIT.variants else EVERY_HOUSE).options(variant)
    levels = ["J" if options.jack_hook else rng.choice(RANKS[:-1])] * options.players
    return dealt(GAME, options, rng, {"deals": 1, "levels": levels, "dealer": rng.randrange(options.players)})


def states_of(state, rng, wild=0.0):
    """Each state of a deal until it is scored. A `wild` share of the moves are random, the rest a bot's."""
    while not state.scored:
        yield state
        seat = GAME.owed(state)[0].seat
        if rng.random() < wild:
            action = KIT.random_action(state, seat, rng)
        else:
            action = load_bot(GAME.id)(GAME.sight(state.options, state, seat))
        state, _ = GAME.apply(state, seat, action)


def ready_to_play(variant, rng, wild=0.0):
    return next(state for state in states_of(new_deal(variant, rng), rng, wild) if state.phase == "play")


def playout_of(state):
    public = Playout.public(state.options, GAME.view(state, None))
    return public.with_cards([public.bags.bag(hand) for hand in state.hands], public.bags.bag(state.kitty))


def check_playout(variant, seed):
    """Plays a deal by the rules and on bags at once, with habits and random plays, comparing every step."""
    rng = Random(f"{variant} {seed}")
    state, wild = ready_to_play(variant, rng, wild=0.5), rng.choice([0, 0.3, 1])
    deal, taken_up_at = playout_of(state), rng.randrange(40)
    bags = deal.bags
    while state.phase == "play":
        if (taken_up_at := taken_up_at - 1) == 0:
            deal = playout_of(state)
        seat = state.turn
        assert (deal.turn, deal.points) == (seat, list(state.points))
        if rng.random() < 0.3:
            check_candidates(state)
        cards = bags.taken_from(state.hands[seat], habits.choose(deal, deal.hands[seat]))
        after, _ = GAME.apply(state, seat, {"type": "play", "cards": cards})
        if rng.random() < wild:
            cards = random_play(state, seat, rng)
            after, _ = GAME.apply(state, seat, {"type": "play", "cards": cards})
        state = after
        deal.play(bags.bag(cards))
        assert deal.hands == [bags.bag(hand) for hand in state.hands]
        assert deal.side == sum(1 << seat for seat in state.side)
    scored = score(state)
    assert deal.attacker_points() == scored.attacker_points
    assert (deal.ended_on_the_hook() and state.dealer not in scored.winners) == scored.hooked


def check_candidates(state):
    """Every play that the expert might try is legal, whichever it would choose."""
    deal = playout_of(state)
    for bag in set(candidates.plays(deal)):
        cards = deal.bags.taken_from(state.hands[state.turn], bag)
        assert deal.bags.bag(cards) == bag
        GAME.apply(state, state.turn, {"type": "play", "cards": cards})


def check_samples(variant, seed, every=9):
    """The deal is played again from each sample's hands, and must show the seat exactly what it has seen."""
    rng = Random(f"{variant} {seed}")
    states = [
        state
        for state in states_of(new_deal(variant, rng), rng, rng.choice([0, 0.3, 1]))
        if state.phase == "play"
    ]
    for state in states[rng.randrange(every) :: every]:
        sight = GAME.sight(state.options, state, state.turn)
        bags = bags_for(state.order)
        sampler = Sampler(sight, bags, Chance.of(sight))
        assert sampler.start()
        for _ in range(2):
            hands, kitty = sampler.sample()
            again = replayed(states[0], state, *as_cards(state, bags, hands, kitty))
            assert GAME.sight(state.options, again, state.turn) == sight


def as_cards(state, bags, hands, kitty):
    """With two colours a bag's faces stand for either suit, so they are drawn from the deal's own cards."""
    piles = dict(enumerate([*hands, kitty]))
    seen = {state.turn: state.hands[state.turn]} | (
        {len(hands): state.kitty} if state.turn == state.burier else {}
    )
    pool = [
        card for pile, cards in enumerate([*state.hands, state.kitty]) if pile not in seen for card in cards
    ]
    thrown = {pile: shown_in_throws(state, pile) for pile in range(len(hands)) if pile not in seen}
    pool = without(pool, [card for cards in thrown.values() for card in cards])
    for pile, bag in piles.items():
        if pile in seen:
            assert bag == bags.bag(seen[pile])
            piles[pile] = seen[pile]
        else:
            shown = thrown.get(pile, ())
            assert not missing(bags.bag(shown), bag)
            drawn = bags.taken_from(pool, bag - bags.bag(shown))
            piles[pile], pool = (*shown, *drawn), without(pool, drawn)
    assert not pool
    *hands, kitty = piles.values()
    return hands, kitty


def shown_in_throws(state, seat):
    """A copy of each card that the seat took back from a failed throw and has not played since."""
    shown = set()
    for trick in *state.tricks, state.trick:
        shown |= set(trick.attempt) if trick.leader == seat else set()
        for player, cards in enumerate(trick.plays, trick.leader):
            shown -= set(cards) if player % len(state.hands) == seat else set()
    return sorted(shown)


def could_have_held(state, hands, kitty):
    """Going back through the burials: all that a seat can have held then, and what it was seen to hold."""
    reach, loose = list(map(list, hands)), list(kitty)
    for theft in *reversed(state.thefts), None:
        seat = theft.seat if theft else state.dealer
        loose += [] if reach[seat] is None else reach[seat]
        reach[seat] = None
        if theft:
            burier = state.thefts[place - 1].seat if (place := state.thefts.index(theft)) else state.dealer
            yield loose, theft.cards + (theft.kitty if state.turn == burier else ())
    yield loose, state.turned
    if declared := state.declaration:
        yield loose if reach[declared.seat] is None else reach[declared.seat], declared.cards


def replayed(start, state, hands, kitty):
    tricks, players, face = (*state.tricks, state.trick), len(hands), state.order.face
    for trick in tricks:
        for seat, cards in enumerate(trick.plays, trick.leader):
            hands[seat % players] += cards
    for held, shown in could_have_held(state, hands, kitty):
        without([face[card] for card in held], [face[card] for card in shown])
    again = start._replace(hands=tuple(hands), kitty=kitty)
    for trick in tricks:
        for place, cards in enumerate(trick.plays):
            cards = trick.attempt if place == 0 and trick.attempt else cards
            again, _ = GAME.apply(again, again.turn, {"type": "play", "cards": list(cards)})
    return again


def check_expert(variant, seed, every=7):
    """With little work, it answers every kind of decision legally, and alike however the unseen cards lie."""
    rng = Random(f"{variant} {seed}")
    states = list(states_of(new_deal(variant, rng), rng, rng.choice([0, 0.3, 1])))
    for number, state in enumerate(states, rng.randrange(every)):
        if state.phase != "play" or number % every == 0:
            seat = GAME.owed(state)[0].seat
            action = expert.choose(GAME.sight(state.options, state, seat), work=0)
            GAME.apply(state, seat, action)
            redealt = KIT.redeal(state, seat, rng)
            assert expert.choose(GAME.sight(state.options, redealt, seat), work=0) == action
