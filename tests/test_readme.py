"""The READMEs' walk-throughs, run as they are written, and the links in all the docs."""

import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest

from tests.support.processes import PAIZHUO, serving
from tests.support.template import ROOT

PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md")])


@pytest.fixture(scope="module")
def walk_through(tmp_path_factory):
    if not shutil.which("curl"):
        pytest.skip("curl is not installed")

    def run(name):
        blocks = re.findall(r"```bash\n(.*?)```", (ROOT / name).read_text(encoding="utf-8"), re.DOTALL)
        script = (
            "".join(blocks).replace("http://127.0.0.1:8000", server.url).replace(".venv/bin/paizhuo", PAIZHUO)
        )
        path = f"{Path(PAIZHUO).parent}{os.pathsep}{os.environ['PATH']}"
        env = os.environ | {"PATH": path, "no_proxy": "127.0.0.1"}
        done = subprocess.run(
            ["bash", "-euo", "pipefail", "-c", script], capture_output=True, env=env, timeout=150
        )
        assert done.returncode == 0, done.stderr
        assert b'"detail"' not in done.stdout, "a request was refused"
        return done.stdout.decode()

    with serving(tmp_path_factory.mktemp("readme") / "data") as server:
        yield run


def test_the_english_walk_through(walk_through):
    printed = walk_through("README.md")
    for expected in "{'winners': [", "OK: deal 1.", "waiting\nwaiting\nplaying\n", '"your_turn"', "小周":
        assert expected in printed


def test_the_chinese_walk_through(walk_through):
    assert '"events":[{' in walk_through("README.zh.md")


@pytest.mark.parametrize("name", ["README.md", "README.zh.md", "docs/library.md"])
def test_the_python_examples_run(name, capsys):
    blocks = re.findall(r"```python\n(.*?)```", (ROOT / name).read_text(encoding="utf-8"), re.DOTALL)
    exec("".join(blocks), {})
    assert "{'winners': [" in capsys.readouterr().out
    assert name.startswith("docs") or len(blocks[0].splitlines()) < 10


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_links_lead_to_files_and_headings(page):
    links = re.findall(r'(?:\]\(|src=")(?!\w+:)([^)"#]*)(?:#([^)]+))?', page.read_text(encoding="utf-8"))
    for path, anchor in links:
        target = page.parent / path if path else page
        assert target.exists() and (not anchor or anchor in anchors_in(target)), (path, anchor)


def anchors_in(page):
    headings = re.findall("^#+ (.+)", page.read_text(encoding="utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings}
