"""Reads a file's first frame, in as little memory as its format allows."""

import ctypes
import struct
from typing import IO

from PIL import Image, ImageFile

from app.pictures.formats import HEAD_BYTES, format_of
from app.pictures.limits import SIDE, check_pixels, damaged

DECODER_ERRORS = (OSError, SyntaxError, ValueError, EOFError, RuntimeError, struct.error)
# A grey PNG's transparent value is in the file's own depth, but its pixels arrive as bytes.
GREY_KEY_SCALES = {"L;2": 85, "L;4": 17}

Image.MAX_IMAGE_PIXELS = None  # `check_pixels` is stricter, and gives the size in its message.


def decode(source: IO[bytes]) -> Image.Image:
    kind = format_of(source.read(HEAD_BYTES))
    if kind == "HEIF":
        _register_heif()
    if kind == "WEBP":
        _check_webp_canvas(source)
    source.seek(0)
    try:
        picture = Image.open(source, formats=[kind])
        check_pixels(*picture.size)
        picture.draft(None, (SIDE, SIDE))  # A JPEG decodes straight to as little as 1/8 scale.
        if kind == "PNG":
            _scale_grey_key(picture)
        if kind == "WEBP" and (lean := _decode_still_webp(picture, source)):
            return lean
        picture.load()
    except (*DECODER_ERRORS, MemoryError) as error:
        raise damaged() from error
    return picture


def _register_heif() -> None:
    from pillow_heif import register_heif_opener  # Only this format pays for loading the plug-in.

    register_heif_opener(decode_threads=1, depth_images=False, aux_images=False)


def _check_webp_canvas(source: IO[bytes]) -> None:
    """Checks the size in a WebP's header, since Pillow allocates the canvas as it opens one."""
    source.seek(12)
    chunk = source.read(18)
    if chunk.startswith(b"VP8X"):
        width, height = (int.from_bytes(chunk[at : at + 3], "little") + 1 for at in (12, 15))
        check_pixels(width, height)
    elif chunk.startswith(b"VP8L"):
        bits = int.from_bytes(chunk[9:13], "little")
        check_pixels((bits & 0x3FFF) + 1, (bits >> 14 & 0x3FFF) + 1)
    elif chunk.startswith(b"VP8 "):
        width, height = (int.from_bytes(chunk[at : at + 2], "little") & 0x3FFF for at in (14, 16))
        check_pixels(width, height)


def _scale_grey_key(picture: ImageFile.ImageFile) -> None:
    scale = GREY_KEY_SCALES.get(str(picture.tile[0].args)) if picture.tile else None
    if scale and "transparency" in picture.info:
        picture.info["transparency"] *= scale


def _decode_still_webp(picture: Image.Image, source: IO[bytes]) -> Image.Image | None:
    """Calls Pillow's own libwebp directly, or gives None to leave the file to Pillow.

    Pillow treats every WebP as an animation and holds four copies of it: 770 MB at 48 megapixels.
    """
    from PIL import _webp

    decode_into = getattr(ctypes.CDLL(_webp.__file__), "WebPDecodeRGBAInto", None)
    if decode_into is None or getattr(picture, "is_animated", False):
        return None
    source.seek(0)
    data = source.read()
    stride = picture.width * 4
    pixels = bytearray(stride * picture.height)
    target = (ctypes.c_char * len(pixels)).from_buffer(pixels)
    decode_into.restype = ctypes.c_void_p
    size = ctypes.c_size_t
    if not decode_into(data, size(len(data)), target, size(len(pixels)), stride):
        raise damaged()
    lean = Image.frombuffer("RGBA", picture.size, pixels, "raw", "RGBA", 0, 1)
    lean.info = picture.info
    return lean
