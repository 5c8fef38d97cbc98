"""Reads a JavaScript module with tree-sitter: what it imports, exports and loads, and its code.

A file's name is its path in the assets' URLs, such as `frame/game.js` or `games/<id>/main.js`.
"""

import json
import posixpath
import re
from dataclasses import dataclass, field

import tree_sitter_javascript
from tree_sitter import Language, Node, Parser

ROOT_URL = "$root"
"""The variable in which a module's `body` expects the URL that file names count from."""

COMMENTS = {"comment", "hash_bang_line"}
LITERALS = {"string", "regex", "string_fragment"}
FUNCTIONS = {
    "arrow_function",
    "function_declaration",
    "function_expression",
    "generator_function",
    "generator_function_declaration",
    "method_definition",
}
NAMED_DECLARATIONS = {"class_declaration", "function_declaration", "generator_function_declaration"}
# A line break may end a statement, except after the first of these tokens, or before the second.
OPENERS = {"{", "(", "[", ",", ";", ":", "=", "=>", "?", "&&", "||", "??"}
CLOSERS = {"}", ")", "]", ",", ";", ":", ".", "?", "?."}
# Two tokens that meet in such characters could read as one.
WOULD_MERGE = re.compile(r"[\w$\x80-\U0010ffff/][\w$\\\x80-\U0010ffff]|\+\+|--|/[/*]|\d\.|<!")

_language = Language(tree_sitter_javascript.language())


class InvalidScript(ValueError):
    """A file is no JavaScript."""


@dataclass(slots=True)
class Module:
    body: str = ""
    """Its code without import statements and the word `export`, to go inside a function."""
    imports: dict[str, list[tuple[str, str]]] = field(default_factory=dict)
    """For each file, the names that it takes from there, and what it calls them. `*` is all."""
    exports: dict[str, str] = field(default_factory=dict)
    """The variable behind each exported name."""
    loads: list[str] = field(default_factory=list)
    """The files that it may load later."""
    fits_in_function: bool = True
    """False if `body` would behave differently, as with top-level `await` or `export let`."""


def resolve(importer: str, specifier: str) -> str | None:
    """Returns the name of the file that `./board.js` or `#frame/game.js` means. A URL has none."""
    if specifier.startswith("#"):
        return specifier[1:]
    if specifier.startswith(("./", "../")):
        return posixpath.normpath(posixpath.join(posixpath.dirname(importer), specifier))
    return None


def relative_url(importer: str, name: str) -> str:
    return "./" + posixpath.relpath(f"/{name}", f"/{posixpath.dirname(importer)}")


def read_module(name: str, source: bytes) -> Module:
    """Takes a module apart, or raises `InvalidScript`."""
    return _ModuleReader(name).read(_parse(source))


def compact(name: str, source: bytes) -> str:
    """Returns a script without comments and spare space, and with URLs for its `#` imports."""
    writer = _Writer(name)
    writer.write(_parse(source))
    return "".join(writer.parts)


def _parse(source: bytes) -> Node:
    node = program = Parser(_language).parse(source).root_node
    if program.has_error:
        while inner := [child for child in node.children if child.has_error]:
            node = inner[0]
        raise InvalidScript(f"it has a syntax error in line {node.start_point.row + 1}")
    return program


def _text(node: Node | None) -> str:
    return (node.text or b"").decode(errors="replace") if node else ""


def _parts(node: Node | None) -> list[Node]:
    return [part for part in node.named_children if part.type not in COMMENTS] if node else []


def _is_dynamic_import(node: Node) -> bool:
    return node.type == "call_expression" and node.children[0].type == "import"


def _specifier_of(node: Node) -> Node | None:
    """Returns what names the file of an `import`, an `export … from` or an `import()`."""
    if _is_dynamic_import(node):
        return next(iter(_parts(node.child_by_field_name("arguments"))), None)
    return node.child_by_field_name("source")


class _Writer:
    """Writes a tree's tokens, with only the space between them that has a meaning."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.parts: list[str] = []
        self._end = (0, 0)
        self._specifiers = set[int]()

    def write(self, root: Node) -> None:
        # No recursion, since a long chain of operators makes a deep tree.
        waiting = [root]
        while waiting:
            node = waiting.pop()
            if node.type in COMMENTS:
                continue
            code = self.rewrite(node)
            if code is None and node.child_count and node.type not in LITERALS:
                waiting += reversed(node.children)
            elif node.type != "program":
                self.add(_text(node) if code is None else code, node)

    def rewrite(self, node: Node) -> str | None:
        """Returns the code that stands for a node, or None to keep it."""
        if node.type in ("import_statement", "export_statement", "call_expression"):
            if specifier := _specifier_of(node):
                self._specifiers.add(specifier.id)
        elif node.id in self._specifiers:
            return self.rewrite_specifier(node)
        return None

    def rewrite_specifier(self, node: Node) -> str | None:
        name = self.file_named_by(node)
        return json.dumps(relative_url(self.name, name)) if name else None

    def file_named_by(self, node: Node | None) -> str | None:
        return resolve(self.name, _text(node)[1:-1]) if node and node.type == "string" else None

    def add(self, code: str, node: Node) -> None:
        if not code:
            return
        if self.parts and node.start_point != self._end:
            last = self.parts[-1]
            if node.start_point.row > self._end[0] and not (last in OPENERS or code in CLOSERS):
                self.parts.append("\n")
            elif WOULD_MERGE.match(last[-1] + code[0]):
                self.parts.append(" ")
        self.parts.append(code)
        self._end = node.end_point


class _ModuleReader(_Writer):
    def __init__(self, name: str) -> None:
        super().__init__(name)
        self._module = Module()
        self._own_url = f"({ROOT_URL}+{json.dumps(name)})"

    def read(self, program: Node) -> Module:
        for statement in _parts(program):
            if statement.type == "import_statement":
                self._read_import(statement)
            elif statement.type == "export_statement":
                self._read_export(statement)
            else:
                self.write(statement)
            # A statement between two others may have gone, and with it what kept them apart.
            if self.parts and self.parts[-1] != ";":
                self.parts.append(";")
        self._module.body = "".join(self.parts)
        return self._module

    def rewrite(self, node: Node) -> str | None:
        if node.type == "await":
            self._module.fits_in_function &= _is_in_function(node)
        elif node.type == "member_expression" and _text(node) == "import.meta.url":
            self._note_url_made_with(node)
            return self._own_url
        elif node.type == "meta_property" and _text(node) != "new.target":
            self._module.fits_in_function = False
        elif _is_dynamic_import(node):
            return self._rewrite_dynamic_import(node)
        return None

    def _rewrite_dynamic_import(self, call: Node) -> str | None:
        arguments = _parts(call.child_by_field_name("arguments"))
        if len(arguments) != 1:
            self._module.fits_in_function = False
            return None
        if name := self.file_named_by(arguments[0]):
            self._module.loads.append(name)
            return f"import({ROOT_URL}+{json.dumps(name)})"
        inner = _ModuleReader(self.name)
        inner._module = self._module
        inner.write(arguments[0])
        return f"import(new URL({''.join(inner.parts)},{self._own_url}))"

    def _note_url_made_with(self, base: Node) -> None:
        """Notes the file of `new URL("./file", import.meta.url)`."""
        if name := self.file_named_by(_parts(base.parent)[0]):
            self._module.loads.append(name)

    def _bindings_from(self, statement: Node) -> list[tuple[str, str]]:
        name = self.file_named_by(_specifier_of(statement))
        if name is None or any(part.type == "import_attribute" for part in _parts(statement)):
            self._module.fits_in_function = False
        return self._module.imports.setdefault(name, []) if name else []

    def _read_import(self, statement: Node) -> None:
        bindings, clause = self._bindings_from(statement), _parts(statement)[0]
        for part in _parts(clause) if clause.type == "import_clause" else ():
            if part.type == "named_imports":
                bindings += map(_names_of, _parts(part))
            elif part.type == "namespace_import":
                bindings.append(("*", _text(_parts(part)[0])))
            else:
                bindings.append(("default", _text(part)))

    def _read_export(self, statement: Node) -> None:
        exports, first = self._module.exports, _parts(statement)[0]
        if _specifier_of(statement):
            bindings = self._bindings_from(statement)
            self._module.fits_in_function &= first.type == "export_clause"
            for name, alias in map(_names_of, _parts(first) if first.type != "string" else ()):
                exports[alias] = f"${len(exports)}"
                bindings.append((name, exports[alias]))
            return
        names = _constants_declared_by(first)
        if not names or any(child.type == "default" for child in statement.children):
            self._module.fits_in_function = False
        exports.update({name: name for name in names})
        self.write(first)


def _names_of(specifier: Node) -> tuple[str, str]:
    """Returns both names of `a as b`, or the one of `a` twice."""
    names = _parts(specifier) or [specifier]
    return _text(names[0]), _text(names[-1])


def _constants_declared_by(node: Node) -> list[str]:
    """Returns the names of a class, a function or a `const` with no pattern. Otherwise none."""
    if node.type in NAMED_DECLARATIONS:
        return [_text(node.child_by_field_name("name"))]
    if node.type == "lexical_declaration" and node.children[0].type == "const":
        names = [declarator.children[0] for declarator in _parts(node)]
        if all(name.type == "identifier" for name in names):
            return [_text(name) for name in names]
    return []


def _is_in_function(node: Node) -> bool:
    outer = node.parent
    while outer and outer.type not in FUNCTIONS:
        outer = outer.parent
    return outer is not None
