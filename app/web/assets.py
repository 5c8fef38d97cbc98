"""Static files, served from memory under a folder named by their digest.

Browsers can therefore keep them for good. Each file is prepared once for each encoding.
"""

import functools
import gzip
import hashlib
import mimetypes
import re
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import brotli
from flask import Flask, Response, abort, current_app, g, request

from app.web import bundling

ROOT = Path(__file__).parents[1] / "static"
MAX_PREPARED = 400
MAX_EARLIER_SCRIPTS = 4
CACHE_FOREVER = "public, max-age=31536000, immutable"
CSS_URL = re.compile(r"""url\(["']?([^"')]+)""")
STATIC_IMPORT = re.compile(r"""\b(?:from|import)\s*["'](\.[^"']+)["']""")
COMPRESSORS: dict[str, Callable[[bytes], bytes]] = {
    "br": functools.partial(brotli.compress, quality=9),
    "gzip": functools.partial(gzip.compress, mtime=0),
    "identity": bytes,
}


class Assets:
    def __init__(self, root: Path = ROOT) -> None:
        self._files = {
            path.relative_to(root).as_posix(): path.read_bytes()
            for path in sorted(root.rglob("*"))
            if path.is_file()
        }
        self._loaded_by = functools.cache(self._find_loaded_by)
        self._prepare_once = functools.lru_cache(MAX_PREPARED)(self._prepare)
        digest = hashlib.sha256(Path(bundling.__file__).read_bytes())
        for name, content in self._files.items():
            digest.update(name.encode() + content)
        self._digest = digest.hexdigest()[:10]

    def init_app(self, app: Flask) -> None:
        app.add_url_rule("/static/<digest>/<path:name>", "static", self._serve)
        app.extensions["assets"] = self
        app.jinja_env.globals.update(
            asset=self.url,
            has_asset=self._files.__contains__,
            asset_digest=self._digest,
            script_url=self.script_url,
        )

    def url(self, name: str) -> str:
        return f"{request.script_root}/static/{self._digest}/{name}"

    def script_url(self, name: str) -> str:
        """Returns the URL of a page's next script, without what its earlier ones have brought."""
        earlier = g.setdefault("scripts", [])
        query = f"?after={','.join(earlier[:MAX_EARLIER_SCRIPTS])}" if earlier else ""
        earlier.append(name)
        return self.url(name) + query

    def script(self, name: str) -> str:
        """Returns a script, joined with its imports."""
        return self._prepare_once(name, (), "identity").decode()

    def needed_by(self, html: str, folders: tuple[str, ...]) -> list[str]:
        """Returns the URLs of all that some pages may load, and of the pictures in `folders`."""
        waiting = re.findall(rf"/static/{self._digest}/([\w./-]+)", html)
        waiting += [
            name
            for name in self._files
            if name.startswith(folders) and not name.endswith((".js", ".css"))
        ]
        found = set[str]()
        while waiting:
            name = waiting.pop()
            if name in self._files and name not in found:
                found.add(name)
                waiting += self._loaded_by(name)
        return [self.url(name) for name in sorted(found)]

    def _find_loaded_by(self, name: str) -> list[str]:
        """Returns the names of the files that a script or a stylesheet loads."""
        paths = []
        if name.endswith(".js"):
            code = self.script(name)
            paths = [found[2] for found in bundling.RELATIVE_LOAD.finditer(code)]
            paths += STATIC_IMPORT.findall(code)
        elif name.endswith(".css"):
            paths = CSS_URL.findall(self._files[name].decode())
        return [bundling.resolve(name, path) for path in paths]

    def _serve(self, digest: str, name: str) -> Response:
        if name not in self._files:
            abort(404)
        kind = "text/javascript" if name.endswith(".js") else mimetypes.guess_type(name)[0]
        # A page from before an upgrade still gets its files, but must not keep them.
        caching = CACHE_FOREVER if digest == self._digest else "no-cache"
        headers = {"Cache-Control": caching, "Vary": "Accept-Encoding"}
        encoding = request.accept_encodings.best_match(COMPRESSORS, "identity")
        if encoding != "identity":
            headers["Content-Encoding"] = encoding
        earlier = request.args.get("after", "").split(",")[:MAX_EARLIER_SCRIPTS]
        after = tuple(each for each in earlier if each in self._files and each.endswith(".js"))
        return Response(self._prepare_once(name, after, encoding), mimetype=kind, headers=headers)

    def _prepare(self, name: str, after: tuple[str, ...], encoding: str) -> bytes:
        content = self._files[name]
        if name.endswith(".js"):
            with suppress(bundling.CannotBundle):
                content = bundling.bundle(name, self._files, after).encode()
        return COMPRESSORS[encoding](content)


def current_assets() -> Assets:
    assets: Assets = current_app.extensions["assets"]
    return assets
