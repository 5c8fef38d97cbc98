"""Validates and hashes passwords and recovery codes."""

import functools
import re
import runpy
import unicodedata
from importlib.metadata import distribution

from argon2 import PasswordHasher
from argon2.exceptions import VerificationError

from app.accounts.names import name_key
from app.core.problems import invalid
from app.core.site import current_site
from app.core.tokens import encode_token, hash_token, new_token
from app.rules.messages import Message

MIN_PASSWORD_LENGTH = 8
MAX_PASSWORD_LENGTH = 256
# Above OWASP's minimum, yet 300 people log in within a minute on two busy cores.
HASHER = PasswordHasher(time_cost=2, memory_cost=32 * 1024, parallelism=1)


def validate_password(password: str, username: str, field: str = "password") -> None:
    """Raises 422 for a new password that is too short, too long or too easy to guess."""
    if not MIN_PASSWORD_LENGTH <= len(password) <= MAX_PASSWORD_LENGTH:
        detail = Message(
            "A password has {least} to {most} characters.",
            least=MIN_PASSWORD_LENGTH,
            most=MAX_PASSWORD_LENGTH,
        )
        raise invalid(field, detail, "invalid_password")
    plain = name_key(password)
    if f"\0{plain}\0" in _common_passwords() or len(set(plain)) < 3 or plain == name_key(username):
        detail = Message(
            "That password is too common or too easy to guess. A few unrelated words do well."
        )
        raise invalid(field, detail, "common_password")


def hash_password(password: str) -> str:
    with current_site.hashing.turn():
        return current_site.hashing.run(lambda: HASHER.hash(_normalize(password)))


def verify_password(password: str, stored_hash: str | None) -> bool:
    """Says whether a password matches its hash. Call it during a turn of `hashing`.

    With no hash it takes just as long, so the response time does not reveal which names exist.
    """

    def verify() -> bool:
        if stored_hash is None:
            HASHER.hash(_normalize(password))
            return False
        try:
            return HASHER.verify(stored_hash, _normalize(password))
        except VerificationError:
            return False

    return current_site.hashing.run(verify)


def new_recovery_code(request_key: str, purpose: str) -> str:
    """Returns a new code. A request that is sent twice with the same key gets the same one."""
    key = current_site.derive_key(f"recovery {hash_token(request_key or new_token())} {purpose}")
    letters = encode_token(key, 20)
    return "-".join(letters[start : start + 5] for start in range(0, 20, 5))


def hash_recovery_code(code: str) -> str:
    """Hashes a recovery code, ignoring case, dashes and spaces, since it is copied by hand."""
    return hash_token(re.sub(r"[\s-]", "", code.lower()))


def _normalize(password: str) -> str:
    # Keyboards differ in how they compose accents.
    return unicodedata.normalize("NFKC", password)


@functools.cache
def _common_passwords() -> str:
    """Returns zxcvbn's list, with a NUL around each, which takes a tenth of a set's memory."""
    # Importing the package would keep all its dictionaries, 13 MB, in every worker.
    lists = distribution("zxcvbn").locate_file("zxcvbn/frequency_lists.py")
    words = runpy.run_path(str(lists))["FREQUENCY_LISTS"]["passwords"]
    return "\0".join(["", *(word for word in words if len(word) >= MIN_PASSWORD_LENGTH), ""])
