"""Finished deals: their scores, their replays, and links to them."""

import gzip
import json
import re

import pytest

from paizhuo.shuffle import seed_of_deal
from paizhuo.times import DAY
from paizhuo_api.service.replays import sharing
from paizhuo_api.service.tables.edits import change_table, load_table
from paizhuo_api.service.tables.sweep import sweep
from tests.support.accounts import everything_in
from tests.support.client import play_hint, seated
from tests.support.races import caller_of, race
from tests.support.replays import check_replay, played_deals
from tests.table.tables import arrange

pytestmark = pytest.mark.usefixtures("seeded")

ONE_DECK = {"game": "shengji", "options": {"decks": 1}}
UNKNOWN_DEAL, UNKNOWN_REPLAY = (404, "unknown_deal"), (404, "unknown_replay")


@pytest.fixture
def store(sqlite_store):
    return sqlite_store


def id_of(path):
    return path.split("/")[-1]


def shared(player, path, number=1):
    return f"/v1/replays/{player.post(f'{path}/deals/{number}/link')['code']}"


@pytest.mark.parametrize(
    ("game", "options"),
    [
        ("wushik", {}),
        ("shengji", {"decks": 1}),
        ("shengji", {"friends": True, "players": 5}),
        ("lanzhou", {}),
    ],
)
def test_a_replay_has_every_move_of_the_record_and_ends_in_its_result(api, game, options):
    path, [player] = played_deals(api, game=game, options=options)
    check_replay(player.get(f"{path}/deals/1"), player.get(f"{path}/record")["deals"][0])


@pytest.mark.parametrize("table", [ONE_DECK, {"game": "wushik"}, {"game": "lanzhou"}])
def test_a_frame_has_the_hand_that_its_player_then_saw(api, table):
    path, [player] = seated(api, 1, bots=3, **table)
    seen, held = player.get(path), []
    for _ in range(5):
        if seen["decision"]["kind"] in ("play", "turn"):
            held.append(seen["state"]["hand"])
        seen = play_hint(player, path)
    player.patch(f"{path}/orders", {"autoplay_deal": 1})
    frames = player.get(f"{path}/deals/1")["frames"]
    assert held and all(hand in [frame["hands"][0] for frame in frames] for hand in held)


def test_the_kitty_and_the_others_draws_are_open(api):
    path, [player] = played_deals(api, **ONE_DECK)
    first = player.get(f"{path}/deals/1")["frames"][0]
    assert len({*first["state"]["kitty"], *(card for hand in first["hands"] for card in hand)}) == 54
    path, [player] = played_deals(api, game="lanzhou")
    events = [event for frame in player.get(f"{path}/deals/1")["frames"] for event in frame["events"]]
    assert {event["seat"] for event in events if event["type"] == "drew" and event["tile"]} == {0, 1, 2, 3}


def test_every_earlier_score_is_listed_in_pages(api, monkeypatch):
    monkeypatch.setattr("paizhuo_api.service.replays.deals.DEALS_A_PAGE", 2)
    path, [player] = played_deals(api, 3, game="shengji", options={"decks": 1, "deals": 3})
    first, rest = player.get(f"{path}/deals"), player.get(f"{path}/deals?after=2")
    deals, table = first["deals"] + rest["deals"], player.get(path)
    assert (first["more"], rest["more"]) == (True, False)
    assert [deal["result"] for deal in deals] == [d["result"] for d in player.get(f"{path}/record")["deals"]]
    assert [deal["match_result"] for deal in deals] == [None, None, table["result"]]
    assert deals[-1]["working"] == table["last_working"]


def test_a_deal_in_play_or_abandoned_is_shown_to_nobody(api):
    path, [player] = played_deals(api, public=True, **ONE_DECK)
    for number in "2", "3", "0", "-1", "1.0", "one", "9" * 100, "%D9%A1":
        for method, rest in ("GET", ""), ("GET", "/link"), ("POST", "/link"):
            assert player.refusal(method, f"{path}/deals/{number}{rest}") == UNKNOWN_DEAL
    player.post(f"{path}/leave")
    assert player.get(path)["status"] == "abandoned"
    assert [deal["number"] for deal in player.get(f"{path}/deals")["deals"]] == [1]
    assert player.refusal("GET", f"{path}/deals/2") == UNKNOWN_DEAL


def test_a_spectator_replays_but_shares_nothing_and_a_stranger_finds_no_table(api):
    private, _ = played_deals(api)
    public, [player] = played_deals(api, public=True)
    other = api.sign_up()
    assert other.get(f"{public}/deals/1")["seat"] is None
    for method in "GET", "POST":
        assert other.refusal(method, f"{public}/deals/1/link") == (403, "not_seated")
    assert other.refusal("DELETE", shared(player, public)) == (403, "not_seated")
    for rest in "", "/1", "/1/link":
        assert other.refusal("GET", f"{private}/deals{rest}") == (404, "unknown_table")


def test_only_its_own_player_is_told_that_a_move_was_made_for_a_seat(api):
    path, players = played_deals(api, people=2)
    for seat, player in enumerate(players):
        frames = player.get(f"{path}/deals/1")["frames"]
        assert {(frame["move"]["seat"], frame["by"]) for frame in frames if frame["by"]} == {
            (seat, "autoplay")
        }


@pytest.mark.parametrize(
    "table", [ONE_DECK, {"game": "wushik", "options": {"room": "1000"}}, {"game": "lanzhou"}]
)
def test_a_link_shows_its_one_deal_and_nothing_that_leads_further(api, ctx, table):
    path, [player, _] = played_deals(api, people=2, public=True, **table)
    link = shared(player, path)
    stored, body = load_table(ctx, id_of(path)), api.request("GET", link).body
    secret = bytes.fromhex(stored.secret)
    hidden = [
        stored.id,
        stored.code,
        stored.secret,
        *stored.players,
        *(seed_of_deal(secret, n).hex() for n in (1, 2)),
    ]
    assert [each for each in hidden if each in body.decode() + link] == []
    assert not re.search(b"[0-9a-f]{16}", body)
    assert {frame["by"] for frame in json.loads(body)["frames"]} == {None}

    def redeal(edit):
        edit.table.secret, edit.table.packed_state = "00" * 32, None

    change_table(ctx, stored.id, redeal)
    assert api.request("GET", link).body == body, "It depends on the deal in play, or on the later seeds."


def test_a_deal_has_one_link_which_any_of_its_players_withdraws_for_good(api):
    path, [mei, bo] = played_deals(api, people=2)
    own = f"{path}/deals/1/link"
    assert mei.get(own) is None
    link = mei.post(own, headers={"Host": "cards.example"})
    assert link["url"] == f"http://cards.example/#/shared/{link['code']}"
    assert bo.post(own)["code"] == bo.get(own)["code"] == link["code"]
    assert api.get(f"/v1/replays/{link['code']}")["seats"][1] == {"name": "Player 1", "bot": False}

    assert bo.delete(f"/v1/replays/{link['code']}") is mei.get(own) is None
    newer = shared(mei, path)
    bo.delete(f"/v1/replays/{link['code']}")
    assert api.get(newer)["number"] == 1
    for code in link["code"], "x", "%00", "%F0%9F%80%84":
        assert api.refusal("GET", f"/v1/replays/{code}") == UNKNOWN_REPLAY


def test_players_who_share_at_once_get_the_same_link(api, ctx):
    path, players = played_deals(api, people=3)
    callers = [caller_of(ctx, player) for player in players]
    links = race(ctx, [lambda ctx, who=who: sharing.share(ctx, who, id_of(path), 1) for who in callers])
    assert len({link["code"] for link in links}) == 1


@pytest.mark.parametrize("table", [{}, ONE_DECK])
def test_a_deleted_players_name_goes_and_the_deal_stays(api, table):
    path, [mei, _] = played_deals(api, people=2, **table)
    link = shared(mei, path)
    before = api.get(link)
    mei.delete("/v1/me")
    after = api.request("GET", link).body
    assert b"Player 0" not in after and b"Player 1" in after
    assert json.loads(after)["frames"] == before["frames"]


@pytest.mark.parametrize("deals", [1, 2])
def test_a_link_goes_with_its_tables_data(api, ctx, store, clock, deals):
    path, [player] = played_deals(api, game="shengji", options={"decks": 1, "deals": deals})
    link = shared(player, path)
    if deals > 1:
        player.patch(f"{path}/orders", {"autoplay": True})
    clock.advance(ctx.settings.retention_days * DAY - 1)
    api.get(link)
    clock.advance(1)
    assert api.refusal("GET", link) == UNKNOWN_REPLAY
    sweep(ctx, lambda: True)
    kept = [item for item in everything_in(store) if "replay" in item.key.sort]
    assert [item.key for item in kept if (item.expires_at or clock.now + 1) > clock.now] == []


def test_it_is_compressed_for_whoever_accepts_that(api):
    path, [player] = played_deals(api)
    plain = player.request("GET", f"{path}/deals/1")
    packed = player.request("GET", f"{path}/deals/1", headers={"Accept-Encoding": "gzip"})
    assert gzip.decompress(packed.body) == plain.body
    assert len(packed.body) < len(plain.body) / 10


def test_reading_is_limited_by_token_and_by_address(api, configure):
    path, [player] = played_deals(api)
    link = shared(player, path)
    configure(rate_limits=True)
    for client, missing, there in (
        (api, "/v1/replays/x", link),
        (player, f"{path}/deals/9", f"{path}/deals/1"),
    ):
        assert {client.refusal("GET", missing)[0] for _ in range(30)} == {404}
        assert client.refusal("GET", there) == (429, "too_many_replays")


def test_a_deal_that_its_shuffle_does_not_give_is_refused_and_keeps_its_score(api, ctx):
    path, [player] = seated(api, 1, bots=3)
    position = {"hands": [["S2"], ["D5"], ["C3"], ["D3"]], "leader": 0}
    change_table(ctx, id_of(path), lambda edit: arrange(edit.table, position, ()))
    play_hint(player, path)
    assert player.refusal("GET", f"{path}/deals/1") == (409, "does_not_replay")
    assert player.get(f"{path}/deals")["deals"][0]["result"] == player.get(path)["last_result"]
