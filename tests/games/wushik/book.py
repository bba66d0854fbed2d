"""Wushik as its rule book has it, by brute force. It shares no code with the rules."""

from itertools import combinations

from paizhuo.games.wushik.game import GAME
from paizhuo.reading import read
from paizhuo.referee import judge

RISING = [*"3456789TJQKA2", "BJ", "RJ"]
FROM_3_TO_ACE = RISING[:12]
STRETCHES = (
    RISING,
    ["K", "A", "2", "BJ", "RJ"],
    ["2", "BJ", "RJ"],
    [*"3456789"],
    [*"9TJQKA2"],
    [*"5TK"],
    ["3", "BJ", "RJ"],
)
"""Hands are dealt from a few ranks, or small ones would hold no runs or bombs."""


def rank(card):
    return card if card in RISING else card[1]


def points(cards):
    return sum({"5": 5, "T": 10, "K": 10}.get(rank(card), 0) for card in cards)


def reading(cards, options):
    """A kind and its height within that kind, or None. Whatever beats any kind is a trump."""
    ranks = sorted(map(rank, cards), key=RISING.index)
    if ranks == ["BJ", "BJ", "RJ", "RJ"]:
        return "trump", (3,)
    if ranks == ["5", "T", "K"]:
        suits = {card[0] for card in cards}
        return "trump", (1, "DCHS".index(*suits)) if len(suits) == 1 else (0,)
    if len(set(ranks)) == 1:
        height = RISING.index(ranks[0])
        return ("trump", (2, len(ranks), height)) if len(ranks) >= 4 else ((len(ranks), 1), height)
    for width, fewest in (1, 5 if options["straights"] else 99), (2, options["min_pair_run"]), (3, 2):
        length = len(ranks) // width
        for start in range(len(FROM_3_TO_ACE) - length + 1 if length >= fewest else 0):
            if ranks == [each for each in FROM_3_TO_ACE[start : start + length] for _ in range(width)]:
                return (width, length), start
    return None


def beats(one, other):
    return one[1] > other[1] if one[0] == other[0] else one[0] == "trump"


class Deal:
    def __init__(self, hands, leader, options):
        self.hands, self.turn, self.options = [list(hand) for hand in hands], leader, options
        self.top, self.holder, self.pile, self.passes = None, None, [], 0
        self.taken, self.bonuses, self.out = [0] * 4, [0, 0], []

    def choices(self):
        hand = sorted(self.hands[self.turn])
        return sorted({each for size in range(len(hand) + 1) for each in combinations(hand, size)})

    def is_legal(self, cards):
        if not cards:
            return self.top is not None
        played = reading(cards, self.options)
        return played is not None and (self.top is None or beats(played, self.top))

    def next_with_cards(self, seat):
        return next(each % 4 for each in range(seat + 1, seat + 5) if self.hands[each % 4])

    def move(self, cards):
        seat = self.turn
        for card in cards:
            self.hands[seat].remove(card)
        self.passes = 0 if cards else self.passes + 1
        if cards:
            self.top, self.holder, self.pile = reading(cards, self.options), seat, [*self.pile, *cards]
            self.out += [] if self.hands[seat] else [seat]
        self.turn = self.next_with_cards(seat)
        if not self.hands[seat] and not self.hands[(seat + 2) % 4]:
            self.take_trick()
            self.turn = None
        elif self.passes == sum(bool(hand) for at, hand in enumerate(self.hands) if at != self.holder):
            self.take_trick()
            if self.hands[self.holder]:
                self.turn = self.holder
            elif self.options["lead_after_out"] == "next":
                self.turn = self.next_with_cards(self.holder)
            else:
                self.turn = (self.holder + 2) % 4

    def take_trick(self):
        self.taken[self.holder] += points(self.pile)
        if self.top[0] == "trump" and self.top[1][0] == 2:
            self.bonuses[self.holder % 2] += {4: 0, 5: 1, 6: 2, 7: 4, 8: 8}[self.top[1][1]]
        self.top, self.pile = None, []

    def team_points(self):
        own = [
            taken + 20 * (seat == self.out[0]) - (20 + points(hand) if hand else 0)
            for seat, (taken, hand) in enumerate(zip(self.taken, self.hands, strict=True))
        ]
        return [own[0] + own[2], own[1] + own[3]]


def random_options(rng):
    return {
        "jokers": rng.random() < 0.7,
        "straights": rng.random() < 0.7,
        "lead_after_out": rng.choice(("partner", "next")),
        "min_pair_run": rng.choice((2, 3)),
    }


def random_hands(options, rng):
    ranks = rng.choice([each for each in STRETCHES if options["jokers"] or len(each) > 4 or "BJ" not in each])
    pack = [suit + each for each in ranks if len(each) == 1 for suit in "SSHHDDCC"]
    rng.shuffle(pack)
    hands = [[pack.pop() for _ in range(rng.randint(1, min(8, len(pack) // 4)))] for _ in range(4)]
    if options["jokers"] and "BJ" in ranks:
        lucky = rng.sample(hands, rng.randint(1, 2))
        for joker in "BJ", "BJ", "RJ", "RJ":
            rng.choice(lucky).append(joker)
    return [hand[-9:] for hand in hands]


def action_of(cards):
    return {"type": "play", "cards": list(cards)} if cards else {"type": "pass"}


def check_a_deal(rng):
    """Holds the offers, a refusal and the state to the book at every move. Gives what was played."""
    options = random_options(rng)
    position = {"hands": random_hands(options, rng), "leader": rng.randrange(4)}
    book, moves, played = Deal(position["hands"], position["leader"], options), [], []
    state = GAME.arrange(GAME.read_options(options), read(GAME.forms.position, position))
    request = {"game": "wushik", "options": options, "position": position}
    while (seat := book.turn) is not None:
        choices = book.choices()
        legal = [cards for cards in choices if book.is_legal(cards)]
        offered = [reading(offer["cards"], options) for offer in GAME.decision(state, seat)["plays"]]
        assert sorted(map(str, offered)) == sorted({str(reading(each, options)) for each in legal if each})
        if illegal := [cards for cards in choices if cards not in legal]:
            wrong = {"seat": seat, "action": action_of(rng.choice(illegal))}
            assert judge(request | {"moves": [*moves, wrong]})["refused"]["move"] == len(moves)
        cards = max(rng.choices(legal, k=3), key=len) if rng.random() < 0.7 else legal[0]
        played += [reading(cards, options)] if cards else []
        moves.append({"seat": seat, "action": action_of(cards)})
        book.move(cards)
        state, _ = GAME.apply(state, seat, action_of(cards))
        assert (state.to_play, list(state.points)) == (book.turn, book.taken)
    result = judge(request | {"moves": moves})["result"]
    assert (result["team_points"], result["bonuses"]) == (book.team_points(), book.bonuses)
    return played
