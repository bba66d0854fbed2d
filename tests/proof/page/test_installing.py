"""The page as an installed app: its cache, upgrades and notices."""

import json
import re
import shutil
from base64 import urlsafe_b64encode

import pytest
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from playwright.sync_api import expect

from paizhuo_api.api.routes import web
from paizhuo_api.local import server
from tests.support.client import seated
from tests.web.browser import address_of, button, path_of, tap

CONTROLLED = "() => navigator.serviceWorker.controller"
STAND_IN_FOR_THE_PUSH_SERVICE = """(subscription) => {
  PushManager.prototype.getSubscription = async () => null;
  PushManager.prototype.subscribe = async ({ applicationServerKey }) => {
    window.serverKey = applicationServerKey;
    return { toJSON: () => subscription };
  };
}"""
PUSH_AND_TAP = """async (data) => {
  ExtendableEvent.prototype.waitUntil = (work) => work.catch(() => {});
  let notification;
  registration.showNotification = async (title, rest) => (notification = { title, ...rest, close() {} });
  dispatchEvent(new PushEvent("push", { data }));
  dispatchEvent(Object.assign(new ExtendableEvent("notificationclick"), { notification }));
  return [notification.title, notification.body];
}"""


@pytest.fixture
def served(monkeypatch):
    """The path, status and size of each answer, as the server saw them."""
    answers, handler = [], server.handler

    def noting(event, context):
        result = handler(event, context)
        answers.append((event["rawPath"], result["statusCode"], len(server.reply_from(result).body)))
        return result

    monkeypatch.setattr(server, "handler", noting)
    return answers


@pytest.fixture
def upgrade(monkeypatch, tmp_path):
    def forget():
        for cached in web._files, web._version, web._linker, web._body:
            cached.cache_clear()

    def release(text):
        shutil.copytree(web.WEB, tmp_path / text)
        monkeypatch.setattr(web, "WEB", tmp_path / text)
        with (web.WEB / "app/words.js").open("a") as words:
            words.write(f"document.body.dataset.release = {text!r};\n")
        forget()
        return web._version()

    released = web.WEB
    yield release
    web.WEB = released  # The page may still be asking, which would fill the caches again.
    forget()


def test_a_first_visit_is_small_and_later_ones_are_cached_even_offline(phone, remote, served):
    path, [host] = seated(remote, 1, "shengji", bots=2)
    link = "/#/join/" + host.get(path)["code"]
    served.clear()
    page = phone(link, service_workers="allow")
    tap(page, "Take a seat")
    page.get_by_role("textbox").fill("Mei")
    assert len({path for path, _, _ in served}) <= 10
    tap(page, "Sit down")
    page.wait_for_selector(".dock .card")
    page.wait_for_function(CONTROLLED)
    assert sum(size for _, _, size in served) < 150_000
    assert not [path for path, _, _ in served if re.search("lanzhou|wushik|tile", path)]

    served.clear()
    page.reload()
    page.wait_for_selector(".dock .card")
    again = [(path, status) for path, status, _ in served if not path.startswith("/v1/")]
    assert [path for path, status in again if status != 304 and "/icons/" not in path] == []
    assert {path for path, _ in again if "/icons/" not in path} <= {"/", "/sw.js", "/manifest.webmanifest"}

    page.context.new_cdp_session(page).send("Network.clearBrowserCache")
    page.context.set_offline(True)
    page.reload()
    expect(page.get_by_role("alert")).to_contain_text("The server cannot be reached")


@pytest.mark.parametrize(("screen", "most_files"), [("home", 4), ("table", 5)])
def test_a_first_visit_takes_a_few_files_and_never_many_requests_at_once(phone, remote, screen, most_files):
    """Nothing is answered until the page has asked for all that it can."""
    path, [player] = seated(remote, 1, "shengji", bots=3)
    held, rounds = [], []

    def hold(page):
        page.route(re.compile("/page/|/v1/"), lambda route: held.append(route))

    address = address_of(path) if screen == "table" else "/"
    page = phone("/manifest.webmanifest", player, hold)
    page.goto(address, wait_until="commit")
    shown = page.locator(".dock .card" if screen == "table" else "ul.tables")
    while held or not shown.count():
        page.wait_for_timeout(300)
        asked, held[:] = list(held), []
        rounds.append([route.request.url for route in asked])
        for route in asked:
            route.continue_()
        assert len(rounds) < 50
    files = [url for urls in rounds for url in urls if url.endswith((".js", ".css"))]
    assert 1 + len(files) <= most_files, files
    assert max(map(len, rounds)) <= 5, rounds


def test_after_an_upgrade_the_page_is_neither_stale_nor_mixed(phone, remote, upgrade, served):
    page = phone("/", remote.sign_up(), lambda page: page.clock.install(), service_workers="allow")
    page.wait_for_function(CONTROLLED)

    first, second = web._version(), upgrade("second")
    page.get_by_role("link", name="New table").tap()
    expect(button(page, "Play bots")).to_be_visible()
    expect(page.locator("body")).to_have_attribute("data-release", "second")
    asked = [(path.split("/")[2], status) for path, status, _ in served if path.endswith("/new-table.js")]
    assert asked == [(first, 404), (second, 200)]

    upgrade("third")
    page.clock.fast_forward("15:00")
    page.evaluate("setTimeout(() => document.dispatchEvent(new Event('visibilitychange')))")
    expect(page.locator("body")).to_have_attribute("data-release", "third")


def test_notices_are_offered_on_waiting_and_lead_to_the_table(phone, remote, configure, url):
    configure(allow_private_webhooks=True)
    path, [player] = seated(remote, 1)
    page = phone(address_of(path), player, service_workers="allow", permissions=["notifications"])
    public = ec.generate_private_key(ec.SECP256R1()).public_key()
    keys = {"p256dh": public.public_bytes(Encoding.X962, PublicFormat.UncompressedPoint), "auth": bytes(16)}
    encoded = {name: urlsafe_b64encode(key).decode().rstrip("=") for name, key in keys.items()}
    page.evaluate(STAND_IN_FOR_THE_PUSH_SERVICE, {"endpoint": f"{url}/push", "keys": encoded})
    tap(page, "Notify me")
    expect(page.locator(".offer")).to_have_count(0)
    assert page.evaluate("serverKey") == remote.get("/v1/push-key")["key"]
    assert [each["type"] for each in player.get("/v1/me/subscriptions")["subscriptions"]] == ["webpush"]

    page.get_by_role("link", name="My tables").tap()
    page.wait_for_function(CONTROLLED)
    notice = {"table": path.split("/")[-1], "title": "Wushik", "body": "Your turn"}
    assert page.context.service_workers[0].evaluate(PUSH_AND_TAP, json.dumps(notice)) == [
        "Wushik",
        "Your turn",
    ]
    assert path_of(page) == path
