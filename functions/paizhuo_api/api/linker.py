"""Links the page's modules, so that one request brings a module and all that it imports.

What is served at a module's address is still an ES module with the same exports, so `import()` works as it
would on the source. In it each module is a function, which runs unless another file has already run it.
"""

import posixpath
from collections.abc import Iterator, Mapping

import tree_sitter_javascript
from tree_sitter import Language, Node, Parser, Query, QueryCursor

MAIN = "app/main.js"
"""Always runs first, and holds every module's exports in `$modules`."""

_JAVASCRIPT = Language(tree_sitter_javascript.language())
_REWRITTEN = Query(
    _JAVASCRIPT,
    """
    (comment) @comment
    (import_statement) @import
    (export_statement) @export
    (call_expression function: (import) arguments: (arguments (_) @lazy))
    (meta_property "import") @meta
    """,
)


class Unlinkable(Exception):
    """A module uses syntax whose meaning a function cannot keep."""


class Module:
    def __init__(self, path: str, source: bytes) -> None:
        self.path, self._source = path, source
        self.imports: list[str] = []
        self.lazy_imports: list[str] = []
        self.exports: dict[str, str] = {}
        """By name, the expression that gives each."""
        self._bindings: list[str] = []
        body = "".join(self._rewritten())
        exported = ", ".join(f"{name}: {value}" for name, value in self.exports.items())
        lines = [*self._bindings, *filter(None, [body.strip()]), f"return {{ {exported} }};"]
        self.code = "\n".join([f"{_exports_of(path)} ??= (() => {{", *lines, "})();\n"])

    def _rewritten(self) -> Iterator[str]:
        root = Parser(_JAVASCRIPT).parse(self._source).root_node
        if root.has_error:
            raise Unlinkable(f"{self.path} has a syntax error.")
        found = QueryCursor(_REWRITTEN).captures(root)
        done = 0
        for node, kind in sorted(((n, k) for k in found for n in found[k]), key=lambda at: at[0].start_byte):
            if node.start_byte >= done:
                yield self._source[done : node.start_byte].decode()
                text, done = self._rewrite(node, kind)
                yield text
        yield self._source[done:].decode()

    def _rewrite(self, node: Node, kind: str) -> tuple[str, int]:
        """What takes the node's place, and where the source goes on."""
        text = ""
        match kind:
            case "comment":
                text = " "
            case "import":
                self._import(node)
            case "export" if declaration := node.child_by_field_name("declaration"):
                self.exports |= {name: name for name in self._declared(node, declaration)}
                return "", declaration.start_byte
            case "export":
                self._export_list(node)
            case "lazy":
                self.lazy_imports.append(self._target(node))
                text = f'"../{self.lazy_imports[-1]}"'
            case "meta":
                text = f'({{ url: new URL("../{self.path}", import.meta.url).href }})'
        return text, node.end_byte

    def _import(self, statement: Node) -> None:
        source = self._imported_by(statement)
        for clause in _children(statement, "import_clause"):
            names = self._names(statement, _children(clause, "named_imports"))
            pattern = ", ".join(name if name == own else f"{name}: {own}" for name, own in names)
            self._bindings.append(f"const {{ {pattern} }} = {source};")

    def _export_list(self, statement: Node) -> None:
        owner = f"{self._imported_by(statement)}." if statement.child_by_field_name("source") else ""
        names = self._names(statement, _children(statement, "export_clause"))
        self.exports |= {public: owner + name for name, public in names}

    def _imported_by(self, statement: Node) -> str:
        self.imports.append(self._target(statement.child_by_field_name("source") or statement))
        return _exports_of(self.imports[-1])

    def _names(self, statement: Node, braces: list[Node]) -> list[tuple[str, str]]:
        """Each name in `{a, b as c}`, with what it is called on the other side."""
        if not braces or any(each.type == "identifier" for each in _siblings(braces[0])):
            raise self._refusal(statement, "name each import and export in braces")
        specifiers = [each.named_children for each in braces[0].named_children if each.type != "comment"]
        return [(self._text(parts[0]), self._text(parts[-1])) for parts in specifiers]

    def _declared(self, statement: Node, declaration: Node) -> list[str]:
        variables = _children(declaration, "variable_declarator")
        names = [each.named_children[0] for each in variables or [declaration]]
        may_change = variables and not _children(declaration, "const")
        if may_change or _children(statement, "default") or any(each.type != "identifier" for each in names):
            raise self._refusal(statement, "export a function, a class or a constant, by its name")
        return [self._text(each) for each in names]

    def _target(self, specifier: Node) -> str:
        if specifier.type != "string":
            raise self._refusal(specifier, "spell out the module's path")
        return posixpath.normpath(posixpath.join(self.path, "..", self._text(specifier)[1:-1]))

    def _text(self, node: Node) -> str:
        return self._source[node.start_byte : node.end_byte].decode()

    def _refusal(self, node: Node, advice: str) -> Unlinkable:
        return Unlinkable(f"{self.path} cannot be linked at `{self._text(node).splitlines()[0]}`: {advice}.")


class Linker:
    def __init__(self, sources: Mapping[str, bytes]) -> None:
        """`sources` are by paths of the form `folder/name.js`."""
        self.modules = {path: Module(path, source) for path, source in sources.items()}

    def link(self, path: str) -> str:
        head = "export const $modules = {};" if path == MAIN else f'import {{ $modules }} from "../{MAIN}";'
        # Under their own names, the exports would hide globals such as `history` from every module here.
        tail = [
            f"const ${name} = {_exports_of(path)}.{name};\nexport {{ ${name} as {name} }};"
            for name in self.modules[path].exports
        ]
        return "\n".join([head, *(self.modules[each].code for each in self.contents(path)), *tail])

    def contents(self, path: str) -> list[str]:
        """The modules in a file, in their order of running, without those that must have run before it."""
        files = {MAIN, *(each for module in self.modules.values() for each in module.lazy_imports)}
        loaded = [set(self._needs(each)) for each in files]
        askers = [held for held in loaded if any(path in self.modules[each].lazy_imports for each in held)]
        present = set() if path == MAIN else set(self._needs(MAIN))
        present |= set.intersection(*askers) if askers else set()
        return [each for each in self._needs(path) if each not in present]

    def _needs(self, path: str) -> list[str]:
        order: dict[str, None] = {}

        def visit(each: str) -> None:
            if each not in order:
                for imported in self.modules[each].imports:
                    visit(imported)
                order[each] = None

        visit(path)
        return list(order)


def _exports_of(path: str) -> str:
    return f'$modules["{path}"]'


def _children(node: Node, kind: str) -> list[Node]:
    return [each for each in node.children if each.type == kind]


def _siblings(node: Node) -> list[Node]:
    return node.parent.children if node.parent else []
