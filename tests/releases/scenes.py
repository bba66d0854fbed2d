"""What is done to leave one of everything in the store."""

import hmac
import json
from dataclasses import replace
from itertools import count
from unittest.mock import Mock, patch

from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

from paizhuo.games import load_bot, load_notation
from paizhuo.times import DAY
from paizhuo_api.chat.platforms.discord.interactions import Interaction, acknowledge
from paizhuo_api.notify.channels import CHANNELS
from paizhuo_api.notify.channels.contract import Failed
from paizhuo_api.notify.fan_out import jobs_for
from paizhuo_api.notify.workers import attempt
from paizhuo_api.service.challenges.closing import close_further
from paizhuo_api.service.challenges.daily import Daily, daily_key, open_todays
from paizhuo_api.service.challenges.items import load_challenge
from paizhuo_api.service.clubs.club_items import load_club
from paizhuo_api.service.clubs.counting import challenge_points_writes, count_result
from paizhuo_api.service.live.connections import connect
from paizhuo_api.service.operating import measures
from paizhuo_api.service.tables.departures import Departure
from paizhuo_api.service.talk.removal import remove_message
from tests.challenges.kit import Challenge, work
from tests.notify.kit import APP_SUBSCRIPTIONS, SUBSCRIPTIONS, base64url, take_changes, take_deliveries
from tests.releases.moments import MOMENTS, Moment, after
from tests.support.sockets import MemorySockets, ticket_for
from tests.table.tables import asked
from tests.talk.kit import RECORDING, finish

ENVIRONMENT = {
    "PAIZHUO_APNS_APPLICATION": "apns",
    "PAIZHUO_FCM_APPLICATION": "fcm",
    "PAIZHUO_QQ_TOKEN": "token",
    "PAIZHUO_QQ_SECRET": "secret",
    "PAIZHUO_QQ_URL": "http://127.0.0.1:9",
}
WEBHOOK = {"type": "webhook", "url": "https://paizhuo.example.com/hook"}
LAST_EVENTS = 6


def accounts(studio):
    quiet = {"time_zone": "Asia/Shanghai", "quiet_hours": {"start": "23:00", "end": "07:30"}, "lang": "zh"}
    studio.send("mei", "PATCH", "/v1/me", quiet)
    studio.hold("mei's phone", studio.send("mei", "POST", "/v1/me/tokens", {"name": "手机"})["token"])
    studio.hold("app", studio.send("stranger", "POST", "/v1/apps", {"name": "Tea house"})["key"])
    key = studio.send("app", "POST", "/v1/apps/me/keys")["key"]
    device = studio.send("app", "POST", "/v1/apps/me/tokens", {"user": {"id": "张三", "name": "Zhang"}})
    studio.hold("user's device", device["token"], device["player"])
    studio.hold("user, by key", key, **{"Paizhuo-User": "%E5%BC%A0%E4%B8%89"})
    for who in "mei", "bo", "mei's phone", "user's device", "user, by key":
        studio.ask(who, "/v1/me")
    studio.ask("mei's phone", "/v1/me/tokens")
    studio.ask("app", "/v1/apps/me")


def games(studio):
    for name, moment in MOMENTS.items():
        studio.stage(name, moment)
    studio.ask(*studio.move("wushik"))
    studio.ask("user's device", studio.path("wushik"))
    studio.ask("mei", f"{studio.path('shengji, one deck, deal 3')}/events")


def orders(studio):
    studio.send(
        "bo", "PATCH", f"{studio.path('lanzhou, deal 2')}/orders", {"claims": ["5p"], "keep_stakes": True}
    )
    planner = studio.people_at("wushik")[asked(studio.table("wushik"))[0] - 1]
    plan = {"cursor": studio.table("wushik").cursor, "actions": [{"type": "pass"}]}
    studio.send(planner, "PATCH", f"{studio.path('wushik')}/orders", {"plan": plan})
    studio.ask(planner, f"{studio.path('wushik')}/orders")
    studio.ask("bo", f"{studio.path('lanzhou, deal 2')}/orders")


def quick_play(studio):
    wanted = {"game": "wushik", "bots": 2, "orders": {"easy": True}}
    opened = studio.send_and_repeat("lan", "/v1/tables", wanted, {"Idempotency-Key": "quick"})
    studio.tables["quick play"] = opened["id"]
    studio.send("tao", "POST", "/v1/tables/join", {"code": opened["code"]})
    for _ in range(12):
        studio.move("quick play")
    table = studio.table("quick play")
    waiting = "tao" if asked(table) == [0] else "lan"
    plan = {"cursor": table.cursor, "actions": [{"type": "pass"}], "lasts": True}
    studio.send(waiting, "PATCH", f"{studio.path('quick play')}/orders", {"plan": plan})
    studio.ask(waiting, f"{studio.path('quick play')}/orders")
    studio.ask(waiting, f"{studio.path('quick play')}/events")


def programs(studio):
    made = studio.send("stranger", "POST", "/v1/players", {"name": "Thrifty", "bot": True})
    studio.hold("program", made["token"], made["id"])
    opened = studio.send("program", "POST", "/v1/tables", {"game": "wushik", "bots": 3, "hints": False})
    studio.tables["no hints"] = opened["id"]
    studio.ask("program", "/v1/me")
    studio.ask("program", studio.path("no hints"))


def lobbies(studio):
    lobby = studio.send_and_repeat("bo", "/v1/tables", {"game": "lanzhou"}, {"Idempotency-Key": "first"})
    studio.ask("lan", f"/v1/invites/{lobby['code']}")
    studio.tables["lobby"] = lobby["id"]
    studio.tables["quick match"] = studio.send("lan", "POST", "/v1/tables/match", {"game": "wushik"})["id"]
    studio.tables["rematch"] = studio.send("mei", "POST", f"{studio.path('wushik, finished')}/rematch")["id"]


def leaving(studio):
    studio.stage("deserted", Moment("lanzhou", {"deals": 1}, 2, after(20)))
    studio.send("bo", "POST", f"{studio.path('deserted')}/leave")
    studio.tables["abandoned"] = studio.send("tao", "POST", "/v1/tables", {"game": "wushik"})["id"]
    studio.send("tao", "POST", f"{studio.path('abandoned')}/leave")


def absence(studio):
    studio.stage("handed over", Moment("lanzhou", {"deals": 1}, 2, after(20)))
    waiting = next(
        who for who in ("mei", "bo") if not studio.send(who, "GET", studio.path("handed over"))["decision"]
    )
    studio.send(waiting, "PATCH", f"{studio.path('handed over')}/orders", {"autoplay_deal": 1})
    wanted = {"game": "wushik", "bots": 3, "clock": {"turn_seconds": 5}}
    studio.tables["asleep"] = studio.send("tao", "POST", "/v1/tables", wanted)["id"]
    for _ in range(2):
        studio.ctx.clock.advance(5)
        studio.send("tao", "GET", studio.path("asleep"))
    studio.ctx.store.write(
        [Departure(table_id=studio.tables["abandoned"], player_id="0" * 16).put(studio.ctx.now())]
    )


def chat(studio):
    take_changes(studio.ctx)
    studio.send_and_repeat("app", APP_SUBSCRIPTIONS, WEBHOOK | {"topic": "messages"})
    ids = count()

    def message(text):
        return {"message_id": next(ids), "room": "lounge", "user": {"id": "张三"}, "text": text}

    opened = studio.send_and_repeat("app", "/v1/chat/messages", message("开桌 五十K"))
    studio.tables["chat"] = opened["table"]
    studio.send("app", "POST", "/v1/chat/messages", message("补位"))
    table = studio.table("chat")
    typed = load_notation(table.game_id).write_move(load_bot(table.game_id)(table.sight(0))).say("zh")
    studio.send_and_repeat("app", "/v1/chat/messages", message(typed))
    studio.move("chat")
    take_deliveries(studio.ctx)
    studio.send("app", "GET", "/v1/apps/me/messages")
    studio.send("app", "POST", "/v1/chat/messages", message("安静模式"))
    studio.send_and_repeat("app", "/v1/chat/messages", message("网页"))


def chat_platform(studio):
    event = {"post_type": "message", "message_type": "group", "time": studio.ctx.now(), "self_id": 1}
    body = json.dumps(event | {"user_id": 2, "group_id": 3, "message_id": 4, "message": "开桌 升级"}).encode()
    signature = hmac.digest(ENVIRONMENT["PAIZHUO_QQ_SECRET"].encode(), body, "sha1").hex()
    studio.send("stranger", "POST", "/v1/chat/qq", body, {"X-Signature": f"sha1={signature}"})
    unanswered = {"id": 5, "type": 2, "data": {"name": "tables"}, "user": {"id": "6", "username": "bo"}}
    acknowledge(studio.ctx, Interaction.model_validate(unanswered))


def subscriptions(studio):
    server, browser = (ec.derive_private_key(secret, ec.SECP256R1()) for secret in (1 << 200, 1 << 201))
    with patch.object(ec, "generate_private_key", return_value=server):
        studio.send("stranger", "GET", "/v1/push-key")
    point = browser.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
    keys = {"p256dh": base64url(point), "auth": base64url(bytes(16))}
    studio.send(
        "mei's phone", "POST", SUBSCRIPTIONS, {"type": "webpush", "endpoint": WEBHOOK["url"], "keys": keys}
    )
    studio.send("mei", "POST", SUBSCRIPTIONS, {"type": "apns", "token": "ab" * 32})
    studio.send("mei", "POST", SUBSCRIPTIONS, {"type": "fcm", "token": "device:1"})
    studio.send_and_repeat("mei", SUBSCRIPTIONS, WEBHOOK | {"table": studio.tables["shengji, three decks"]})
    studio.send_and_repeat("app", APP_SUBSCRIPTIONS, WEBHOOK)
    failing = studio.send("tao", "POST", SUBSCRIPTIONS, WEBHOOK)
    studio.send("tao", "POST", f"{SUBSCRIPTIONS}/{failing['id']}/test")
    with patch.dict(CHANNELS, webhook=Mock(side_effect=Failed("http_500"))):
        attempt(
            studio.ctx, next(each for each in take_deliveries(studio.ctx) if getattr(each, "is_test", False))
        )
    studio.ask("stranger", "/v1/push-key")
    studio.ask("mei", SUBSCRIPTIONS)
    studio.ask("tao", SUBSCRIPTIONS)


def sockets(studio):
    connect(
        replace(studio.ctx, sockets=MemorySockets()), ticket_for(studio.client("mei")), "L0SM9cOFvHcCIhw="
    )


def work_in_hand(studio):
    """Deliveries on every channel are queued, and one change is still to be turned into its deliveries."""
    outbox = studio.ctx.store.outbox
    studio.move("shengji, three decks")
    studio.move("chat")
    changes = outbox.due_changes(studio.ctx.now())
    outbox.exchange(changes, [each for c in changes for each in jobs_for(studio.ctx, c.old, c.new)])
    studio.move("shengji, four decks")


def experts(studio):
    """They have answered, and a repeat of their job is still queued."""
    wanted = {"game": "wushik", "bots": 3, "bot_level": "expert"}
    opened = studio.send_and_repeat("lan", "/v1/tables", wanted, {"Idempotency-Key": "experts"})
    studio.tables["experts"] = opened["id"]
    if opened["decision"]:
        studio.move("experts")
    [job] = (each for each in take_deliveries(studio.ctx) if each.THINKS)
    attempt(studio.ctx, job)
    take_changes(studio.ctx)
    studio.ctx.store.outbox.exchange([], [job])


def replays(studio):
    """A link, an answer of the expert's, and a question whose job is still queued."""
    deal = f"{studio.path('wushik, finished')}/deals/1"
    take_changes(studio.ctx)
    link = studio.send("mei", "POST", f"{deal}/link")
    studio.ask("stranger", f"/v1/replays/{link['code']}")
    studio.ask("mei", f"{studio.path('shengji, one deck, deal 3')}/deals")
    studio.send_and_repeat("mei", f"{deal}/advice", {"frame": 1})
    attempt(studio.ctx, *take_deliveries(studio.ctx))
    studio.send("mei", "POST", f"{deal}/advice", {"frame": 2})
    studio.ctx.store.outbox.exchange([], take_deliveries(studio.ctx))


def clubs(studio):
    """A rated table, one that a bot finished for a player who left, and one that is yet to be counted."""

    def seated(people, **wanted):
        opened = studio.send(
            people[0], "POST", "/v1/tables", {"game": "wushik", "club": club["id"], **wanted}
        )
        for who in people[1:]:
            studio.send(who, "POST", "/v1/tables/join", {"code": opened["code"]})
        return opened["id"]

    def play_out(table_id):
        studio.tables["uncounted"] = table_id
        while studio.table("uncounted").live:
            studio.move("uncounted")
        return table_id

    founding = {"name": "茶馆", "time_zone": "Asia/Shanghai"}
    club = studio.send("mei", "POST", "/v1/clubs", founding, {"Idempotency-Key": "club"})
    path, everyone = f"/v1/clubs/{club['id']}", ["mei", "bo", "lan", "tao"]
    rules = {"options": {"decks": 3}, "clock": {"turn_seconds": 3600}, "quick_play": True, "hints": False}
    studio.send("mei", "PATCH", path, {"rules": {"shengji": rules}})
    ids = {who: studio.send(who, "GET", "/v1/me")["id"] for who in (*everyone, "user's device")}
    for who in ids:
        studio.send(who, "POST", "/v1/clubs/join", {"code": club["code"]})
    count_result(studio.ctx, play_out(seated(everyone)))
    deserted = seated(["bo", "lan"], bots=2)
    studio.send("lan", "POST", f"/v1/tables/{deserted}/leave")
    count_result(studio.ctx, play_out(deserted))
    play_out(seated(["user's device"], bots=3))
    stored = load_club(studio.ctx, club["id"])
    studio.ctx.store.write(
        challenge_points_writes(studio.ctx, stored, "wushik", ids["bo"], 3, studio.ctx.now())
    )
    studio.send("mei", "PATCH", f"{path}/members/{ids['tao']}", {"barred": True})
    studio.send("lan", "POST", f"{path}/leave")
    studio.send("app", "PATCH", "/v1/apps/me", {"match_within_app": True})
    studio.tables["club match"] = studio.send(
        "bo", "POST", "/v1/tables/match", {"game": "shengji", "club": club["id"]}
    )["id"]
    take_changes(studio.ctx)
    studio.ask("mei", "/v1/clubs", "POST", founding, {"Idempotency-Key": "club"})
    for part in "/members", "/tables", "/results", f"/members/{ids['bo']}/ratings?game=wushik":
        studio.ask("mei", path + part)
    for which in "", "&month=2027-01", "&by=challenge_points":
        studio.ask("bo", f"{path}/standings?game=wushik{which}")
    for part in "users", "tables", "results":
        studio.ask("app", f"/v1/apps/me/{part}")


def challenges(studio):
    """One that has closed and given its points, one with entries at every stage, and a daily one."""
    ctx = studio.ctx
    mei, bo, lan = map(studio.client, ("mei", "bo", "lan"))
    club = mei.post("/v1/clubs", {"name": "同牌"})
    path = f"/v1/clubs/{club['id']}"
    for member in bo, lan:
        member.post("/v1/clubs/join", {"code": club["code"]})
    closed = Challenge(ctx, mei, "lanzhou", club=club["id"], open_seconds=1)
    closed.play(mei)
    closed.enter(bo)
    ctx.clock.advance(1)
    while close_further(ctx, load_challenge(ctx, closed.id)):
        pass
    still_open = Challenge(ctx, lan, "lanzhou", club=club["id"])
    studio.tables["entry, finished"] = still_open.play(lan)["id"]
    bo.post(f"/v1/tables/{still_open.enter(bo)['id']}/leave")
    still_open.enter(mei)
    mei.post(f"{path}/daily", {"game": "lanzhou", "hour": 20, "time_zone": "Asia/Shanghai"})
    open_todays(ctx, Daily.find(ctx, daily_key(club["id"])))
    asking = {"message_id": "challenge", "room": None, "user": {"id": "张三"}, "text": "挑战 兰州麻将"}
    studio.send_and_repeat("app", "/v1/chat/messages", asking)
    work(ctx)
    for who in "mei", "bo", "lan":
        for target in closed.path, still_open.path, "/v1/me/challenges":
            studio.ask(who, target)
    for part in "challenges", "daily", "standings?game=lanzhou&by=challenge_points":
        studio.ask("mei", f"{path}/{part}")
    studio.ask("lan", f"{still_open.path}/entries/0")
    studio.ask("stranger", f"/v1/invites/{still_open.code}/challenge")


def talk(studio):
    """Every kind of message, a mute and a removal, among strangers and then at their rematch."""
    mei, bo = studio.client("mei"), studio.client("bo")
    for player in mei, bo:
        table_id = player.post("/v1/tables/match", {"game": "wushik", "options": {"jokers": True}})["id"]
        player.patch(f"/v1/tables/{table_id}/talk", {"agreed": True})
    path = f"/v1/tables/{table_id}"
    mei.post(f"{path}/bots")
    bo.post(f"{path}/talk", {"phrase": "hello"})
    bo.post(f"{path}/talk/voice", RECORDING)
    remove_message(studio.ctx, table_id, bo.post(f"{path}/talk", {"text": "Removed"})["seq"])
    studio.send_and_repeat("mei", f"{path}/talk", {"text": "晚饭后接着打 🀄"}, {"Idempotency-Key": "talk"})
    mei.patch(f"{path}/talk", {"read": 1})
    bo.patch(f"{path}/talk", {"mute": mei.get("/v1/me")["id"]})
    finish(path, [mei, bo])
    rematch = mei.post(f"{path}/rematch")["id"]
    take_changes(studio.ctx)
    for who, at in ("mei", table_id), ("bo", table_id), ("mei", rematch):
        studio.ask(who, f"/v1/tables/{at}/talk")


def running(studio):
    """A lobby that its host has arranged, and a table after each kind of proposal, or in the midst of one."""
    mei, bo, lan, tao = map(studio.client, ("mei", "bo", "lan", "tao"))

    def table(name, *guests, **wanted):
        opened = mei.post("/v1/tables", {"game": "wushik", "bots": 3 - len(guests), **wanted})
        for guest in guests:
            guest.post("/v1/tables/join", {"code": opened["code"]})
        studio.tables[name] = opened["id"]
        return studio.path(name), opened["code"]

    def propose(path, proposer, terms, *voters, agree=True):
        proposal = proposer.post(f"{path}/proposals", terms)["proposal"]
        for voter in voters:
            voter.post(f"{path}/votes", {"proposal": proposal["id"], "agree": agree})

    path, _ = table("arranged lobby", bo, lan, bots=0)
    studio.send_and_repeat("mei", f"{path}/seats", {"swap": [1, 2]}, {"Idempotency-Key": "swap"})
    mei.delete(f"{path}/seats/1")

    path, code = table("substituted", bo, lan)
    propose(path, mei, {"type": "remove", "seat": 2}, bo)
    propose(path, tao, {"type": "substitute", "code": code, "seat": 2}, mei, bo)
    tao.post(f"{path}/leave")
    propose(path, bo, {"type": "clock", "clock": {"turn_seconds": 7200, "bank_seconds": 60}}, mei)
    next(each for each in (mei, bo) if not each.get(path)["decision"]).post(f"{path}/nudges", {})

    path, code = table("asked for a seat", bo)
    propose(path, bo, {"type": "end"}, mei, agree=False)
    propose(path, lan, {"type": "substitute", "code": code}, mei)
    studio.ask("lan", f"/v1/invites/{code}/seat")
    studio.ask("lan", "/v1/me/tables")

    propose(table("paused", bo)[0], mei, {"type": "pause", "seconds": DAY}, bo)

    path, _ = table("ended early", options={"room": "1000"})
    mei.patch(f"{path}/orders", {"autoplay_deal": 1})
    propose(path, mei, {"type": "end"})
    take_changes(studio.ctx)


def nuisances(studio):
    """A block that has split a quick match, reports at every stage, and all that the operator can do."""
    made = studio.send("stranger", "POST", "/v1/players", {"name": "Rude"})
    studio.hold("nuisance", made["token"], made["id"])
    rude = {"player": made["id"]}
    studio.send_and_repeat("lan", "/v1/me/blocks", rude)
    studio.tables["second quick match"] = studio.send(
        "nuisance", "POST", "/v1/tables/match", {"game": "wushik"}
    )["id"]
    opened = studio.send("tao", "POST", "/v1/tables", {"game": "wushik", "bots": 2})
    studio.send("nuisance", "POST", "/v1/tables/join", {"code": opened["code"]})
    studio.send("nuisance", "POST", f"/v1/tables/{opened['id']}/talk/voice", RECORDING)
    studio.send("tao", "POST", "/v1/reports", rude | {"table": opened["id"], "message": 1, "note": "Listen"})
    measures.close_report(studio.ctx, studio.send("lan", "POST", "/v1/reports", rude)["id"])
    measures.remove_name(studio.ctx, made["id"])
    user = studio.send("app", "POST", "/v1/apps/me/tokens", {"user": {"id": "spammer"}})
    measures.suspend(studio.ctx, user["player"], "Advertising")
    studio.send_and_repeat("tao", "/v1/me/recovery-code", None, {"Idempotency-Key": "recovery"})
    take_changes(studio.ctx)
    studio.ask("lan", "/v1/me/blocks")


def looking(studio):
    for name in studio.tables:
        people = studio.people_at(name)
        for who in people:
            studio.ask(who, studio.path(name))
        if people and (cursor := studio.table(name).cursor):
            studio.ask(people[0], f"{studio.path(name)}/events?after={max(cursor - LAST_EVENTS, 0)}")
    studio.ask("bo", "/v1/me/tables")
    studio.ask("mei", "/v1/me/tables?status=finished")


SCENES = [
    accounts,
    games,
    orders,
    quick_play,
    programs,
    lobbies,
    leaving,
    absence,
    clubs,
    challenges,
    talk,
    running,
    nuisances,
    chat,
    chat_platform,
    subscriptions,
    sockets,
    replays,
    experts,
    work_in_hand,
    looking,
]
