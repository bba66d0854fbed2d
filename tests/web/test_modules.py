"""How the page's modules depend on each other, and how they are linked. These need no browser."""

from graphlib import TopologicalSorter

import pytest

from paizhuo_api.api.linker import MAIN, Linker, Module, Unlinkable
from paizhuo_api.api.routes.web import WEB


@pytest.fixture(scope="module")
def page():
    return Linker({file.relative_to(WEB).as_posix(): file.read_bytes() for file in WEB.glob("*/*.js")})


def imports_in(page):
    return {path: {*module.imports, *module.lazy_imports} for path, module in page.modules.items()}


def linker_of(**sources):
    return Linker({f"app/{name}.js": source.encode() for name, source in sources.items()})


def test_no_module_imports_itself_by_any_path(page):
    TopologicalSorter(imports_in(page)).prepare()


def test_every_module_but_the_entry_point_is_imported_by_its_name(page):
    assert page.modules.keys() ^ set().union(*imports_in(page).values()) == {MAIN}


def test_each_file_brings_or_finds_all_that_it_imports_by_whatever_way_it_is_reached(page):
    def load(path, present):
        for each in page.contents(path):
            assert present >= set(page.modules[each].imports), (path, each)
            present = present | {each}
        for lazy in {lazy for each in page.contents(path) for lazy in page.modules[each].lazy_imports}:
            load(lazy, present)

    load(MAIN, set())


def test_a_file_leaves_out_what_has_run_and_what_is_not_needed_yet():
    linker = linker_of(
        main='import "./dom.js"; import("./screen.js");',
        dom="",
        screen='import "./dom.js"; import "./seats.js"; import("./game.js");',
        seats="",
        game='import "./seats.js"; import "./cards.js";',
        cards='import "./dom.js";',
    )
    assert linker.contents(MAIN) == ["app/dom.js", MAIN]
    assert linker.contents("app/screen.js") == ["app/seats.js", "app/screen.js"]
    assert linker.contents("app/game.js") == ["app/cards.js", "app/game.js"]


def test_a_file_leaves_out_what_every_screen_that_asks_for_it_has_brought():
    linker = linker_of(
        main='import("./table.js"); import("./replay.js");',
        table='import "./loader.js"; import "./seats.js"; import "./dock.js";',
        replay='import "./loader.js"; import "./seats.js";',
        loader='import("./game.js");',
        game='import "./seats.js"; import "./dock.js";',
        seats="",
        dock="",
    )
    assert linker.contents("app/game.js") == ["app/dock.js", "app/game.js"]


def test_imports_and_exports_become_names_and_text_that_looks_like_them_is_kept():
    source = """\
import {
  a, // why
  b as c,
} from "./near.js";
export { d as e } from "../far/away.js";
/** @import { T } from "./types" */
export const text = `// import("./no.js") ${`/* 牌 */`}`, load = () => import("./late.js");
export { c as f };
"""
    assert [line for line in Module("app/x.js", source.encode()).code.splitlines() if line.strip()] == [
        '$modules["app/x.js"] ??= (() => {',
        'const { a, b: c } = $modules["app/near.js"];',
        'const text = `// import("./no.js") ${`/* 牌 */`}`, load = () => import("../app/late.js");',
        'return { e: $modules["far/away.js"].d, text: text, load: load, f: c };',
        "})();",
    ]


@pytest.mark.parametrize(
    "source",
    [
        "export let count = 0;",
        "export var count = 0;",
        "export const { a } = b;",
        "export default function show() {}",
        "export default 1;",
        'export * from "./a.js";',
        'import * as all from "./a.js";',
        'import first, { second } from "./a.js";',
        "import(name);",
        "function (",
    ],
)
def test_what_a_function_cannot_stand_for_is_refused_by_name(source):
    with pytest.raises(Unlinkable, match=r"^app/x\.js "):
        Module("app/x.js", source.encode())
