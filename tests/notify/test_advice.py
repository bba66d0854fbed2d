"""A question to the expert, from the request through the stream to the worker's answer."""

from dataclasses import replace
from unittest.mock import Mock, patch

import pytest

from paizhuo.games import GAME_IDS, ask_bot, load_notation
from paizhuo.times import DAY
from paizhuo_api import wiring
from paizhuo_api.notify.jobs import read_job
from paizhuo_api.notify.workers import attempt
from paizhuo_api.service.limits.allowances import QUESTIONS
from paizhuo_api.service.limits.expert_limits import QUESTIONS_A_TABLE
from paizhuo_api.service.limits.rates import Rate
from paizhuo_api.service.replays.advice import TAKEN_AS_LOST
from paizhuo_api.service.tables.edits import load_table
from paizhuo_api.service.tables.sweep import sweep
from paizhuo_api.store.interface import Unavailable
from tests.notify.kit import take_deliveries
from tests.support.accounts import everything_in
from tests.support.client import play_hint, seated
from tests.support.experts import quick_experts
from tests.support.replays import played_deals

pytestmark = pytest.mark.usefixtures("seeded")

THINKING = {"action": None, "why": None}
FIRST = {"frame": 1}


@pytest.fixture
def ctx(ctx):
    counting = replace(ctx, think=Mock(side_effect=ask_bot))
    wiring.install(counting)
    with quick_experts():
        yield counting


@pytest.fixture
def asked(api):
    """The route of a deal's advice, and its player."""
    path, [player] = played_deals(api)
    return f"{path}/deals/1/advice", player


def jobs(ctx):
    return [read_job(job.body) for job in take_deliveries(ctx) if job.THINKS]


def work(ctx):
    return [attempt(ctx, job).fate for job in jobs(ctx)]


@pytest.mark.parametrize("game", GAME_IDS)
def test_the_expert_sees_just_what_the_player_saw_and_says_why_in_either_language(api, ctx, game):
    path, [player] = seated(api, 1, game, bots=3)
    while (table := load_table(ctx, path.split("/")[-1])).game.forced(table.sight(0)) or table.taken[
        0
    ].asked < 3:
        play_hint(player, path)
    sight, frame = table.sight(0), 1 + sum(bool(entry.action) for entry in table.deal.log.entries())
    player.patch(f"{path}/orders", {"autoplay_deal": 1})

    question = f"{path}/deals/1/advice", {"frame": frame}
    assert player.post(*question) == THINKING
    ctx.think.assert_not_called()
    assert work(ctx) == ["Delivered"]
    ctx.think.assert_called_once_with(game, "expert", sight)
    action = ask_bot(game, "expert", sight)
    for lang in "en", "zh":
        why = load_notation(game).why(sight, action).say(lang)
        assert player.post(*question, {"Accept-Language": lang}) == {"action": action, "why": why}


def test_it_is_thought_once_whoever_asks_and_however_often_its_job_comes(api, ctx, clock, asked):
    route, player = asked
    by_link = f"/v1/replays/{player.post(route.replace('advice', 'link'))['code']}/advice"
    assert player.post(route, FIRST) == player.post(route, FIRST) == api.post(by_link, FIRST) == THINKING
    [job] = jobs(ctx)
    assert attempt(ctx, job).fate == attempt(ctx, job).fate == "Delivered"
    clock.advance(30 * DAY)
    assert api.post(by_link, FIRST) == player.post(route, FIRST) != THINKING
    assert (jobs(ctx), ctx.think.call_count) == ([], 1)


def test_after_a_lost_job_or_a_failed_expert_asking_again_queues_another(ctx, clock, asked):
    route, player = asked
    player.post(route, FIRST)
    broken = replace(ctx, think=Mock(side_effect=RuntimeError))
    assert [attempt(broken, job) for job in jobs(ctx)] == [("Failed", None)]
    clock.advance(TAKEN_AS_LOST - 1)
    assert (player.post(route, FIRST), jobs(ctx)) == (THINKING, [])
    clock.advance(1)
    player.post(route, FIRST)
    [job] = jobs(ctx)
    with patch.object(ctx.store, "get", side_effect=Unavailable("Throttled")):
        assert attempt(ctx, job).retry_in
    attempt(ctx, job)
    assert player.post(route, FIRST)["action"]


def test_a_question_about_no_move_or_about_a_deal_in_play_queues_nothing(api, ctx):
    path, [player, leaver] = seated(api, 2, "lanzhou", bots=2)
    leaver.post(f"{path}/leave")
    player.patch(f"{path}/orders", {"autoplay_deal": 1})
    frames = player.get(f"{path}/deals/1")["frames"]
    leaving = next(at for at, frame in enumerate(frames) if at and frame["move"]["action"]["type"] == "leave")
    for frame, code in (leaving, "no_such_move"), (len(frames), "no_such_move"), (0, "invalid_field"):
        assert player.refusal("POST", f"{path}/deals/1/advice", {"frame": frame}) == (422, code)
    assert player.refusal("POST", f"{path}/deals/2/advice", FIRST) == (404, "unknown_deal")
    assert leaver.refusal("POST", f"{path}/deals/1/advice", FIRST) == (404, "unknown_table")
    assert api.refusal("POST", "/v1/replays/none/advice", FIRST) == (404, "unknown_replay")
    assert jobs(ctx) == []


def test_new_questions_are_limited_by_player_and_by_address_but_kept_answers_are_not(
    api, ctx, configure, asked
):
    route, player = asked
    by_link = f"/v1/replays/{player.post(route.replace('advice', 'link'))['code']}/advice"
    configure(rate_limits=True)
    with patch("paizhuo_api.service.replays.advice.QUESTIONS", QUESTIONS._replace(own=Rate(2, DAY))):
        for client, target, frames in (player, route, (1, 2)), (api, by_link, (3, 4)):
            for frame in frames:
                client.post(target, {"frame": frame})
            assert client.refusal("POST", target, {"frame": 5}) == (429, "too_many_questions")
        assert len(work(ctx)) == 4
        assert player.post(route, {"frame": 4})["action"]


def test_the_operator_caps_questions_or_turns_them_off(ctx, configure, asked):
    route, player = asked
    configure(expert_tables_a_day=1)
    for frame in range(1, QUESTIONS_A_TABLE + 1):
        player.post(route, {"frame": frame})
    one_more = "POST", route, {"frame": QUESTIONS_A_TABLE + 1}
    assert player.refusal(*one_more) == (429, "too_many_questions")
    off = configure(expert_tables_a_day=0)
    assert player.refusal(*one_more) == (403, "experts_off")
    assert set(work(off)) == {"Dropped"}
    ctx.think.assert_not_called()


def test_an_answer_goes_with_its_table(api, ctx, store, clock):
    path, [player] = played_deals(api, game="shengji", options={"decks": 1, "deals": 2})
    for frame in 1, 2:
        player.post(f"{path}/deals/1/advice", {"frame": frame})
    answered, late = jobs(ctx)
    attempt(ctx, answered)
    player.patch(f"{path}/orders", {"autoplay": True})
    assert [
        item
        for item in everything_in(store)
        if item.key.partition.startswith("table#") and "advice" in item.key.sort
    ]
    clock.advance(ctx.settings.retention_days * DAY)
    sweep(ctx, lambda: True)
    assert attempt(ctx, late).fate == "Dropped"
    assert [item for item in everything_in(store) if item.key.partition.startswith("table#")] == []
