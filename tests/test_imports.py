"""import-linter holds the layers apart. Within a layer, no module may lead back to itself either."""

import ast
from graphlib import CycleError, TopologicalSorter

import pytest

from tests.support.template import ROOT


def check_for_circles(sources):
    """Imports inside functions count too: they only put the circle off."""
    graph = {name: set(imported(source, sources)) - {name} for name, source in sources.items()}
    TopologicalSorter(graph).prepare()


def imported(source, modules):
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            yield from (each.name for each in node.names)
        elif isinstance(node, ast.ImportFrom):
            paths = (f"{node.module}.{each.name}" for each in node.names)
            yield from (path if path in modules else node.module for path in paths)


def test_the_source_has_no_circle_of_imports():
    sources = {
        ".".join(path.relative_to(root).with_suffix("").parts).removesuffix(".__init__"): path.read_bytes()
        for root in (ROOT / "core", ROOT / "functions")
        for path in root.glob("paizhuo*/**/*.py")
    }
    assert {"paizhuo.game", "paizhuo_api.api.handler"} <= set(sources)
    check_for_circles(sources)


def test_a_circle_through_a_function_is_found():
    with pytest.raises(CycleError):
        check_for_circles({"a.b": "from a import c", "a.c": "def late():\n    from a.b import name"})
