"""Finds and reads translations: one file for each language, in each folder that has any.

A checkout has `de.po`, and the wheel has `de.mo`, which is the same but compiled.
"""

import io
import logging
from collections.abc import Iterable
from gettext import GNUTranslations, NullTranslations
from pathlib import Path
from typing import TYPE_CHECKING

from babel import localedata

if TYPE_CHECKING:
    from babel.messages import Catalog

log = logging.getLogger(__name__)

SOURCE_LANGUAGE = "en"
BUILT_IN_FOLDER = Path(__file__).parents[1] / "translations"


class Translations:
    """The site's languages. Each is read when somebody first needs it."""

    def __init__(self, host_folder: Path, add_on_folders: Iterable[Path]) -> None:
        own = [*_files_in(host_folder), *_files_in(BUILT_IN_FOLDER)]
        self.languages = (SOURCE_LANGUAGE, *sorted({it.stem for it in own} - {SOURCE_LANGUAGE}))
        self.files = [*own, *(file for folder in add_on_folders for file in _files_in(folder))]
        """The first that has a text translates it."""
        self._read: dict[str, NullTranslations] = {}

    def of(self, language: str) -> NullTranslations:
        if language not in self._read:
            chain = NullTranslations()
            for file in self.files:
                if file.stem == language:
                    chain.add_fallback(_read(file))
            self._read[language] = chain
        return self._read[language]


def _files_in(folder: Path) -> list[Path]:
    files = sorted(folder.glob("*.[mp]o"))
    for file in files:
        if not localedata.exists(file.stem):
            log.error("%s is left out. Name it after its language, as in nl.po or pt_BR.po.", file)
    return [file for file in files if localedata.exists(file.stem)]


def read_catalog(file: Path) -> "Catalog":
    """Reads a PO file, which is UTF-8."""
    from babel.messages import pofile  # An installed site seldom needs it.

    with file.open(encoding="utf-8-sig") as text:
        catalog = pofile.read_po(text, file.stem, ignore_obsolete=True, abort_invalid=True)
    catalog.charset = "utf-8"
    return catalog


def _read(file: Path) -> NullTranslations:
    try:
        return GNUTranslations(
            io.BytesIO(file.read_bytes() if file.suffix == ".mo" else _compile(file))
        )
    except Exception as error:
        log.error("The translations in %s are left out. %s: %s", file, type(error).__name__, error)
        return NullTranslations()


def _compile(file: Path) -> bytes:
    from babel.messages import mofile

    compiled = io.BytesIO()
    mofile.write_mo(compiled, read_catalog(file))
    return compiled.getvalue()
