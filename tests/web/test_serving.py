"""How the page's files are served. These need no browser."""

import gzip
import json
import re
from collections import Counter
from urllib.parse import urljoin

import pytest

from paizhuo.games import GAME_IDS
from paizhuo_api.api.routes.web import WEB

GZIP = {"Accept-Encoding": "gzip, br"}


@pytest.fixture
def base(api):
    return re.search(r"/page/\w+/", api.request("GET", "/").body.decode()).group()


def test_all_that_playing_one_game_fetches_is_under_150_kb_compressed_and_is_cached_for_good(api, base):
    """A game's folder is fetched at its first table, and those of replays, clubs and challenges in turn."""
    sizes = Counter(shared=sum(len(api.request("GET", path, None, GZIP).body) for path in ("/", "/sw.js")))
    for file in [file for file in WEB.glob("*/*") if file.suffix != ".ts"]:
        reply = api.request("GET", base + file.relative_to(WEB).as_posix(), None, GZIP)
        assert "immutable" in reply.headers["Cache-Control"]
        assert (reply.body if file.suffix == ".png" else gzip.decompress(reply.body)) == file.read_bytes()
        if not {"replay", "clubs", "challenges"} & {file.parent.name, file.stem}:
            sizes[file.parent.name if file.parent.name in GAME_IDS else "shared"] += len(reply.body)
    assert sizes.pop("shared") + max(sizes.values()) < 150_000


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
    assert {source for rule in policy.split(";") for source in rule.split()[1:]} == {"'none'", "'self'"}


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
