import pytest

from paizhuo.times import DAY
from paizhuo_api.service.limits.allowances import REPORTS
from paizhuo_api.service.operating.survey import reports
from paizhuo_api.service.talk.removal import remove_message
from tests.support.accounts import everything_in
from tests.support.client import seated

PATH = "/v1/reports"


@pytest.fixture
def table(api):
    """Its id, who reports, and who has said something rude."""
    path, [mei, bo] = seated(api, 2, bots=2)
    bo.post(f"{path}/talk", {"text": "rude words"})
    return path.split("/")[-1], mei, bo


def test_a_report_keeps_the_name_and_is_made_once_for_each_name(table, ctx, clock):
    _, mei, bo = table
    asked = {"player": bo.id, "note": " An insult "}
    first = mei.post(PATH, asked)
    assert mei.post(PATH, asked) == first
    clock.advance(1)
    bo.patch("/v1/me", {"name": "Worse"})
    assert mei.post(PATH, asked) != first
    assert [(each.name, each.note) for each in reports(ctx)] == [
        ("Player 1", "An insult"),
        ("Worse", "An insult"),
    ]
    clock.advance(90 * DAY)
    assert [each.id for each in reports(ctx)] == []
    assert [mei.post(PATH, asked)["id"]] == [each.id for each in reports(ctx)]


def test_a_name_is_reported_as_an_ended_table_shows_it(api, ctx):
    path, [mei, bo] = seated(api, 2, bots=2, orders={"autoplay": True})
    bo.patch("/v1/me", {"name": "Innocent"})
    mei.post(PATH, {"player": bo.id, "table": path.split("/")[-1]})
    assert [each.name for each in reports(ctx)] == ["Player 1"]


def test_a_report_keeps_a_message_that_is_removed_afterwards(table, ctx):
    table_id, mei, bo = table
    asked = {"player": bo.id, "table": table_id, "message": 1}
    first = mei.post(PATH, asked)
    remove_message(ctx, table_id, 1)
    assert mei.post(PATH, asked) == first
    assert [each.message.text for each in reports(ctx)] == ["rude words"]


def test_a_message_can_be_reported_after_its_author_is_muted_or_blocked(table, ctx):
    table_id, mei, bo = table
    mei.patch(f"/v1/tables/{table_id}/talk", {"mute": bo.id})
    mei.post("/v1/me/blocks", {"player": bo.id})
    mei.post(PATH, {"player": bo.id, "table": table_id, "message": 1})
    assert [each.message.text for each in reports(ctx)] == ["rude words"]


def test_only_a_message_of_that_players_at_ones_own_table_can_be_reported(table, api, ctx):
    table_id, mei, bo = table
    stranger, asked = api.sign_up(), {"player": bo.id, "table": table_id, "message": 1}
    assert stranger.refusal("POST", PATH, asked) == (404, "unknown_table")
    assert mei.refusal("POST", PATH, asked | {"player": stranger.id}) == (404, "unknown_message")
    assert mei.refusal("POST", PATH, asked | {"message": 2}) == (404, "unknown_message")
    assert mei.refusal("POST", PATH, asked | {"table": None}) == (422, "invalid_field")
    assert mei.refusal("POST", PATH, asked | {"note": "x" * 301}) == (422, "invalid_field")
    assert reports(ctx) == []


def test_reports_are_limited_but_a_repeat_is_not(api, configure):
    mei, *others = (api.sign_up() for _ in range(REPORTS.own.most + 2))
    configure(rate_limits=True)
    statuses = [mei.request("POST", PATH, {"player": each.id}).status for each in (*others, others[0])]
    assert statuses == [201] * REPORTS.own.most + [429, 201]


def test_a_report_outlives_its_reporter_and_goes_with_the_player_whom_it_is_about(table, ctx, store):
    table_id, mei, bo = table
    mei.post(PATH, {"player": bo.id, "table": table_id, "message": 1, "note": "my own words"})
    mei.delete("/v1/me")
    assert [each.message.text for each in reports(ctx)] == ["rude words"]
    assert mei.id not in str(everything_in(store)) and "my own words" not in str(everything_in(store))
    bo.delete("/v1/me")
    assert bo.id not in str(everything_in(store)) and "rude words" not in str(everything_in(store))
