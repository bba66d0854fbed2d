"""`easy` beside the book, which tries every legal follow of a small hand."""

from collections import Counter
from random import Random

import pytest

from paizhuo.games.shengji.game import GAME
from paizhuo.games.shengji.pace import PACE
from paizhuo.reading import read
from tests.games.random_play import played
from tests.games.shengji.kit import KIT
from tests.games.shengji.test_against_brute_force import (
    HOUSE_TRICKS,
    VARIANTS,
    options_of,
    random_book,
    random_position,
)

TRICKS = 20


def check_trick(book, rng, seen):
    attempt, hands = random_position(book, rng, largest=8)
    options = options_of(book)
    position = {"phase": "play", "levels": [book.level] * 4, "trump": book.trump, "hands": hands}
    state = GAME.arrange(options, read(GAME.forms.position, {**position, "dealer": 0, "leader": 0}))
    assert PACE.easy_case(GAME.sight(options, state, 0)) is None
    state, _ = GAME.apply(state, 0, {"type": "play", "cards": attempt})
    plays = [book.lead_played(attempt, hands[1:])]
    for seat in 1, 2, 3:
        legal, sight = book.legal_follows(plays[0], hands[seat]), GAME.sight(options, state, seat)
        if seat == 3 and book.winner(plays) == 1:
            case = "side_has_it"
        else:
            case = None if any(book.winner([*plays, play]) == seat for play in legal) else "cannot_win"
        assert PACE.easy_case(sight) == case, (book, plays, hands[seat])
        assert sorted(PACE.easy_action(sight)["cards"]) in map(sorted, legal)
        seen[case] += 1
        plays.append(rng.choice(legal))
        state, _ = GAME.apply(state, seat, {"type": "play", "cards": list(plays[-1])})


@pytest.mark.parametrize(("decks", "colours"), VARIANTS)
def test_it_answers_in_its_two_cases_and_no_other(decks, colours):
    rng, seen = Random(f"easy {decks} {colours}"), Counter()
    for _ in range(TRICKS * decks):
        check_trick(random_book(decks, colours, rng), rng, seen)
    assert seen.keys() == {None, *PACE.easy_cases}


@pytest.mark.parametrize(("decks", "house"), HOUSE_TRICKS[1::2])
def test_its_cases_hold_under_house_rules(decks, house):
    rng, seen = Random(f"easy {house}"), Counter()
    for _ in range(TRICKS * decks):
        check_trick(random_book(decks, False, rng, **house), rng, seen)
    assert seen.keys() == {None, *PACE.easy_cases}


def test_in_finding_friends_it_neither_joins_the_dealer_nor_guesses_at_sides():
    play, seen = played(KIT, "5 friends", 2), Counter()
    for move in play.moves:
        sight = GAME.sight(play.options, move.before, move.seat)
        view, case = sight.view, PACE.easy_case(sight)
        open_calls = {call["card"] for call in view["calls"] if call["seat"] is None}
        if case:
            assert sight.decision["kind"] == "play"
            assert not open_calls & set(PACE.easy_action(sight)["cards"]) - set(sight.decision["required"])
        if case == "side_has_it" and open_calls:
            assert {move.seat, view["trick"]["winner"]} <= set(view["dealer_side"])
        seen[bool(case), bool(open_calls)] += 1
    assert len(seen) == 4
