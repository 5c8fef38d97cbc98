"""Picture files made on the spot."""

import io
import struct
import zlib

from PIL import Image, ImageCms
from pillow_heif import register_heif_opener

register_heif_opener()

QUARTERS = [(220, 40, 40), (40, 180, 60), (40, 70, 220), (240, 210, 50)]


def quartered(width=96, height=96):
    """A different colour in each quarter, so that any turn or mirroring shows."""
    picture = Image.new("RGB", (2, 2))
    picture.putdata(QUARTERS)
    return picture.resize((width, height), Image.Resampling.NEAREST)


def quarters_of(picture):
    rgb, side = picture.convert("RGB"), picture.width
    return [rgb.getpixel((side * x // 4, side * y // 4)) for y in (1, 3) for x in (1, 3)]


def alike(colours, expected, within=14):
    pairs = zip(colours, expected, strict=True)
    return all(
        abs(a - b) <= within for one, other in pairs for a, b in zip(one, other, strict=True)
    )


def saved(picture, kind="PNG", **options):
    file = io.BytesIO()
    picture.save(file, kind, **options)
    return file.getvalue()


def png(width, height, depth, colour_type, rows, **chunks):
    """A PNG built here, for what Pillow cannot save: 16-bit colour, odd chunks, false sizes."""
    header = struct.pack(">IIBBBBB", width, height, depth, colour_type, 0, 0, 0)
    pixels = zlib.compress(b"".join(b"\0" + row for row in rows))
    file = b"\x89PNG\r\n\x1a\n"
    for name, body in {"IHDR": header, **chunks, "IDAT": pixels, "IEND": b""}.items():
        named = name.encode() + body
        file += struct.pack(">I", len(body)) + named + struct.pack(">I", zlib.crc32(named))
    return file


def profile_with_red_and_blue_swapped():
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    return profile.replace(b"rXYZ", b"?XYZ").replace(b"bXYZ", b"rXYZ").replace(b"?XYZ", b"bXYZ")
