"""Static files, under a folder named by their digest, so that browsers keep them for good."""

import hashlib
import mimetypes
import posixpath
import re
from pathlib import Path

from flask import Flask, Response, abort

ROOT = Path(__file__).parents[1] / "static"
IMPORT = re.compile(r'^(?:import|export)\b[^;"]*"(\.[^"]+\.js)";', re.MULTILINE)
# Types and reasons are for readers of the source. Their lines stay, so that line numbers hold.
DOC_COMMENT = re.compile(rb"^[ \t]*/\*\*(?:(?!\*/).)*\*/$", re.MULTILINE | re.DOTALL)
FOR_GOOD = "public, max-age=31536000, immutable"


class Assets:
    def __init__(self, root: Path = ROOT) -> None:
        self._files = {
            path.relative_to(root).as_posix(): _as_served(path)
            for path in sorted(root.rglob("*"))
            if path.is_file()
        }
        digest = hashlib.sha256()
        for name, content in self._files.items():
            digest.update(name.encode() + content)
        self._digest = digest.hexdigest()[:10]

    def install(self, app: Flask) -> None:
        app.add_url_rule("/static/<digest>/<path:name>", "static", self._serve)
        app.jinja_env.globals.update(asset=self.url, modules=self.modules)

    def url(self, name: str) -> str:
        return f"/static/{self._digest}/{name}"

    def modules(self, entry: str) -> list[str]:
        """`entry` and all that it imports, for a page to fetch side by side."""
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
        caching = FOR_GOOD if digest == self._digest else "no-cache"
        return Response(self._files[name], mimetype=kind, headers={"Cache-Control": caching})


def _as_served(path: Path) -> bytes:
    if path.suffix != ".js":
        return path.read_bytes()
    return DOC_COMMENT.sub(lambda comment: b"\n" * comment[0].count(b"\n"), path.read_bytes())
