"""What a picture may be, and the refusal for one that is not."""

from app.rules.messages import Message

MAX_BYTES = 25 * 1024 * 1024
MAX_PIXELS = 65_000_000
SIDE = 1024
MAX_URL_LENGTH = 2000
MAX_REDIRECTS = 4
FETCH_SECONDS = 15.0


class PictureRefused(Exception):
    """A picture that cannot be used. `code` is stable; the message is for people."""

    def __init__(self, code: str, message: Message) -> None:
        super().__init__(message)
        self.code, self.message = code, message


def check_size(byte_count: int) -> None:
    if byte_count > MAX_BYTES:
        raise PictureRefused(
            "too_large",
            Message("That file is too large: the limit is {most} MB.", most=MAX_BYTES // 1024**2),
        )


def check_pixels(width: int, height: int) -> None:
    if width * height > MAX_PIXELS:
        raise PictureRefused(
            "too_many_pixels",
            Message(
                "That picture is too large: it has {width} × {height} pixels, "
                "and the limit is {most} megapixels.",
                width=width,
                height=height,
                most=MAX_PIXELS // 10**6,
            ),
        )


def damaged() -> PictureRefused:
    return PictureRefused(
        "damaged", Message("That picture is damaged or incomplete, and cannot be read.")
    )
