"""Joins a script with all that it imports, so that a page needs one request and no build step.

The bundle is still an ES module with the script's own exports. Each module in it is wrapped in a
function, and entered in a registry that the page's bundles share, so that it runs only once. A
script that uses more of the module syntax than named imports and exports is served as it is.
"""

import json
import posixpath
import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import NamedTuple

IMPORT = re.compile(r'^import (?:\{([\w\s,$]*)\} from )?"(\.[^"]+\.js)";$', re.MULTILINE)
EXPORT = re.compile(r"^export ((?:const|class|(?:async )?function\*?) ([\w$]+))", re.MULTILINE)
OTHER_MODULE_SYNTAX = re.compile(r"""^\s*(?:import\s*[\w{*"']|export\b)""", re.MULTILINE)
RELATIVE_LOAD = re.compile(r'\b(import\(|new URL\()"(\.[^"]+)"(\)|, import\.meta\.url\))')
LOAD = re.compile(r"\bimport\(|\bimport\.meta\b")
STATEMENT_START = re.compile(r"\n(?=[^\s)\]}])")
BRACKETED = re.compile(r"[(\[{][^()\[\]{}]*[)\]}]")
COMMENT_LINES = re.compile(r"^[ \t]*(?:/\*\*(?:(?!\*/).)*\*/|//[^\n]*)\n", re.MULTILINE | re.DOTALL)
INLINE_TYPE = re.compile(r"/\*\* @type (?:(?!\*/).)*\*/ ?")
REGISTRY = 'const $modules = (globalThis[Symbol.for("afterglow.modules")] ??= {});\n'


class CannotBundle(Exception):
    """A module would behave differently inside a bundle."""


class Module(NamedTuple):
    code: str
    imports: list[str]
    exports: list[str]


def bundle(entry: str, sources: Mapping[str, bytes], after: Iterable[str] = ()) -> str:
    """Returns the bundle of the script named `entry`, or raises `CannotBundle`.

    It leaves out the modules of the scripts in `after`, which the page has run already.
    """
    modules, loaded = _collect(entry, sources), set[str]()
    for earlier in after:
        with suppress(CannotBundle):
            loaded.update(_collect(earlier, sources))
    wrapped = (
        f"{_entry_of(name)} ??= (() => {{\n{code}return {{ {', '.join(exports)} }};\n}})();\n"
        for name, (code, _, exports) in modules.items()
        if name not in loaded
    )
    # Under other names, or they would hide globals of the same name from the modules above.
    exported = (
        f"const ${index} = {_entry_of(entry)}.{name};\nexport {{ ${index} as {name} }};\n"
        for index, name in enumerate(modules[entry].exports)
    )
    return "".join((REGISTRY, *wrapped, *exported))


def _collect(entry: str, sources: Mapping[str, bytes]) -> dict[str, Module]:
    """Returns `entry` and all that it imports, in the order in which they run."""
    modules: dict[str, Module] = {}

    def add(name: str, importers: tuple[str, ...]) -> None:
        if name in importers or name not in sources:
            raise CannotBundle(name)
        if name not in modules:
            module = _parse(name, sources[name].decode(), entry)
            for imported in module.imports:
                add(imported, (*importers, name))
            modules[name] = module

    add(entry, ())
    return modules


def _parse(name: str, source: str, entry: str) -> Module:
    imports: list[str] = []
    bindings: list[str] = []

    def take_import(found: re.Match[str]) -> str:
        imports.append(resolve(name, found[2]))
        names = " ".join((found[1] or "").split()).replace(" as ", ": ")
        bindings.append(f"const {{ {names} }} = {_entry_of(imports[-1])};\n")
        return ""

    def rebase(found: re.Match[str]) -> str:
        path = posixpath.relpath(f"/{resolve(name, found[2])}", f"/{posixpath.dirname(entry)}")
        return f'{found[1]}"./{path}"{found[3]}'

    code = IMPORT.sub(take_import, INLINE_TYPE.sub("", COMMENT_LINES.sub("", source + "\n")))
    exports = [found[2] for found in EXPORT.finditer(code)]
    if any(_declares_several(statement) for statement in STATEMENT_START.split(code)):
        raise CannotBundle(name)
    code = EXPORT.sub(r"\1", code)
    # A computed address is relative to its script, which only the entry's bundle stands in for.
    is_moved = posixpath.dirname(name) != posixpath.dirname(entry)
    if is_moved and LOAD.search(RELATIVE_LOAD.sub("", code)):
        raise CannotBundle(name)
    if OTHER_MODULE_SYNTAX.search(code) or _awaits_at_top_level(code):
        raise CannotBundle(name)
    return Module("".join(bindings) + RELATIVE_LOAD.sub(rebase, code), imports, exports)


def _declares_several(statement: str) -> bool:
    """Says whether a statement is like `export const a = 1, b = 2`."""
    if not statement.startswith("export const"):
        return False
    while (outer := BRACKETED.sub("", statement)) != statement:
        statement = outer
    return re.search(r",\s*[\w$]+\s*=", statement) is not None


def _awaits_at_top_level(code: str) -> bool:
    for statement in STATEMENT_START.split(code):
        first = re.search(r"\b(async|await)\b", statement)
        if first and first[1] == "await":
            return True
    return False


def resolve(importer: str, relative: str) -> str:
    """Returns the name of the file that `importer` means by a relative path."""
    return posixpath.normpath(posixpath.join(posixpath.dirname(importer), relative))


def _entry_of(name: str) -> str:
    return f"$modules[{json.dumps(name)}]"
