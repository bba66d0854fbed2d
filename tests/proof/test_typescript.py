"""The TypeScript client in docs/clients.md, made by that page's commands, against the local server."""

import re
import shutil
import subprocess

import pytest

from tests.support.processes import serving
from tests.support.template import ROOT

PAGE = (ROOT / "docs/clients.md").read_text(encoding="utf-8").partition("## In TypeScript")[2]
COMMANDS, PROGRAM = re.findall(r"```(?:sh|ts)\n(.*?)```", PAGE, re.DOTALL)[:2]
_, GENERATE, COMPILE, RUN = COMMANDS.splitlines()
PAGES_URL = "http://127.0.0.1:8000"
TOOLS = {
    "npx openapi-typescript": "node node_modules/openapi-typescript/bin/cli.js",
    "npx tsc": "node node_modules/typescript/bin/tsc",
}
"""`npx tsc` could be either of the two versions that tests/web has."""


def run(command, folder):
    for name, path in TOOLS.items():
        command = command.replace(name, path)
    done = subprocess.run(command.split(), cwd=folder, capture_output=True, text=True, timeout=120)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    folder = tmp_path_factory.mktemp("typescript")
    (folder / "node_modules").symlink_to(ROOT / "tests/web/node_modules")
    with serving(folder / "data") as server:
        run(GENERATE.replace(PAGES_URL, server.url), folder)
        (folder / "play.mts").write_text(PROGRAM.replace(PAGES_URL, server.url), encoding="utf-8")
        yield folder


def test_it_plays_a_deal_with_no_way_round_the_types(project):
    assert re.findall(r"\bany\b|\bas\b|@ts-|\w![.,;)]", PROGRAM) == []
    run(COMPILE, project)
    *tricks, last = run(RUN, project).splitlines()
    assert tricks and all(re.fullmatch(r"Seat [0-3] takes \d+ points", line) for line in tricks)
    assert re.fullmatch(r"The attackers have -?\d+", last)


@pytest.mark.parametrize("compiler", ["typescript", "typescript-7"])
def test_requests_compile_and_answers_narrow(project, compiler):
    shutil.copy(ROOT / "tests/web/narrowing.mts", project)
    flags = "--strict --noEmit --target es2022 --module nodenext"
    run(f"node node_modules/{compiler}/bin/tsc {flags} narrowing.mts", project)
