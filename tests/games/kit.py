"""What a game gives the shared tests and benchmarks, and a loop that plays deals with it."""

from abc import ABC, abstractmethod
from importlib import import_module

from paizhuo.reading import read
from paizhuo.shuffle import Shuffle


class Kit(ABC):
    """Each game has one, as `KIT` in tests/games/<id>/kit.py."""

    game = None
    variants = None
    """Options as JSON, by a name for the variant. Each should end its match within a few deals."""

    house_variants = {}
    """More, for the tests that ask for them."""

    @property
    def all_variants(self):
        return self.variants | self.house_variants

    def options(self, variant):
        return read(self.game.forms.options, self.all_variants[variant])

    @abstractmethod
    def random_action(self, state, seat, rng):
        """A random legal action for a seat that owes a decision."""

    @abstractmethod
    def wild_action(self, state, seat, rng):
        """A well-formed action that is often illegal."""

    @abstractmethod
    def pieces(self, state):
        """Every card or tile in the state, wherever it lies."""

    @abstractmethod
    def full_set(self, options):
        """Every card or tile that a deal starts with."""

    @abstractmethod
    def redeal(self, state, seat, rng):
        """The state with all that the seat (None: a spectator) cannot see dealt or chosen afresh."""


def kit_for(game_id):
    return import_module(f"tests.games.{game_id}.kit").KIT


def play_deal(game, state, choose):
    """Plays to the end of the deal with `choose(state, seat)`, and returns the last state."""
    while owed := game.owed(state):
        seat = owed[0].seat
        state, _ = game.apply(state, seat, choose(state, seat))
    return state


def dealt(game, options, rng, standing=None):
    return game.start(options, standing, Shuffle(rng.randbytes(32)))[0]


def unasked(game, sight, **orders):
    """What is played for a seat with these of the game's own orders, and no others."""
    answers = (order.answer(sight, orders[order.name]) for order in game.orders if order.name in orders)
    return game.routine(sight) or next(filter(None, answers), None)
