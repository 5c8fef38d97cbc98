"""Brings a picture's colours into sRGB, which is what a browser assumes of an untagged file."""

import io
from collections.abc import Mapping
from typing import Any

from PIL import Image, ImageCms, ImageFilter

Matrix = tuple[tuple[float, float, float], ...]

# From linear light in a wider gamut to linear sRGB, by the gamut's number in ITU-T H.273.
WIDE_GAMUTS: dict[int, Matrix] = {
    9: ((1.6605, -0.5876, -0.0728), (-0.1246, 1.1329, -0.0083), (-0.0182, -0.1006, 1.1187)),
    12: ((1.2249, -0.2249, 0.0), (-0.0421, 1.0421, 0.0), (-0.0196, -0.0786, 1.0983)),
}
USUAL_GAMMA = 1 / 2.2


def on_white_in_srgb(square: Image.Image, info: Mapping[Any, Any]) -> Image.Image:
    if not square.mode.endswith("A"):
        return _in_srgb(square, info)
    paper = Image.new("RGB", square.size, "white")
    paper.paste(_in_srgb(square.convert(square.mode[:-1]), info), mask=square.getchannel("A"))
    return paper


def _in_srgb(square: Image.Image, info: Mapping[Any, Any]) -> Image.Image:
    """Follows the first that the file has: an ICC profile, a HEIC's gamut, a PNG's gamma."""
    if converted := _through_profile(square, info.get("icc_profile")):
        return converted
    square = square.convert("RGB")
    if matrix := WIDE_GAMUTS.get(info.get("nclx_profile", {}).get("color_primaries")):
        return _from_gamut(square, matrix)
    gamma = info.get("gamma")
    if gamma and "srgb" not in info and abs(gamma / USUAL_GAMMA - 1) > 0.05:
        curve = [round(255 * _encoded((level / 255) ** (1 / gamma))) for level in range(256)]
        return square.point(curve * 3)
    return square


def _through_profile(square: Image.Image, profile: bytes | None) -> Image.Image | None:
    if not profile:
        return None
    try:
        srgb = ImageCms.createProfile("sRGB")
        return ImageCms.profileToProfile(square, io.BytesIO(profile), srgb, outputMode="RGB")
    except ImageCms.PyCMSError:
        return None  # Browsers too ignore a profile that is broken or does not suit the pixels.


def _from_gamut(square: Image.Image, matrix: Matrix) -> Image.Image:
    def convert(*colour: float) -> tuple[float, ...]:
        light = [_linear(channel) for channel in colour]
        mixed = (
            sum(share * part for share, part in zip(row, light, strict=True)) for row in matrix
        )
        return tuple(_encoded(channel) for channel in mixed)

    return square.filter(ImageFilter.Color3DLUT.generate(33, convert))


def _linear(value: float) -> float:
    return value / 12.92 if value <= 0.04045 else float(((value + 0.055) / 1.055) ** 2.4)


def _encoded(light: float) -> float:
    light = min(max(light, 0.0), 1.0)
    return light * 12.92 if light <= 0.0031308 else float(1.055 * light ** (1 / 2.4) - 0.055)
