import pytest

from tests.games.lanzhou.play import ON_5S, Deal, tiles

ROUND = "1 6z, 2 6z, 3 6z"


def declared(hand, *, then):
    """Seat 0 has declared this hand, and has just drawn the first of `then`."""
    return Deal(hand + "7z", wall="666z" + then).play("0 7z ready, " + ROUND)


def test_a_turn_starts_with_a_draw_from_the_front_that_only_its_seat_sees():
    deal = Deal("7z", wall="5s 6s").play("0 7z")
    assert deal.told("drew") == [{"type": "drew", "seat": 1}]
    assert deal.told("drew", seat=1)[0]["tile"] == deal.view(1)["drawn"] == "5s"
    assert deal.view(2)["drawn"] is None


def test_the_decision_lists_the_discards_that_make_the_hand_ready():
    decision = Deal("123456789m 11p 346s").decision(0)
    assert decision["discards"] == tiles("123456789m 1p 346s")
    assert decision["ready"] == [{"tile": "3s", "waits": ["5s"]}, {"tile": "6s", "waits": ["2s", "5s"]}]


@pytest.mark.parametrize(
    ("move", "code"),
    [
        ("0 1m ready", "not_ready"),
        ("0 9s", "tile_not_held"),
        ("0 kong 1p", "no_kong"),
        ("0 pung", "wrong_action"),
        ("0 pass", "wrong_action"),
        ("1 1z", "not_your_turn"),
    ],
)
def test_an_undeclared_turn_refuses(move, code):
    assert Deal(ON_5S + "7z", wall="2s").refused(move) == code


def test_a_complete_hand_must_first_be_declared():
    deal = Deal(ON_5S + "5s", wall="2s")
    assert deal.refused("0 win") == "not_declared"
    assert deal.play("0 5s ready").view(0)["waits"] == ["5s"]


@pytest.mark.parametrize(
    ("move", "code"), [("0 5s", "hand_locked"), ("0 2s ready", "already_declared"), ("0 win", "not_a_wait")]
)
def test_a_declared_hand_is_locked(move, code):
    deal = declared(ON_5S, then="2s")
    assert deal.decision(0) == {"kind": "turn", "discards": ["2s"], "ready": [], "kongs": [], "win": False}
    assert deal.view(0)["waits"] == ["5s"]
    assert deal.refused(move) == code


def test_a_self_draw_is_set_aside_and_the_next_seat_draws():
    deal = declared(ON_5S, then="52s").play("0 win")
    assert deal.told("won") == [{"type": "won", "seat": 0, "kind": "self_draw", "tile": "5s"}]
    assert (deal.view()["seats"][0]["won"], deal.view(0)["hand"]) == (["5s"], tiles(ON_5S))
    assert (deal.points, deal.to_act) == ([6, -2, -2, -2], [1])


def test_a_concealed_kong_draws_from_the_far_end_and_the_turn_goes_on():
    deal = Deal("1111m 222m", wall="5s 6s 2m").play("0 kong 1m")
    assert (deal.view(0)["drawn"], deal.points) == ("2m", [6, -2, -2, -2])
    assert deal.decision(0)["kongs"] == [{"tile": "2m", "kind": "concealed_kong"}]


def test_a_concealed_kong_is_hidden_from_the_others_until_the_deal_ends():
    deal = Deal("1111m", wall="5s").play("0 kong 1m")
    assert (deal.told("konged", seat=0)[0]["tile"], "tile" in deal.told("konged", seat=1)[0]) == ("1m", False)
    assert [deal.view(seat)["seats"][0]["melds"][0]["tile"] for seat in (0, 1, None)] == ["1m", None, None]
    deal.play("0 5s")
    assert deal.view(1)["seats"][0]["melds"][0]["tile"] == deal.result["seats"][0]["melds"][0]["tile"] == "1m"


def test_every_kong_needs_a_tile_left_in_the_wall():
    deal = Deal("1111m")
    assert (deal.decision(0)["kongs"], deal.refused("0 kong 1m")) == ([], "wall_empty")


def test_after_a_pung_the_player_must_discard_and_may_add_the_fourth_later():
    deal = Deal("5s", "555s 1111m 7z", wall="6666z 23s").play("0 5s, 1 pung")
    assert deal.decision(1)["kongs"] == []
    assert deal.refused("1 kong 5s") == deal.refused("1 kong 1m") == "must_discard"
    deal.play("1 7z, 2 6z, 3 6z, 0 6z, 1 kong 5s")
    assert deal.view()["seats"][1]["melds"] == [{"kind": "added_kong", "tile": "5s", "source": 0}]
    assert (deal.points, deal.view(1)["drawn"]) == ([-1, 3, -1, -1], "3s")


def test_the_discard_after_a_pung_may_declare():
    deal = Deal("5s", "123456789m 55s 27z", wall="1p").play("0 5s, 1 pung, 1 7z ready")
    assert deal.view(1)["waits"] == ["2z"]


@pytest.mark.parametrize("hand", ["23334m 23s 123789p", "2333m 123456789p"])
def test_a_declared_kong_may_not_change_the_waits(hand):
    deal = declared(hand, then="3m 9s")
    assert (deal.decision(0)["kongs"], deal.refused("0 kong 3m")) == ([], "kong_changes_waits")


def test_a_declared_kong_is_made_only_with_the_drawn_tile():
    assert declared("111123m 456789p 5s", then="98s").refused("0 kong 1m") == "hand_locked"


def test_a_declared_player_may_not_add_a_tile_that_it_waits_on():
    deal = Deal("5s", "123456m 11p 4556s 7z", wall="666z 59s").play("0 5s, 1 pung, 1 7z ready")
    deal.play("2 6z, 3 6z, 0 6z")
    assert (deal.decision(1)["win"], deal.refused("1 kong 5s")) == (True, "kong_changes_waits")


def test_a_win_on_the_replacement_pays_four_each():
    deal = declared(ON_5S, then="1p 25s").play("0 kong 1p, 0 win")
    assert (deal.told("won")[0]["kind"], deal.points) == ("replacement", [18, -6, -6, -6])


def test_a_refusal_names_the_tile_in_each_language():
    assert declared(ON_5S, then="2s").refusal("0 5s").text == (
        "You have declared, so you can play only the tile you drew, the 2 of bamboo.",
        "报听后不能换牌，只能打或杠刚摸到的二条。",
    )
    assert Deal(ON_5S + "7z").refusal("0 6z").text == ("You hold no green dragon.", "你手里没有发财。")
