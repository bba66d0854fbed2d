"""Who is in a club, and who may do what there."""

import pytest

from paizhuo_api.service.clubs import admission, founding
from tests.clubs.kit import Club, pages
from tests.support.races import caller_of, race


def members_seen_by(player, club):
    listed = pages(player, f"{club.path}/members", "members")
    return {each["name"]: "admin" * each["admin"] + "barred" * each["barred"] for each in listed}


def test_a_code_lets_anyone_in_however_it_is_typed_and_joining_twice_is_harmless(club, api):
    assert api.get(f"/v1/invites/{club.code}/club") == {"name": "Tea house", "members": 1}
    bo = api.sign_up("Bo")
    first = bo.post("/v1/clubs/join", {"code": f"{club.code[:4]}-{club.code[4:]}".lower()})
    assert bo.post("/v1/clubs/join", {"code": club.code}) == first == bo.get(club.path)
    assert (first["id"], first["members"], first["admin"]) == (club.id, 2, False)
    assert [each["id"] for each in bo.get("/v1/me/clubs")["clubs"]] == [club.id]
    assert members_seen_by(bo, club) == {"Mei": "admin", "Bo": ""}


def test_a_club_that_is_asked_for_twice_with_one_key_is_made_once(api):
    mei, key = api.sign_up(), {"Idempotency-Key": "once"}
    assert mei.post("/v1/clubs", {"name": "A"}, key) == mei.post("/v1/clubs", {"name": "A"}, key)
    assert mei.refusal("POST", "/v1/clubs", {"name": "B"}, key) == (422, "key_reused")
    assert len(mei.get("/v1/me/clubs")["clubs"]) == 1


@pytest.mark.parametrize(
    "part", ["", "/members", "/tables", "/results", "/standings?game=wushik", "/standings.csv?game=wushik"]
)
def test_an_outsider_sees_nothing(club, api, part):
    assert api.sign_up().refusal("GET", club.path + part) == (403, "not_a_member")
    assert club.admin.refusal("GET", f"/v1/clubs/none{part}") == (404, "unknown_club")


def test_only_admins_run_it(club):
    (bo,) = club.joined("Bo")
    for method, part, body in [
        ("PATCH", "", {"name": "Mine"}),
        ("DELETE", "", None),
        ("POST", "/code", None),
        ("PATCH", f"/members/{bo.id}", {"admin": True}),
        ("DELETE", f"/members/{club.admin.id}", None),
    ]:
        assert bo.refusal(method, club.path + part, body) == (403, "admin_only")


def test_a_removed_member_can_come_back_and_a_barred_one_cannot_until_the_bar_is_lifted(club):
    bo, lan = club.joined("Bo", "Lan")
    own = f"{club.path}/members/{bo.id}"
    club.admin.delete(own)
    club.admin.delete(own)
    assert bo.refusal("GET", club.path) == (403, "not_a_member") and not bo.get("/v1/me/clubs")["clubs"]
    club.take_in(bo)
    club.admin.patch(own, {"barred": True})
    club.admin.delete(own)
    assert bo.refusal("POST", "/v1/clubs/join", {"code": club.code}) == (403, "barred")
    assert members_seen_by(club.admin, club) == {"Mei": "admin", "Bo": "barred", "Lan": ""}
    assert members_seen_by(lan, club) == {"Mei": "admin", "Lan": ""}
    club.admin.patch(own, {"barred": False})
    assert lan.get(club.path)["members"] == 2
    assert club.take_in(bo).get(club.path)["members"] == 3


def test_a_new_code_ends_the_old(club, api):
    code = club.admin.post(f"{club.path}/code")["code"]
    assert api.sign_up().refusal("POST", "/v1/clubs/join", {"code": club.code}) == (404, "unknown_code")
    assert api.sign_up().post("/v1/clubs/join", {"code": code})["id"] == club.id


def test_a_club_always_has_an_admin(club, clock):
    (bo,) = club.joined("Bo")
    clock.advance(1)
    (lan,) = club.joined("Lan")
    own = f"{club.path}/members/{club.admin.id}"
    assert club.admin.refusal("PATCH", own, {"admin": False}) == (409, "last_admin")
    assert club.admin.refusal("PATCH", own, {"barred": True}) == (422, "not_yourself")
    club.admin.post(f"{club.path}/leave")
    club.admin.post(f"{club.path}/leave")
    assert members_seen_by(lan, club) == {"Bo": "admin", "Lan": ""}
    bo.patch(f"{club.path}/members/{lan.id}", {"admin": True})
    bo.patch(f"{club.path}/members/{bo.id}", {"admin": False})
    assert members_seen_by(lan, club) == {"Bo": "", "Lan": "admin"}


def test_a_crowd_at_the_door_fills_the_club_and_no_more(club, ctx, api, monkeypatch):
    monkeypatch.setattr(admission, "MOST_MEMBERS", 6)
    callers = [caller_of(ctx, api.sign_up(f"P{number}")) for number in range(8)]
    answers = race(ctx, [lambda ctx, each=each: founding.join_club(ctx, each, club.code) for each in callers])
    assert [answer.code for answer in answers].count("club_full") == 3
    assert club.admin.get(club.path)["members"] == len(members_seen_by(club.admin, club)) == 6


def test_a_player_is_in_only_so_many_clubs(club, ctx, api, monkeypatch):
    monkeypatch.setattr(admission, "MOST_CLUBS", 1)
    other = Club(ctx, api)
    assert other.admin.refusal("POST", "/v1/clubs/join", {"code": club.code}) == (409, "too_many_clubs")
    other.admin.post(f"{other.path}/leave")
    club.take_in(other.admin)


def test_wrong_codes_are_limited_with_those_of_tables(club, api, configure):
    configure(rate_limits=True)
    guesser = api.sign_up()
    for _ in range(10):
        assert guesser.refusal("POST", "/v1/clubs/join", {"code": "WRONG"}) == (404, "unknown_code")
    assert guesser.refusal("POST", "/v1/clubs/join", {"code": club.code}) == (429, "too_many_wrong_codes")
