from functools import partial
from random import Random

import pytest

from paizhuo.games import load_bot
from paizhuo.games.lanzhou.bots import expert
from paizhuo.games.lanzhou.bots.distance import distance
from paizhuo.games.lanzhou.bots.outlook import Outlook
from paizhuo.games.lanzhou.bots.packed import NUMBER_OF, packed, reader
from paizhuo.games.lanzhou.dealing import FULL_SET
from paizhuo.games.lanzhou.game import GAME
from paizhuo.games.lanzhou.hands import completing, in_order, without
from paizhuo.games.lanzhou.state import Staking
from paizhuo.tiles import TILES
from tests.games.expert_play import ExpertPlay
from tests.games.lanzhou.kit import KIT
from tests.games.lanzhou.play import ON_5S, ON_25S, Deal, action, tiles
from tests.games.random_play import played


class TestExpert(ExpertPlay):
    kit = KIT
    expert = partial(expert.choose, work=300)


def choice(deal, seat, **view):
    """With a long wall, unless the test gives another."""
    sight = deal.sight(seat)
    return load_bot(GAME.id, "expert")(sight._replace(view=sight.view | {"wall": 60} | view))


def test_a_packed_hand_is_read_as_the_rules_read_it():
    rng, ready = Random(0), 0
    wanted, spare = reader(options := KIT.options("default"))
    for _ in range(150):
        sets, suits = rng.randrange(5), rng.choice(("m", "pz", "mpsz"))
        drawn = in_order(rng.sample([tile for tile in FULL_SET if tile[1] in suits], 3 * sets + 2))
        hand = without(drawn, rng.choice(drawn))
        missing, found = wanted(packed(hand), sets)
        assert missing == distance(hand, options).missing
        if missing == 1:
            ready += 1
            assert [TILES[tile] for tile in found] == [
                t for t in completing(hand, False) if hand.count(t) < 4
            ]
        least, spares = spare(packed(drawn), sets)
        after = {NUMBER_OF[tile]: distance(without(drawn, tile), options).missing for tile in drawn}
        assert set(spares) == {tile for tile in after if after[tile] == least}
    assert ready > 30


@pytest.mark.parametrize("variant", KIT.variants)
def test_its_outlook_agrees_with_all_that_the_seat_has_seen(variant):
    play = played(KIT, variant, 3)
    for state, seat, *_ in play.moves[::5]:
        if isinstance(state.phase, Staking):
            continue
        outlook = Outlook(GAME.sight(play.options, state, seat))
        others = [player for at, player in enumerate(state.players) if at != seat]
        hidden = [*state.wall, *(tile for player in others for tile in player.hand)]
        hidden += [
            meld.tile for player in others for meld in player.melds if meld.kind == "concealed_kong"
        ] * 4
        assert outlook.unseen == [hidden.count(tile) for tile in TILES]
        expected = sum(copies * share for copies, share in zip(outlook.unseen, outlook.in_wall, strict=True))
        assert expected == pytest.approx(len(state.wall), abs=0.1)


def test_it_locks_a_narrow_wait_only_late():
    deal = Deal("123456m 123p 79p 33s 7z")
    seats = [
        seat | {"discards": tiles("88p") if at == 1 else []} for at, seat in enumerate(deal.view()["seats"])
    ]
    assert "ready" not in choice(deal, 0, seats=seats, wall=69)
    assert choice(deal, 0, seats=seats, wall=9) == action("7z ready")


def test_it_locks_a_wide_wait_at_once():
    assert choice(Deal("123456m 11p 34567s 7z"), 0) == action("7z ready")


def test_it_keeps_a_tile_that_a_declared_hand_has_won_on_when_that_costs_little():
    deal = Deal(ON_25S + "7z", "123m 567m 99m 47p 55s 1z", wall="66z 12z").play("0 7z ready, 1 5s, 0 win")
    assert choice(deal, 1, wall=20)["tile"] != "5s"


def test_it_takes_kongs_and_wins():
    assert choice(Deal("5s", "123456m 11p 78p 555s", wall="2z").play("0 5s"), 1) == action("kong 5s")
    assert choice(Deal("1111m 456789p 23s 55z", wall="2z"), 0) == action("kong 1m")
    deal = Deal(ON_5S + "7z", wall="666z 5s 1z").play("0 7z ready, 1 6z, 2 6z, 3 6z")
    assert choice(deal, 0) == action("win")


def test_it_plays_for_seven_pairs_where_that_wins():
    assert choice(Deal("1133m 5577p 2299s 15z", options={"seven_pairs": True}), 0, wall=30)["ready"]
