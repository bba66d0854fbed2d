import pytest

from paizhuo.table.verify import verify
from tests.support.client import next_to_act, play_hint, play_out, seated


@pytest.mark.slow
def test_four_people_play_a_whole_game_whose_record_verifies(api):
    path, players = seated(api, 4)
    table = play_out(path, players)
    assert table["status"] == "finished"
    assert table["result"]["scores"] == table["last_result"]["scores"]
    assert table["decision"] is None and table["waiting_for"] == []
    assert len(verify(players[2].get(f"{path}/record"))["deals"]) == 1


def test_bots_move_in_the_same_request(api):
    path, [me] = seated(api, 1, bots=3)
    before = me.get(path)
    after = play_hint(me, path)
    assert after["waiting_for"] == [0]
    assert [event["seq"] for event in after["events"]] == list(
        range(before["cursor"] + 1, after["cursor"] + 1)
    )
    assert {event.get("seat") for event in after["events"]} >= {0, 1, 2, 3}


def test_an_action_sent_twice_is_played_once(api):
    path, [me] = seated(api, 1, bots=3)
    answer = me.get(f"{path}/hint")
    assert me.post(f"{path}/actions", answer) == me.post(f"{path}/actions", answer)


def test_the_last_eight_answers_may_be_repeated(api):
    path, [me] = seated(api, 1, bots=3, options={"room": "1000"})
    answers = []
    for _ in range(9):
        answers.append(me.get(f"{path}/hint"))
        me.post(f"{path}/actions", answers[-1])
    table = me.get(path)
    for answer in answers[1:]:
        again = me.post(f"{path}/actions", answer)
        assert again.pop("events")[-1]["seq"] == table["cursor"]
        assert again == table
    assert me.refusal("POST", f"{path}/actions", answers[0]) == (409, "decision_over")


def test_another_answer_to_a_decision_that_is_over_is_refused(api):
    path, players = seated(api, 4)
    leader = next_to_act(path, players)
    decision = leader.get(path)["decision"]["id"]
    play_hint(leader, path)
    late = {"decision": decision, "action": {"type": "pass"}}
    assert leader.refusal("POST", f"{path}/actions", late) == (409, "decision_over")


def test_a_seat_cannot_act_out_of_turn_or_answer_a_decision_yet_to_come(api):
    path, players = seated(api, 4)
    leader = next_to_act(path, players)
    other = next(player for player in players if player is not leader)
    early = {"decision": "2", "action": {"type": "pass"}}
    assert other.refusal("POST", f"{path}/actions", early) == (409, "not_your_turn")
    assert other.refusal("GET", f"{path}/hint") == (409, "not_your_turn")
    assert leader.refusal("POST", f"{path}/actions", early) == (409, "unknown_decision")


@pytest.mark.parametrize("typed", [str.lower, lambda card: f" {card.replace('T', '10')} "])
def test_cards_as_people_type_them_are_the_same_move(api, typed):
    path, players = seated(api, 4)
    leader = next_to_act(path, players)
    hand = leader.get(path)["state"]["hand"]
    card = max(hand, key=lambda card: card[1] == "T")
    after = leader.post(
        f"{path}/actions", {"decision": 1, "action": {"type": "play", "cards": [typed(card)]}}
    )
    assert sorted([*after["state"]["hand"], card]) == sorted(hand)
    assert (
        leader.post(f"{path}/actions", {"decision": "1", "action": {"type": "play", "cards": [card]}})
        == after
    )


def test_the_etag_holds_until_this_viewers_table_changes(api):
    path, players = seated(api, 4)
    etags = [player.request("GET", path).headers["ETag"] for player in players]
    assert len(set(etags)) == 4
    unchanged = players[0].request("GET", path, headers={"If-None-Match": f'"other", W/{etags[0]}'})
    assert (unchanged.status, unchanged.body, unchanged.headers["ETag"]) == (304, b"", etags[0])
    play_hint(next_to_act(path, players), path)
    assert players[0].request("GET", path, headers={"If-None-Match": etags[0]}).status == 200


def test_a_private_table_does_not_exist_for_a_stranger(api):
    path, _ = seated(api, 1, bots=3)
    stranger = api.sign_up()
    for route in "", "/hint", "/events", "/record", "/orders":
        assert stranger.problem("GET", path + route) == stranger.problem("GET", f"/v1/tables/none{route}")
    for route in "/bots", "/leave":
        assert stranger.refusal("POST", path + route) == (404, "unknown_table")
    answer = {"decision": "1", "action": {"type": "pass"}}
    assert stranger.refusal("POST", f"{path}/actions", answer) == (404, "unknown_table")


def test_any_player_may_watch_a_public_table_but_not_act(api):
    path, [host] = seated(api, 1, bots=3, public=True)
    watcher = api.sign_up()
    table = watcher.get(path)
    assert (table["seat"], table["code"], table["decision"], table["waiting_for"]) == (None, None, None, [0])
    assert "hand" not in table["state"]
    assert watcher.get(f"{path}/events")["cursor"] == table["cursor"]
    assert watcher.refusal("POST", f"{path}/actions", host.get(f"{path}/hint")) == (403, "not_seated")
    assert watcher.refusal("GET", f"{path}/hint") == (403, "not_seated")
    assert api.refusal("GET", path) == (401, "invalid_token")


def test_the_referee_judges_a_position(api):
    request = {
        "game": "wushik",
        "position": {"hands": [["SK", "S3"], ["D3"], ["C3"], ["H3"]], "leader": 0},
        "moves": [
            {"seat": 0, "action": {"type": "play", "cards": ["SK"]}},
            {"seat": 1, "action": {"type": "play", "cards": ["D3"]}},
        ],
    }
    verdict = api.sign_up().post("/v1/referee", request, {"Accept-Language": "zh-CN"})
    assert (verdict["refused"]["move"], verdict["to_act"]) == (1, [1])
    assert not verdict["refused"]["detail"].isascii()
    assert "hand" not in verdict["state"]
