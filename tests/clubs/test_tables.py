"""A club's tables: who sits, the rules that they start from, rematches and quick match."""

from paizhuo_api.service.clubs.club_items import HouseRules, load_club
from tests.clubs.kit import finish
from tests.support.accounts import as_user, new_app, token_for

HOUSE = {
    "options": {"decks": 3, "goal": "K"},
    "clock": {"turn_seconds": 60},
    "quick_play": True,
    "hints": False,
}


def listed(player, club):
    return [(each["id"], each["status"]) for each in player.get(f"{club.path}/tables")["tables"]]


def test_only_members_open_or_sit(club, api):
    stranger, table = api.sign_up(), club.open([club.admin])
    assert table["club"] == club.id
    assert stranger.refusal("POST", "/v1/tables/join", {"code": table["code"]}) == (403, "not_a_member")
    for route in "/v1/tables", "/v1/tables/match":
        assert stranger.refusal("POST", route, {"game": "wushik", "club": club.id}) == (403, "not_a_member")
        assert stranger.refusal("POST", route, {"game": "wushik", "club": "x"}) == (404, "unknown_club")


def test_house_rules_fill_in_what_the_host_leaves_out(club):
    def rules(**asked):
        table = club.open([club.admin], "shengji", **asked)
        options, clock = table["options"], table["clock"]["turn_seconds"]
        return options["decks"], options["goal"], clock, table["quick_play"], table["hints"]

    saved = club.admin.patch(club.path, {"rules": {"shengji": HOUSE}})["rules"]["shengji"]
    assert saved["options"]["decks"] == 3 and saved["clock"] == {"turn_seconds": 60, "bank_seconds": 0}
    assert rules() == (3, "K", 60, True, False)
    own = {"options": {"decks": 1}, "clock": {"turn_seconds": 9}, "orders": {"easy": False}, "hints": True}
    assert rules(**own) == (1, "K", 9, False, True)
    assert rules(options={"friends": True, "players": 4})[:2] == (2, "K")  # The players decide the decks.
    assert club.admin.patch(club.path, {"rules": {"shengji": None}})["rules"] == {}
    assert rules() == (2, "A", 86400, False, True)


def test_rules_that_no_table_could_have_are_not_saved(club):
    for rules, code in [
        ({"chess": {}}, "unknown_game"),
        ({"shengji": {"options": {"decks": 9}}}, "invalid_field"),
    ]:
        assert club.admin.refusal("PATCH", club.path, {"name": "New", "rules": rules}) == (422, code)
    assert club.admin.get(club.path)["name"] == "Tea house"


def test_rules_with_a_later_releases_option_wait_for_it_and_hold_up_no_other_game(club, ctx):
    stored = load_club(ctx, club.id)
    stored.rules = {"shengji": HouseRules(options={"from_a_later_release": True})}
    ctx.store.write([stored.put()])
    assert club.admin.refusal("POST", "/v1/tables", {"game": "shengji", "club": club.id}) == (
        503,
        "newer_format",
    )
    assert club.open([club.admin])["club"] == club.id


def test_lobbies_and_games_are_listed_until_they_end(club, ctx, clock):
    four = club.four()
    game = club.open(four)
    clock.advance(1)
    lobby = club.open(four[1:2])
    assert listed(club.admin, club) == [(lobby["id"], "waiting"), (game["id"], "playing")]
    assert [each["code"] for each in club.admin.get(f"{club.path}/tables")["tables"]] == [lobby["code"], None]
    finish(ctx, game["id"])
    four[1].post(f"/v1/tables/{lobby['id']}/leave")
    assert listed(club.admin, club) == []


def test_a_removed_member_loses_their_seat_in_a_lobby_and_plays_out_a_game(club):
    four = club.four()
    game, lobby = club.open(four), club.open(four[:2])
    club.admin.delete(f"{club.path}/members/{four[1].id}")
    assert club.admin.get(f"/v1/tables/{lobby['id']}")["seats"][1] is None
    assert four[1].get(f"/v1/tables/{game['id']}")["seat"] == 1


def test_a_rematch_stays_in_the_club_and_frees_the_seat_of_one_who_has_gone(club):
    four = club.four()
    rematch = f"/v1/tables/{club.play(four)}/rematch"
    club.admin.delete(f"{club.path}/members/{four[3].id}")
    assert four[3].refusal("POST", rematch) == (403, "not_a_member")
    table = four[1].post(rematch)
    assert (table["club"], table["seats"][3]) == (club.id, None)
    assert [each["name"] for each in table["awaited"]] == ["Mei", "Lan"]


def test_a_closed_clubs_tables_are_like_any_other(club, api):
    ended, lobby = club.play(club.four()), club.open([club.admin])
    club.admin.delete(club.path)
    assert api.sign_up().post("/v1/tables/join", {"code": lobby["code"]})["seat"] == 1
    assert club.admin.post(f"/v1/tables/{ended}/rematch")["club"] is None


def match(player, **wish):
    return player.post("/v1/tables/match", {"game": "shengji", **wish})


def test_quick_match_in_a_club_is_among_members_and_by_its_rules(club, api, configure):
    club.admin.patch(club.path, {"rules": {"shengji": HOUSE}})
    first = match(club.admin, club=club.id)
    assert match(api.sign_up(), options=HOUSE["options"])["id"] != first["id"]
    configure(quick_match=False)  # It keeps strangers apart, and these are none.
    second = match(club.joined("Bo")[0], club=club.id)
    assert (second["id"], second["club"], second["options"]["decks"]) == (first["id"], club.id, 3)


def test_quick_match_is_kept_within_an_app_only_when_asked(api):
    app, other, outsider = new_app(api), new_app(api), api.sign_up()
    open_to_all = match(outsider)["id"]
    assert match(as_user(app, "1"))["id"] == open_to_all
    own = match(as_user(app, "2"), within_app=True)["id"]
    assert len({open_to_all, own, match(as_user(other, "2"), within_app=True)["id"]}) == 3
    assert app.patch("/v1/apps/me", {"match_within_app": True})["match_within_app"]
    assert match(token_for(app, "3"))["id"] == own
    assert outsider.refusal("POST", "/v1/tables/match", {"game": "wushik", "within_app": True}) == (
        422,
        "no_app",
    )
