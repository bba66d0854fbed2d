"""Short deals under house rules, played by the engine and the book side by side."""

from collections import Counter
from random import Random

from paizhuo.cards import DECK
from paizhuo.games.shengji.game import GAME
from paizhuo.reading import read
from paizhuo.refusal import Refusal
from tests.games.shengji.brute_force import JOKERS, plays_from
from tests.games.shengji.brute_force_deal import BookDeal

MOST_TRIED = 6
KITTY_EVENTS = ("kitty_taken", "kitty_buried")


def short_position(options, rng):
    """From a pack of few faces, thick with what declares, pairs, runs and hooks."""
    players, decks = options.players, options.decks
    level = "J" if options.jack_hook and rng.random() < 0.8 else rng.choice("237QK")
    size, buried = rng.randint(2, 6), 0 if decks == 4 else rng.choice([0, 1, 2, 2, 3, 3])
    likely = {*JOKERS, *(suit + rank for suit in "SHDC" for rank in (level, "2")), "SA", "SK", "SQ", "HA"}
    faces = sorted(DECK, key=lambda card: rng.random() + (0 if card in likely else 0.6))
    pack = faces[: (size * players + buried) // decks + rng.randint(1, 3)] * decks
    # Sorted in part, so that copies often fall to one hand.
    order, clumping = {card: rng.random() for card in faces}, rng.choice([0, 2, 6])
    pack = sorted(rng.sample(pack, size * players + buried), key=lambda c: clumping * order[c] + rng.random())
    hands = [pack[seat * size : (seat + 1) * size] for seat in range(players)]
    position = {
        "levels": [level] * players,
        "hands": rng.sample(hands, players),
        "kitty": pack[size * players :],
        "points": [5 * rng.randrange(1 + 20 * decks // players) for _ in hands],
        "dealer": rng.randrange(players),
    }
    if rng.random() < 0.25:
        trumps = ["red", "black"] if options.colours else [*"SHDC"]
        return {**position, "phase": "bury", "trump": rng.choice([*trumps, "none"])}
    dealer = rng.choice([None, position["dealer"]])
    return {**position, "phase": "declare", "first": rng.randrange(players), "dealer": dealer}


def action_of(book, cards):
    if book.does in ("declare", "theft"):
        return {"type": "declare", "cards": list(cards)} if cards else {"type": "pass"}
    return {"type": book.does, "cards": list(cards)}


def is_accepted(state, seat, action):
    try:
        GAME.apply(state, seat, action)
    except Refusal:
        return False
    return True


def check_choices(state, book, seat, rng):
    legal, decision, hand = book.choices(seat), GAME.decision(state, seat), sorted(book.hands[seat])
    counts = {len(rng.choice(legal)) or 1, rng.randint(1, 3)}
    every = [cards for count in sorted(counts) for cards in plays_from(hand, count)]
    for cards in rng.sample(every, min(len(every), MOST_TRIED)):
        assert is_accepted(state, seat, action_of(book, cards)) == (cards in legal), cards
    if decision["kind"] == "declare":
        assert sorted(tuple(sorted(each["cards"])) for each in decision["declarations"]) == sorted(legal[1:])
    if "leads" in decision:
        assert sorted(tuple(sorted(cards)) for cards in decision["leads"]) == sorted(legal)
    return legal


def check_call(state, book, rng):
    decks, suit = state.options.decks, book.book.suit
    side_cards = [card for card in DECK if suit(card) != "trump"]
    assert sorted(GAME.decision(state, book.dealer)["cards"]) == sorted(side_cards)
    held = {card for hand in book.hands for card in hand}
    calls = [(card, nth) for card in side_cards for nth in range(1, decks + 1)]
    calls = sorted(calls, key=lambda call: (call[0] not in held, rng.random()))[: book.wanted]
    book.call(calls)
    return {"type": "call", "friends": [{"card": card, "nth": nth} for card, nth in calls]}


def check_state(state, book, heard):
    """`heard` is, by seat, each kitty that its events have named."""
    assert [owed.seat for owed in GAME.owed(state)] == book.asked
    assert list(map(sorted, GAME.hands(state))) == list(map(sorted, book.hands))
    assert list(GAME.points(state)) == book.points
    for seat in book.seats if not book.trick and not book.result else ():
        view = GAME.view(state, seat)
        assert (view["trump"], view["dealer"]) == (book.trump, book.dealer)
        assert view.get("turned", []) == book.turned
        kitties = [each["kitty"] for each in (view, *view.get("thefts", ())) if each.get("kitty")]
        assert all(sorted(kitty) in book.knows[seat] for kitty in kitties + heard[seat])
        assert bool(view.get("kitty")) == (seat == book.burier)


def check_deal(given, seed):
    """Returns what came to pass, so that a test can tell that its deals were worth playing."""
    rng = Random(f"{given} {seed}")
    must_play = [] if given.get("friends") else rng.choice([[], ["5", "J", "K"]])
    options = GAME.read_options({**given, "must_play": must_play})
    position = short_position(options, rng)
    state = GAME.arrange(options, read(GAME.forms.position, position))
    book, seen, shy = BookDeal(options.model_dump(), position), Counter(), rng.choice([0.2, 0.6, 1])
    heard = [[] for _ in book.seats]
    while book.asked:
        check_state(state, book, heard)
        seat = rng.choice(book.asked)
        if book.does == "call":
            action = check_call(state, book, rng)
        else:
            cards = rng.choice(check_choices(state, book, seat, rng))
            cards = () if book.does == "declare" and rng.random() < shy else cards
            action = action_of(book, cards)
            {"bury": book.bury, "play": book.play}.get(book.does, book.answer)(seat, cards)
        state, events = GAME.apply(state, seat, action)
        seen.update(event.public["type"] for event in events)
        for viewer in book.seats:
            told = (event.seen_by(viewer) for event in events)
            heard[viewer] += [e["cards"] for e in told if e["type"] in KITTY_EVENTS and "cards" in e]
    check_state(state, book, heard)
    result = GAME.outcome(state).result
    assert {key: result[key] for key in book.result} == book.result
    assert result["dealer_side"] == book.side
    assert GAME.working(options, result)["trick_points"] == sum(
        book.points[seat] for seat in book.seats if seat not in book.side
    )
    seen.update(result.keys() & {"hooked", "penalty"})
    return seen + Counter({"turned": bool(book.turned), "stolen again": len(state.thefts) > 1})
