import pytest

from paizhuo.bots.arena import duel, verdict
from paizhuo.games import load_bot, load_game


@pytest.mark.parametrize(
    ("game_id", "given"),
    [
        ("wushik", {}),
        ("shengji", {"decks": 1}),
        ("shengji", {"friends": True, "players": 5}),
        ("lanzhou", {}),
    ],
)
def test_a_bot_is_exactly_level_with_itself(game_id, given):
    game, bot = load_game(game_id), load_bot(game_id)
    assert duel(game, game.read_options(given), bot, bot, "level").points == 0


@pytest.mark.parametrize(("game_id", "given"), [("wushik", {}), ("shengji", {"decks": 1})])
def test_judgement_beats_none_by_as_much_as_none_loses(game_id, given):
    game, bot = load_game(game_id), load_bot(game_id)
    ahead, behind = (
        verdict(duel(game, game.read_options(given), *bots, str(seed)) for seed in range(6))
        for bots in ((bot, game.any_action), (game.any_action, bot))
    )
    assert ahead.deals == 6 and ahead.won.mean > 0.5 and ahead.points.mean > 0
    assert (behind.won.mean, behind.points.mean) == pytest.approx((1 - ahead.won.mean, -ahead.points.mean))
