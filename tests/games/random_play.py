"""The seeded random-play suite. A game inherits it by subclassing RandomPlay and naming its kit."""

import json
import re
from functools import cache
from random import Random
from typing import NamedTuple

import pytest

from paizhuo.cards import DECK
from paizhuo.games import load_bot
from paizhuo.reading import adapter, read
from paizhuo.refusal import Refusal
from paizhuo.tiles import TILES
from tests.games.kit import dealt, unasked

LONGEST_DEAL = 1000
PIECES = {*DECK, *TILES}
DEVELOPERS_WORDS = re.compile(rf"\b({'|'.join(PIECES)}|\w+_\w+|true|false|null)\b|[{{}}]", re.ASCII)
ALL_ORDERS = {"win": True, "claims": ("1m", "5p", "7z"), "keep_stakes": True}


class Move(NamedTuple):
    before: object
    seat: int
    action: dict
    after: object
    events: list


class Play(NamedTuple):
    options: object
    deals: list

    @property
    def moves(self):
        return [move for deal in self.deals for move in deal]


@cache
def played(kit, variant, deals):
    """Deals that follow one another. Bots make some of the moves, since random play rarely wins a hand."""
    game, options, rng = kit.game, kit.options(variant), Random(variant)
    standing, all_deals = None, []
    for number in range(deals):
        state, moves, share_of_bots = dealt(game, options, rng, standing), [], (0.0, 0.9, 0.5)[number % 3]
        while (owed := game.owed(state)) and len(moves) < LONGEST_DEAL:
            seat = rng.choice(owed).seat
            by_bot = rng.random() < share_of_bots
            action = (
                load_bot(game.id)(game.sight(options, state, seat))
                if by_bot
                else kit.random_action(state, seat, rng)
            )
            after, events = game.apply(state, seat, action)
            moves.append(Move(state, seat, action, after, events))
            state = after
        all_deals.append(moves)
        outcome = game.outcome(state)
        standing = None if outcome is None or outcome.final else through_json(outcome.standing)
    return Play(options, all_deals)


def through_json(value):
    return json.loads(json.dumps(value))


def pieces_named(value):
    leaves, values = set(), [value]
    for each in values:
        if isinstance(each, dict):
            leaves.update(each)
            values += each.values()
        elif isinstance(each, (list, tuple)):
            values += each
        else:
            leaves.add(each)
    return leaves & PIECES


def assert_has_form(form, value):
    assert adapter(form).validate_json(json.dumps(value), strict=True, extra="forbid") == value


class RandomPlay:
    kit = None
    deals = 3

    def pytest_generate_tests(self, metafunc):
        if "variant" in metafunc.fixturenames:
            metafunc.parametrize("variant", self.kit.variants)

    @pytest.fixture
    def game(self):
        return self.kit.game

    @pytest.fixture
    def play(self, variant):
        return played(self.kit, variant, self.deals)

    def viewers(self, play):
        return [None, *range(self.kit.game.seats(play.options))]

    def refusal_of(self, state, seat, action):
        try:
            self.kit.game.apply(state, seat, action)
        except Refusal as refusal:
            return refusal.code, refusal.text
        return None

    def sent_to(self, viewer, options, state, attempts):
        """Everything that a viewer can learn from the state, by looking or by trying."""
        game = self.kit.game
        owed = [each for each in game.owed(state) if not each.secret or each.seat == viewer]
        sent = [game.view(state, viewer), owed]
        if any(each.seat == viewer for each in owed):
            sight = game.sight(options, state, viewer)
            sent += [sight, load_bot(game.id)(sight), game.forced(sight), unasked(game, sight, **ALL_ORDERS)]
        return sent + [self.refusal_of(state, viewer, action) for action in attempts]

    def test_every_deal_ends_with_an_outcome_and_not_before(self, game, play):
        for moves in play.deals:
            assert not game.owed(moves[-1].after)
            assert game.outcome(moves[-1].after) is not None
            assert all(game.outcome(move.before) is None for move in moves)

    def test_no_card_appears_or_vanishes(self, play):
        full_set = sorted(self.kit.full_set(play.options))
        for move in play.moves:
            assert sorted(self.kit.pieces(move.after)) == full_set

    def test_state_survives_storing(self, game, play):
        for move in play.moves:
            restored = game.unpack(play.options, through_json(game.pack(move.before)))
            assert restored == move.before
            assert game.apply(restored, move.seat, move.action) == (move.after, move.events)

    def test_a_refused_action_changes_nothing_and_says_why(self, game, play):
        rng, refused = Random(1), 0
        for move in play.moves:
            stored = json.dumps(game.pack(move.before))
            action = read(game.forms.action, self.kit.wild_action(move.before, move.seat, rng))
            if refusal := self.refusal_of(move.before, move.seat, action):
                refused += 1
                code, text = refusal
                assert code.isidentifier() and text.en and not text.zh.isascii()
                assert not DEVELOPERS_WORDS.search(f"{text.en} {text.zh}")
            assert json.dumps(game.pack(move.before)) == stored
        assert refused > len(play.moves) / 10

    def test_a_plan_is_refused_only_if_it_is_illegal(self, game, play):
        rng = Random(5)
        for move in play.moves[::4]:
            game.check_plan(play.options, move.action)
            action = read(game.forms.action, self.kit.wild_action(move.before, move.seat, rng))
            try:
                game.check_plan(play.options, action)
            except Refusal:
                assert self.refusal_of(move.before, move.seat, action)

    def test_only_a_seat_that_owes_a_decision_can_act(self, game, play):
        for move in play.moves:
            owing = [owed.seat for owed in game.owed(move.before)]
            assert owing == sorted(set(owing))
            for seat in set(self.viewers(play)) - {None, *owing}:
                assert self.refusal_of(move.before, seat, move.action)[0] == "not_your_turn"

    def test_hints_and_routine_actions_are_legal(self, game, play):
        for move in play.moves:
            sight = game.sight(play.options, move.before, move.seat)
            for action in (
                load_bot(game.id)(sight),
                unasked(game, sight, **ALL_ORDERS),
                game.any_action(sight),
            ):
                if action is not None:
                    assert read(game.forms.action, through_json(action)) == action
                    assert self.refusal_of(move.before, move.seat, action) is None
            if game.needs_its_player(move.before, move.seat):
                assert unasked(game, sight, **ALL_ORDERS) is None

    def test_a_forced_action_is_the_only_legal_one(self, game, play):
        rng = Random(2)
        for move in play.moves:
            if forced := game.forced(game.sight(play.options, move.before, move.seat)):
                hands = list(map(sorted, game.hands(game.apply(move.before, move.seat, forced)[0])))
                for action in move.action, self.kit.random_action(move.before, move.seat, rng):
                    after, _ = game.apply(move.before, move.seat, action)
                    assert action["type"] == forced["type"]
                    assert list(map(sorted, game.hands(after))) == hands

    def test_what_is_sent_has_its_declared_form(self, game, play):
        for move in play.moves:
            decision = game.decision(move.before, move.seat)
            assert decision["kind"] in [
                owed.kind for owed in game.owed(move.before) if owed.seat == move.seat
            ]
            assert_has_form(game.forms.decision, decision)
            for viewer in None, move.seat:
                assert_has_form(game.forms.view, game.view(move.after, viewer))
            for event in move.events:
                assert_has_form(game.forms.event, event.seen_by(event.private and event.private[0]))
                assert_has_form(game.forms.event, event.public)
            if outcome := game.outcome(move.after):
                assert_has_form(game.forms.result, outcome.result)
                assert_has_form(game.forms.working, game.working(play.options, through_json(outcome.result)))
                assert_has_form(game.forms.standing, outcome.standing)

    def test_redealing_what_a_viewer_cannot_see_changes_nothing_it_is_sent(self, play):
        rng, changed = Random(3), 0
        for move in play.moves:
            for viewer in move.seat, rng.choice(self.viewers(play)):
                other = self.kit.redeal(move.before, viewer, rng)
                changed += other != move.before
                attempts = (
                    [] if viewer is None else [self.kit.wild_action(move.before, viewer, rng), move.action]
                )
                assert sorted(self.kit.pieces(other)) == sorted(self.kit.pieces(move.before))
                assert self.sent_to(viewer, play.options, other, attempts) == self.sent_to(
                    viewer, play.options, move.before, attempts
                )
        assert changed > len(play.moves)

    def test_events_name_no_card_that_the_view_hides(self, game, play):
        rng = Random(4)
        for move in play.moves:
            if game.outcome(move.after) is None:
                viewer = rng.choice(self.viewers(play))
                visible = pieces_named([game.view(move.before, viewer), game.view(move.after, viewer)])
                assert pieces_named([event.seen_by(viewer) for event in move.events]) <= visible

    def test_a_secret_answer_shows_nothing_until_its_round_closes(self, game, play):
        for move in play.moves:
            others = [owed for owed in game.owed(move.before) if owed.seat != move.seat]
            assert all(owed.secret for owed in others)
            if others and list(game.owed(move.after)) == others and not move.events:
                for viewer in set(self.viewers(play)) - {move.seat}:
                    before = self.sent_to(viewer, play.options, move.before, [])
                    assert self.sent_to(viewer, play.options, move.after, []) == before
            else:
                assert not set(others) & set(game.owed(move.after))
