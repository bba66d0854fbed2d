import pytest

from paizhuo.games.wushik.game import GAME
from paizhuo.games.wushik.options import WushikOptions
from paizhuo.games.wushik.state import Earlier
from tests.games.wushik.notation import after, position


def outcome(hands, moves, **options):
    return GAME.outcome(after(position(hands, **options), moves))


def test_the_first_out_gains_20_and_a_player_with_cards_loses_20_and_their_points():
    result = outcome("S5 / H3TK / D6 / C3", "S5, -, D6").result
    assert [tally["points"] for tally in result["tallies"]] == [20, -40, 5, -20]
    assert result["tallies"][1] == {
        "taken": 0,
        "first_out": 0,
        "penalty": 40,
        "points": -40,
        "bonuses": 0,
        "cards_left": ["H3", "HT", "HK"],
    }
    assert (result["team_points"], result["margin"], result["out"]) == ([25, -60], 85, [0, 2])


def test_the_team_that_goes_out_can_still_lose():
    hands, moves = "S3 / HTTKK DTK H4 / D6 / C3", "HTT DT, -, -, -, HKK DK, -, -, -, H4, D6, -, -, S3"
    result = outcome(hands, moves, leader=1).result
    assert (result["team_points"], result["winning_team"]) == ([0, 60], 1)


def test_on_a_tie_the_team_of_the_first_player_out_wins():
    result = outcome("S4 / H3 / D6 / C34", "H3, D6, -, -, S4", leader=1).result
    assert (result["team_points"], result["winning_team"], result["scores"]) == ([0, 0], 1, [-1, 1, -1, 1])


@pytest.mark.parametrize(
    ("held", "margin", "bases"),
    [("C345", 45, 1), ("C3T", 50, 2), ("C5TTKK HT", 95, 2), ("CTTKK HTT", 100, 3)],
)
def test_a_single_deal_pays_a_base_and_another_for_each_full_50_of_margin(held, margin, bases):
    ended = outcome(f"S3 / H4 / D6 / {held}", "S3, H4, D6", base=3)
    assert ended.result["margin"] == margin
    assert ended.final == {"winners": [0, 2], "scores": [3 * bases, -3 * bases] * 2}


def test_bonuses_can_cost_the_winners_more_than_they_gain():
    ended = outcome("S3 / S44 H44 D44 C4 / D6 / C3", "S3, S44 H44 D44 C4, -, -, C3", leader=0)
    assert (ended.result["bonuses"], ended.result["winning_team"]) == ([0, 4], 0)
    assert ended.final == {"winners": [0, 2], "scores": [-3, 3, -3, 3]}


def test_a_single_deal_is_not_scored_on_earlier_totals():
    assert outcome("S3 / H4 / D6 / C3", "S3, H4, D6", totals=(0, 990)).result["scores"] == [1, -1, 1, -1]


def room_of_1000(totals, deals=0):
    """Ends a deal that gives team 0 20 points and a bonus, and costs team 1 40."""
    state = position("S33 H33 D3 / H4 / S44 D44 C4 / C3", room="1000", base=2)
    return GAME.outcome(
        after(state._replace(earlier=Earlier(deals, totals, (3, 2))), "S33 H33 D3, -, S44 D44 C4")
    )


@pytest.mark.parametrize(
    ("totals", "scores"),
    [
        ((975, 0), None),
        ((980, 0), [40, -40, 40, -40]),
        ((980, 1040), None),
        ((980, 1045), [-40, 40, -40, 40]),
        ((0, 1035), None),
    ],
)
def test_a_1000_room_ends_when_a_team_has_1000_and_the_totals_differ(totals, scores):
    ended = room_of_1000(totals)
    assert ended.result["scores"] == scores
    assert (ended.final and ended.final["scores"]) == scores


def test_the_standing_carries_totals_bonuses_and_the_first_seat_out():
    standing = room_of_1000((100, 200), deals=4).standing
    assert standing == {"deals": 5, "totals": [120, 160], "total_bonuses": [4, 2], "leader": 0}


def test_after_200_deals_the_room_ends_as_it_stands():
    assert room_of_1000((0, 100), deals=198).final is None
    assert room_of_1000((0, 100), deals=199).final == {"winners": [1, 3], "scores": [-40, 40, -40, 40]}
    assert room_of_1000((0, 60), deals=199).final == {"winners": [], "scores": [0, 0, 0, 0]}


def working(ended, **options):
    return GAME.working(WushikOptions(**options), ended.result)


def test_the_working_sums_a_win_that_bonuses_outweigh():
    ended = outcome("S3 / S44 H44 D44 C4 / D6 / C3", "S3, S44 H44 D44 C4, -, -, C3", base=20)
    payout = working(ended, base=20)["payout"]
    terms = [(term["cause"], term["count"], term["amount"]) for term in payout["terms"]]
    assert terms == [("win", 1, 20), ("margin", 0, 0), ("bonuses", -4, -80)]
    assert payout["total"] == ended.final["scores"][payout["team"]] == -60


def test_the_working_splits_a_penalty():
    penalties = working(outcome("S5 / H3TK / D6 / C3", "S5, -, D6"))["penalties"]
    assert [(each["holding"], each["points"]) for each in penalties] == [(0, 0), (20, 20), (0, 0), (20, 0)]


@pytest.mark.parametrize(
    ("totals", "deals", "room", "paid"),
    [
        ((0, 0), 0, "short", None),
        ((980, 1040), 0, "tied", None),
        ((980, 1045), 0, "reached", (1, 40)),
        ((0, 0), 199, "out_of_deals", (0, 40)),
        ((980, 1040), 199, "out_of_deals", None),
    ],
)
def test_the_working_says_where_a_1000_room_stands(totals, deals, room, paid):
    found = working(room_of_1000(totals, deals), room="1000", base=2)
    payout = found["payout"] and (found["payout"]["team"], found["payout"]["total"])
    assert (found["room"], payout, found["bonuses_score"]) == (room, paid, False)
