"""Nothing happens behind a player's back."""

import re

from playwright.sync_api import expect

from tests.support.client import next_to_act, play_hint, play_out, seated
from tests.web.browser import WUSHIK, address_of, button, play, see_the_score, set_hidden, stage, tap

MINUTE = {"turn_seconds": 60}
ADVANCE = """async ([state, events]) => {
  const { advance } = await import(new URL("../lanzhou/advance.js", document.querySelector("script").src));
  return events.reduce((before, event) => advance(before, event, 0), state);
}"""


def miss_a_deadline(player, path, clock):
    assert player.get(path)["decision"]
    clock.advance(61)
    return player.get(path)


def test_a_missed_deadline_is_told_to_that_seat_alone(phone, remote, ctx, clock):
    path, players = seated(remote, 4, clock=MINUTE)
    stage(ctx, path, WUSHIK)
    miss_a_deadline(players[0], path, clock)
    page = phone(address_of(path), players[0])
    expect(page.locator(".told")).to_have_text("Your time ran out, so the bot made one move for you.")
    expect(page.locator(".recap")).to_contain_text("out of time: the bot's move You played")

    other = phone(address_of(path), players[1])
    expect(other.locator(".recap")).to_contain_text("Player 0 played")
    expect(other.locator(".told, .stand-in-tag")).to_have_count(0)


def test_autoplay_that_began_while_the_page_was_hidden_shows(phone, remote, clock):
    path, [away, present] = seated(remote, 2, bots=2, clock=MINUTE)
    page = phone(address_of(path), away)
    tap(page, "Table menu")
    switch = page.get_by_role("switch", name="Let the bot play on")
    expect(switch).not_to_be_checked()
    set_hidden(page, True)
    while not away.get(path)["autoplay"]:
        play_hint(present, path) if present.get(path)["decision"] else miss_a_deadline(away, path, clock)
    set_hidden(page, False)
    expect(switch).to_be_checked()
    tap(page, "Close")
    expect(page.locator(".told")).to_contain_text("Your time ran out 2 times")
    tap(page, "Take over")
    expect(page.locator(".told")).to_have_count(0)
    assert not away.get(path)["autoplay"]


def test_a_sleeping_table_says_so_and_wakes_with_a_tap(phone, remote, clock):
    path, [player] = seated(remote, 1, "lanzhou", bots=3, clock=MINUTE)
    miss_a_deadline(player, path, clock)
    miss_a_deadline(player, path, clock)
    page = phone(address_of(path), player)
    expect(page.locator(".told")).to_contain_text("asleep")
    expect(page.locator(".dock time")).to_have_count(0)
    tap(page, "Wake it")
    expect(page.locator(".dock time")).to_be_visible()
    expect(page.locator(".told")).to_have_count(0)
    assert not player.get(path)["asleep"]


def test_against_bots_one_deal_is_handed_over_and_the_rest_of_it_is_shown(phone, remote):
    path, [player] = seated(remote, 1, "lanzhou", bots=3)
    play_out(path, [player], until=lambda table: table["decision"]["kind"] == "turn")
    page = phone(address_of(path), player)
    tap(page, "Table menu")
    expect(page.get_by_role("switch", name="Let the bot")).to_have_count(0)
    tap(page, "Let the bot finish this deal")
    expect(page.get_by_role("dialog").last).to_contain_text("the rest of deal 1 is played at once")
    tap(page, "Finish this deal")

    expect(page.locator(".prompt")).to_contain_text("discarded")
    expect(page.get_by_role("heading", level=1)).to_contain_text("Deal 1")
    expect(page.get_by_role("dialog")).to_have_count(0)
    tap(page, "Skip to the score")
    expect(page.get_by_role("dialog").locator("header")).to_have_text(re.compile("deal 1.*Your turn.* left"))
    table = player.get(path)
    assert (table["deal"], table["autoplay"], bool(table["decision"])) == (2, False, True)


def test_the_rest_of_a_deal_ends_in_its_score_by_itself(phone, remote):
    path, [player] = seated(remote, 1, bots=3)
    page = phone(address_of(path), player, lambda page: page.clock.install())
    tap(page, "Table menu", "Let the bot finish this deal", "Finish this deal")
    expect(page.locator(".felt")).to_contain_text("took")
    page.clock.run_for(120_000)
    expect(page.get_by_role("dialog")).to_contain_text("Match over")


def test_with_other_people_a_deal_can_be_handed_over_and_taken_back(phone, remote):
    path, players = seated(remote, 4, "shengji")
    page = phone(address_of(path), players[0])
    tap(page, "Table menu")
    page.get_by_role("switch", name="Let the bot play this deal").tap()
    tap(page, "Close")
    expect(page.locator(".prompt > p")).to_have_text("The bot is playing this deal for you.")
    play_out(path, players[1:], until=lambda table: table["deal"] == 2)
    set_hidden(page, False)
    see_the_score(page)
    tap(page, "Next deal")
    expect(button(page, "Pass")).to_be_visible()


def test_a_playback_of_mahjong_passes_through_the_tables_true_states(phone, remote):
    path, players = seated(remote, 4, "lanzhou")
    page, kinds = phone(), set()
    while (before := players[0].get(path))["status"] == "playing":
        play_hint(next_to_act(path, players), path)
        after = players[0].get(path)
        if before["state"]["phase"] == "stakes" or after["last_result"] != before["last_result"]:
            continue
        events = players[0].get(f"{path}/events?after={before['cursor']}")["events"]
        kinds.update(event["type"] for event in events)
        state = page.evaluate(ADVANCE, [before["state"], events])
        for key in "seats", "hand", "wall", "totals":
            assert state[key] == after["state"][key], events
    assert kinds >= {"throws_shown", "drew", "discarded", "won", "paid"}


def test_countdowns_go_by_the_servers_clock(phone, remote, clock):
    _, [player] = seated(remote, 1, "shengji", bots=3, clock={"turn_seconds": 600})
    page = phone("/", player, lambda page: page.clock.install(time=clock.now + 3600))
    expect(page.locator("time")).to_have_text("10 min left")
    page.tap(".entry")
    expect(page.locator(".dock time")).to_have_text("10 min left")
    clock.advance(480)
    page.clock.fast_forward(480_000)
    expect(page.locator(".dock time.urgent")).to_have_text("2 min left")


def test_the_news_names_no_winner_but_the_last_tricks(phone, remote, ctx):
    path, players = seated(remote, 4)
    hands = [["S5", "S6"], ["D7", "D3", "D6", "D8"], ["C9", "C3"], ["H3", "H4"]]
    stage(ctx, path, {"hands": hands, "leader": 0})
    passes = [{"type": "pass"}] * 3
    for action in [play("S5"), play("D7"), *passes, play("D3"), play("C9"), *passes, play("C3")]:
        mover = next_to_act(path, players)
        mover.post(f"{path}/actions", {"decision": mover.get(path)["decision"]["id"], "action": action})
    page = phone(address_of(path), players[3])
    expect(page.locator(".recap")).to_contain_text("Player 2")
    expect(page.locator(".recap")).not_to_contain_text("Player 1 took")
