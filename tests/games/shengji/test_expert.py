"""The expert, on a deal of each variant and on positions. The proofs play many more deals."""

from random import Random

import pytest

from paizhuo.bots.chance import Chance
from paizhuo.games.shengji.bots import expert
from paizhuo.games.shengji.bots.expert.bags import bags_for
from paizhuo.games.shengji.bots.expert.sampling import Sampler
from tests.games.shengji.expert_kit import check_expert, check_playout, check_samples, ready_to_play
from tests.games.shengji.house import HOUSE
from tests.games.shengji.kit import KIT, random_play
from tests.games.shengji.positions import after, arranged, call, king_led_into_the_ace, sight

every_variant = pytest.mark.parametrize("variant", [*KIT.variants, *HOUSE.variants])


@every_variant
def test_a_playout_keeps_step_with_the_rules(variant):
    for seed in range(3):
        check_playout(variant, seed)


@every_variant
def test_every_sample_agrees_with_all_that_the_seat_has_seen(variant):
    check_samples(variant, 0, every=41)


@every_variant
def test_its_moves_are_legal_and_redealing_what_it_cannot_see_never_changes_them(variant):
    check_expert(variant, 0, every=53)


def samples(state, count):
    bags, seen = bags_for(state.order), sight(state)
    sampler = Sampler(seen, bags, Chance.of(seen))
    assert sampler.start()
    return bags, [sampler.sample()[0] for _ in range(count)]


def test_it_expects_a_dealer_to_have_buried_toward_a_void():
    rng = Random(1)
    state = ready_to_play("two decks", rng)
    state = after(state, {"type": "play", "cards": random_play(state, state.turn, rng)})
    bags, found = samples(state, 60)

    def voids(seat):
        return sum(any(not hands[seat] & suit & bags.low for _, suit in bags.side_suits) for hands in found)

    assert voids(state.dealer) > 20 > 4 * voids((state.dealer + 2) % 4)


def test_samples_reach_deals_that_no_swap_of_two_cards_leads_to():
    """Three hands share three suits, and each has shown out of a different one."""
    hands = "SA HA DA C6789TJQKA", "C3 H345678 D34567", "C4 S34567 D89TJQK", "C5 S89TJQK H9TJQK"
    state = arranged(*hands, decks=1, trump="none", kitty="S2 H2 D2 C2 BJ RJ")
    state = after(state, "SA", "C3", "S3", "S8", "HA", "H3", "C4", "H9", "DA", "D3", "D8", "C5")
    bags, found = samples(state, 40)
    assert len({len(state.order.of_suit(bags.cards(hands[1]), "H")) for hands in found}) > 2


def choice(state):
    return sorted(expert.choose(sight(state), work=20_000)["cards"])


def test_it_keeps_its_top_trump_for_the_last_trick():
    assert choice(arranged("RJ C3", "H34", "H67", "H89", kitty="SKKT")) == ["C3"]


def test_it_adds_no_points_to_a_trick_that_the_ace_has_yet_to_take():
    assert choice(king_led_into_the_ace()) != ["CK"]


def test_it_answers_positions_that_leave_most_of_the_deck_out():
    for state in (
        arranged("SA3 C34 DAA", phase="bury", friends=True, kitty="D3"),
        after(arranged("C34", "CA6", phase="bury", friends=True), call(("CA", 1)), "C3"),
        after(arranged("SAAKK", "S3 H3344", decks=4), "SAAKK"),
        arranged("H3 D3 S4", decks=1, colours=True, trump="red"),
    ):
        after(state, expert.choose(sight(state), work=0))


def test_it_plays_its_joker_first_and_keeps_a_jack_for_the_hook():
    hands = "CK3", "HJ RJ", "C46", "C78"
    state = arranged(*hands, level="J", kitty="RJ BJJ", jack_hook=True, points=[0, 80, 0, 0])
    assert choice(after(state, "CK")) == ["RJ"]
