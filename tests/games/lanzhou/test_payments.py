from paizhuo.games.lanzhou.game import GAME
from tests.games.lanzhou.play import ON_5S, Deal, tiles

STAKES = {"repeats": 1, "run": [4, 0, 4, 0], "lao": [0, 2, 0, 0], "zhan": [0, 0, 0, 2]}


def dealer_self_draws(**position):
    return Deal(ON_5S + "7z", wall="666z 5s", **position).play("0 7z ready, 1 6z, 2 6z, 3 6z, 0 win")


def seat_1_wins_from(seat, **position):
    hands = ["7z", ON_5S, "", ""]
    hands[seat] += "5s"
    rounds = {2: "2 5s", 0: "2 6z, 3 6z, 0 5s"}
    wall = "66z" if seat == 2 else "6666z"
    return Deal(*hands, wall=wall, **position).play(f"0 7z, 1 6z ready, {rounds[seat]}, 1 win")


def nobody_wins(**position):
    return Deal("7z", **position).play("0 7z")


def test_the_rule_books_example_is_itemised():
    deal = dealer_self_draws(**STAKES)
    assert deal.told("paid")[0] == {
        "type": "paid",
        "seat": 1,
        "to": 0,
        "reason": "self_draw",
        "amount": 10,
        "items": {"win": 2, "payee_run": 4, "lao": 2, "step": 2},
    }
    assert deal.points == [32, -10, -12, -10]


def test_all_amounts_are_times_base():
    deal = dealer_self_draws(**STAKES, options={"base": 10})
    assert deal.told("paid")[0]["items"] == {"win": 20, "payee_run": 40, "lao": 20, "step": 20}
    assert Deal("1111m", wall="1z", options={"base": 10}).play("0 kong 1m").points == [60, -20, -20, -20]


def test_the_dealer_pays_lao_and_the_step_when_the_other_wins():
    assert seat_1_wins_from(0, **STAKES).told("paid")[0]["items"] == {
        "win": 1,
        "payer_run": 4,
        "lao": 2,
        "step": 2,
    }


def test_only_runs_ride_between_two_non_dealers():
    assert seat_1_wins_from(2, **STAKES).points == [0, 5, -5, 0]


def test_no_stakes_ride_on_a_kong():
    assert Deal("1111m", wall="1z", **STAKES).play("0 kong 1m").points == [6, -2, -2, -2]


def test_without_stakes_there_is_no_step():
    assert dealer_self_draws(repeats=3, options={"stakes": False}).points == [6, -2, -2, -2]


def test_when_nobody_wins_the_dealer_takes_the_stakes_without_the_step():
    assert nobody_wins(**STAKES).points == [20, -6, -8, -6]
    assert nobody_wins(repeats=1).told("paid") == []


def test_the_dealer_stays_after_its_own_win_or_none_and_the_stakes_stand():
    for deal in dealer_self_draws(**STAKES), nobody_wins(**STAKES):
        assert {key: deal.result[key] for key in (*STAKES, "next_dealer")} == STAKES | {
            "next_dealer": 0,
            "repeats": 2,
        }


def test_another_seats_first_win_passes_the_deal_and_only_runs_stand():
    deal = Deal(ON_5S + "7z", "123456789p 11s 34s", "2s", "5s", wall="6666z", **STAKES)
    result = deal.play("0 7z ready, 1 6z ready, 2 2s, 1 win, 2 6z, 3 5s, 0 win").result
    assert (result["first_winner"], result["next_dealer"], result["repeats"]) == (1, 1, 0)
    assert (result["run"], result["lao"], result["zhan"]) == ([4, 0, 4, 0], [0] * 4, [0] * 4)


def test_the_result_reveals_hands_and_itemises_gains():
    deal = Deal(ON_5S + "7z", wall="666z 1p 5s").play("0 7z ready, 1 6z, 2 6z, 3 6z")
    winner, _, leaver, _ = deal.leave(2).play("0 kong 1p, 0 win").result["seats"]
    assert (winner["hand"], winner["waits"], winner["won"]) == (tiles("123456789m 5s"), ["5s"], ["5s"])
    assert winner["gains"] == {"wins": 12, "losses": 0, "kongs": 6, "nobody_won": 0, "fine": 0}
    assert leaver["gains"] == {"wins": 0, "losses": -4, "kongs": -2, "nobody_won": 0, "fine": -8}


def test_the_match_ends_after_its_deals_and_the_highest_scores_win():
    assert GAME.outcome(dealer_self_draws(options={"deals": 2}).state).final is None
    last = dealer_self_draws(options={"deals": 2}).state._replace(deals_played=1, totals=(-2, 6, -4, 0))
    assert GAME.outcome(last).final == {"winners": [0, 1], "scores": [4, 4, -6, -2]}


def test_the_fine_for_leaving_is_itemised_and_nobody_receives_it():
    deal = Deal(run=[4, 4, 4, 0], options={"base": 3}).leave(1)
    assert deal.told("fined") == [
        {
            "type": "fined",
            "seat": 1,
            "amount": 72,
            "items": {"leaving": 24, "own_run": 24, "opponent_run": 24},
        }
    ]
    assert deal.points == deal.view()["totals"] == [0, -72, 0, 0]


def test_runs_ride_to_the_end_of_the_deal_that_someone_left_and_then_lapse():
    result = Deal("7z", **STAKES).leave(3).play("0 7z").result
    assert (result["points"], result["run"], result["lao"]) == ([20, -6, -8, -22], [0] * 4, STAKES["lao"])


def test_leaving_in_a_secret_round_uses_no_answer_and_moves_no_decision():
    deal = Deal(phase="stakes").play("0 stake run, 1 stake run").leave(1)
    assert (deal.points, deal.to_act) == ([0, -8, 0, 0], [2, 3])
    assert deal.play("2 stake, 3 stake").view()["run"] == [4, 4, 0, 0]
