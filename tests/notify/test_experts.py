"""Tables against experts, from the request through the stream to the worker's write."""

import json
from dataclasses import replace
from itertools import pairwise

import pytest

from paizhuo.games import GAME_IDS, ask_bot, load_bot
from paizhuo.table.codec import encode_table
from paizhuo.table.timers import EXPERTS_SECONDS
from paizhuo.times import DAY
from paizhuo_api import telemetry, wiring
from paizhuo_api.notify.jobs import ExpertsTurn, read_job
from paizhuo_api.notify.workers import attempt
from paizhuo_api.service.tables import thinking
from paizhuo_api.service.tables.edits import change_table, load_table
from paizhuo_api.service.tables.sweep import sweep
from paizhuo_api.store.interface import Unavailable
from tests.notify.kit import take_deliveries
from tests.openapi.matches import of_deals
from tests.simulation.audits.moves import plain
from tests.simulation.audits.replay import Replay
from tests.support.client import play_hint, seated
from tests.support.experts import made_up_expert, quick_experts

EXPERTS = {"game": "wushik", "bots": 3, "bot_level": "expert"}


@pytest.fixture(autouse=True)
def _quick_experts():
    with quick_experts():
        yield


@pytest.fixture
def faults(monkeypatch):
    logged = []
    monkeypatch.setattr(telemetry.logger, "error", lambda _, extra: logged.append(extra["error"]))
    return logged


@pytest.fixture
def player(api):
    return api.sign_up()


def jobs(ctx):
    return [read_job(job.body) for job in take_deliveries(ctx) if isinstance(job, ExpertsTurn)]


def work(ctx):
    while queued := jobs(ctx):
        for job in queued:
            assert attempt(ctx, job).retry_in is None


def stored(ctx, path):
    return load_table(ctx, path.split("/")[-1])


def opened(player, **table):
    return "/v1/tables/" + player.post("/v1/tables", EXPERTS | table)["id"]


@pytest.fixture
def turn(ctx, player):
    """A table at which the player has just moved, and the job that this called for."""
    path = opened(player, clock={"turn_seconds": 60})
    work(ctx)
    play_hint(player, path)
    [job] = jobs(ctx)
    return path, job


def bots_moves(table):
    """Each with the sight from which it was made."""
    moves = (move for move in Replay(table, [table.deal]).moves if table.taken[move.seat].bot)
    return [(table.game.sight(table.game_options, m.before.state, m.seat), plain(m.action)) for m in moves]


@pytest.mark.parametrize("game", GAME_IDS)
def test_experts_play_a_deal_and_think_only_in_the_worker(ctx, player, faults, game):
    wiring.install(replace(ctx, think=None))
    path = opened(player, game=game, options=of_deals(game, 1), orders={"autoplay": True})
    assert player.get(path)["status"] == "playing"
    work(ctx)
    assert player.get(path)["status"] == "finished" and not faults
    moves = bots_moves(stored(ctx, path))
    assert all(action == plain(made_up_expert(game, sight)) for sight, action in moves)


def test_one_job_and_one_write_take_the_table_round_to_the_person(ctx, player, turn):
    path, job = turn
    [thinker] = player.get(path)["waiting_for"]
    assert player.get(path)["seats"][thinker] == {
        "player": None,
        "name": "Bot",
        "bot": True,
        "level": "expert",
    }
    assert attempt(ctx, job).fate == "Delivered"
    assert player.get(path)["waiting_for"] == [0] and len(ctx.store.outbox.due_changes(ctx.now())) == 1
    assert jobs(ctx) == []


def test_no_thought_is_spent_where_there_is_no_choice(ctx, player):
    def think(game_id, level, sight):
        asked.append(sight)
        return ask_bot(game_id, level, sight)

    asked, path = [], opened(player, orders={"autoplay": True})
    work(replace(ctx, think=think))
    table = stored(ctx, path)
    assert 0 < len(asked) < len(bots_moves(table)) and not any(map(table.game.forced, asked))


def test_a_repeated_job_plays_nothing_and_does_not_think(ctx, player, turn):
    path, job = turn
    attempt(ctx, job)
    after = play_hint(player, path)["cursor"]
    assert attempt(replace(ctx, think=None), job).retry_in is None
    assert player.get(path)["cursor"] == after


@pytest.mark.parametrize("rival", ["the same job", "the clock"])
def test_a_job_that_is_overtaken_while_it_thinks_plays_nothing(ctx, clock, player, turn, monkeypatch, rival):
    def overtaken(*arguments):
        monkeypatch.undo()
        thoughts = thinking._thoughts(*arguments)
        attempt(ctx, job) if rival == "the same job" else clock.advance(EXPERTS_SECONDS)
        seen.append(player.get(path))
        return thoughts

    (path, job), seen = turn, []
    monkeypatch.setattr(thinking, "_thoughts", overtaken)
    assert attempt(ctx, job).retry_in is None
    assert [player.get(path)] == seen


def test_a_lost_job_gives_that_one_decision_to_the_normal_bot(ctx, clock, player, turn, faults):
    path, _ = turn
    before = stored(ctx, path)
    clock.advance(EXPERTS_SECONDS - 1)
    assert sweep(ctx, lambda: True) == 0
    clock.advance(1)
    assert sweep(ctx, lambda: True) == 1
    [(sight, action)] = bots_moves(stored(ctx, path))[len(bots_moves(before)) :]
    assert action == plain(load_bot("wushik")(sight)) and faults == ["ExpertLate"]
    work(ctx)
    assert player.get(path)["decision"] and faults == ["ExpertLate"]


@pytest.mark.parametrize("was_kept", [True, False])
def test_a_write_that_fails_is_tried_again_and_played_once(ctx, player, turn, monkeypatch, faults, was_kept):
    def failing(writes):
        if was_kept:
            write(writes)
        raise Unavailable("ReadTimeoutError")

    (path, job), write = turn, ctx.store.write
    with monkeypatch.context() as patch:
        patch.setattr(ctx.store, "write", failing)
        assert attempt(ctx, job).retry_in == (None if was_kept else 1)
    attempt(ctx, job)
    assert player.get(path)["waiting_for"] == [0] and len(ctx.store.outbox.due_changes(ctx.now())) == 1


def test_a_long_run_is_written_in_parts_each_with_its_own_job(ctx, clock, player, faults):
    def slowly(*arguments):
        clock.advance(3)
        return ask_bot(*arguments)

    path = opened(player, orders={"autoplay": True})
    [first] = jobs(ctx)
    attempt(replace(ctx, think=slowly), first)
    assert player.get(path)["status"] == "playing" and ctx.now() - first.queued_at == 6
    work(replace(ctx, think=slowly))
    assert player.get(path)["status"] == "finished" and not faults


@pytest.mark.parametrize(
    "wrong", [lambda *_: 1 / 0, lambda *_: {"type": "play", "cards": []}, lambda *_: {"type": "leave"}]
)
def test_a_faulty_expert_is_logged_and_the_normal_bot_plays(ctx, player, faults, wrong):
    path = opened(player, orders={"autoplay": True})
    work(replace(ctx, think=wrong))
    assert player.get(path)["status"] == "finished" and faults
    assert all(action == plain(load_bot("wushik")(sight)) for sight, action in bots_moves(stored(ctx, path)))


def test_experts_secret_answers_show_nothing(ctx, player):
    path = opened(player, game="lanzhou")
    before, [job] = player.request("GET", path), jobs(ctx)
    assert stored(ctx, path).thinking.keys() == {1, 2, 3} and json.loads(before.body)["waiting_for"] == []
    attempt(ctx, job)
    assert stored(ctx, path).thinking == {} and player.request("GET", path).body == before.body


def test_a_persons_secret_answer_neither_calls_for_a_job_nor_spoils_one(ctx, player):
    def think(*arguments):
        if player.get(path)["decision"]:
            play_hint(player, path)
            queued.extend(jobs(ctx))
        return ask_bot(*arguments)

    path, queued = opened(player, game="lanzhou"), []
    [job], kind = jobs(ctx), player.get(path)["decision"]["kind"]
    assert attempt(replace(ctx, think=think), job).fate == "Delivered" and not queued
    assert player.get(path)["decision"]["kind"] != kind


def test_a_claim_on_an_experts_discard_makes_no_pause_that_anyone_sees(ctx, player, monkeypatch):
    def think(game_id, level, sight):
        kinds.append(sight.decision["kind"])
        return ask_bot(game_id, level, sight)

    monkeypatch.setattr(thinking, "MOST_MOVES", 1000)
    path, kinds = opened(player, game="lanzhou"), []
    while ("turn", "claim") not in pairwise(kinds):
        kinds.clear()
        for job in jobs(ctx):
            attempt(replace(ctx, think=think), job)
        assert not stored(ctx, path).thinking
        play_hint(player, path)


def test_a_thought_from_an_outdated_sight_is_thought_again(ctx, api):
    def think(*arguments):
        if guest.id in stored(ctx, path).players:
            guest.post(f"{path}/leave")  # The fine changes the totals that every seat sees.
        return ask_bot(*arguments)

    path, (_, guest) = seated(api, 2, "lanzhou", bots=2, bot_level="expert")
    [job] = jobs(ctx)
    assert attempt(replace(ctx, think=think), job) == ("Waiting", 1)
    assert attempt(ctx, job) == ("Delivered", None) and not stored(ctx, path).thinking


def test_whoever_stands_in_for_a_person_is_the_normal_bot(api):
    path, (host, guest) = seated(api, 2, bots=2, bot_level="expert")
    guest.post(f"{path}/leave")
    assert [seat.get("level") for seat in host.get(path)["seats"]] == [None, None, "expert", "expert"]


def test_experts_rest_while_a_table_sleeps_and_go_on_when_it_wakes(ctx, clock, api):
    path, (host, guest) = seated(api, 2, "lanzhou", bots=2, bot_level="expert")
    [job] = jobs(ctx)
    change_table(ctx, path.split("/")[-1], lambda edit: setattr(edit.table.taken[0], "misses", 2))
    guest.post(f"{path}/leave")
    clock.advance(DAY)
    asleep = encode_table(stored(ctx, path))
    attempt(replace(ctx, think=None), job)
    assert host.get(path)["asleep"] and encode_table(stored(ctx, path)) == asleep and jobs(ctx) == []
    host.patch(f"{path}/orders", {"autoplay": False})
    assert stored(ctx, path).thinking
    work(ctx)
    assert not stored(ctx, path).thinking


def test_a_quick_match_is_filled_with_experts_and_its_rematch_keeps_them(ctx, player):
    path = "/v1/tables/" + player.post("/v1/tables/match", {"game": "wushik"})["id"]
    assert player.post(f"{path}/bots", {"bot_level": "expert"})["bot_level"] == "expert"
    player.patch(f"{path}/orders", {"autoplay": True})
    work(ctx)
    assert [seat.get("level") for seat in player.post(f"{path}/rematch")["seats"]] == [None, *["expert"] * 3]


@pytest.mark.parametrize(("asked", "level"), [(None, "expert"), ({"bot_level": "normal"}, None)])
def test_a_lobbys_bots_have_its_level_unless_the_host_fills_it_with_another(player, asked, level):
    seats = player.post(f"{opened(player, bots=1)}/bots", asked)["seats"]
    assert [seat.get("level") for seat in seats[1:]] == [level] * 3


def test_an_unknown_level_is_refused_with_those_that_there_are(player):
    problem = player.problem("POST", "/v1/tables", EXPERTS | {"bot_level": "master"})
    assert (problem["status"], problem["code"]) == (422, "unknown_level") and "expert" in problem["detail"]
    path = opened(player, bots=0)
    assert player.refusal("POST", f"{path}/bots", {"bot_level": ""}) == (422, "unknown_level")


def test_only_a_table_with_a_level_that_a_release_lacks_waits_for_it(ctx, player, monkeypatch):
    ours, plain_one = opened(player), opened(player, bot_level="normal")
    assert b"level" not in stored(ctx, plain_one).stored_json()
    monkeypatch.setattr("paizhuo.games.wushik.bots.BOTS", {"normal": load_bot("wushik")})
    assert player.refusal("GET", ours) == (503, "newer_format") and player.get(plain_one)


def test_the_cap_counts_each_table_once_as_experts_sit_down(api, clock, player, configure):
    configure(expert_tables_a_day=2)
    half_full, empty = opened(player, bots=1), opened(player, bots=0)
    opened(player), player.post(f"{half_full}/bots"), player.post(f"{half_full}/bots")
    refused = api.sign_up().request("POST", "/v1/tables", EXPERTS)
    assert (refused.status, refused.headers["Retry-After"]) == (429, str(DAY // 2))
    assert player.refusal("POST", f"{empty}/bots") == (429, "too_many_expert_tables")
    assert player.get(empty)["status"] == "waiting" and opened(player, bot_level="normal")
    clock.advance(DAY // 2)
    assert player.post(f"{empty}/bots")["status"] == "playing"


def test_with_experts_off_none_is_offered_and_those_in_play_give_way(api, player, turn, configure):
    (path, job), lobby = turn, opened(player, bots=0)
    assert api.get("/v1/games")["games"][0]["bot_levels"] == ["normal", "expert"]
    ctx = configure(expert_tables_a_day=0)
    assert api.get("/v1/games")["games"][0]["bot_levels"] == ["normal"]
    assert player.refusal("POST", "/v1/tables", EXPERTS) == (403, "experts_off")
    assert player.refusal("POST", f"{lobby}/bots") == (403, "experts_off")
    assert player.post(f"{lobby}/bots", {"bot_level": "normal"})["status"] == "playing"
    attempt(replace(ctx, think=None), job)
    table = player.get(path)
    assert table["decision"] and table["bot_level"] == "normal" and "level" not in table["seats"][1]
