"""A player's download of all that is held about them."""

import json
import re
from base64 import b64decode
from dataclasses import replace

import pytest

from paizhuo_api.chat.platforms.mailboxes import Mailbox
from paizhuo_api.service.accounts import held
from paizhuo_api.service.accounts.players import load_player
from paizhuo_api.service.clubs.counting import count_result
from paizhuo_api.service.live.connections import connect
from paizhuo_api.service.tables.edits import load_table
from paizhuo_api.store.dynamodb import DynamoDbStore
from tests.releases.fields import document_kinds
from tests.support.accounts import everything_in, new_app, token_for
from tests.support.client import seated
from tests.support.sockets import MemorySockets, ticket_for
from tests.support.template import TABLE_NAME
from tests.talk.kit import RECORDING

TOLD_AS = {
    "player": "Player Credential AppUser App",
    "recovery_code": "RecoveryCode RecoverablePlayer",
    "table": "Membership Departure AppSeat",
    "message": "Said Message",
    "talk_settings": "TalkLink Talk",
    "club": "ClubLink Member Club",
    "club_standing": "Standing Place",
    "club_result": "Played Result",
    "challenge": "ChallengeLink Challenge Entry",
    "block": "Block",
    "report": "ReportLink Report",
    "subscriptions": "Subscriptions",
    "sockets": "Connections",
    "test_notice": "RequestedTest",
    "sign_in_links": "_Links",
    "request": "TableRequest",
    "chat_reply": "KeptReply",
    "unsent_chat_messages": "Mailbox",
    "allowance": "Allowance",
}
"""By kind of record, the kinds of item that it tells of."""
ABOUT_NO_PLAYER = (
    "InviteCode MatchLobby Listing Uncounted ClubCode ChallengeCode Daily Room PushKey Device "
    "DealLink LinkedDeal AdviceRequest KeptAdvice"
)
ON_ITS_WAY_TO_AN_APP = "Head Batch _Unread _Entry Listener _Posted KeptInteraction"
"""Chat's messages, which their app or platform fetches, and which expire within two days."""


@pytest.fixture
def store(request, sqlite_store):
    if getattr(request, "param", None) == "dynamodb":
        return DynamoDbStore(request.getfixturevalue("dynamodb"), TABLE_NAME)
    return sqlite_store


def pages_of(player):
    page = {"next": ""}
    while page["next"] is not None:
        yield (page := player.get(f"/v1/me/data?after={page['next']}"))


def records_of(player):
    return [record for page in pages_of(player) for record in page["records"]]


class Busy:
    """A player and an app's user who have done one of everything with each other."""

    def __init__(self, api, ctx):
        self.app = new_app(api)
        self.people = mei, user = api.sign_up("梅"), token_for(self.app, "1")
        club = mei.post("/v1/clubs", {"name": "Tea house"})
        user.post("/v1/clubs/join", {"code": club["code"]})
        for more in {"club": club["id"], "orders": {"autoplay": True}}, {}:
            self.table = mei.post("/v1/tables", {"game": "wushik", "bots": 2, **more})
            user.post("/v1/tables/join", {"code": self.table["code"]})
            if more:
                count_result(ctx, self.table["id"])
        talk = f"/v1/tables/{self.table['id']}/talk"
        mei.post(talk, {"text": "Hello"})
        mei.patch(talk, {"read": 1})
        mei.post("/v1/challenges/join", {"code": mei.post("/v1/challenges", {"game": "wushik"})["code"]})
        mei.post("/v1/me/blocks", {"player": user.id})
        mei.post("/v1/reports", {"player": user.id, "note": "A nuisance"})
        hook = mei.post("/v1/me/subscriptions", {"type": "webhook", "url": "https://example.com/hook"})
        mei.post(f"/v1/me/subscriptions/{hook['id']}/test")
        connect(replace(ctx, sockets=MemorySockets()), ticket_for(mei), "socket")
        message = {"message_id": 1, "room": None, "user": {"id": "1"}, "text": "hand"}
        self.app.post("/v1/chat/messages", message)
        ctx.store.write([Mailbox(partition=f"player#{user.id}", platform="qq").put()])
        self.secrets = [
            hook["secret"],
            mei.post("/v1/me/recovery-code")["code"],
            mei.post("/v1/me/links")["code"],
        ]


@pytest.fixture
def busy(api, configure):
    return Busy(api, configure(rate_limits=True))


def test_every_kind_of_item_is_told_of_or_known_to_be_about_no_player():
    listed = " ".join([*TOLD_AS.values(), ABOUT_NO_PLAYER, ON_ITS_WAY_TO_AN_APP]).split()
    advice = "If it is about a player, give it a row in service/accounts/held.py. Then list it here."
    assert sorted(kind.__name__ for kind in document_kinds()) == sorted(listed), advice


def test_the_download_has_every_kind_of_record_and_passes_over_no_item(busy, store):
    records = [record for each in busy.people for record in records_of(each)]
    assert {record["kind"] for record in records} == TOLD_AS.keys()
    prefixes = (*(prefix for prefix, _ in held.HELD.values()), *held.WITHHELD)
    own = [item.key.sort for item in everything_in(store) if item.key.partition.startswith("player#")]
    assert [sort for sort in own if not sort.startswith(prefixes)] == []


def test_every_field_of_a_player_is_told_of(busy, ctx):
    mei = busy.people[0]
    stored = load_player(ctx, mei.id).model_dump().keys() - {"deleting"}
    assert records_of(mei)[0]["data"].keys() == stored - {"app_id", "app_user"} | {"app", "user"}


def test_it_holds_no_secret_and_a_table_only_as_its_player_sees_it(busy, ctx, store):
    table = load_table(ctx, busy.table["id"])
    digests = set(re.findall(r'(?:digest|secret)":"([^"]+)"', str(everything_in(store))))
    assert len(digests) > 5
    for player in busy.people:
        records = records_of(player)
        text = json.dumps(records)
        assert [each for each in (*busy.secrets, *digests, table.secret) if each in text] == []
        views = [each["data"]["table"] for each in records if each["kind"] == "table"]
        assert views and views == [player.get(f"/v1/tables/{view['id']}") for view in views]


def test_nothing_tells_a_player_that_they_were_blocked_reported_or_muted(api, monkeypatch):
    monkeypatch.setattr(held, "MOST_RECORDS", 3)
    mei, bo = api.sign_up(), api.sign_up()
    table = mei.post("/v1/tables", {"game": "wushik"})
    bo.post("/v1/tables/join", {"code": table["code"]})
    before = list(pages_of(bo))
    mei.post("/v1/me/blocks", {"player": bo.id})
    mei.post("/v1/reports", {"player": bo.id})
    assert list(pages_of(bo)) == before
    mei.patch(f"/v1/tables/{table['id']}/talk", {"mute": bo.id})
    assert list(pages_of(bo)) == before


@pytest.mark.parametrize(("bound", "most"), [("MOST_RECORDS", 1), ("MOST_RECORDS", 7), ("MOST_LOOKS", 2)])
def test_pages_are_bounded_and_add_up_to_the_whole(busy, configure, monkeypatch, bound, most):
    configure(rate_limits=False)
    mei = busy.people[0]
    whole = records_of(mei)
    monkeypatch.setattr(held, bound, most)
    assert records_of(mei) == whole and max(len(page["records"]) for page in pages_of(mei)) <= most


def test_voice_notes_come_whole_and_end_a_page_sooner(api, monkeypatch):
    monkeypatch.setattr(held, "MOST_BYTES", len(RECORDING))
    path, [mei] = seated(api, 1, bots=3)
    for key in "12":
        mei.post(f"{path}/talk/voice", RECORDING, {"Idempotency-Key": key})
    notes = [
        [b64decode(each["data"]["audio_base64"]) for each in page["records"] if each["kind"] == "message"]
        for page in pages_of(mei)
    ]
    assert notes == [[RECORDING], [RECORDING], []]


@pytest.mark.parametrize("store", ["dynamodb"], indirect=True)
@pytest.mark.parametrize(
    ("after", "status"), [("00-41", 200), ("02-" + b"at#~".hex(), 200), ("ff-", 200), ("02-f", 422)]
)
def test_a_made_up_cursor_does_no_harm(api, after, status):
    assert api.sign_up().request("GET", f"/v1/me/data?after={after}").status == status
