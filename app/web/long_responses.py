"""Sends a long document piece by piece, so that it neither fills memory nor stalls the worker."""

import zlib
from collections.abc import Iterable, Iterator
from types import GeneratorType

from flask import Response, request, stream_with_context

from app.core.slicing import in_slices
from app.models.types import to_json
from app.web.api import JSON

GZIP_WINDOW = 31


def stream_json(value: object) -> Iterator[str]:
    """Yields a value's JSON in pieces. A generator becomes an array, and is never held whole.

    It may be the value itself, an item of a generator, or a field of a dict in one of these places.
    """
    if isinstance(value, GeneratorType):
        yield "["
        for index, item in enumerate(value):
            yield ",\n" if index else "\n"
            yield from stream_json(item)
        yield "]"
    elif isinstance(value, dict) and GeneratorType in map(type, value.values()):
        for index, (name, item) in enumerate(value.items()):
            yield f"{',' if index else '{'}{to_json(name)}:"
            yield from stream_json(item)
        yield "}"
    else:
        yield to_json(value)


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
