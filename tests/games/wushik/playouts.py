"""Holds the expert's playouts to the rules, move for move."""

from functools import partial

from paizhuo.games.wushik.bots import playout
from paizhuo.games.wushik.bots.packed import packed_hand, packed_play
from paizhuo.games.wushik.combinations import combination_of
from paizhuo.games.wushik.deck import in_order
from paizhuo.games.wushik.game import GAME
from tests.games.random_play import played
from tests.games.wushik.notation import sight


def packed(state, cards):
    return packed_play(combination_of(in_order(cards), state.options)) if cards else None


def check_playouts(kit, variant, monkeypatch):
    turns = []

    def noting(habit, hand, *rest):
        turns.append((hand, habit(hand, *rest)))
        return turns[-1][1]

    for name in "lead", "answer", "overtake":
        monkeypatch.setattr(playout, name, partial(noting, getattr(playout, name)))
    for before, seat, first, state, _ in played(kit, variant, 3).moves[::5]:
        turns.clear()
        hands = [packed_hand(state.hands[(seat + step) % 4]) for step in range(4)]
        found = playout.Playout(sight(before)).finish(hands, packed(state, first.get("cards")))
        for hand, play in turns:
            assert state.to_play == (seat + hands.index(hand)) % 4
            offers = (offer["cards"] for offer in GAME.decision(state, state.to_play)["plays"])
            cards = play and next(cards for cards in offers if packed(state, cards) == play)
            state, _ = GAME.apply(state, state.to_play, {"type": "play" if play else "pass", "cards": cards})
        result = GAME.outcome(state).result
        leads = (result[key][seat % 2] - result[key][1 - seat % 2] for key in ("team_points", "bonuses"))
        assert found == tuple(leads)
