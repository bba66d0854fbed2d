"""Bad connections, and the pace of polling."""

import pytest
from playwright.sync_api import expect

from tests.support.client import play_hint, seated
from tests.web.browser import address_of, path_of, set_hidden, tap

START_POLLING = """async () => {
  const main = document.querySelector("script").src;
  const { poll } = await import(new URL("../api/polling.js", main));
  const { getIfChanged } = await import(new URL("../api/client.js", main));
  const { Problem } = await import(new URL("../api/problems.js", main));
  window.throttled = await getIfChanged("/throttled", null).catch((problem) => problem);
  window.looks = [];
  window.answers = [];
  let last = Date.now();
  async function look() {
    looks.push(Date.now() - last);
    last = Date.now();
    const answer = answers.shift();
    if (answer instanceof Problem) throw answer;
    return answer;
  }
  poll(look, { fastestMs: 1000, slowestMs: 3000, signal: new AbortController().signal });
}"""


def lose_the_first_reply(page, pattern):
    """The server gets every request, and this gives the list of them."""
    sent = []

    def relay(route):
        sent.append((route.request.post_data, route.request.headers.get("idempotency-key")))
        response = route.fetch()
        route.abort("connectionreset") if len(sent) == 1 else route.fulfill(response=response)

    page.route(pattern, relay)
    return sent


def test_a_move_whose_reply_is_lost_is_sent_again_and_played_once(phone, remote):
    path, [player] = seated(remote, 1, bots=3)
    before = player.get(path)
    page = phone(address_of(path), player)
    sent = lose_the_first_reply(page, "**/actions")
    tap(page, "Hint")
    page.tap(".suggested")
    expect(page.locator(".dock")).not_to_have_attribute("data-decision", before["decision"]["id"])

    assert len(sent) == 2
    assert sent[0] == sent[1]
    events = player.get(f"{path}/events?after={before['cursor']}")["events"]
    assert len([each for each in events if each["type"] in ("played", "passed") and each["seat"] == 0]) == 1
    expect(page.locator(".refusal, .trouble:not(:empty)")).to_have_count(0)


def test_a_new_table_whose_reply_is_lost_is_opened_once(phone, remote):
    player = remote.sign_up()
    page = phone("/#/new", player)
    sent = lose_the_first_reply(page, "**/v1/tables")
    tap(page, "Invite friends")
    opened = path_of(page)
    assert len(sent) == 2
    assert [f"/v1/tables/{table['id']}" for table in player.get("/v1/me/tables")["tables"]] == [opened]


def test_a_quiet_table_is_polled_with_its_etag_and_a_move_shows(phone, remote):
    path, players = seated(remote, 4)
    mover = players[players[0].get(path)["waiting_for"][0]]

    def without_a_socket(page):
        page.clock.install()
        page.route("**/v1/me/live", lambda route: route.fulfill(status=429))

    page = phone(address_of(path), mover, prepare=without_a_socket)
    page.wait_for_selector(".dock.due")
    with page.expect_response(lambda response: response.status == 304 and response.url.endswith(path)):
        page.clock.fast_forward(5000)
    play_hint(mover, path)
    set_hidden(page, False)
    expect(page.locator(".prompt")).to_contain_text("Waiting for")


def test_polling_slows_stops_when_hidden_and_heeds_retry_after(phone):
    page = phone(prepare=lambda page: page.clock.install(time=0))
    page.route("**/throttled", lambda route: route.fulfill(status=429, headers={"Retry-After": "20"}))
    page.clock.pause_at(3600)
    page.evaluate(START_POLLING)

    def pauses_in(seconds):
        page.clock.run_for(seconds * 1000)
        return page.evaluate("looks.splice(0)")

    assert pauses_in(14) == pytest.approx([1000, 1400, 1960, 2744, 3000, 3000], abs=2)
    page.evaluate("answers.push(true, throttled)")
    assert pauses_in(24) == pytest.approx([3000, 1000, 20_000], abs=2)
    set_hidden(page, True)
    assert pauses_in(600) == []
    set_hidden(page, False)
    assert len(pauses_in(1)) == 1


def test_a_file_that_a_busy_server_turns_away_is_fetched_again(phone, remote):
    path, [player] = seated(remote, 1, bots=3)

    def throttle(page):
        page.route("**/wushik/table.js", lambda route: route.fulfill(status=503), times=2)

    page = phone(address_of(path), player, prepare=throttle)
    expect(page.locator(".dock .card").first).to_be_visible()
