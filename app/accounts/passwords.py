"""Passwords and recovery codes."""

import functools
import re
import unicodedata

from argon2 import PasswordHasher
from argon2.exceptions import VerificationError

from app.accounts.names import name_key
from app.core.problems import invalid
from app.core.site import Site
from app.core.tokens import fingerprint, new_token

SHORTEST, LONGEST = 8, 256
# Above OWASP's minimum, yet a class of 40 signs up within seconds on two cores.
HASHER = PasswordHasher(time_cost=3, memory_cost=32 * 1024, parallelism=1)


def check_new(password: str, username: str, field: str = "password") -> None:
    if not SHORTEST <= len(password) <= LONGEST:
        detail = f"A password has {SHORTEST} to {LONGEST} characters."
        raise invalid(field, detail, "invalid_password")
    plain = name_key(password)
    if plain in _common() or len(set(plain)) < 3 or plain == name_key(username):
        detail = "That password is too common or too easy to guess. A few unrelated words do well."
        raise invalid(field, detail, "common_password")


def hashed(site: Site, password: str) -> str:
    return site.hashing.run(lambda: HASHER.hash(_as_typed_anywhere(password)))


def matches(site: Site, password: str, stored: str | None) -> bool:
    """With nothing stored it takes as long, so that the time does not tell."""

    def verify() -> bool:
        if stored is None:
            HASHER.hash(_as_typed_anywhere(password))
            return False
        try:
            return HASHER.verify(stored, _as_typed_anywhere(password))
        except VerificationError:
            return False

    return site.hashing.run(verify)


def new_recovery_code() -> str:
    return "-".join(new_token(5) for _ in range(4))


def recovery_fingerprint(code: str) -> str:
    """A code copied by hand may differ in case, dashes and spaces."""
    return fingerprint(re.sub(r"[\s-]", "", code.lower()))


def _as_typed_anywhere(password: str) -> str:
    # Keyboards differ in how they compose accents.
    return unicodedata.normalize("NFKC", password)


@functools.cache
def _common() -> frozenset[str]:
    from zxcvbn.frequency_lists import FREQUENCY_LISTS  # Large, and seldom needed.

    return frozenset(word for word in FREQUENCY_LISTS["passwords"] if len(word) >= SHORTEST)
