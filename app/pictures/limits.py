"""What a picture may be, and the refusal for one that is not."""

MAX_BYTES = 25 * 1024 * 1024
MAX_PIXELS = 65_000_000
SIDE = 1024
MAX_URL_LENGTH = 2000
MAX_REDIRECTS = 4
FETCH_SECONDS = 15.0


class PictureRefused(Exception):
    """A picture that cannot be used. `code` is stable; the message is for people."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.code = code


def check_size(byte_count: int) -> None:
    if byte_count > MAX_BYTES:
        raise PictureRefused(
            "too_large", f"That file is too large: the limit is {MAX_BYTES // 1024**2} MB."
        )


def check_pixels(width: int, height: int) -> None:
    if width * height > MAX_PIXELS:
        raise PictureRefused(
            "too_many_pixels",
            f"That picture is too large: it has {width:,} × {height:,} pixels, "
            f"and the limit is {MAX_PIXELS // 10**6} megapixels.",
        )


def damaged() -> PictureRefused:
    return PictureRefused("damaged", "That picture is damaged or incomplete, and cannot be read.")
