from paizhuo.times import HOUR
from paizhuo_api.service.tables import edits, inbox
from tests.support.client import next_to_act, play_hint, seated


def listed(player, query=""):
    return [table["id"] for table in player.get(f"/v1/me/tables?{query}")["tables"]]


def opened(player, **table):
    return player.post("/v1/tables", {"game": "wushik", **table})["id"]


def test_your_turns_come_first_by_deadline(api):
    me = api.sign_up()
    lobby, slow, quick = opened(me), opened(me, bots=3), opened(me, bots=3, clock={"turn_seconds": HOUR})
    over = opened(me, bots=3, orders={"autoplay": True})
    tables = me.get("/v1/me/tables")["tables"]
    assert [(table["id"], table["your_turn"], table["deadline"]) for table in tables] == [
        (quick, True, "2027-01-01T01:00:00Z"),
        (slow, True, "2027-01-02T00:00:00Z"),
        (lobby, False, None),
    ]
    assert listed(me, "status=waiting") == [lobby]
    assert listed(me, "status=playing") == [quick, slow]
    assert listed(me, "status=finished") == [over]


def test_the_inbox_follows_each_move(api):
    path, players = seated(api, 4)
    for _ in range(2):
        table = play_hint(next_to_act(path, players), path)
        entries = [player.get("/v1/me/tables")["tables"][0] for player in players]
        assert [seat for seat, entry in enumerate(entries) if entry["your_turn"]] == table["waiting_for"]
        assert {entry["cursor"] for entry in entries} == {table["cursor"]}


def test_the_inbox_settles_an_overdue_table(api, clock):
    me = api.sign_up()
    opened(me, bots=3, clock={"turn_seconds": HOUR})
    clock.advance(HOUR)
    assert me.get("/v1/me/tables")["tables"][0]["deadline"] == "2027-01-01T02:00:00Z"


def test_lists_are_paged_newest_first(api, clock, monkeypatch):
    monkeypatch.setattr(inbox, "TABLES_A_PAGE", 2)
    me, made = api.sign_up(), {"waiting": [], "finished": []}
    for _ in range(3):
        clock.advance(1)
        made["waiting"].insert(0, opened(me))
        made["finished"].insert(0, opened(me, bots=3, orders={"autoplay": True}))
    for status, tables in made.items():
        first = me.get(f"/v1/me/tables?status={status}")
        last = me.get(f"/v1/me/tables?status={status}&after={first['next']}")
        assert [table["id"] for table in first["tables"] + last["tables"]] == tables
        assert last["next"] is None


def test_a_table_that_cannot_be_settled_is_still_listed(api, clock, monkeypatch):
    me = api.sign_up()
    broken = opened(me, bots=3, clock={"turn_seconds": HOUR})
    monkeypatch.setattr(edits, "settle", lambda *_: 1 / 0)
    clock.advance(HOUR)
    assert listed(me) == [broken]
