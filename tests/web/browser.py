"""Chromium at phone size, and a player's ways with the page."""

import json
import os
import re
import shutil

import pytest
from playwright.sync_api import expect

from paizhuo_api.service.tables.edits import change_table
from tests.support.accounts import new_app
from tests.table.tables import arrange

PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}
QUIET_FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-gpu",
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]
WUSHIK = {"hands": [["S3", "H3", "S4", "SK"], ["D5", "C5", "D9", "C9"], ["C3"], ["D3"]], "leader": 0}


def find_chromium():
    path = shutil.which("chromium")
    if path is None:
        why = "chromium is not on PATH, so the page is not tested in a browser"
        (pytest.fail if os.environ.get("PAIZHUO_REQUIRE_BROWSER") == "1" else pytest.skip)(why)
    return path


def signed_in_as(player, url):
    """The storage of a browser in which this player has signed up."""
    token = player.headers["Authorization"].removeprefix("Bearer ")
    values = {"paizhuo.token": token, "paizhuo.player": player.id}
    kept = [{"name": name, "value": json.dumps(value)} for name, value in values.items()]
    return {"cookies": [], "origins": [{"origin": url, "localStorage": kept}]}


def address_of(path):
    """The page's address for a table's path in the API."""
    return "/#/table/" + path.split("/")[-1]


def replay_address(path, deal=1):
    return f"/#/replay/{path.split('/')[-1]}/{deal}"


def path_of(page):
    """The API's path for the table that the page goes to."""
    expect(page).to_have_url(re.compile("#/table/"))
    return "/v1/tables/" + page.url.split("/")[-1]


def link_to_a_seat(api):
    """The link that a chat player at a Wushik table is sent."""
    app = new_app(api)
    for number, text in enumerate(["new wushik", "bots", "link"]):
        message = {"message_id": number, "room": "lounge", "user": {"id": 1, "name": "老王"}, "text": text}
        reply = app.post("/v1/chat/messages", message)
    return re.search(r"http\S+", reply["messages"][0]["text"])[0]


def stage(ctx, path, position, moves=()):
    change_table(ctx, path.split("/")[-1], lambda edit: arrange(edit.table, position, moves))


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def tap(page, *names):
    for name in names:
        button(page, name).tap()


def selected(page):
    keys = "all => all.map((each) => each.dataset.key)"
    return set(page.locator(".dock .slot[aria-pressed=true]").evaluate_all(keys))


def select(page, codes):
    """Taps cards or tiles in the hand until just these are selected."""
    wanted = {f"{code}#{codes[:at].count(code)}" for at, code in enumerate(codes)}
    held = selected(page)
    for key in [*(held - wanted), *(wanted - held)]:
        page.tap(f'.dock .slot[data-key="{key}"]')


def send(page, selector):
    """Taps a button, and gives the action that it sent and the server accepted."""
    with page.expect_response("**/actions") as answered:
        page.tap(selector)
    assert answered.value.ok, answered.value.text()
    return answered.value.request.post_data_json["action"]


def tap_in(page, action):
    """Makes a move as a player would who had thought of it."""
    if action["type"] == "stake":
        for stake in [name for name, taken in action.items() if taken is True]:
            page.get_by_role("button", name=stake).tap()
    elif action["type"] in ("play", "declare", "bury", "throw", "discard"):
        select(
            page, action.get("cards") or action.get("tiles") or [action[key] for key in {"tile"} & {*action}]
        )
    selector = f'[data-action="{action["type"]}"]'
    if action["type"] == "kong":  # A claim's button shows no tile.
        selector += f':is(:has([href="#tile-{action["tile"]}"]), :not(:has([href^="#tile-"])))'
    return send(page, f"{selector} >> nth={1 if action.get('ready') else 0}")


def await_decision(page, table):
    page.wait_for_selector(f'.dock[data-decision="{table["decision"]["id"]}"][aria-busy=false]')


def see_the_score(page):
    """Skips the rest of the deal, if that is being shown."""
    skip = page.locator("[data-key=skip]")
    expect(skip.or_(page.get_by_role("dialog"))).to_be_visible()
    skip.evaluate_all("all => all.forEach((each) => each.click())")
    expect(page.get_by_role("dialog")).to_be_visible()


def set_hidden(page, hidden):
    """A page that is shown again looks for news at once."""
    page.evaluate(
        """(hidden) => {
          Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
          document.dispatchEvent(new Event("visibilitychange"));
        }""",
        hidden,
    )


def play(*cards):
    return {"type": "play", "cards": list(cards)}


def overflow(page):
    """The text of whatever reaches past the side of the screen, without being cut off on purpose."""
    return page.evaluate(
        """() => [...document.querySelectorAll(
                   'html, .card, .tile, .plate, .who, .button, .chip, .fact, .figures, input')]
          .filter((each) => !each.closest('.lines, .unseen'))
          .filter((each) => {
            const { left, right } = each.getBoundingClientRect();
            return left < 0 || right > 360 || (each.matches("html") && each.scrollWidth > 360);
          }).map((each) => each.ariaLabel ?? each.textContent)"""
    )
