"""A whole deal of each game, played by tapping."""

from playwright.sync_api import expect

from tests.support.client import seated
from tests.web.browser import address_of, await_decision, overflow, path_of, see_the_score, tap, tap_in


def plain(action):
    return {key: sorted(v) if isinstance(v, list) else v for key, v in action.items() if v is not False}


def play_a_deal(page, player, path):
    while (table := player.get(path))["last_result"] is None:
        await_decision(page, table)
        action = player.get(f"{path}/hint")["action"]
        assert plain(tap_in(page, action)) == plain(action)
    see_the_score(page)
    assert overflow(page) == []
    return table


def figures(page):
    rows = page.locator(".figures:not(.sum) tbody tr").all()
    return [[cell.replace("−", "-") for cell in row.locator("th, td").all_inner_texts()] for row in rows]


def test_a_deal_of_wushik_and_a_rematch(phone, remote):
    path, [player] = seated(remote, 1, "wushik", bots=3, orders={"forced": True})
    page = phone(address_of(path), player)
    table = play_a_deal(page, player, path)
    tallies = table["last_result"]["tallies"]
    assert [int(row[4]) for row in figures(page)] == [tallies[seat]["points"] for seat in (0, 2, 1, 3)]
    assert int(page.locator(".sum .amount").inner_text().replace("−", "-")) == table["result"]["scores"][0]

    page.get_by_role("dialog").get_by_role("button", name="Rematch").tap()
    page.wait_for_url(lambda address: not address.endswith(table["id"]))
    assert path_of(page) == f"/v1/tables/{player.get(path)['next_table']}"


def test_a_deal_of_shengji_from_the_new_table_form(phone, remote):
    player = remote.sign_up()
    page = phone("/", player)
    page.get_by_role("link", name="New table").tap()
    tap(page, "More options", "1", "10 min")
    page.get_by_role("switch", name="Two colours").tap()
    page.get_by_role("group", name="Must-play levels").get_by_role("button", name="10").tap()
    tap(page, "Play bots")
    table = play_a_deal(page, player, path_of(page))

    chosen = {"decks": 1, "colours": True, "must_play": ["T"]}
    assert chosen.items() <= table["options"].items()
    assert table["clock"]["turn_seconds"] == 600
    assert [int(row[2]) for row in figures(page)] == table["last_result"]["points"]
    expect(page.locator(".summary b").first).to_contain_text(str(table["last_result"]["attacker_points"]))
    tap(page, "Next deal")
    expect(page.get_by_role("heading", level=1)).to_contain_text("Deal 2")


def test_a_deal_of_mahjong(phone, remote):
    path, [player] = seated(remote, 1, "lanzhou", bots=3, orders={"win": False})
    page = phone(address_of(path), player, locale="zh-CN")
    table = play_a_deal(page, player, path)
    expect(page.get_by_role("dialog", name="第 1 局结算")).to_be_visible()
    assert [int(row[-2]) for row in figures(page)] == table["last_result"]["points"]
