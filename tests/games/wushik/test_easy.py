"""`easy` beside its stated cases, with every choice of cards from a small hand put to the rules."""

from collections import Counter
from contextlib import suppress
from itertools import combinations
from random import Random

from paizhuo.games.wushik.game import GAME
from paizhuo.games.wushik.pace import PACE
from paizhuo.reading import read
from paizhuo.refusal import Refusal
from tests.games.wushik.kit import KIT

POINTS = {"5": 5, "T": 10, "K": 10}
RUNS = " 3456789TJQKA "


def legal_plays(state, seat):
    hand = state.hands[seat]
    for cards in {each for size in range(len(hand)) for each in combinations(hand, size + 1)}:
        with suppress(Refusal):
            GAME.apply(state, seat, {"type": "play", "cards": list(cards)})
            yield [card[1] for card in cards]


def is_dear(ranks, hand):
    """Whether a play is anything but one whole group of what bombs and 510Ks leave of the hand."""
    left = Counter({rank: count for rank, count in Counter(card[1] for card in hand).items() if count < 4})
    left -= Counter(dict.fromkeys("5TK", min(left[rank] for rank in "5TK")))
    if any(ranks.count(rank) != left[rank] for rank in ranks):
        return True
    beside = {RUNS[RUNS.index(rank) + step] for rank in ranks for step in (-1, 1)} - set(ranks)
    width = ranks.count(ranks[0])
    return width > 1 and any(left[rank] == width for rank in beside)


def stated_case(state, seat, trick):
    hand, plays = state.hands[seat], list(legal_plays(state, seat))
    if any(len(ranks) == len(hand) for ranks in plays):
        return None
    if (top := trick[-1][0]) == (seat + 2) % 4:
        return "partner_on_top"
    points = sum(POINTS.get(card[1], 0) for _, cards in trick for card in cards)
    is_idle = points < 10 and len(state.hands[top]) > 5
    return "too_dear" if is_idle and all(is_dear(ranks, hand) for ranks in plays) else None


def test_it_passes_in_its_two_cases_and_no_other():
    rng, seen, options = Random("easy"), Counter(), KIT.options("single")
    for _ in range(120):
        pack = [card for card in options.all_cards if card[1] in "34567TK"]
        rng.shuffle(pack)
        hands = [[pack.pop() for _ in range(size)] for size in (8, rng.randint(1, 7), 7, rng.randint(1, 7))]
        state, trick = GAME.arrange(options, read(GAME.forms.position, {"hands": hands, "leader": 0})), []
        while (owed := GAME.owed(state)) and (state.trick or not trick):
            seat = owed[0].seat
            sight = GAME.sight(options, state, seat)
            case = PACE.easy_case(sight)
            assert case == (stated_case(state, seat, trick) if trick else None), (state.hands, seat, trick)
            assert PACE.easy_action(sight) == {"type": "pass"}
            seen[case, bool(sight.decision["plays"])] += 1
            action = KIT.random_action(state, seat, rng)
            trick += [(seat, action["cards"])] if action["type"] == "play" else []
            state, _ = GAME.apply(state, seat, action)
    assert all(seen[case, True] > 3 for case in (None, *PACE.easy_cases)), seen
