"""Random ids and secrets."""

import hashlib
import hmac
import secrets

# No look-alikes, and nothing that a shell, a URL or a double click would split.
ALPHABET = "abcdefghjkmnpqrstuvwxyz23456789"


def new_token(length: int = 20) -> str:
    """Returns a random token. Each character carries almost five bits."""
    return encode_token(secrets.token_bytes(length + 8), length)


def encode_token(data: bytes, length: int, alphabet: str = ALPHABET) -> str:
    """Writes `data` as `length` characters of an alphabet."""
    number, letters = int.from_bytes(data), []
    for _ in range(length):
        number, index = divmod(number, len(alphabet))
        letters.append(alphabet[index])
    return "".join(letters)


def hash_token(token: str) -> str:
    """Returns what is stored in place of a token. Tokens are too random to need a slow hash."""
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


def tokens_match(given: str, expected: str | None) -> bool:
    """Compares two tokens in constant time."""
    return expected is not None and hmac.compare_digest(hash_token(given), hash_token(expected))
