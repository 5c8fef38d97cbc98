"""Sends a long document piece by piece, so that it neither fills memory nor stalls the worker."""

import zlib
from collections.abc import Iterable, Iterator

from flask import Response, request, stream_with_context

from app.core.slicing import in_slices
from app.models.types import to_json
from app.web.api import JSON

GZIP_WINDOW = 31


def json_with_lists(head: dict[str, object], **lists: Iterable[object]) -> Iterator[str]:
    """Yields a JSON object that has the fields of `head`, and then each of `lists`."""
    yield to_json(head).removesuffix("}")
    for name, items in lists.items():
        yield f',"{name}":['
        for index, item in enumerate(items):
            yield f"{',' if index else ''}\n{to_json(item)}"
        yield "]"
    yield "}\n"


def long_response(pieces: Iterable[str], mimetype: str = JSON) -> Response:
    """Streams text that takes long to produce, compressed if the client takes gzip."""
    chunks: Iterator[bytes] = ("".join(each).encode() for each in in_slices(pieces))
    headers = {"Vary": "Accept-Encoding"}
    if request.accept_encodings["gzip"]:
        chunks, headers["Content-Encoding"] = _gzip(chunks), "gzip"
    return Response(stream_with_context(chunks), mimetype=mimetype, headers=headers)


def _gzip(chunks: Iterable[bytes]) -> Iterator[bytes]:
    compressor = zlib.compressobj(wbits=GZIP_WINDOW)
    yield from filter(None, map(compressor.compress, chunks))
    yield compressor.flush()
