from paizhuo.cards import DECK
from paizhuo.games.shengji.ending.spilling import losers, may_be_offered
from paizhuo.games.shengji.game import GAME
from paizhuo.games.shengji.opening.declaring import declarations_in
from paizhuo.games.shengji.opening.friends import callable_cards
from paizhuo.games.shengji.opening.theft import thefts_open_to
from paizhuo.games.shengji.tricks.following import duty_of, follow_with
from paizhuo.games.shengji.tricks.leading import lead_of, parts_of
from tests.games.kit import Kit

ACTION_TYPES = ("declare", "pass", "bury", "call", "play", "spill", "accept")


class ShengjiKit(Kit):
    game = GAME
    variants = {
        "one deck": {"decks": 1, "deals": 2},
        "two colours": {"decks": 1, "colours": True, "deals": 2, "kitty_multiplier": "double"},
        "two decks": {"decks": 2, "deals": 2},
        "three decks": {"decks": 3, "deals": 2, "start_level": "5", "must_play": ["5", "T", "K"]},
        "four decks": {"decks": 4, "deals": 2, "start_level": "3"},
        # One below a must-play level, so that most deals have levels to spill.
        **{
            f"{players} friends": {"friends": True, "players": players, "deals": 2, "start_level": "4"}
            for players in range(3, 9)
        },
    }
    house_variants = {
        "one deck, house": {
            "decks": 1,
            "colours": True,
            "throws": False,
            "permanent_twos": True,
            "all_pass": "kitty",
            "jack_hook": True,
            "start_level": "J",
            "step": 10,
            "deals": 2,
        },
        "six in sides": {
            "players": 6,
            "kitty_theft": True,
            "permanent_twos": True,
            "protect_groups": True,
            "throw_penalty": 10,
            "kitty_multiplier": "flat",
            "start_level": "7",
            "deals": 2,
        },
        "4 friends, house": {
            "friends": True,
            "players": 4,
            "skip_own_copies": True,
            "kitty_theft": True,
            "joker_bids": False,
            "all_pass": "kitty",
            "throw_penalty": 5,
            "deals": 2,
        },
    }

    def random_action(self, state, seat, rng):
        match state.phase:
            case "play":
                return {"type": "play", "cards": random_play(state, seat, rng)}
            case "declare" | "theft":
                cards = random_answer(state, seat, rng)
                return {"type": "declare", "cards": list(cards)} if cards else {"type": "pass"}
            case "bury":
                return {"type": "bury", "cards": rng.sample(state.hand(seat), len(state.kitty))}
            case "call":
                copies = range(1, state.options.decks + 1)
                calls = [{"card": card, "nth": nth} for card in callable_cards(state.order) for nth in copies]
                return {"type": "call", "friends": rng.sample(calls, state.options.friends_called)}
            case "spill":
                seats = [*may_be_offered(state), *losers(state)]
                return rng.choice([{"type": "pass"}, *({"type": "spill", "to": to} for to in seats)])
            case "gift":
                return {"type": rng.choice(["accept", "pass"])}

    def wild_action(self, state, seat, rng):
        hand = state.hand(seat)
        count = len(state.trick.plays[0]) if state.trick.plays and rng.random() < 0.8 else rng.randrange(9)
        source = hand if rng.random() < 0.9 else DECK
        kind = state.phase if rng.random() < 0.8 else rng.choice(ACTION_TYPES)
        if kind == "theft":
            shown = declarations_in(state.options, state.order, hand)
            return {"type": "declare", "cards": list(rng.choice([hand[:2], *shown]))}
        if kind in ("declare", "bury", "play"):
            return {"type": kind, "cards": rng.sample(source, min(count, len(source)))}
        if kind == "call":
            calls = [{"card": rng.choice(DECK), "nth": rng.randrange(5)} for _ in range(rng.randrange(4))]
            return {"type": "call", "friends": calls}
        if kind == "spill":
            return {"type": "spill", "to": rng.randrange(-1, 9)}
        return {"type": "accept" if kind == "gift" else kind}

    def pieces(self, state):
        played = [card for trick in (*state.tricks, state.trick) for cards in trick.plays for card in cards]
        return [*played, *state.kitty, *(card for hand in state.hands for card in hand)]

    def full_set(self, options):
        return DECK * options.decks

    def redeal(self, state, seat, rng):
        piles = [*state.hands, state.kitty]
        sees_kitty = state.phase != "declare" and (seat == state.burier or state.scored)
        seen = {seat, len(state.hands) if sees_kitty else None}
        unseen = [card for index, pile in enumerate(piles) if index not in seen for card in pile]
        rng.shuffle(unseen)
        *hands, kitty = (
            pile if index in seen else tuple(unseen.pop() for _ in pile) for index, pile in enumerate(piles)
        )
        state = state._replace(hands=tuple(hands), kitty=kitty, thefts=tuple(forgotten(state, seat, rng)))
        if state.phase not in ("declare", "theft"):
            # The others' beaten declarations stay secret.
            return state._replace(
                answers=tuple(own if n == seat else () for n, own in enumerate(state.answers))
            )
        # Who else has answered is secret too. One seat stays unanswered, or the round would have closed.
        not_asked = state.burier if state.phase == "theft" else None
        others = [other for other in range(len(hands)) if other not in (seat, not_asked)]
        still_out = None if seat is not None and state.answers[seat] is None else rng.choice(others)
        answers = list(state.answers)
        for other in others:
            answered = other != still_out and rng.random() < 0.6
            answers[other] = random_answer(state, other, rng) if answered else None
        return state._replace(answers=tuple(answers))


def forgotten(state, seat, rng):
    """The thefts, with other cards for each kitty that the seat neither buried nor took."""
    for number, theft in enumerate(state.thefts):
        burier = state.thefts[number - 1].seat if number else state.dealer
        is_known = seat in (burier, theft.seat)
        yield theft if is_known else theft._replace(kitty=tuple(rng.sample(DECK, len(theft.kitty))))


def random_answer(state, seat, rng):
    if state.phase == "theft":
        return rng.choice([(), *thefts_open_to(state, seat) * 3])
    return rng.choice([(), *declarations_in(state.options, state.order, state.hands[seat])])


def random_play(state, seat, rng):
    order, hand = state.order, state.hands[seat]
    if not state.trick.plays:
        if not state.options.throws:
            return rng.choice(GAME.decision(state, seat)["leads"])
        return random_lead(order, hand, rng)
    duty = duty_of(order, lead_of(order, state.trick.plays[0]), hand)
    if duty.size == 1:
        return [rng.choice(duty.required or duty.choices)]
    return follow_with(order, duty, rng.sample(duty.choices, len(duty.choices)))


def random_lead(order, hand, rng):
    """A single card, the whole group or run that it belongs to, or any cards of its suit."""
    card, roll = rng.choice(hand), rng.random()
    if roll < 0.5:
        return [card]
    held = order.of_suit(hand, order.suit[card])
    if roll < 0.85:
        return next(
            list(part.cards) for part in parts_of(order, order.suit[card], held) if card in part.cards
        )
    return rng.sample(held, rng.randint(1, len(held)))


KIT = ShengjiKit()
