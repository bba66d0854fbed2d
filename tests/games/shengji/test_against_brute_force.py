"""Seeded tricks from small hands that are thick with groups and runs, judged by the engine and the book."""

from collections import Counter
from random import Random

import pytest

from paizhuo.cards import DECK, RANKS
from paizhuo.games import load_bot
from paizhuo.games.shengji.game import GAME
from paizhuo.games.shengji.tricks.following import duty_of
from paizhuo.games.shengji.tricks.leading import lead_of
from paizhuo.games.shengji.tricks.winning import best_play
from paizhuo.reading import read
from paizhuo.refusal import Refusal
from tests.games.shengji.brute_force import Book, less, plays_from
from tests.games.shengji.house import SEEDED
from tests.games.shengji.house_kit import check_deal
from tests.games.shengji.kit import KIT

TRICKS = 40
MOST_TRIED = 25
VARIANTS = [(1, False), (1, True), (2, False), (3, False), (4, False)]
HOUSE_TRICKS = [
    (1, {"permanent_twos": True}),
    (2, {"permanent_twos": True}),
    (3, {"protect_groups": True}),
    (3, {"permanent_twos": True, "protect_groups": True}),
]


def random_book(decks, colours, rng, **house):
    trump = rng.choice(["red", "black", "none"] if colours else [*"SHDC", "none"])
    return Book(decks, colours, rng.choice([*RANKS, "2", "3", "3", "A", "A"]), trump, **house)


def options_of(book):
    names = "decks", "colours", "permanent_twos", "protect_groups"
    return GAME.read_options({name: getattr(book, name) for name in names})


def draw(book, pack, suit, count, rng, top=False):
    """Takes up to `count` cards of a suit from the pack, mostly as groups that lie close together."""
    groups = book.groups(book.held(pack, suit))
    rng.shuffle(groups)
    if suit == "trump" and book.decks == 4 and rng.random() < 0.7:
        groups.sort(key=lambda group: (group[0][0] != book.trump, group[0][0], RANKS.find(group[0][1])))
    else:
        groups.sort(key=lambda group: book.step(group[0]))
    groups.reverse()
    start = 0 if top else rng.randrange(len(groups) + 1)
    width, cards = rng.randint(2, max(2, book.decks)), []
    for group in groups[start:] + groups[:start]:
        width = rng.randint(2, max(2, book.decks)) if rng.random() < 0.25 else width
        cards += group[: rng.choice([0, 1, width, width, width, width, width, width])]
    for card in cards[:count]:
        pack.remove(card)
    return cards[:count]


def random_position(book, rng, largest):
    """The lead, and four hands. Followers hold the led suit or trumps, and are filled up with the rest."""
    pack = list(DECK * book.decks)
    suit = rng.choice(["trump", book.suit(rng.choice(pack))])
    size = rng.randint(2, min(largest, len(pack) // 4))
    lead = draw(book, pack, suit, rng.randint(size // 2, size), rng, top=rng.random() < 0.7)
    if not lead:
        return random_position(book, rng, largest)
    hands = [list(lead)]
    for _ in range(3):
        held = rng.choice([suit, suit, "trump"])
        hands.append(draw(book, pack, held, rng.choice([size, size, size, len(lead), 1]), rng))
    pack.sort(key=lambda card: (book.suit(card) == suit, rng.random()))
    return lead, [hand + [pack.pop(0) for _ in range(size - len(hand))] for hand in hands]


def is_accepted(state, seat, cards):
    try:
        GAME.apply(state, seat, {"type": "play", "cards": list(cards)})
    except Refusal:
        return False
    return True


def check_follows(book, state, seat, lead, rng, seen):
    """Compares what is legal and what is forced, and returns the book's legal plays."""
    hand = state.hands[seat]
    legal = [tuple(sorted(play)) for play in book.legal_follows(lead, hand)]
    assert legal, "every hand has a legal follow"
    in_suit = plays_from(sorted(book.held(hand, book.suit(lead[0]))), len(lead))
    tried = [rng.sample(hand, len(lead))]
    for plays in legal, sorted(set(in_suit) - set(legal)):
        tried += rng.sample(plays, min(len(plays), MOST_TRIED))
    for play in tried:
        assert is_accepted(state, seat, play) == (tuple(sorted(play)) in legal), (book, lead, hand, play)
    sight = GAME.sight(state.options, state, seat)
    forced = GAME.forced(sight)
    assert (forced and tuple(sorted(forced["cards"]))) == (legal[0] if len(legal) == 1 else None)
    for action in load_bot(GAME.id)(sight), KIT.random_action(state, seat, rng):
        assert tuple(sorted(action["cards"])) in legal
    seen["shape owed"] += len(legal) < len(in_suit)
    seen["or"] += len(sight.decision["shapes"]) > 1
    seen["forced"] += bool(forced) and len(hand) > len(lead)
    return legal


def check_trick(book, rng, seen, largest=12):
    attempt, hands = random_position(book, rng, largest)
    options = options_of(book)
    position = {"phase": "play", "levels": [book.level] * 4, "trump": book.trump, "hands": hands}
    state = GAME.arrange(options, read(GAME.forms.position, {**position, "dealer": 0, "leader": 0}))
    lead = book.lead_played(attempt, hands[1:])
    state, _ = GAME.apply(state, 0, {"type": "play", "cards": attempt})
    assert sorted(state.hands[0]) == sorted(less(hands[0], lead)), (book, attempt, hands)
    plays = [lead]
    for seat in 1, 2, 3:
        legal = check_follows(book, state, seat, lead, rng, seen)
        some = rng.sample(legal, min(len(legal), MOST_TRIED))
        plays.append(next((play for play in some if book.winner([lead, play])), some[0]))
        state, events = GAME.apply(state, seat, {"type": "play", "cards": list(plays[-1])})
    assert events[1].public["seat"] == book.winner(plays), (book, plays)
    is_throw = len(book.parts(lead)) > 1
    seen["failed throw"] += len(lead) < len(attempt)
    seen["throw"] += is_throw
    seen["ruffed throw"] += is_throw and book.winner(plays) > 0


@pytest.mark.parametrize(("decks", "colours"), VARIANTS)
def test_leading_following_and_winning_agree_with_the_book(decks, colours):
    rng, seen = Random(f"{decks} {colours}"), Counter()
    for _ in range(TRICKS * decks):
        check_trick(random_book(decks, colours, rng), rng, seen, largest=10)
    assert seen["failed throw"] and seen["throw"] and seen["forced"]
    assert seen["shape owed"] or (decks, colours) == (1, False)


def laid_out(book, suit, shapes, rng):
    """Cards of a suit with the shapes at random places, which may touch or overlap."""
    order, cards = order_of(book), []
    for width, length in shapes:
        places = [place.faces for place in order.places(suit, length)]
        if free := [
            faces for faces in places if all(cards.count(face) + width <= book.decks for face in faces)
        ]:
            cards += rng.choice(free) * width
    return cards


def order_of(book):
    return options_of(book).order(book.level, book.trump)


def random_shapes(book, rng):
    shapes = [(1, 1), (2, 1), (2, 2), (2, 2), (2, 3), (2, 4), (2, 5), (3, 1), (3, 2), (3, 3), (4, 1), (4, 2)]
    return rng.choices([shape for shape in shapes if shape[0] <= book.decks], k=rng.randint(1, 3))


def check_shapes_owed(book, rng, seen):
    """Few throws with an "or" get past the other hands, so this puts any lead to any hand."""
    suit = rng.choice(order_of(book).suits[:2])
    cards = laid_out(book, suit, random_shapes(book, rng), rng)
    held = laid_out(book, suit, [*random_shapes(book, rng), *random_shapes(book, rng), (2, 1)], rng)
    if cards and len(held) > len(cards):
        duty = duty_of(order_of(book), lead_of(order_of(book), tuple(cards)), held)
        owed = {tuple(sorted((shape.width, shape.length) for shape in shapes)) for shapes in duty.shapes}
        by_the_book = {tuple(sorted(each)) for each in book.owed(cards, held) if book.fills(held, each)}
        if book.parts(cards)[0][0] == (2, 4) and len(cards) == 8:
            by_the_book.discard(((4, 2),))  # It is legal as `4 4`, and is not listed twice.
        assert owed == by_the_book, (book, cards, held)
        seen["throw with an or"] += len(owed) > 1 and len(book.parts(cards)) > 1


def check_ruffs(book, rng, seen):
    """Three ruffs that have the lead's shapes or nearly, and can often be split in several ways."""
    order = order_of(book)
    if not (lead := laid_out(book, order.suits[1], random_shapes(book, rng), rng)):
        return
    plays, trumps = [lead], book.held(DECK * book.decks, "trump")
    while len(plays) < 4 and len(lead) <= len(trumps):
        shapes = (
            [shape for shape, _, _ in book.parts(lead)] if rng.random() < 0.8 else random_shapes(book, rng)
        )
        ruff = laid_out(book, "trump", shapes, rng)[: len(lead)]
        plays.append(ruff + rng.sample(less(trumps, ruff), len(lead) - len(ruff)))
    winner = book.winner(plays)
    assert best_play(order, lead_of(order, tuple(lead)), plays) == winner, (book, plays)
    seen["over-ruffed throw"] += winner > 1 and len(book.parts(lead)) > 1


@pytest.mark.slow
@pytest.mark.parametrize("decks", [2, 3, 4])
def test_long_throws_are_followed_and_ruffed_as_in_the_book(decks):
    rng, seen = Random(decks), Counter()
    for _ in range(TRICKS * decks):
        book = random_book(decks, False, rng)
        check_shapes_owed(book, rng, seen)
        check_ruffs(book, rng, seen)
    assert seen["over-ruffed throw"]
    assert seen["throw with an or"] or decks < 4


@pytest.mark.parametrize(("decks", "house"), HOUSE_TRICKS)
def test_tricks_agree_with_the_book_under_house_rules(decks, house):
    rng, seen = Random(f"{decks} {house}"), Counter()
    for _ in range(TRICKS):
        check_trick(random_book(decks, decks == 1, rng, **house), rng, seen, largest=10)
    assert seen["failed throw"] and seen["shape owed"]


def test_whole_deals_agree_with_the_book_under_house_rules():
    seen = sum(
        (check_deal(options, seed) for options in SEEDED.variants.values() for seed in (0, -1)), Counter()
    )
    assert {"kitty_stolen", "kitty_kept", "turned", "penalty", "hooked", "call_lost"} <= seen.keys()
