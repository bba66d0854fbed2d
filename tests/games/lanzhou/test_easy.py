"""`easy` beside its stated cases, with every discard tried and an outside library to judge nearness."""

from collections import Counter

from paizhuo.games.lanzhou.game import GAME
from paizhuo.games.lanzhou.hands import without
from paizhuo.games.lanzhou.pace import PACE
from tests.games.lanzhou.kit import KIT
from tests.games.lanzhou.test_hands import peer_shanten
from tests.games.random_play import played


def after_best_discard(hand):
    return min(peer_shanten(without(hand, tile)) for tile in set(hand))


def stated_case(view, decision):
    hand = tuple(view["hand"])
    if decision["kind"] == "turn" and view["drawn"]:
        is_idle = after_best_discard(hand) >= peer_shanten(without(hand, view["drawn"]))
        could_do_more = decision["ready"] or decision["kongs"] or decision["win"]
        return "idle_draw" if is_idle and not could_do_more else None
    if decision["kind"] == "claim" and not {"kong", "win"} & set(decision["claims"]):
        after = after_best_discard(without(hand, decision["tile"], decision["tile"]))
        return "idle_claim" if after >= peer_shanten(hand) and after > 0 else None
    return None


def test_it_answers_in_its_two_cases_and_no_other():
    play, seen = played(KIT, "default", 3), Counter()
    assert not play.options.seven_pairs
    for move in play.moves:
        sight = GAME.sight(play.options, move.before, move.seat)
        case = PACE.easy_case(sight)
        assert case == stated_case(sight.view, sight.decision), sight
        if case:
            action = PACE.easy_action(sight)
            GAME.apply(move.before, move.seat, action)
            assert action["type"] == ("discard" if case == "idle_draw" else "pass")
            assert not action.get("ready")
        seen[case, sight.decision["kind"]] += 1
    assert {("idle_draw", "turn"), (None, "turn"), ("idle_claim", "claim"), (None, "claim")} <= seen.keys()
