"""Random names and secrets."""

import hashlib
import hmac
import secrets

# No look-alikes, and nothing that a shell, a URL or a double click would split.
ALPHABET = "abcdefghjkmnpqrstuvwxyz23456789"


def new_token(length: int = 20) -> str:
    """Each character carries almost five bits."""
    return spell(secrets.token_bytes(length + 8), length)


def spell(data: bytes, length: int) -> str:
    number, letters = int.from_bytes(data), []
    for _ in range(length):
        number, index = divmod(number, len(ALPHABET))
        letters.append(ALPHABET[index])
    return "".join(letters)


def fingerprint(token: str) -> str:
    """What is stored in place of a token. Tokens are too random to need a slow hash."""
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


def same(given: str, expected: str | None) -> bool:
    return expected is not None and hmac.compare_digest(fingerprint(given), fingerprint(expected))
