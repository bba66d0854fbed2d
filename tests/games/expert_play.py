"""What every expert must do, tried on the positions of the random-play suite."""

from random import Random

from paizhuo.reading import read
from tests.games.random_play import played, through_json


class ExpertPlay:
    kit = None
    expert = None
    """Its `choose`, with little work."""
    every = 7

    def pytest_generate_tests(self, metafunc):
        if "variant" in metafunc.fixturenames:
            metafunc.parametrize("variant", self.kit.variants)

    def test_it_is_legal_and_redealing_what_it_cannot_see_never_changes_its_move(self, variant):
        game, play, rng = self.kit.game, played(self.kit, variant, 3), Random(variant)
        for move in play.moves[:: self.every]:
            sight = game.sight(play.options, move.before, move.seat)
            untouched = through_json(sight[2:])
            action = self.expert(sight)
            assert through_json(sight[2:]) == untouched
            assert read(game.forms.action, through_json(action)) == action
            game.apply(move.before, move.seat, action)
            redealt = self.kit.redeal(move.before, move.seat, rng)
            assert self.expert(game.sight(play.options, redealt, move.seat)) == action
