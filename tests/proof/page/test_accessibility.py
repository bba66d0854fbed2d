"""axe-core finds nothing serious on any screen or sheet, in light or in dark."""

import pytest
from playwright.sync_api import expect

from paizhuo.times import HOUR
from tests.support.client import play_hint, seated
from tests.support.replays import played_deals
from tests.support.template import ROOT
from tests.table.positions import CLAIM_POSITION, UP_TO_THE_DISCARD
from tests.web.browser import address_of, await_decision, link_to_a_seat, replay_address, stage, tap

AXE = ROOT / "tests/web/node_modules/axe-core/axe.min.js"
SMALL = {"width": 360, "height": 640}
RUN_AXE = """async (runOnly) => {
  const options = { preload: false, resultTypes: ["violations"], ...(runOnly && { runOnly }) };
  const { violations } = await axe.run(options);
  return violations.filter(({ impact }) => impact === "serious" || impact === "critical")
    .flatMap(({ id, nodes }) => nodes.map(({ html, failureSummary }) => `${id}: ${html} ${failureSummary}`));
}"""


def serious_faults(page):
    if page.evaluate("!window.axe"):
        page.evaluate(AXE.read_text(encoding="utf-8"))
    page.emulate_media(color_scheme="dark")
    in_the_dark = page.evaluate(RUN_AXE, ["color-contrast", "link-in-text-block"])
    page.emulate_media(color_scheme="light")
    return in_the_dark + page.evaluate(RUN_AXE, None)


AWAY = "/v1/health"


@pytest.fixture
def audit():
    """Looks at a page once something is on it. The test fails at its end, with all that was found."""
    faults = set()

    def look(page, awaited):
        expect(page.locator(awaited).last).to_be_visible()
        faults.update(serious_faults(page))

    yield look
    assert not faults, "\n".join(sorted(faults))


def audit_sheet(audit, page, opener):
    before = page.locator("dialog").count()
    opener.tap()
    expect(page.locator("dialog")).to_have_count(before + 1)
    audit(page, "dialog:last-of-type .sheet-body > :not(:empty)")
    page.keyboard.press("Escape")
    expect(page.locator("dialog")).to_have_count(before)


def test_a_fault_would_be_found(phone):
    page = phone()
    page.locator("img").evaluate("image => image.removeAttribute('alt')")
    assert [fault.partition(":")[0] for fault in serious_faults(page)] == ["image-alt"]


def test_a_newcomers_screens(phone, remote, audit):
    page = phone(viewport=SMALL)
    audit(page, ".welcome")
    audit_sheet(audit, page, page.get_by_role("button", name="I already play"))
    path, [host] = seated(remote, 1, "shengji", bots=1)
    page.goto(f"/#/join/{host.get(path)['code']}")
    audit(page, ".felt")
    audit_sheet(audit, page, page.get_by_role("button", name="Take a seat"))
    host.post(f"{path}/bots")
    audit(page, ".substitute")
    page.goto("/#/join/UUUUUUUU")
    audit(page, "[role=alert]")
    page.goto(link_to_a_seat(remote))
    audit(page, ".welcome .primary")
    page.route("**/v1/**", lambda route: route.abort())
    page.goto(f"/#/join/{host.get(path)['code']}")
    audit(page, ".notice .primary")
    page.unroute_all(behavior="ignoreErrors")
    page.goto("/#/link/cut")
    audit(page, ".welcome [role=alert]")


def test_the_inbox_lobbies_and_new_table(phone, remote, clock, audit):
    path, [host, player] = played_deals(remote, people=2)
    again = host.post(f"{path}/rematch")
    player.post("/v1/tables", {"game": "lanzhou", "bots": 3, "clock": {"turn_seconds": 60}})
    clock.advance(HOUR)
    player.post("/v1/tables", {"game": "shengji", "bots": 3, "clock": {"turn_seconds": 600}})
    player.post("/v1/tables", {"game": "lanzhou", "bots": 3})
    matched = player.post("/v1/tables/match", {"game": "wushik"})
    page = phone("/", player, viewport=SMALL)
    audit(page, ".footnote")
    audit_sheet(audit, page, page.get_by_role("button", name="Enter a code"))
    page.goto(address_of(matched["id"]))
    audit(page, ".felt")
    audit_sheet(audit, page, page.get_by_role("button", name="Leave"))
    page.goto("/#/new")
    tap(page, "More options")
    audit(page, ".chip:disabled")
    audit(phone(address_of(again["id"]), host, viewport=SMALL), ".felt")


def test_settings(phone, remote, audit):
    _, [player] = played_deals(remote)
    page = phone("/#/settings", player, viewport=SMALL, timezone_id="Asia/Shanghai")
    page.get_by_role("switch", name="Quiet hours").tap()
    audit(page, ".toast")
    for name in "Change", "Add a device", "This one", "Add another account", "Delete my account":
        audit_sheet(audit, page, page.get_by_role("button", name=name))


@pytest.mark.parametrize(
    ("game", "options", "bots"),
    [
        ("shengji", {"deals": 1}, 3),
        ("shengji", {"deals": 1, "friends": True, "players": 6}, 5),
        ("wushik", {}, 3),
        ("lanzhou", {"deals": 1}, 3),
    ],
)
def test_a_table_from_its_first_decision_to_its_result(phone, remote, audit, game, options, bots):
    path, [player] = seated(remote, 1, game, bots, options=options)
    page, table, seen = phone(address_of(path), player, viewport=SMALL), player.get(path), set()
    await_decision(page, table)
    for opener in page.locator(".bar button.link, button.recap").all():
        audit_sheet(audit, page, opener)
    tap(page, "Table menu")
    audit(page, "dialog [role=switch]")
    for name in "House rules", "How to play", "Leave the table":
        audit_sheet(audit, page, page.get_by_role("dialog").get_by_role("button", name=name))

    while table["status"] == "playing":
        sight = table["decision"]["kind"], bool(table["state"].get("last_trick"))
        if sight not in seen:
            seen.add(sight)
            page.goto(AWAY)
            page.goto(address_of(path))
            await_decision(page, table)
            audit(page, ".dock")
            page.goto(AWAY)  # An open page would be signalled, and could show the result before its turn.
        table = play_hint(player, path)
    page.goto(address_of(path))
    page.locator("dialog .figures, button:text('Skip')").first.wait_for()
    for skip in page.get_by_role("button", name="Skip").all():
        audit(page, ".dock")
        skip.tap()
    audit(page, "dialog .figures")
    page.keyboard.press("Escape")
    audit(page, ".dock")


@pytest.mark.parametrize("game", ["shengji", "wushik", "lanzhou"])
def test_a_replay(phone, remote, configure, audit, game):
    configure(expert_tables_a_day=None)
    path, [player] = played_deals(remote, game=game)
    page = phone(f"{replay_address(path)}/20", player, viewport=SMALL)
    tap(page, "Ask the expert")
    audit(page, ".opinion")
    tap(page, "Score")
    audit(page, "dialog .figures")
    audit_sheet(audit, page, page.get_by_role("button", name="Other deals"))
    page.keyboard.press("Escape")
    tap(page, "Share", "Make a link")
    audit(page, "dialog input")


def test_waiting_with_a_plan_and_another_table_due(phone, remote, ctx, audit):
    path, [*_, player] = seated(remote, 4, "lanzhou", orders={"easy": True})
    stage(ctx, path, CLAIM_POSITION, UP_TO_THE_DISCARD[:4])
    player.post("/v1/tables", {"game": "lanzhou", "bots": 3})
    page = phone(address_of(path), player, viewport=SMALL)
    audit(page, ".next-table")
    audit_sheet(audit, page, page.get_by_role("button", name="Quick play: on"))
    page.locator(".dock .slot").first.tap()
    tap(page, "Discard this on my turn")
    audit(page, ".prompt .tile")
