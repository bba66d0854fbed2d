import pytest

from paizhuo.games import load_notation
from paizhuo_api.service.limits.read_limits import EXPERT_HINTS

POSITION = {"hands": [["S3", "SK", "H4"], ["SA", "D3"], ["C3"], ["H3"]], "leader": 0}
LEAD = {"seat": 0, "action": {"type": "play", "cards": ["SK"]}}


@pytest.fixture
def store(sqlite_store):
    return sqlite_store


def against_bots(player, game="wushik", **more):
    return f"/v1/tables/{player.post('/v1/tables', {'game': game, 'bots': 3, **more})['id']}"


def referee(hint, hands=POSITION["hands"]):
    request = {"game": "wushik", "position": POSITION | {"hands": hands}, "moves": [LEAD], "hint": hint}
    return "POST", "/v1/referee", request


@pytest.mark.parametrize("game", ["wushik", "shengji", "lanzhou"])
def test_a_hint_says_why_and_is_posted_whole_as_released_clients_do(api, game):
    mei = api.sign_up()
    path = against_bots(mei, game)
    hint = mei.get(f"{path}/hint")
    assert hint.keys() == {"decision", "action", "why"} and hint["why"].endswith(".")
    played = mei.post(f"{path}/actions", hint)
    assert played["decision"]["id"] != hint["decision"]
    assert mei.post(f"{path}/actions", {"decision": hint["decision"], "action": hint["action"]}) == played


def test_the_reason_is_in_the_language_asked_for_or_else_in_the_players(api):
    mei = api.sign_up()
    path = against_bots(mei)
    assert mei.get(f"{path}/hint", {"Accept-Language": "zh-CN"})["why"].endswith("。")
    mei.patch("/v1/me", {"lang": "zh"})
    assert mei.get(f"{path}/hint")["why"].endswith("。")
    assert mei.get(f"{path}/hint", {"Accept-Language": "en"})["why"].endswith(".")


def test_a_fault_in_the_reason_is_counted_and_the_move_is_still_given(api, monkeypatch, capsys):
    mei = api.sign_up()
    path = against_bots(mei)
    monkeypatch.setattr(load_notation("wushik"), "why", None)
    assert mei.get(f"{path}/hint").keys() == {"decision", "action"}
    assert '"Faults"' in capsys.readouterr().out


def test_a_table_without_hints_says_so_gives_none_and_passes_that_on(api):
    mei = api.sign_up()
    assert mei.get(against_bots(mei))["hints"] is True
    path = against_bots(mei, hints=False)
    assert api.get(f"/v1/invites/{mei.get(path)['code']}/preview")["hints"] is mei.get(path)["hints"] is False
    assert mei.refusal("GET", f"{path}/hint") == (403, "hints_off")
    mei.patch(f"{path}/orders", {"autoplay": True})
    assert mei.post(f"{path}/rematch")["hints"] is False


@pytest.mark.parametrize("level", ["normal", "expert"])
def test_the_referees_hint_is_for_after_the_moves_and_from_the_seats_sight(api, level):
    mei, asked = api.sign_up(), {"seat": 1, "level": level}
    verdict = mei.json(*referee(asked))
    assert verdict["hint"] == {"type": "play", "cards": ["SA"]} and "2 cards left" in verdict["why"]
    redealt = mei.json(*referee(asked, [["S2", "SK", "H2"], ["SA", "D3"], ["C9"], ["D2"]]))
    assert (redealt["hint"], redealt["why"]) == (verdict["hint"], verdict["why"])
    assert mei.json(*referee({"seat": 0, "level": level}))["hint"] is None


def test_the_referee_gives_no_hint_unasked_and_refuses_a_wrong_seat_or_level(api):
    mei = api.sign_up()
    assert "hint" not in mei.json(*referee(None))
    assert mei.refusal(*referee({"seat": 4})) == (422, "invalid_field")
    assert mei.refusal(*referee({"seat": 0, "level": "best"})) == (422, "unknown_level")


def test_an_experts_hints_over_http_are_limited_and_can_be_turned_off(api, configure):
    mei, expert = api.sign_up(), referee({"seat": 0, "level": "expert"})
    configure(rate_limits=True)
    assert {mei.request(*expert).status for _ in range(EXPERT_HINTS.own.most)} == {200}
    assert mei.refusal(*expert) == (429, "too_many_expert_hints")
    configure(expert_tables_a_day=0)
    assert mei.refusal(*expert) == (403, "experts_off")
    assert mei.json(*referee({"seat": 1}))["hint"]
