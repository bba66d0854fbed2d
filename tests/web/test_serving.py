"""How the page's files are served. These need no browser."""

import gzip
import json
import os
import re
import subprocess
import sys
from collections import Counter
from pathlib import PurePosixPath
from urllib.parse import urljoin

import pytest

from paizhuo.games import GAME_IDS
from paizhuo_api.api.routes import web

GZIP = {"Accept-Encoding": "gzip, br"}
COLD_FILES = """
import re, sys
from tests.support.client import Client

api = Client()
named = re.findall(r'(?:src|href)="(/[^"]+)"', api.request("GET", "/").body.decode())
statuses = {api.request("GET", path).status for path in [*named, "/sw.js", "/docs", "/docs/swagger-ui.js"]}
heavy = ["boto3", "botocore.client", "botocore.session", "paizhuo_api.api.routes.catalogue"]
print(statuses, [name for name in heavy if name in sys.modules])
"""


@pytest.fixture
def base(api):
    return re.search(r"/page/\w+/", api.request("GET", "/").body.decode()).group()


def test_all_that_playing_one_game_fetches_is_under_150_kb_compressed_and_is_cached_for_good(api, base):
    """A game's files are fetched at its first table, and those of replays, clubs and challenges in turn."""
    screens = {path for module in web._linker().modules.values() for path in module.lazy_imports}
    icons = [f"icons/{icon.name}" for icon in (web.WEB / "icons").iterdir()]
    sizes = Counter(shared=sum(len(api.request("GET", path, None, GZIP).body) for path in ("/", "/sw.js")))
    for file in map(PurePosixPath, ["app/main.js", "styles/all.css", *icons, *screens]):
        reply = api.request("GET", f"{base}{file}", None, GZIP)
        assert "immutable" in reply.headers["Cache-Control"]
        plain = api.request("GET", f"{base}{file}").body
        assert (reply.body if file.suffix == ".png" else gzip.decompress(reply.body)) == plain
        if not {"replay", "clubs", "challenges"} & {file.parent.name, file.stem}:
            sizes[file.parent.name if file.parent.name in GAME_IDS else "shared"] += len(reply.body)
    assert sizes.pop("shared") + max(sizes.values()) < 150_000


def test_one_style_sheet_holds_them_all(api, base):
    whole = api.request("GET", f"{base}styles/all.css").body
    assert whole.startswith((web.WEB / "styles/page.css").read_bytes())
    assert {whole.count(sheet.read_bytes()) for sheet in (web.WEB / "styles").iterdir()} == {1}


def test_a_static_file_loads_nothing_of_aws_and_no_other_route():
    variables = {"PAIZHUO_LIVE_URL": "wss://live.example/live", "POWERTOOLS_LOG_LEVEL": "ERROR"}
    done = subprocess.run(
        [sys.executable, "-c", COLD_FILES], env=os.environ | variables, capture_output=True, text=True
    )
    assert done.stdout.splitlines() == ["{200} []"], done.stderr


@pytest.mark.parametrize("path", ["/", "/sw.js", "/manifest.webmanifest"])
def test_a_fixed_address_names_the_version_and_is_checked_each_time(api, base, path):
    reply = api.request("GET", path)
    assert base.split("/")[2].encode() in reply.body
    assert reply.headers["Cache-Control"] == "no-cache"
    assert api.request("GET", path, None, {"If-None-Match": reply.headers["ETag"]}).status == 304
    assert api.request("GET", path, None, {"If-None-Match": 'W/"older"'}).status == 200


def test_the_policy_allows_nothing_inline_and_nothing_from_elsewhere(api):
    policy = api.request("GET", "/").headers["Content-Security-Policy"]
    assert policy.startswith("default-src 'none';")
    rules = policy.replace("media-src blob:;", "").split(";")  # A voice note is fetched, and then played.
    assert {source for rule in rules for source in rule.split()[1:]} == {"'none'", "'self'"}


@pytest.mark.parametrize("path", ["app/none.js", "api/types.d.ts", "../settings.py", "%2e%2e/settings.py"])
def test_nothing_but_the_page_is_served(api, base, path):
    assert api.refusal("GET", base + path) == (404, "unknown_file")


def test_another_version_is_refused(api):
    assert api.refusal("GET", "/page/000000000000/app/main.js") == (404, "unknown_file")


def test_the_manifest_has_its_icons(api):
    icons = json.loads(api.request("GET", "/manifest.webmanifest").body)["icons"]
    for icon in icons:
        png = api.request("GET", urljoin("/", icon["src"])).body
        assert icon["sizes"] == f"{int.from_bytes(png[16:20])}x{int.from_bytes(png[20:24])}"
    assert len(icons) == 2
