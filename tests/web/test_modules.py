"""How the page's modules depend on each other. These need no browser."""

import re
from graphlib import TopologicalSorter

from paizhuo_api.api.routes.web import WEB

COMMENT = re.compile(r"/\*.*?\*/|^\s*//.*?$", re.DOTALL | re.MULTILINE)
IMPORT = re.compile(r'\b(?:from |import |import\()"(\.[^"]+)"')


def code_of(module):
    """Without comments, where an import brings only types."""
    return COMMENT.sub("", module.read_text())


IMPORTS = {
    module: {(module.parent / path).resolve() for path in IMPORT.findall(code_of(module))}
    for module in WEB.resolve().rglob("*.js")
}


def test_no_module_imports_itself_by_any_path():
    TopologicalSorter(IMPORTS).prepare()


def test_every_module_but_the_two_entry_points_is_imported_by_its_name():
    assert {module.name for module in IMPORTS.keys() ^ set().union(*IMPORTS.values())} == {"main.js", "sw.js"}
