"""Static files, served from memory under a folder named by their digest and a language.

Browsers can therefore keep them for good. Each file is prepared once for each encoding. A game's
`static` folder is served as `games/<id>`, wherever it lies.
"""

import functools
import gzip
import hashlib
import mimetypes
import re
import zlib
from collections.abc import Callable, Iterable, Iterator, Mapping
from pathlib import Path

import brotli
from babel import Locale
from flask import Flask, Response, abort, current_app, request

from app.catalogue import Game
from app.core.i18n import current_language
from app.core.translations import SOURCE_LANGUAGE, Translations
from app.web import bundling, javascript, script_text, stylesheets
from app.web.bundling import SEPARATOR, Bundler
from app.web.stylesheets import Stylesheet

ROOT = Path(__file__).parents[1] / "static"
MAX_PREPARED = 400
MAX_JOINED_SCRIPTS = 6
CACHE_FOREVER = "public, max-age=31536000, immutable"
# Higher settings save about 1% of the bytes, and take megabytes that a worker never gives back.
COMPRESSORS: dict[str, Callable[[bytes], bytes]] = {
    "br": functools.partial(brotli.compress, quality=5, lgwin=16),
    "gzip": functools.partial(gzip.compress, mtime=0),
    "identity": bytes,
}


def find_files(games: Iterable[Game]) -> dict[str, Path]:
    """Returns the shared files and those of each game, by their names in URLs."""
    roots = {"": ROOT} | {f"games/{game.id}/": game.folder / "static" for game in games}
    return {
        prefix + path.relative_to(root).as_posix(): path
        for prefix, root in roots.items()
        for path in sorted(root.rglob("*"))
        if path.is_file()
    }


class _Contents(Mapping[str, bytes]):
    """Files as they were at start-up. Each is seldom needed again, so they are kept compressed."""

    def __init__(self, paths: dict[str, Path]) -> None:
        self._packed = {name: zlib.compress(path.read_bytes(), 1) for name, path in paths.items()}

    def __getitem__(self, name: str) -> bytes:
        return zlib.decompress(self._packed[name])

    def __contains__(self, name: object) -> bool:
        return name in self._packed

    def __iter__(self) -> Iterator[str]:
        return iter(self._packed)

    def __len__(self) -> int:
        return len(self._packed)


class Assets:
    def __init__(self, games: Iterable[Game], translations: Translations) -> None:
        self._translations = translations
        self._files = _Contents(find_files(games))
        self._bundler = Bundler(self._files)
        self._loaded_by = functools.cache(self._find_loaded_by)
        self._prepare_once = functools.lru_cache(MAX_PREPARED)(self._prepare)
        digest = hashlib.sha256()
        for tool in (bundling, javascript, script_text, stylesheets):
            digest.update(Path(str(tool.__file__)).read_bytes())
        for name, content in self._files.items():
            digest.update(name.encode() + content)
        for file in translations.files:
            digest.update(file.read_bytes())
        self._digest = digest.hexdigest()[:10]

    def init_app(self, app: Flask) -> None:
        app.add_url_rule("/static/<digest>/<path:name>", "static", self._serve)
        app.extensions["assets"] = self
        app.jinja_env.globals.update(
            asset=self.url,
            has_asset=self._files.__contains__,
            asset_digest=self._digest,
        )

    def url(self, name: str) -> str:
        return f"{request.script_root}/static/{self._folder()}/{name}"

    def _folder(self) -> str:
        language = current_language()
        return self._digest if language == SOURCE_LANGUAGE else f"{self._digest}-{language}"

    def classic_script(self, name: str) -> str:
        """Returns a script that is no module, such as the service worker."""
        return javascript.compact(name, self._files[name])

    def needed_by(self, html: str, folders: tuple[str, ...]) -> list[str]:
        """Returns the URLs of all that some pages may load, and of the pictures in `folders`."""
        waiting = re.findall(rf"/static/{self._folder()}/([\w./,-]+)", html)
        waiting += [
            name
            for name in self._files
            if name.startswith(folders) and not name.endswith((".js", ".css"))
        ]
        found = set[str]()
        while waiting:
            name = waiting.pop()
            if self._has(name) and name not in found:
                found.add(name)
                waiting += self._loaded_by(name)
        return [self.url(name) for name in sorted(found)]

    def _has(self, name: str) -> bool:
        """Tells whether a name is a file's, or that of a few scripts to be joined."""
        scripts = name.split(SEPARATOR)
        return name in self._files or (
            len(scripts) <= MAX_JOINED_SCRIPTS
            and all(script in self._files and script.endswith(".js") for script in scripts)
        )

    def _find_loaded_by(self, name: str) -> list[str]:
        """Returns the names of the files that a script or a stylesheet loads."""
        if name.endswith(".js"):
            return self._bundler.loaded_by(name)
        return Stylesheet(name, self._files).loads if name.endswith(".css") else []

    def _serve(self, digest: str, name: str) -> Response:
        if not self._has(name):
            abort(404)
        digest, _, language = digest.partition("-")
        if language not in self._translations.languages or not name.endswith(".js"):
            language = SOURCE_LANGUAGE
        kind = "text/javascript" if name.endswith(".js") else mimetypes.guess_type(name)[0]
        # A page from before an upgrade still gets its files, but must not keep them.
        caching = CACHE_FOREVER if digest == self._digest else "no-cache"
        headers = {"Cache-Control": caching, "Vary": "Accept-Encoding"}
        encoding = request.accept_encodings.best_match(COMPRESSORS, "identity")
        if encoding != "identity":
            headers["Content-Encoding"] = encoding
        return Response(
            self._prepare_once(name, encoding, language), mimetype=kind, headers=headers
        )

    def _prepare(self, name: str, encoding: str, language: str) -> bytes:
        if name.endswith(".js"):
            content = self._bundler.bundle(name)
            if language != SOURCE_LANGUAGE:
                texts, locale = self._translations.of(language), Locale.parse(language)
                content = script_text.translate_script(content.decode(), texts, locale).encode()
        elif name.endswith(".css"):
            content = Stylesheet(name, self._files).code.encode()
        else:
            content = self._files[name]
        return COMPRESSORS[encoding](content)


def current_assets() -> Assets:
    assets: Assets = current_app.extensions["assets"]
    return assets
