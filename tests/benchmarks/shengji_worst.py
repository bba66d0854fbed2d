"""The slowest tricks that can be found in the largest hands, and the search that finds them.

`python -m tests.benchmarks.shengji_worst search SECONDS [RULES]` climbs from seeded starts to find more.
"""

import sys
from collections import Counter
from contextlib import suppress
from itertools import count, pairwise
from random import Random
from time import process_time
from typing import NamedTuple
from unittest.mock import patch

from paizhuo.cards import DECK, RANKS
from paizhuo.games import load_bot
from paizhuo.games.shengji.game import GAME
from paizhuo.games.shengji.state import Trick
from paizhuo.games.shengji.tricks.filling import Stock
from paizhuo.games.shengji.tricks.leading import lead_of
from paizhuo.reading import read
from paizhuo.refusal import Refusal
from tests.benchmarks.figures import Figure, report

MOST_MILLISECONDS = 50
CLIMB = 1200
CLIMBED = (
    "the shape owed",
    "judging a careless follow",
    "ranking a ruff",
    "the forced move",
    "the bot's follow",
)
RULES = {
    "four decks": GAME.read_options({"decks": 4}),
    "no throws": GAME.read_options({"decks": 4, "throws": False}),
    "twos": GAME.read_options({"decks": 3, "permanent_twos": True}),
    "protected": GAME.read_options({"decks": 3, "permanent_twos": True, "protect_groups": True}),
}


class Trial(NamedTuple):
    """Spades are trumps. A hand is written as cards with their counts: `SA3` is three aces of spades."""

    level: str
    lead: str
    follower: str
    rules: str = "four decks"

    @property
    def options(self):
        return RULES[self.rules]


def largest_hand(options):
    return len(DECK) * options.decks // 4


# The last two were built, not found: the longest run that can be followed, and a throw of 44 cards.
FOUND = [
    Trial(
        "3",
        "S22 S32 S44 SQ1 SK4 SA2 H24 D24 D31 BJ1 RJ4",
        "S22 S32 S53 S64 S73 S83 S93 ST3 SJ3 SQ3 SA2 H33 D33 C22 C33 BJ3",
    ),
    Trial(
        "A",
        "S32 S42 S51 S63 S72 S82 S92 ST3 SQ2 SK2 SA1 H23 HA4 DA4 BJ2 RJ3",
        "S23 S32 S42 S53 S61 S72 S82 S92 ST1 SJ2 SQ2 SK2 SA3 H21 D22 C23 CA3 BJ2 RJ1",
    ),
    Trial(
        "3",
        "S22 S32 S44 SK4 SA2 H24 D24",
        "S22 S32 S53 S63 S73 S83 S93 ST3 SJ3 SQ3 SA2 H33 D33 C23 C31 BJ3 RJ3",
    ),
    Trial(
        "A",
        "S32 S42 S72 S82 S92 ST4 SQ2 SK2 H23 D23 DA4 BJ1 RJ3",
        "S23 S32 S42 S53 S63 S72 S82 S92 SJ3 SQ2 SK2 SA3 H21 HA2 D21 C23 CA3 BJ2 RJ1",
    ),
    Trial("7", "S21 H24 H74 D74 C24 C74 BJ4 RJ4", "S23 S33 S43 S54 S63 S73 S83 S93 ST3 SJ3 SQ3 SK3 SA3 D23"),
    Trial(
        "2",
        "H32 H42 H53 H63 H72 H82 H94 HT2 HJ2 HQ2 HK3 HA3",
        "S24 S33 S43 S53 S64 S73 S81 S93 ST1 SJ3 SQ4 SK4 SA3 H23 D23 C23 BJ3 RJ3",
    ),
    Trial(
        "7",
        "S22 S32 S42 S52 S62 S72 S82 S92 ST2 SJ2 SQ2 SK2 SA2",
        "S22 S32 S42 S52 S62 S72 S82 S92 ST2 SJ2 SQ2 SK2 SA2 H24 D24 C24 H74 D74 C74 BJ4",
    ),
    Trial(
        "2",
        "H34 H43 H54 H64 H73 H83 H94 HT4 HJ4 HQ3 HK4 HA4",
        "S24 S34 S44 S54 S64 S74 S84 S94 ST4 SJ4 SQ4 SK4 SA4 RJ2",
    ),
]
FOUND += [
    FOUND[-1]._replace(lead="H31", rules="no throws"),
    *(
        Trial(*trial, rules)
        for rules in ("twos", "protected")
        for trial in [
            ("2", "S72 S82 SQ3 SK3 SA3 C23", "S21 S31 S43 S53 S62 S71 S81 S92 ST3 SJ3 H23 D23 BJ3 RJ3"),
            ("3", "S43 S53 S73 S83 ST3 SJ3", "S23 S31 S63 S93 SQ2 SK3 SA3 H23 H33 D23 D33 C23 C33 BJ3 RJ1"),
            (
                "7",
                "H32 H42 H63 H83 H92 HT2 HQ2 HK2 HA3",
                "S92 ST2 SJ3 SQ2 SK2 SA3 H23 D22 C22 S23 H73 D72 C72 S73 BJ3 RJ2",
            ),
        ]
    ),
]


def cards_in(notation):
    return [word[:2] for word in notation.split() for _ in range(int(word[2]))]


def notation_of(counts):
    return " ".join(f"{card}{counts[card]}" for card in DECK if counts[card])


def questions(trial):
    """What requests can ask about the trick, by name.

    The lead is put down without being judged, so the follower also meets throws that it would have beaten.
    That takes in every legal input, and gives the search a smoother slope.
    """
    options, size = trial.options, largest_hand(trial.options)
    order, lead, follower = options.order(trial.level, "S"), cards_in(trial.lead), cards_in(trial.follower)
    rest = (Counter(DECK * options.decks) - Counter(lead + follower)).elements()
    rest = sorted(rest, key=lambda card: order.suit[card] not in ("D", "C"))
    filled = [hand + [rest.pop(0) for _ in range(size - len(hand))] for hand in (lead, follower, [], [])]
    position = {"phase": "play", "levels": [trial.level] * 4, "trump": "S", "dealer": 0, "leader": 0}
    start = GAME.arrange(options, read(GAME.forms.position, {**position, "hands": filled}))
    led = start._replace(
        hands=(start.hands[0][len(lead) :], *start.hands[1:]), trick=Trick(0, (tuple(lead),))
    )
    sight = GAME.sight(options, led, 1)
    required, choices = sight.decision["required"], sight.decision["choices"]
    wanted = len(lead) - len(required)
    followed = GAME.apply(led, 1, load_bot(GAME.id)(sight))[0]
    leaders_sight = GAME.sight(options, start._replace(trick=Trick(1)), 1)
    return {
        "judging a lead": lambda: try_play(start, 0, lead),
        "the leads allowed": lambda: GAME.decision(start._replace(trick=Trick(1)), 1),
        "the shape owed": lambda: GAME.decision(led, 1),
        "judging a legal follow": lambda: try_play(led, 1, followed.trick.plays[1]),
        "judging a careless follow": lambda: try_play(led, 1, required + choices[:wanted]),
        "ranking a ruff": lambda: GAME.view(followed, None),
        "the forced move": lambda: GAME.forced(sight),
        "the bot's follow": lambda: load_bot(GAME.id)(sight),
        "the bot's lead": lambda: load_bot(GAME.id)(leaders_sight),
    }


def try_play(state, seat, cards):
    with suppress(Refusal):
        GAME.apply(state, seat, {"type": "play", "cards": list(cards)})


def seconds_for(question):
    def once():
        lead_of.cache_clear()
        started = process_time()
        question()
        return process_time() - started

    return min(once() for _ in range(3))


def steps_for(question):
    """How often places are searched. Timings are too noisy to climb on."""
    steps, places_for = count(), Stock.places_for

    def counted(*arguments):
        next(steps)
        return places_for(*arguments)

    with patch.object(Stock, "places_for", counted):
        question()
    return next(steps)


def changed(trial, rng):
    order, decks = trial.options.order(trial.level, "S"), trial.options.decks
    lead, follower = Counter(cards_in(trial.lead)), Counter(cards_in(trial.follower))
    for _ in range(rng.randint(1, 3)):
        hand, other = rng.sample([lead, follower], 2)
        suit = order.suit[next(iter(hand))]
        card = rng.choice(order.of_suit(DECK, suit))
        hand[card] = rng.randint(0, decks)
        other[card] = min(other.get(card, 0), decks - hand[card])
    if all(0 < hand.total() <= largest_hand(trial.options) for hand in (lead, follower)):
        return trial._replace(lead=notation_of(lead), follower=notation_of(follower))
    return trial


def random_trial(rng, rules):
    """The leader has the top of the suit and the follower the rest, so that the throw may well stand."""
    level, (led, held) = (
        rng.choice("23A7"),
        rng.choice([("trump", "trump")] * 2 + [("H", "trump"), ("H", "H")]),
    )
    order, decks = RULES[rules].order(level, "S"), RULES[rules].decks
    faces = sorted(order.of_suit(DECK, led), key=lambda card: (card[0] == "S", RANKS.find(card[1])))
    top = faces[-rng.randint(4, len(faces)) :]
    lead = Counter({card: rng.choice([0, 2, 2, 3, 3, decks]) if rng.random() < 0.4 else 0 for card in top})
    for pair in pairwise(top):
        if rng.random() < 0.4:
            lead[pair[0]] = lead[pair[1]] = rng.randint(2, decks)
    most = rng.randint(2, decks)
    follower = Counter(
        {card: min(rng.randint(1, 4), most, decks - lead[card]) for card in order.of_suit(DECK, held)}
    )
    fits = all(0 < hand.total() <= largest_hand(RULES[rules]) for hand in (lead, follower))
    return Trial(level, notation_of(lead), notation_of(follower), rules) if fits else random_trial(rng, rules)


def climb(rng, name, rules):
    trial, most = random_trial(rng, rules), 0
    for _ in range(CLIMB):
        other = changed(trial, rng)
        if (steps := steps_for(questions(other)[name])) >= most:
            trial, most = other, steps
    return trial


def search(seconds, rules="four decks"):
    seed, started = 0, process_time()
    while process_time() - started < seconds:
        name = CLIMBED[seed % len(CLIMBED)]
        trial = climb(Random(seed), name, rules)
        print(f"{seconds_for(questions(trial)[name]) * 1000:6.1f} ms  {name}: {trial}", flush=True)
        seed += 1


def measure():
    asked = list(map(questions, FOUND))
    for name in asked[0]:
        slowest = max(seconds_for(each[name]) for each in asked) * 1000
        target, met = f"under {MOST_MILLISECONDS} ms", slowest < MOST_MILLISECONDS
        yield Figure(f"Shengji, worst found: {name}", f"{slowest:.1f} ms", target, met)


if __name__ == "__main__":
    if sys.argv[1:2] == ["search"]:
        search(float(sys.argv[2]), *sys.argv[3:])
    else:
        report(measure())
