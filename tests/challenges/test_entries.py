"""Every entrant plays the same deal against the same replies, and learns nothing of it beforehand."""

import json
from dataclasses import replace
from random import Random

import pytest

from paizhuo.table.timers import EXPERTS_SECONDS
from paizhuo.table.verify import verify
from paizhuo.times import DAY, HOUR
from paizhuo_api.service.tables.edits import load_table
from tests.challenges.kit import Challenge, as_the_bot, carelessly, events, sweep_all, work
from tests.notify.kit import take_deliveries
from tests.support.accounts import as_user, new_app
from tests.support.experts import made_up_expert

GAMES = [
    ("wushik", {}),
    ("shengji", {"decks": 1}),
    ("shengji", {"friends": True, "players": 3}),
    ("shengji", {"players": 6, "kitty_theft": True, "throw_penalty": 10}),
    ("lanzhou", {}),
]


@pytest.fixture(autouse=True)
def _seeded(monkeypatch):
    monkeypatch.setattr("secrets.token_bytes", Random(3).randbytes)


def as_the_expert(table, seat):
    sight = table.sight(seat)
    return table.game.forced(sight) or made_up_expert(table.game_id, sight)


@pytest.mark.parametrize(("game", "options"), GAMES)
def test_the_same_moves_get_the_same_replies_and_score_whoever_answers_first(ctx, api, game, options):
    mei, bo = api.sign_up("Mei"), api.sign_up("Bo")
    challenge = Challenge(ctx, mei, game, options=options)
    one, other = challenge.play(mei, as_the_expert), challenge.play(bo, as_the_expert, hurried=True)
    assert (one["seat"], one["status"], one["deal"]) == (other["seat"], "finished", 1)
    assert events(mei, one) == events(bo, other)
    seen = mei.get(challenge.path)
    assert challenge.rows(mei, "name", "score", "rank") == [("Mei", seen["par"], 1), ("Bo", seen["par"], 1)]
    assert mei.get(f"{challenge.path}/entries/2")["differs_at"] is None
    verify(mei.get(f"/v1/tables/{one['id']}/record"))


@pytest.mark.parametrize(("game", "options"), GAMES)
def test_the_order_in_which_cards_are_picked_changes_no_reply(ctx, api, game, options):
    def backwards(table, seat):
        action = as_the_expert(table, seat)
        return {name: value[::-1] if isinstance(value, list) else value for name, value in action.items()}

    mei, bo = api.sign_up("Mei"), api.sign_up("Bo")
    challenge = Challenge(ctx, mei, game, options=options)
    one, other = challenge.play(mei, as_the_expert), challenge.play(bo, backwards)
    assert events(mei, one) == events(bo, other)
    assert challenge.rows(mei, "score") == [(mei.get(challenge.path)["par"],)] * 2
    verify(bo.get(f"/v1/tables/{other['id']}/record"))


def test_a_shengji_score_is_the_attackers_points_and_no_declaration_changes_sides(ctx, api):
    mei = api.sign_up()
    challenge = Challenge(ctx, mei, "shengji", options={"decks": 1})
    table = challenge.play(mei)
    result = table["last_result"]
    assert result["dealer_side"] == [0, 2]
    points = result["attacker_points"]
    assert mei.get(challenge.path)["you"]["score"] == (points if table["seat"] % 2 else -points)


def test_a_replay_opens_at_the_first_move_that_differed(ctx, api):
    mei, bo = api.sign_up("Mei"), api.sign_up("Bo")
    challenge = Challenge(ctx, mei)
    seat = challenge.play(mei)["seat"]
    challenge.play(bo, carelessly)
    own, other = (mei.get(f"{challenge.path}/entries/{number}") for number in (1, 2))
    at = other["differs_at"]
    assert own["frames"][:at] == other["frames"][:at]
    assert own["frames"][at]["move"] != other["frames"][at]["move"]
    assert other["your_action"] == own["frames"][at]["move"]["action"]
    assert own["score"] == mei.get(challenge.path)["you"]["score"]
    assert other["frames"][at]["move"]["seat"] == other["seat"] == seat
    assert mei.post(f"{challenge.path}/entries/2/advice", {"frame": at}) == {"action": None, "why": None}
    assert mei.request("GET", f"{challenge.path}/entries/3").status == 404


def test_a_lost_job_is_queued_again_and_no_other_bot_or_clock_plays(ctx, api, clock):
    mei, bo = api.sign_up(), api.sign_up()
    challenge = Challenge(ctx, mei, open_seconds=7 * DAY)
    expected, table = challenge.play(mei), challenge.enter(bo)
    for _ in range(3):
        work(ctx)
        clock.advance(DAY)
        challenge.move(bo, table["id"])
        cursor = load_table(ctx, table["id"]).cursor
        take_deliveries(ctx)
        clock.advance(EXPERTS_SECONDS)
        sweep_all(ctx)
        assert load_table(ctx, table["id"]).cursor == cursor
    assert events(bo, challenge.play(bo)) == events(mei, expected)


def test_when_the_machine_fails_an_expert_no_other_bot_plays(ctx, api, clock):
    def die(*_):
        raise ChildProcessError

    mei, bo = api.sign_up(), api.sign_up()
    challenge = Challenge(ctx, mei)
    expected, table = challenge.play(mei), challenge.enter(bo)
    for _ in range(20):
        challenge.move(bo, table["id"])
        work(replace(ctx, think=die))
        clock.advance(EXPERTS_SECONDS)
        sweep_all(ctx)
    assert events(bo, challenge.play(bo)) == events(mei, expected)


def test_an_app_s_lists_hold_no_score_until_the_close(ctx, api, clock):
    app = new_app(api)
    mei = as_user(app, "mei")
    challenge = Challenge(ctx, mei, open_seconds=HOUR)
    table = challenge.play(mei)
    assert [each["totals"] for each in app.get("/v1/apps/me/users")["users"]] == [{}]
    for result in None, table["result"]:
        [listed] = app.get("/v1/apps/me/results")["results"]
        assert (listed["challenge"], listed["result"]) == (challenge.id, result)
        clock.advance(HOUR)


@pytest.mark.parametrize("orders", [{"easy": True}, {"autoplay": True}, {"autoplay_deal": 1}])
def test_no_bot_helps_an_entrant(ctx, api, orders):
    mei = api.sign_up()
    path = f"/v1/tables/{Challenge(ctx, mei).enter(mei)['id']}"
    work(ctx)
    refused = mei.request("PATCH", f"{path}/orders", orders), mei.request("GET", f"{path}/hint")
    assert [(each.status, json.loads(each.body)["code"]) for each in refused] == [
        (403, "own_play_only"),
        (403, "hints_off"),
    ]


def test_leaving_gives_no_second_go_and_shows_no_card(ctx, api):
    mei = api.sign_up()
    challenge = Challenge(ctx, mei)
    table = challenge.enter(mei)
    assert challenge.enter(mei)["id"] == table["id"]
    mei.post(f"/v1/tables/{table['id']}/leave")
    work(ctx)
    again, seen = challenge.enter(mei), mei.get(challenge.path)
    assert (again["id"], again["status"], again["seat"]) == (table["id"], "abandoned", None)
    assert (seen["progress"], seen["par"], seen["entrants"]) == ("unfinished", None, 1)
    assert mei.request("GET", f"{challenge.path}/entries/0").status == 409


def all_that_is_seen(player, challenge, table_id):
    others = [f"{challenge.path}/entries/{number}" for number in range(4)]
    own = [f"/v1/tables/{table_id}{tail}" for tail in ("", "/events", "/record", "/deals", "/deals/1")]
    paths = [challenge.path, f"/v1/invites/{challenge.code}/challenge", "/v1/me/challenges", "/v1/me/tables"]
    return [
        (reply.status, reply.body) for reply in (player.request("GET", p) for p in (*paths, *others, *own))
    ]


def test_nothing_that_an_unfinished_entrant_gets_depends_on_other_play(ctx, api):
    mei, bo, lan = map(api.sign_up, ("Mei", "Bo", "Lan"))
    challenge = Challenge(ctx, mei)
    table_id, theirs = challenge.enter(mei)["id"], [challenge.enter(each)["id"] for each in (bo, lan)]
    mei.post("/v1/me/subscriptions", {"type": "webhook", "url": "https://example.com/hook"})
    work(ctx)
    before = all_that_is_seen(mei, challenge, table_id)
    challenge.score(bo, 5)
    for _ in range(3):
        challenge.move(lan, theirs[1], as_the_bot)
        assert not work(ctx), "she is sent nothing"
    challenge.play(lan, carelessly)
    assert all_that_is_seen(mei, challenge, table_id) == before
    assert challenge.rows(mei, "name", "score", "rank") == [
        (name, None, None) for name in ("Mei", "Bo", "Lan")
    ]
    assert challenge.par_table().result and mei.get(challenge.path)["par"] is None
    for other in (*theirs, challenge.par_table().id):
        assert mei.request("GET", f"/v1/tables/{other}").status == 404


def test_no_link_to_the_cards_is_made_until_the_close(ctx, api, clock):
    mei = api.sign_up()
    challenge = Challenge(ctx, mei, open_seconds=HOUR)
    table = challenge.play(mei)
    assert mei.request("POST", f"/v1/tables/{table['id']}/deals/1/link").status == 409
    rematch = mei.post(f"/v1/tables/{table['id']}/rematch")
    assert rematch["commitment"] != table["commitment"] and rematch["challenge"] is None
    clock.advance(HOUR)
    assert mei.post(f"/v1/tables/{table['id']}/deals/1/link")["code"]


@pytest.mark.parametrize(
    ("body", "code"),
    [
        ({"game": "lanzhou", "options": {"deals": 4}}, "one_deal_only"),
        ({"game": "wushik", "options": {"room": "1000"}}, "one_deal_only"),
        ({"game": "go"}, "unknown_game"),
        ({"game": "wushik", "open_seconds": 15 * DAY}, "invalid_field"),
    ],
)
def test_a_bad_request_says_why(api, body, code):
    assert json.loads(api.sign_up().request("POST", "/v1/challenges", body).body)["code"] == code


@pytest.mark.parametrize(("cap", "code"), [(0, "experts_off"), (1, "too_many_expert_tables")])
def test_an_entrant_who_finds_no_experts_is_not_sent_to_normal_bots(api, configure, cap, code):
    mei = api.sign_up()
    challenge = Challenge(configure(expert_tables_a_day=1), mei)
    configure(expert_tables_a_day=cap)
    refusal = json.loads(mei.request("POST", "/v1/challenges/join", {"code": challenge.code}).body)
    assert refusal["code"] == code and "normal" not in refusal["detail"]
