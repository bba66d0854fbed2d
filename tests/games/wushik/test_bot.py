from random import Random

from paizhuo.games import load_bot
from paizhuo.games.wushik.bots.sorting import sort_hand
from paizhuo.games.wushik.game import GAME
from tests.benchmarks.wushik_bot import bots_win, seeded_deals
from tests.games.wushik.notation import action, after, cards, position, sight

MANY = "346789JQ"


def hint(hand, last=None, *, partner=f"D{MANY}", next_seat=f"C{MANY}", opponent=f"C{MANY}"):
    """What the bot does in seat 0, on lead or after the opponent in seat 3 played `last`."""
    state = position(f"{hand} / {next_seat} / {partner} / {opponent} {last or ''}", leader=3 if last else 0)
    return load_bot(GAME.id)(sight(after(state, last or "")))


def test_it_sorts_a_hand_into_bombs_510ks_runs_and_whole_ranks():
    groups = sort_hand(cards("S33445 H5 S77 H7 S99 H99 D9 STK S2"), GAME.read_options({}))
    expected = ["H5", "S2", "S77 H7", "S3344", "S5TK", "S99 H99 D9"]
    assert [list(group.cards) for group in groups] == list(map(cards, expected))


def test_it_leads_its_lowest_group_whole_and_saves_its_bomb():
    assert hint("S33 H33 S6677 S9 SA") == action("S6677")


def test_it_answers_with_its_lowest_whole_group():
    assert hint("S66 S9 SQ S3", "H4") == action("S9")


def test_it_splits_nothing_for_a_trick_without_points_except_twos():
    assert hint("S3 S6677 SQQ S99 H99", "H4") == action("-")
    assert hint("S3 S6677 S22", "H4") == action("S2")


def test_it_splits_a_pair_for_points_but_never_a_bomb():
    assert hint("S3 SQQ SAA HAA", "H5") == action("SQ")
    assert hint("S3 S4 SAA HAA", "H5") == action("-")


def test_it_bombs_a_trick_with_enough_points_and_keeps_the_bomb_whole_for_its_bonus():
    assert hint("S3 S4 SAA HAA DA", "HKK") == action("SAA HAA DA")
    assert hint("S3 S4 SAA HAA DA", "HQQ") == action("-")


def test_it_saves_a_510k_for_points_or_for_the_end_of_its_hand():
    assert hint("S34685TK", "H99") == action("-")
    assert hint("S34685TK", "H55") == action("S5TK")
    assert hint("S345TK", "H99") == action("S5TK")
    assert hint("S34685TK", "H99", opponent="C34") == action("S5TK")


def test_it_bombs_an_opponent_who_is_nearly_out():
    assert hint("S3 S4 SAA HAA", "HQQ", opponent="C34") == action("SAA HAA")


def test_it_does_not_overtake_its_partner_except_to_go_out():
    others = f"C{MANY} / DK D{MANY} / C{MANY}"
    for hand, choice in ("S3 SA S22 H22", "-"), ("SA", "SA"):
        assert load_bot(GAME.id)(sight(after(position(f"{hand} / {others}", leader=2), "DK, -"))) == action(
            choice
        )


def test_it_feeds_a_partner_who_is_nearly_out():
    assert hint("S3344 S88 SJ", partner="DQ") == action("S3")
    assert hint("S3 S88 SJ", partner="DQQ") == action("S88")


def test_it_does_not_feed_an_opponent_who_is_nearly_out():
    assert hint("S3 S88 SJ", next_seat="CQ", partner="DQ") == action("S88")
    assert hint("S3 S8 SJ", next_seat="CQ") == action("SJ")
    assert hint("S3 S8 SJ", "H4", next_seat="CQ") == action("SJ")


def test_with_two_groups_left_it_leads_one_that_nothing_unseen_of_its_kind_beats():
    assert hint("S3 SAA") == action("S3")
    state = position(f"S3 SAA S22 H22 D22 C2 / C{MANY} / D{MANY} / C{MANY}")
    assert load_bot(GAME.id)(sight(after(state, "S22 H22 D22 C2, -, -, -"))) == action("SAA")


def test_two_bots_beat_two_random_players():
    rng = Random(0)
    assert sum(bots_win(start, team, rng) for start in seeded_deals(15) for team in (0, 1)) >= 26
