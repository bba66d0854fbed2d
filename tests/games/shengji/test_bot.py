"""The bot's habits."""

from paizhuo.cards import points_in
from paizhuo.games import load_bot
from paizhuo.games.shengji.bots.memory import Memory
from paizhuo.games.shengji.bots.sides import Sides
from paizhuo.games.shengji.game import GAME
from tests.games.shengji.positions import (
    after,
    arranged,
    call,
    cards,
    king_led_into_the_ace,
    played_out,
    sight,
)


def choice(state):
    return load_bot(GAME.id)(sight(state))


def plays(state, notation):
    return sorted(choice(state)["cards"]) == sorted(cards(notation))


def allies(state):
    seen = sight(state)
    return Sides(seen, Memory(seen)).ally


def friends(*hands, **position):
    return arranged(*hands, phase="bury", friends=True, **position)


def test_it_declares_its_long_suit_and_not_its_strongest_declaration():
    assert plays(arranged("S22 H2 H346789J S3 C3", phase="declare"), "H2")


def test_it_declares_as_strongly_as_it_can_in_that_suit():
    assert plays(arranged("H22 H346789J S3 C3", phase="declare"), "H22")


def test_it_does_not_declare_a_short_suit():
    assert choice(arranged("S2 H346789J C34678 D346", phase="declare")) == {"type": "pass"}


def test_it_buries_toward_a_void_and_keeps_trumps_aces_and_pairs():
    assert plays(arranged("H346 SA3468 C3399", phase="bury", kitty="DJQ9"), "DJQ9")


def test_it_buries_points_only_behind_strong_trumps():
    assert "DK" in choice(arranged("RJJ BJJ H22AAKKQQJJ998877 DK9876", phase="bury", kitty="D3"))["cards"]
    assert "DK" not in choice(arranged("H3 DK9876", phase="bury", kitty="D3"))["cards"]


def test_it_cashes_a_winner_and_throws_only_what_cannot_be_beaten():
    assert plays(arranged("SA9743 C8643 D9763 H346789"), "SA")
    assert plays(arranged("SAKK743 C8643 D9763 H34678"), "SAKK")


def test_it_remembers_that_the_aces_have_gone():
    hand, others = "SAK743 C8643 D9763 H346789", ("SA98", "S986", "SQQJ")
    assert plays(after(arranged(hand, *others), "SA", "SA", "S6", "SJ"), "SK")


def test_it_leads_no_lone_point_card_into_an_unseen_ace():
    for lone in "SK", "ST", "SK CT":
        assert points_in(choice(arranged(f"{lone} D9763 H346"))["cards"]) == 0


def test_it_adds_no_points_to_a_trick_that_the_ace_has_yet_to_take():
    assert plays(king_led_into_the_ace(), "C3")


def test_with_most_of_the_trumps_it_draws_them_before_leading_a_low_side_pair():
    state = arranged("RJJ BJ S2 D2 H3467 H9TJQKA C88 C3 S346 D3467")
    assert state.order.suit[choice(state)["cards"][0]] == "trump"


def test_it_feeds_points_to_a_winning_partner_and_withholds_them_from_an_opponent():
    state = arranged("S4A", "SA7", "S67", "SK3")
    assert plays(after(state, "S4", "SA", "S6"), "SK")
    assert plays(after(state, "SA", "S7", "S6"), "S3")


def test_it_wins_with_the_cheapest_card_that_will_do():
    assert plays(after(arranged("ST4", "S37", "S67", "SAJ3"), "ST", "S3", "S6"), "SJ")


def test_it_ruffs_for_points_but_not_its_partners_trick_or_an_empty_one():
    state = arranged("SK4", "S3A", "S67", "RJ H3 C3")
    assert plays(after(state, "SK", "S3", "S6"), "H3")
    assert plays(after(state, "SK", "SA", "S6"), "C3")
    assert plays(after(arranged("SK4", "S3A", "S67", "RJ BJ C3"), "S4", "S3", "S6"), "C3")


def test_it_ruffs_a_throw_with_every_part_covered():
    state = after(arranged("SAAKK SJJ", "S34678 D3", "S34678 D4", "H3344 H68899 C3"), "SAAKK SJJ")
    state = after(state, "S34678 D3", "S34678 D4")
    assert after(state, choice(state)).trick.leader == 3


def test_it_keeps_its_top_trump_for_the_last_trick():
    state = arranged("RJ C3", "H34", "H67", "H89", kitty="SKKT")
    assert plays(state, "C3")


def test_it_calls_an_ace_that_it_can_lead_to_and_never_its_own_copy():
    assert choice(friends("SA3 C34 DAA")) == call(("CA", 1))
    assert choice(friends("SA3 CAA3 DAAA")) == call(("SA", 2))


def test_the_dealer_leads_the_called_suit_and_the_holder_joins():
    state = after(friends("S34 C34 D34 H346", "CA67 S6789 D67"), call(("CA", 1)))
    assert choice(state)["cards"][0][0] == "C"
    assert plays(after(state, "C3"), "CA")


def test_it_works_out_its_side_from_its_own_hand_and_from_voids():
    state = after(friends("C34", "CA6", "S67", "C78", "C99"), call(("CA", 1)))
    assert allies(state) == [1, 0.25, 0.25, 0.25, 0.25]
    assert allies(after(state, "C3")) == [1, 1, 0, 0, 0]
    assert allies(after(state, "C3", "C6", "S6")) == [0, 0.5, 1, 1, 0.5]
    assert allies(after(state, "C3", "CA")) == [0, 0, 1, 1, 1]


def test_it_does_not_join_a_dealer_who_has_lost():
    assert plays(after(friends("C34", "CA6", points=[0, 0, 120, 0, 0]), call(("CA", 1)), "C3"), "C6")


def test_it_lowers_the_loser_who_is_furthest_on_and_accepts_gifts():
    def spilling(levels):
        state = friends("C3", "C4", "CA", "C6", "C7", levels=list(levels), trump="none")
        return played_out(after(state, call(("CA", 1))))

    assert choice(spilling("276Q3")) == {"type": "spill", "to": 3}
    assert choice(spilling("22622")) == {"type": "pass"}
    assert choice(after(spilling("22622"), {"type": "spill", "to": 2})) == {"type": "accept"}


def offered_the_kitty(hand):
    """Seat 0 has buried, with hearts as trump."""
    return after(arranged("C9", hand, phase="bury", kitty="D3", kitty_theft=True), "D3")


def test_it_takes_the_kitty_unless_that_gives_up_a_very_long_trump_suit():
    assert plays(offered_the_kitty("S22 S346 H346 C346"), "S22")
    assert choice(offered_the_kitty("S22 H3344667788JJ")) == {"type": "pass"}


def test_as_an_attacker_it_buries_points_that_it_means_to_dig_up():
    state = after(offered_the_kitty("S22 RJJ BJJ SAAQQJJ99 DK9876"), "S22", "pass", "pass")
    assert plays(state, "DK")


def test_it_keeps_a_jack_for_the_hook():
    def ruff(**house):
        state = arranged("CK3", "HJ RJJ BJ", "C46", "C78", level="J", **house)
        return choice(after(state, "CK"))["cards"]

    assert (ruff(), ruff(jack_hook=True)) == (["HJ"], ["BJ"])


def test_it_calls_the_first_copy_when_its_own_do_not_count():
    def called(**house):
        return choice(friends("CA3 S3 D3", players=4, kitty="", **house))["friends"]

    assert called(skip_own_copies=True) == [{"card": "CA", "nth": 1}] != called()


def test_it_does_not_split_a_protected_triple():
    state = after(arranged("SAA C34", "S333 S467", decks=3, protect_groups=True), "SAA")
    assert "S3" not in choice(state)["cards"]
