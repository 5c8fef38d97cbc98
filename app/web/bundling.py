"""Joins scripts with all that they import, so that a page needs one request and no build step.

A bundle is an ES module. Each module in it is wrapped in a function, and entered in a registry
that a page's bundles share, so that it runs only once. A module that would behave differently in
a function is left to the browser's own loader, and so are those that import it.
"""

import functools
import json
import logging
from collections.abc import Mapping

from app.web import javascript
from app.web.javascript import ROOT_URL, InvalidScript, Module, relative_url

log = logging.getLogger(__name__)

SEPARATOR = ","
"""A name such as `a.js,b.js` stands for these scripts, run one after the other."""


class Bundler:
    def __init__(self, sources: Mapping[str, bytes]) -> None:
        self._sources = sources
        self._module = functools.cache(self._read)

    def bundle(self, name: str) -> bytes:
        """Returns what is served under a name. The bundle of one script has its exports."""
        if SEPARATOR in name:
            return self._join(name).encode()
        if self._closure(name):
            return (self._join(name) + self._exports(name)).encode()
        try:
            return javascript.compact(name, self._sources[name]).encode()
        except InvalidScript:
            return self._sources[name]  # The browser's console then shows the faulty line.

    def loaded_by(self, name: str) -> list[str]:
        """Returns the files that the bundle of this name asks for, at once or later."""
        found: list[str] = []
        for script in name.split(SEPARATOR):
            if closure := self._closure(script):
                found += [file for module in closure.values() for file in module.loads]
            else:
                module = self._module(script)
                found += [script, *module.imports, *module.loads]
        return found

    def _read(self, name: str) -> Module:
        if name in self._sources and name.endswith(".js"):
            try:
                return javascript.read_module(name, self._sources[name])
            except InvalidScript as error:
                log.error("The script %s cannot run, since %s.", name, error)
        return Module(fits_in_function=False)

    def _closure(self, entry: str) -> dict[str, Module] | None:
        """Returns a script and its imports in the order in which they run, if all can be joined."""
        found: dict[str, Module] = {}

        def add(name: str, importers: tuple[str, ...]) -> bool:
            if name in found:
                return True
            module = self._module(name)
            if name in importers or not module.fits_in_function:
                return False
            for file, bindings in module.imports.items():
                offered = {"*", *self._module(file).exports}
                if not (add(file, (*importers, name)) and offered.issuperset(dict(bindings))):
                    return False
            found[name] = module
            return True

        return found if add(entry, ()) else None

    def _join(self, name: str) -> str:
        root = json.dumps("../" * name.count("/") or "./")
        parts = [
            'const $modules=globalThis[Symbol.for("afterglow.modules")]??={},'
            f"{ROOT_URL}=new URL({root},import.meta.url).href;"
        ]
        joined = set[str]()
        for script in name.split(SEPARATOR):
            closure = self._closure(script)
            if closure is None:
                parts.append(f"await import({json.dumps(relative_url(name, script))});")
            else:
                parts += [_wrap(*item) for item in closure.items() if item[0] not in joined]
                joined.update(closure)
        return "\n".join(parts) + "\n"

    def _exports(self, name: str) -> str:
        # Under other names, or they would hide globals of the same name from the other modules.
        return "".join(
            f"const ${index}={_entry_of(name)}.{export};export{{${index} as {export}}};"
            for index, export in enumerate(self._module(name).exports)
        )


def _wrap(name: str, module: Module) -> str:
    head = ""
    for file, bindings in module.imports.items():
        targets = [local for export, local in bindings if export == "*"]
        if named := [binding for binding in bindings if binding[0] != "*"]:
            targets.append(_braces(named))
        head += "".join(f"const {target}={_entry_of(file)};" for target in targets)
    exports = _braces(list(module.exports.items()))
    return f"{_entry_of(name)}??=(()=>{{{head}{module.body}return{exports}}})();"


def _braces(pairs: list[tuple[str, str]]) -> str:
    return "{" + ",".join(key if key == value else f"{key}:{value}" for key, value in pairs) + "}"


def _entry_of(name: str) -> str:
    return f"$modules[{json.dumps(name)}]"
