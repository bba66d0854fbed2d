"""What a reason claims is held against the hidden hands and the rules, for good moves and random ones."""

import re
from collections import Counter
from random import Random

import pytest

from paizhuo.cards import points_in
from paizhuo.games import load_bot, load_game, load_notation
from paizhuo.games.shengji.tricks.filling import stock_of
from paizhuo.games.shengji.tricks.leading import can_beat, lead_of
from paizhuo.games.wushik.combinations import combination_of
from paizhuo.games.wushik.deck import in_order
from paizhuo.games.wushik.holding import Holding
from paizhuo.reading import read
from paizhuo.running_deal import RunningDeal, start_deal
from tests.games.kit import kit_for

SUITS = {"♠": "S", "♥": "H", "♦": "D", "♣": "C"}


def answers(move, before):
    played = combination_of(in_order(move.action["cards"]), before.options)
    others = [hand for seat, hand in enumerate(before.state.hands) if seat != move.seat]
    return [each for hand in others for each in Holding(hand, before.options).combinations(played)]


def is_top_of_its_suit(move, before):
    order, hands = before.state.order, before.state.hands
    lead = lead_of(order, tuple(move.action["cards"]))
    others = [order.of_suit(hand, lead.suit) for seat, hand in enumerate(hands) if seat != move.seat]
    return not any(
        can_beat(order, lead.suit, stock_of(order, o), part) for o in others for part in lead.parts
    )


def last_trick(move):
    return move.after.game.view(move.after.state, None)["last_trick"]


def took(move, points):
    return (last_trick(move)["winner"], last_trick(move)["points"]) == (move.seat, int(points or 0))


def holds(move, seat, sign):
    return bool(move.after.state.order.of_suit(move.after.state.hands[seat], SUITS[sign]))


def copies_left(move):
    """Of the waits, in the wall, others' hands and others' concealed kongs."""
    state = move.after.state
    others = [player for seat, player in enumerate(state.players) if seat != move.seat]
    kongs = [meld.tile for player in others for meld in player.melds if meld.kind == "concealed_kong"]
    return Counter([*state.wall, *(tile for player in others for tile in player.hand), *kongs * 4])


def unseen_waits(move, before):
    [waits] = [
        r["waits"] for r in before.sight(move.seat).decision["ready"] if r["tile"] == move.action["tile"]
    ]
    left = copies_left(move._replace(after=before))
    return sum(left[wait] for wait in waits)


CLAIMS = {
    "wushik": {
        "Nothing in your hand": lambda m, b: not b.sight(m.seat).decision["plays"],
        "takes you out first": lambda m, b: m.after.state.out == (m.seat,),
        "only a 510K or a bomb can": lambda m, b: all(each.is_trump for each in answers(m, b)),
        "partner's play is on top": lambda m, b: b.sight(m.seat).view["to_beat"]["seat"] == (m.seat + 2) % 4,
        r"goes for the (\d+) points": lambda m, b, n: (
            int(n) == points_in(card for turn in b.state.trick for card in turn.cards)
        ),
    },
    "shengji": {
        "still out can beat": is_top_of_its_suit,
        r"takes the trick, with (?:(\d+)|no) points": lambda m, b, n: took(m, n),
        "puts you ahead": lambda m, b: m.after.game.view(m.after.state, None)["trick"]["winner"] == m.seat,
        "side has won": lambda m, b: (last_trick(m)["winner"] in b.state.side) == (m.seat in b.state.side),
        "You have no (.), and": lambda m, b, sign: not holds(m._replace(after=b), m.seat, sign),
        "empties your (.)": lambda m, b, sign: not holds(m, m.seat, sign),
        "you join": lambda m, b: m.seat in m.after.state.side and m.seat not in b.state.side,
        r"hides (\d+) points": lambda m, b, n: points_in(m.after.state.kitty) == int(n),
        "no points|any points": lambda m, b: not points_in(m.action["cards"]),
    },
    "lanzhou": {
        r"waits on .*, with (\d+) unseen": lambda m, b, n: unseen_waits(m, b) == int(n),
        "Only a declared hand": lambda m, b: m.after.state.players[m.seat].declared,
        "is locked": lambda m, b: b.state.players[m.seat].declared,
        "tiles? from ready, with": lambda m, b: (
            not any(each["tile"] == m.action["tile"] for each in b.sight(m.seat).decision["ready"])
        ),
    },
}
TABLES = {
    "wushik": [{}, {}, {}, {"jokers": True, "straights": True, "lead_after_out": "next"}],
    "shengji": [{"decks": 1}, {"decks": 2}, {"decks": 4}, *[{"friends": True, "players": 5}] * 2],
    "lanzhou": [{}, {}, {"wild_chick": True}],
}


def explained(game_id):
    kit, game, rng = kit_for(game_id), load_game(game_id), Random(1)
    for options in TABLES[game_id]:
        deal, _ = start_deal(game, game.read_options(options), None, rng.randbytes(32), ())
        while deal.owed:
            sight = deal.sight(seat := deal.owed[0].seat)
            is_wild = rng.random() < 0.2
            action = kit.random_action(deal.state, seat, rng) if is_wild else load_bot(game_id)(sight)
            move = deal.move(seat, action)
            yield load_notation(game_id).why(sight, action), move, deal
            deal = move.after


@pytest.mark.parametrize("game_id", CLAIMS)
def test_every_claim_is_made_and_is_true(game_id):
    made = set()
    for reason, move, before in explained(game_id):
        assert len(reason.en) < 110 and reason.en.endswith(".") and reason.zh.endswith("。")
        for pattern, is_true in CLAIMS[game_id].items():
            if found := re.search(pattern, reason.en):
                made.add(pattern)
                assert is_true(move, before, *found.groups()), reason.en
    assert made == CLAIMS[game_id].keys()


@pytest.mark.parametrize(
    ("hand", "to_beat", "action", "reason"),
    [
        (
            "S5 HT DK C3",
            "S9 H9",
            None,
            "Only a 510K or a bomb would beat it, and this trick holds no points.",
        ),
        ("SQ HQ C3", "SK", None, "Nothing in your hand beats it."),
        ("SA HA C3", "SK", None, "Beating it in kind would break up a combination, and this trick holds 10"),
        ("SA HA C3", "SK", "SA", "It goes for the 10 points in this trick."),
        ("SJ HQ C3", "S9", "SJ", "It is the lowest that beats it without breaking up a combination."),
    ],
)
def test_wushik_positions(hand, to_beat, action, reason):
    game = load_game("wushik")
    options, spare = game.read_options({}), "D3 D4 D6 D7 D8 D9"
    hands = [f"{to_beat} {spare}".split(), hand.split(), ["C4"], ["C6"]]
    state = game.arrange(options, read(game.forms.position, {"hands": hands, "leader": 0}))
    deal = RunningDeal(game, options, state).move(0, {"type": "play", "cards": to_beat.split()}).after
    answer = {"type": "play", "cards": action.split()} if action else {"type": "pass"}
    assert load_notation("wushik").why(deal.sight(1), answer).en.startswith(reason)
