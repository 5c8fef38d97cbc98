import fcntl
import io
import struct

import pytest
from PIL import ExifTags, Image, ImageOps

from app.pictures import conversion
from app.pictures.limits import MAX_BYTES, PictureRefused
from tests.pictures.samples import (
    QUARTERS,
    alike,
    png,
    profile_with_red_and_blue_swapped,
    quartered,
    quarters_of,
    saved,
)

pytestmark = pytest.mark.slow

WHITE = (255, 255, 255)
SECOND_FRAME = {"save_all": True, "append_images": [Image.new("RGB", (96, 96))]}
KINDS = ["JPEG", "PNG", "WEBP", "AVIF", "HEIF"]


@pytest.fixture
def convert(tmp_path):
    def convert(data):
        with (tmp_path / "upload").open("w+b") as file:
            file.write(data)
            return Image.open(io.BytesIO(conversion.convert(file, tmp_path / "lock")))

    return convert


@pytest.fixture
def refusal(convert):
    def refusal(data):
        with pytest.raises(PictureRefused) as caught:
            convert(data)
        return caught.value

    return refusal


@pytest.mark.parametrize(
    ("kind", "mode", "options"),
    [
        ("JPEG", "RGB", {"progressive": True}),
        ("JPEG", "CMYK", {}),
        ("MPO", "RGB", SECOND_FRAME),
        ("PNG", "P", {}),
        ("PNG", "RGB", SECOND_FRAME),
        ("WEBP", "RGB", {"lossless": True}),
        ("WEBP", "RGB", SECOND_FRAME),
        ("GIF", "RGB", SECOND_FRAME),
        ("AVIF", "RGB", {}),
        ("HEIF", "RGB", {}),
    ],
)
def test_each_format_gives_its_first_frame_in_true_colours(convert, kind, mode, options):
    picture = quartered().quantize() if mode == "P" else quartered().convert(mode)
    assert alike(quarters_of(convert(saved(picture, kind, **options))), QUARTERS)


@pytest.mark.parametrize(
    ("kind", "orientation"), [*(("JPEG", n) for n in range(2, 9)), *((k, 6) for k in KINDS[1:])]
)
def test_a_photo_is_turned_as_its_exif_says(convert, kind, orientation):
    picture = quartered(128, 96)
    exif = picture.getexif()
    exif[ExifTags.Base.Orientation] = orientation
    result = convert(saved(picture, kind, exif=exif.tobytes()))
    assert alike(quarters_of(result), quarters_of(ImageOps.exif_transpose(picture).resize((8, 8))))


@pytest.mark.parametrize("kind", KINDS)
def test_a_colour_profile_is_applied_and_no_metadata_survives(convert, kind):
    exif = Image.Exif()
    exif[ExifTags.Base.Artist] = "a secret"
    profile = profile_with_red_and_blue_swapped()
    result = convert(saved(quartered(), kind, icc_profile=profile, exif=exif.tobytes()))
    assert not {"exif", "icc_profile", "xmp"} & set(result.info)
    assert alike(quarters_of(result), [colour[::-1] for colour in QUARTERS])


def test_a_heic_in_display_p3_is_converted(convert):
    file = saved(Image.new("RGB", (64, 64), (200, 100, 80)), "HEIF", color_primaries=12)
    assert alike(quarters_of(convert(file)), [(215, 93, 73)] * 4, within=4)


def test_a_png_in_linear_light_is_brightened_as_a_browser_would(convert):
    file = png(1, 1, 8, 0, [b"\x80"], gAMA=struct.pack(">I", 100_000))
    assert convert(file).getpixel((0, 0)) == (188, 188, 188)


def test_broken_metadata_does_not_cost_the_picture(convert):
    file = saved(quartered(), "WEBP", icc_profile=b"nonsense", exif=b"Exif\0\0nonsense")
    assert alike(quarters_of(convert(file)), QUARTERS)


@pytest.mark.parametrize(("colour_type", "channels"), [(0, 1), (2, 3)])
def test_16_bit_pngs_keep_their_shades(convert, colour_type, channels):
    row = b"".join(struct.pack(">H", level * 0x4040) * channels for level in range(4))
    result = convert(png(4, 4, 16, colour_type, [row] * 4))
    assert [result.getpixel((x, 0))[0] for x in range(4)] == [0, 64, 128, 192]


@pytest.mark.parametrize(
    "file",
    [
        pytest.param(png(1, 1, 8, 6, [b"\x10\x20\x30\0"]), id="alpha"),
        pytest.param(png(1, 1, 8, 3, [b"\0"], PLTE=b"abc", tRNS=b"\0"), id="palette"),
        pytest.param(png(1, 1, 4, 0, [b"\x30"], tRNS=b"\0\3"), id="4-bit grey"),
        pytest.param(png(1, 1, 16, 0, [b"\x12\x34"], tRNS=b"\x12\x34"), id="16-bit grey"),
        pytest.param(saved(Image.new("RGBA", (8, 8)), "WEBP"), id="WebP"),
    ],
)
def test_what_is_transparent_becomes_white(convert, file):
    assert convert(file).getpixel((0, 0)) == WHITE


@pytest.mark.parametrize("size", [(3300, 2200), (2200, 3300)])
def test_a_large_photo_becomes_its_centred_square(convert, size):
    result = convert(saved(ImageOps.pad(quartered(2200, 2200), size, color="black"), "JPEG"))
    corners = [result.getpixel((x, y)) for y in (4, 1019) for x in (4, 1019)]
    assert result.size == (1024, 1024)
    assert alike(corners, QUARTERS)


def test_a_small_picture_is_not_enlarged(convert):
    assert convert(saved(quartered(300, 40))).size == (40, 40)


@pytest.mark.parametrize("kind", [*KINDS, "GIF"])
def test_a_file_that_is_cut_short_is_called_damaged(refusal, kind):
    file = saved(Image.effect_noise((96, 96), 60).convert("RGB"), kind)
    assert refusal(file[: len(file) // 2]).code == "damaged"


@pytest.mark.parametrize(
    ("file", "code"),
    [
        (b"", "not_a_picture"),
        (b"just words", "not_a_picture"),
        (b"<svg xmlns='http://www.w3.org/2000/svg'/>", "not_a_picture"),
        (b"%!PS-Adobe-3.0 EPSF-3.0", "not_a_picture"),
        (b"\n <!DOCTYPE html>\n<title>Cats</title>", "web_page"),
    ],
)
def test_other_files_are_named_for_what_they_are(refusal, file, code):
    assert refusal(file).code == code


def test_too_many_pixels_are_refused_from_the_header_alone(refusal):
    canvas = (16_000 - 1).to_bytes(3, "little") * 2
    webp = b"RIFF\x16\0\0\0WEBPVP8X\x0a\0\0\0\0\0\0\0" + canvas
    for header in (png(16_000, 16_000, 8, 2, []), webp):
        assert "16,000 × 16,000 pixels" in str(refusal(header))


def test_65_megapixels_are_taken_and_no_more(convert, refusal):
    row = bytes(10_000 // 8)
    assert convert(png(10_000, 6_500, 1, 0, [row] * 6_500)).size == (1024, 1024)
    assert refusal(png(10_000, 6_501, 1, 0, [row] * 6_501)).code == "too_many_pixels"


def test_25_megabytes_are_taken_and_no_more(convert, refusal):
    file = saved(quartered(), "JPEG").ljust(MAX_BYTES, b"\0")
    assert convert(file).size == (96, 96)
    assert refusal(file + b"\0").code == "too_large"


def test_a_decoder_that_overruns_its_time_is_stopped(refusal, monkeypatch):
    monkeypatch.setattr(conversion, "WORK_SECONDS", 0.001)
    assert refusal(saved(quartered())).code == "too_slow"


def test_exclusive_lock_picture_is_decoded_at_a_time(refusal, tmp_path, monkeypatch):
    monkeypatch.setattr(conversion, "QUEUE_SECONDS", 0.1)
    with (tmp_path / "lock").open("a") as held_by_another_worker:
        fcntl.flock(held_by_another_worker, fcntl.LOCK_EX)
        assert refusal(saved(quartered())).code == "busy"
