"""What a release stored opens, whole, in this one."""

from dataclasses import replace
from unittest.mock import Mock

import pytest

from paizhuo.games import load_bot
from paizhuo.table.verify import verify
from paizhuo.times import DAY, timestamp
from paizhuo_api.notify.channels import CHANNELS
from paizhuo_api.notify.jobs import read_job
from paizhuo_api.notify.workers import attempt
from paizhuo_api.service.accounts.players import load_player
from paizhuo_api.service.challenges.items import CHALLENGE_SORT_KEY, Challenge, load_entries
from paizhuo_api.service.tables.edits import load_table
from paizhuo_api.service.tables.sweep import sweep
from paizhuo_api.service.tables.table_items import TABLE_SORT_KEY, table_from, table_key
from paizhuo_api.service.tables.thinking import answer_for_experts, occasion_of
from paizhuo_api.service.tables.totals import totals_writes
from tests.notify.kit import take_deliveries
from tests.releases.folders import differences
from tests.support.client import play_hint
from tests.support.replays import check_replay

pytestmark = pytest.mark.usefixtures("ctx")
in_sqlite = pytest.mark.parametrize("store", ["sqlite"], indirect=True)


def seats_at(release, name):
    table = release.clients["tables"][name]
    return f"/v1/tables/{table['id']}", [release.client(who) for who in table["people"]]


def tables_in_play(release):
    stored = {item.key: item for item in release.items}
    tables = {name: table_from(stored[table_key(t["id"])]) for name, t in release.clients["tables"].items()}
    return {name: each for name, each in tables.items() if each.status == "playing" and not each.paused_until}


def test_old_tokens_get_the_answers_that_they_got_then(release, store):
    for kept in release.lines("answers"):
        answer = release.client(kept["who"]).json(*kept["request"])
        assert differences(kept["answer"], answer) == [], kept["request"]
    found = store.get_many([item.key for item in release.items])
    assert sorted(found) == sorted(release.items), "A look or a repeat wrote something."


def play_for_a_person(ctx, release, name):
    """Some tables give no hints."""
    path, people = seats_at(release, name)
    table = load_table(ctx, release.clients["tables"][name]["id"])
    for seat, person in zip(table.players.values(), people, strict=True):
        if table.taken[seat].question:
            action = load_bot(table.game_id)(table.sight(seat))
            return person.post(
                f"{path}/actions", {"decision": str(table.taken[seat].asked), "action": action}
            )
    return None


def test_every_table_takes_a_move(release, ctx):
    for name, table in tables_in_play(release).items():
        assert play_for_a_person(ctx, release, name) or table.thinking, name


@in_sqlite
def test_every_table_plays_on_to_the_end_of_its_deal_and_its_record_verifies(release, ctx):
    hasty = replace(ctx, think=lambda game_id, _, sight: load_bot(game_id)(sight))
    for name, table in tables_in_play(release).items():
        path, people = seats_at(release, name)
        for person in people:
            # An entry refuses this, and so does a table that has ended by now.
            person.request("PATCH", f"{path}/orders", {"autoplay": True})
        while (now := load_table(ctx, table.id)).live and now.deal.number == table.deal.number:
            if occasion := occasion_of(now):
                answer_for_experts(hasty, table.id, occasion)
            else:
                assert play_for_a_person(ctx, release, name), name
        deal = verify(people[0].get(f"{path}/record"))["deals"][table.deal.number - 1]
        made = [{"seat": e.seat, "action": e.action} for e in table.deal.log.entries() if e.action]
        assert deal["moves"][: len(made)] == made, name


def test_exported_records_verify(release):
    records = release.lines("records")
    assert {verify(record)["table"] for record in records} >= {
        table["id"] for name, table in release.clients["tables"].items() if name.endswith("finished")
    }


@in_sqlite
def test_every_finished_deal_replays(release):
    replayed = set()
    for name in release.clients["tables"]:
        path, people = seats_at(release, name)
        for deal in people[0].get(f"{path}/record")["deals"] if people else ():
            replay = people[0].get(f"{path}/deals/{deal['number']}")
            check_replay(replay, deal)
            replayed.add(replay["game"])
    assert replayed >= {"shengji", "wushik", "lanzhou"}


def test_the_sweep_finds_every_running_clock(release, store, clock):
    clock.advance(8 * DAY)
    tables = [table_from(item) for item in release.items if item.key.sort == TABLE_SORT_KEY]
    assert set(store.due(clock.now)) >= {
        table_key(table.id) for table in tables if table.live and not table.asleep
    }


@in_sqlite
def test_clocks_run_out(release, ctx, clock):
    clock.advance(2 * DAY)
    sweep(ctx, lambda: True)
    for name, table in tables_in_play(release).items():
        assert table_from(ctx.store.get(table_key(table.id))).cursor > table.cursor or table.asleep, name


@in_sqlite
def test_a_vote_goes_on_a_pause_ends_and_the_removed_stay_out(release, ctx, clock):
    if "paused" not in release.clients["tables"]:
        pytest.skip("It had no votes.")
    (path, (_, voter)), outsider = seats_at(release, "asked for a seat"), release.client("lan")
    voter.post(f"{path}/votes", {"proposal": voter.get(path)["proposal"]["id"], "agree": True})
    assert outsider.get(path)["state"]["hand"]
    path, (host, _) = seats_at(release, "arranged lobby")
    assert outsider.refusal("POST", "/v1/tables/join", {"code": host.get(path)["code"]}) == (403, "removed")
    clock.advance(DAY)
    assert play_for_a_person(ctx, release, "paused")["paused_until"] is None


@in_sqlite
def test_lobbies_are_found_as_they_were_left(release, api):
    tables, newcomer = release.clients["tables"], api.sign_up()
    assert newcomer.post("/v1/tables/match", {"game": "wushik"})["id"] == tables["quick match"]["id"]
    path, (player,) = seats_at(release, "wushik, finished")
    assert player.post(f"{path}/rematch")["id"] == tables["rematch"]["id"]
    path, (host,) = seats_at(release, "lobby")
    newcomer.post("/v1/tables/join", {"code": host.get(path)["code"]})
    assert host.post(f"{path}/bots")["status"] == "playing"


@in_sqlite
def test_a_room_knows_its_table_and_its_feed_goes_on(release, ctx):
    app, (path, (player,)) = release.client("app"), seats_at(release, "chat")
    asking = {"message_id": "later", "room": "lounge", "user": {"id": "onlooker"}, "text": "table"}
    assert app.post("/v1/chat/messages", asking)["table"] == release.clients["tables"]["chat"]["id"]
    cursor = app.get("/v1/apps/me/messages")["cursor"]
    play_hint(player, path)
    take_deliveries(ctx)
    assert app.get(f"/v1/apps/me/messages?after={cursor}")["messages"]


@in_sqlite
def test_what_was_queued_or_pending_is_delivered(ctx, monkeypatch):
    outbox, sent = ctx.store.outbox, {kind: Mock() for kind in CHANNELS}
    for kind, channel in sent.items():
        monkeypatch.setitem(CHANNELS, kind, channel)
    while lanes := outbox.due_jobs(ctx.now()):
        for queued in lanes:
            assert attempt(ctx, read_job(queued.body)).fate == "Delivered"
            outbox.finish(queued)
    assert {kind for kind, channel in sent.items() if channel.called} >= {"webhook", "webpush", "apns", "fcm"}
    assert {attempt(ctx, delivery).fate for delivery in take_deliveries(ctx)} == {"Delivered"}


@in_sqlite
def test_a_player_and_an_app_can_be_deleted_whole(release, store):
    player, app = release.client("mei"), release.client("app")
    partitions = f"player#{player.get('/v1/me')['id']}", f"app#{app.get('/v1/apps/me')['id']}"
    assert set(partitions) <= {item.key.partition for item in release.items}
    player.delete("/v1/me")
    app.delete("/v1/apps/me")
    assert [store.query(partition, "", limit=1) for partition in partitions] == [[], []]


@in_sqlite
def test_a_desertion_counts_for_the_account_that_left_and_not_for_a_later_one_with_its_id(release, ctx):
    (path, (player,)), deserter = seats_at(release, "deserted"), release.client("bo")
    before = deserter.get("/v1/me")
    table = table_from(ctx.store.get(table_key(player.get(path)["id"])))
    [left] = [event for event in player.get(f"{path}/events")["events"] if event["type"] == "player_left"]
    assert timestamp(table.taken[left["seat"]].deserted_at) == left["at"]
    account = load_player(ctx, before["id"])
    assert account.key in [write.item.key for write in totals_writes(ctx, table)]
    ctx.store.write([account.model_copy(update={"created_at": ctx.now()}).put()])
    assert account.key not in [write.item.key for write in totals_writes(ctx, table)]


@in_sqlite
def test_the_buttons_that_were_sent_still_work(release, ctx):
    app, (path, (player,)) = release.client("app"), seats_at(release, "chat")
    *_, prompt = (each for each in app.get("/v1/apps/me/messages")["messages"] if "user" in each["to"])
    cursor = player.get(path)["cursor"]
    pressed = {"message_id": "pressed", "room": None, "user": {"id": prompt["to"]["user"]}}
    reply = app.post("/v1/chat/messages", pressed | {"text": prompt["buttons"][0]["text"]})
    assert reply["messages"] and player.get(path)["cursor"] > cursor


@in_sqlite
def test_every_challenge_closes_and_each_entry_ends(release, ctx, clock):
    stored = [item.key for item in release.items if item.key.sort == CHALLENGE_SORT_KEY]
    if not stored:
        pytest.skip("It had no challenges.")
    clock.advance(2 * DAY)
    sweep(ctx, lambda: True)
    for challenge in Challenge.find_many(ctx, stored):
        assert (challenge.ranked, challenge.awarded) == (True, challenge.size)
        assert all(entry.ended for entry in load_entries(ctx, challenge)[1:])
