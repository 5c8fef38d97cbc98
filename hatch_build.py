"""Compiles the translations into the wheel."""

import tempfile
from pathlib import Path
from typing import Any

from babel.messages import mofile, pofile
from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class CompileTranslations(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        self._folder = tempfile.TemporaryDirectory()
        # A checkout reads the PO files themselves, so that a correction needs no further step.
        sources = [] if version == "editable" else Path(self.root).glob("app/translations/*.po")
        for source in sources:
            target = Path(self._folder.name) / f"{source.stem}.mo"
            with source.open("rb") as text, target.open("wb") as compiled:
                mofile.write_mo(compiled, pofile.read_po(text, source.stem, abort_invalid=True))
            build_data["force_include"][str(target)] = f"app/translations/{target.name}"

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        self._folder.cleanup()
