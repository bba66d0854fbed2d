import asyncio
import re
from contextlib import suppress
from dataclasses import replace
from email.utils import formatdate

import pytest
from playwright.sync_api import expect, sync_playwright

from paizhuo_api import wiring
from paizhuo_api.api.handler import handler
from paizhuo_api.notify.signals import signal, signal_talk
from paizhuo_api.service.errors import Unreadable
from paizhuo_api.service.tables.table_items import TABLE_SORT_KEY, table_from
from paizhuo_api.service.talk.changes import talk_change
from paizhuo_api.service.talk.items import TALK_SORT_KEY
from paizhuo_api.store.interface import Put
from tests.support.client import Client, over_http
from tests.support.processes import served_here
from tests.web.browser import PHONE, QUIET_FLAGS, find_chromium, signed_in_as

SIGNALLED = (TABLE_SORT_KEY, TALK_SORT_KEY)
PATIENCE_MS = 8_000
FAKE_MICROPHONE = "--use-fake-device-for-media-stream"
LOOK_BEFORE_EACH_TAP = """Object.defineProperty(PointerEvent.prototype, "timeStamp", {
  get: () => performance.now() + 1000,
})"""
"""The page drops a tap on what has only just appeared. This dates each a second later, to save the wait."""


@pytest.fixture
def store(sqlite_store):
    return sqlite_store


@pytest.fixture(scope="session")
def chromium():
    """Playwright leaves its event loop marked as running, which would break asyncio.run in other tests."""
    path = find_chromium()
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=[*QUIET_FLAGS, FAKE_MICROPHONE])
        loop = asyncio.get_running_loop()
        asyncio._set_running_loop(None)
        yield browser, loop
        asyncio._set_running_loop(loop)
        browser.close()


@pytest.fixture
def browser(chromium):
    browser, loop = chromium
    asyncio._set_running_loop(loop)
    yield browser
    asyncio._set_running_loop(None)


@pytest.fixture
def url(ctx, configure, monkeypatch):
    """A server in this process, so that a test can arrange a deal. It tells the page the test's time."""

    def dated(*call):
        answer = handler(*call)
        answer["headers"]["Date"] = formatdate(ctx.clock(), usegmt=True)
        return answer

    def write_and_signal(writes, write=ctx.store.write):
        """In place of the courier, which would also send notices."""
        items = [each.item for each in writes if isinstance(each, Put)]
        changes = [(ctx.store.get(new.key), new) for new in items if new.key.sort in SIGNALLED]
        write(writes)
        for old, new in changes:
            with suppress(Unreadable):
                if new.key.sort == TABLE_SORT_KEY:
                    signal(wiring.context(), old and table_from(old), table_from(new))
                elif change := talk_change(ctx, old, new):
                    signal_talk(wiring.context(), change)

    configure(expert_tables_a_day=0)  # No worker runs here.
    monkeypatch.setattr("paizhuo_api.local.server.handler", dated)
    monkeypatch.setattr(ctx.store, "write", write_and_signal)
    with served_here() as server:
        wiring.install(replace(wiring.context(), sockets=server.sockets))
        yield server.url


@pytest.fixture
def remote(url):
    """The API, through the server: the handler takes one request at a time."""
    return Client(over_http(url))


@pytest.fixture
def phone(browser, url):
    """Opens an address on a new phone. No test may see a script fail, a policy broken or a token in a URL."""
    contexts, faults, addresses, tokens = [], [], [], set()

    def note_request(request):
        addresses.append(request.url)
        tokens.update(request.headers.get("authorization", "").split()[1:])

    def note_message(message):
        if message.type == "error" and not re.search(
            "Failed to (load|fetch)|WebSocket connection .* failed", message.text
        ):
            faults.append(message.text)

    def open_page(address="/", player=None, prepare=None, hasty=False, **options):
        defaults = {"locale": "en-GB", "reduced_motion": "reduce", "service_workers": "block"}
        if player and options.get("locale", "").startswith("zh"):
            player.patch("/v1/me", {"lang": "zh"})  # The page takes up the account's language.
        storage = player and signed_in_as(player, url)
        context = browser.new_context(base_url=url, storage_state=storage, **PHONE | defaults | options)
        contexts.append(context)
        context.set_default_timeout(PATIENCE_MS)
        if not hasty:
            context.add_init_script(LOOK_BEFORE_EACH_TAP)
        page = context.new_page()
        page.on("request", note_request)
        page.on("websocket", lambda socket: addresses.append(socket.url.replace("ws", "http", 1)))
        page.on("console", note_message)
        page.on("pageerror", faults.append)
        page.on("framenavigated", lambda frame: addresses.append(frame.url))
        if prepare:
            prepare(page)
        page.goto(address)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []
    assert [address for address in addresses if not address.removeprefix("blob:").startswith(url)] == []
    assert [address for address in addresses for token in tokens if token in address] == []
