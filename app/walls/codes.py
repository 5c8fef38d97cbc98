"""Join codes. The one on the wall's page changes, so that only people on the spot have it."""

from urllib.parse import quote

from app.core.site import current_site, now_ms
from app.core.tokens import encode_token, hash_token, tokens_match
from app.models import Wall

CHANGES_EVERY_MS = 3 * 60_000
GRACE_MS = 60_000
"""How long a code still works after it has changed."""
CODE_LENGTH = 10


def code_at(wall: Wall, at_ms: int) -> str:
    """Returns the code that the wall's page shows at a time."""
    key = current_site.derive_key(f"join {wall.key_hash} {at_ms // CHANGES_EVERY_MS}")
    return encode_token(key, CODE_LENGTH)


def admits(wall: Wall, code: str) -> bool:
    """Says whether `code` is the wall's key, its current code or its poster's."""
    at_ms = now_ms()
    valid = (code_at(wall, at_ms), code_at(wall, at_ms - GRACE_MS), wall.poster_code)
    return is_key(wall, code) or any(tokens_match(code, each) for each in valid)


def lasts_ms(wall: Wall, code: str) -> int | None:
    """Returns for how much longer a code admits: 0 if it does not, and None if it never expires."""
    at_ms = now_ms()
    for shown_ms in (at_ms, at_ms - GRACE_MS):
        if tokens_match(code, code_at(wall, shown_ms)):
            return (shown_ms // CHANGES_EVERY_MS + 1) * CHANGES_EVERY_MS + GRACE_MS - at_ms
    return None if admits(wall, code) else 0


def is_key(wall: Wall, text: str) -> bool:
    return tokens_match(hash_token(text), wall.key_hash)


def join_path(wall: Wall, code: str) -> str:
    return f"/walls/{quote(wall.name)}/join/{code}"


def poster_path(wall: Wall, code: str) -> str:
    """Returns the path of the poster's page. It holds the code, which the page gives away."""
    return f"/walls/{quote(wall.name)}/poster/{code}"
