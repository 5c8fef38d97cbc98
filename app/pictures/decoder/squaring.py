"""Crops, shrinks and turns a decoded picture."""

from PIL import ExifTags, Image, ImageMath

from app.pictures.decoder.decoding import DECODER_ERRORS
from app.pictures.limits import SIDE

BAND_ROWS = 64
TURNS = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}


def centred_square(picture: Image.Image) -> Image.Image:
    """Crops and shrinks to an 8-bit square in L, LA, RGB, RGBA or CMYK, in its own colour space.

    It is narrowed band by band, since each change of mode would copy a large picture whole.
    """
    length = min(picture.size)
    left, top = (picture.width - length) // 2, (picture.height - length) // 2
    side = min(length, SIDE)
    narrowed = Image.new(_plain_mode(picture), (side, length))
    for row in range(0, length, BAND_ROWS):
        rows = min(BAND_ROWS, length - row)
        band = picture.crop((left, top + row, left + length, top + row + rows))
        band = (_from_16_bits(band) if band.mode == "I;16" else band).convert(narrowed.mode)
        narrowed.paste(band.resize((side, rows), Image.Resampling.LANCZOS), (0, row))
    return narrowed.resize((side, side), Image.Resampling.LANCZOS)


def upright(square: Image.Image, original: Image.Image) -> Image.Image:
    """Turns the square as the original's EXIF says. Being centred, it can be cut first."""
    try:
        turn = TURNS.get(original.getexif().get(ExifTags.Base.Orientation, 1))
    except (*DECODER_ERRORS, TypeError):
        return square  # Broken metadata is no reason to refuse a good picture.
    return square if turn is None else square.transpose(turn)


def _plain_mode(picture: Image.Image) -> str:
    if picture.mode == "CMYK":
        return "CMYK"
    colours = "L" if picture.mode in ("1", "L", "LA", "I;16") else "RGB"
    return colours + "A" if picture.has_transparency_data else colours


def _from_16_bits(band: Image.Image) -> Image.Image:
    """Scales 16-bit grey to 8. Pillow's own conversion clips at 255, which gives mostly white."""
    values = band.convert("I")
    key = values.info.pop("transparency", -1)
    shades = ImageMath.lambda_eval(lambda names: names["grey"] >> 8, grey=values)
    alpha = ImageMath.lambda_eval(
        lambda names: names["notequal"](names["grey"], key) * 255, grey=values
    )
    return Image.merge("LA", [shades.convert("L"), alpha.convert("L")])
