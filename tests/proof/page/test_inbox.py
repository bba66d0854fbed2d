"""The inbox and the lobbies say how each table stands, and why."""

from playwright.sync_api import expect

from paizhuo.times import DAY, HOUR
from paizhuo_api.service.tables.table_items import table_key
from paizhuo_api.store.interface import Put
from tests.support.client import next_to_act, play_hint, seated
from tests.support.replays import played_deals
from tests.web.browser import address_of, button, overflow, path_of, see_the_score, tap

HOURLY = {"turn_seconds": HOUR}


def part(page, title):
    return page.get_by_role("region", name=title, exact=True)


def words(locator):
    """Without the marks that keep a name's direction of writing to itself."""
    return locator.inner_text().translate({0x2068: None, 0x2069: None})


def test_a_row_says_whose_turn_it_is(phone, remote):
    path, players = seated(remote, 4)
    due = players.index(next_to_act(path, players))
    page = phone("/", players[due - 1])
    assert f"Deal 1 · waiting for Player {due}" in words(part(page, "Waiting for others"))
    expect(part(phone("/", players[due]), "Your turn")).to_contain_text("Deal 1 · your turn")


def test_a_missed_deadline_and_then_autoplay_are_told_and_the_seat_is_taken_back(phone, remote, clock):
    path, players = seated(remote, 4, clock=HOURLY)
    absent = next_to_act(path, players)
    clock.advance(HOUR)
    page = phone("/", absent)
    expect(part(page, "While you were away")).to_contain_text("You missed a deadline")

    while (due := next_to_act(path, players)) is not absent:
        play_hint(due, path)
    clock.advance(HOUR)
    page.reload()
    expect(part(page, "While you were away")).to_contain_text("You missed 2 deadlines, so the bot is playing")
    expect(page).to_have_title("(1) Paizhuo")
    tap(page, "Take back")
    assert path_of(page) == path and not absent.get(path)["autoplay"]


def test_a_table_that_sleeps_and_a_lobby_that_expires_stay_listed_and_say_why(phone, remote, clock):
    path, [player] = seated(remote, 1, "lanzhou", bots=3, clock=HOURLY)
    player.post("/v1/tables", {"game": "wushik"})
    clock.advance(HOUR)
    assert player.get(path)["decision"]
    clock.advance(8 * DAY)
    page = phone("/", player)
    expect(part(page, "While you were away")).to_contain_text("the clocks stopped")
    expect(part(page, "Ended")).to_contain_text("its seats never filled")
    assert overflow(page) == []

    clock.advance(30 * DAY)
    page.reload()
    expect(part(page, "Ended")).to_contain_text("Closed in deal 1: nobody played for 30 days")


def test_an_ended_row_has_its_date_and_a_result_that_owns_up_to_a_score_of_the_other_sign(phone, remote):
    _, [player] = played_deals(remote)
    ended = player.get("/v1/me/tables?status=ended")
    [table] = ended["tables"]
    page = phone("/", player)
    row = part(page, "Ended")
    expect(row.locator("time")).to_have_attribute("datetime", table["ended_at"])
    expect(row).to_contain_text("You won" if 0 in table["result"]["winners"] else "You lost")

    page.route("**/tables?status=ended", lambda route: route.fulfill(json=ended))
    for winner, score, said in [
        (0, 2, "You won · score +2"),
        (0, -60, "You won, yet scored \N{MINUS SIGN}60"),
        (1, 1, "You lost, yet scored +1"),
    ]:
        table["result"] = {"winners": [winner], "scores": [score, -score, 0, 0]}
        page.reload()
        expect(row).to_contain_text(said)


def test_a_rematch_is_accepted_or_declined_and_its_lobby_says_who_is_awaited(phone, remote):
    path, [host, keen, tired] = played_deals(remote, people=3)
    again = f"/v1/tables/{host.post(f'{path}/rematch')['id']}"
    lobby = phone(address_of(again), host)
    assert "Rematch: waiting for Player 1, Player 2." in words(lobby.locator(".lead"))
    tap(lobby, "Fill with bots")
    expect(lobby.get_by_role("dialog")).to_contain_text("join only as a substitute")
    tap(lobby, "Cancel")

    page = phone("/", tired)
    assert "Player 0 asks for a rematch" in words(part(page, "Invitations"))
    tap(page, "Decline")
    expect(part(page, "Invitations")).to_have_count(0)

    page = phone("/", keen)
    tap(page, "Accept")
    assert path_of(page) == again and keen.get(again)["seat"] == 1
    expect(page.locator(".lead")).to_contain_text("Waiting for 1 more player.")


def test_whoever_is_reading_the_score_hears_of_a_rematch(phone, remote):
    path, [host, reader] = played_deals(remote, people=2)
    page = phone(address_of(path), reader)
    see_the_score(page)
    expect(page.locator(".sheet-note")).to_be_empty()
    host.post(f"{path}/rematch")
    expect(page.locator(".sheet-note")).to_have_text("A rematch is open")


def test_a_quick_matchs_lobby_says_that_it_is_looking(phone, remote):
    player = remote.sign_up()
    page = phone(address_of(player.post("/v1/tables/match", {"game": "wushik"})["id"]), player)
    expect(page.locator(".lead")).to_contain_text("Looking for 3 more players")
    remote.sign_up().post("/v1/tables/match", {"game": "wushik"})
    expect(page.locator(".lead")).to_contain_text("Looking for 2 more players")


def test_a_damaged_table_is_listed_beside_the_others_and_can_be_left(phone, remote, store):
    path, [player] = seated(remote, 1, bots=3)
    player.post("/v1/tables", {"game": "shengji"})
    item = store.get(table_key(path.split("/")[-1]))
    store.write([Put(item._replace(version=item.version + 1, body=item.body[:40]))])
    page = phone("/", player)
    expect(page.locator(".entry b")).to_have_text(["Wushik", "Shengji"])
    page.get_by_role("button", name="Cannot be opened just now").tap()
    tap(page, "Leave the table")
    expect(page.locator(".entry b")).to_have_text(["Shengji"])


def test_a_turn_in_an_account_that_is_set_aside_is_shown(phone, remote):
    _, [player] = seated(remote, 1, "lanzhou", bots=3)
    page = phone("/#/settings", player)
    tap(page, "Add another account")
    page.get_by_role("dialog").get_by_role("textbox").fill("Guest")
    tap(page, "Make a new account")
    expect(page.locator(".aside")).to_contain_text("1 table waiting for Player 0")
    tap(page, "Switch")
    expect(part(page, "Your turn")).to_contain_text("Lanzhou mahjong")
    expect(button(page, "Switch")).to_have_count(0)
