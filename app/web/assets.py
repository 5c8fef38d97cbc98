"""Static files, served from memory under a folder named by their digest.

Browsers can therefore keep them for good. Each file is compressed once for each encoding.
"""

import functools
import gzip
import hashlib
import mimetypes
import posixpath
import re
from collections.abc import Callable
from pathlib import Path

import brotli
from flask import Flask, Response, abort, request

ROOT = Path(__file__).parents[1] / "static"
IMPORT = re.compile(r'^(?:import|export)\b[^;"]*"(\.[^"]+\.js)";', re.MULTILINE)
DOC_COMMENT = re.compile(rb"^[ \t]*/\*\*(?:(?!\*/).)*\*/$", re.MULTILINE | re.DOTALL)
CACHE_FOREVER = "public, max-age=31536000, immutable"
COMPRESSORS: dict[str, Callable[[bytes], bytes]] = {
    "br": functools.partial(brotli.compress, quality=9),
    "gzip": functools.partial(gzip.compress, mtime=0),
}


class Assets:
    def __init__(self, root: Path = ROOT) -> None:
        self._files = {
            path.relative_to(root).as_posix(): _read_for_serving(path)
            for path in sorted(root.rglob("*"))
            if path.is_file()
        }
        self._compressed: dict[tuple[str, str], bytes] = {}
        digest = hashlib.sha256()
        for name, content in self._files.items():
            digest.update(name.encode() + content)
        self._digest = digest.hexdigest()[:10]

    def init_app(self, app: Flask) -> None:
        app.add_url_rule("/static/<digest>/<path:name>", "static", self._serve)
        app.jinja_env.globals.update(asset=self.url, modules=self.modules)

    def url(self, name: str) -> str:
        return f"/static/{self._digest}/{name}"

    def modules(self, entry: str) -> list[str]:
        """Lists `entry` and all that it imports, for a page to fetch side by side."""
        found = [entry]
        for name in found:
            for relative in IMPORT.findall(self._files[name].decode()):
                imported = posixpath.normpath(posixpath.join(posixpath.dirname(name), relative))
                if imported not in found:
                    found.append(imported)
        return found

    def _serve(self, digest: str, name: str) -> Response:
        if name not in self._files:
            abort(404)
        kind = "text/javascript" if name.endswith(".js") else mimetypes.guess_type(name)[0]
        # A page from before an upgrade still gets its files, but must not keep them.
        caching = CACHE_FOREVER if digest == self._digest else "no-cache"
        headers, content = {"Cache-Control": caching, "Vary": "Accept-Encoding"}, self._files[name]
        if encoding := request.accept_encodings.best_match(COMPRESSORS):
            if (name, encoding) not in self._compressed:
                self._compressed[name, encoding] = COMPRESSORS[encoding](content)
            headers["Content-Encoding"], content = encoding, self._compressed[name, encoding]
        return Response(content, mimetype=kind, headers=headers)


def _read_for_serving(path: Path) -> bytes:
    """Reads a file. A script loses its doc comments, but keeps their lines for stack traces."""
    if path.suffix != ".js":
        return path.read_bytes()
    return DOC_COMMENT.sub(lambda comment: b"\n" * comment[0].count(b"\n"), path.read_bytes())
