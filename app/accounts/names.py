"""What a username may be, and when two are the same."""

import unicodedata

import regex

from app.core.problems import Problem, invalid

MIN_NAME_LENGTH = 2
MAX_NAME_LENGTH = 24
# Controls, private and unassigned code points, what draws nothing, and every space but U+0020.
INVISIBLE = regex.compile(r"[\p{C}\p{Default_Ignorable_Code_Point}\u2800]|(?! )\p{Z}")
STRAY_MARKS = regex.compile(r"^\p{M}|\p{M}{5}")


def validate_name(text: str) -> str:
    """Returns a name as it is stored, trimmed and composed, or raises 422."""
    name = unicodedata.normalize("NFC", regex.sub(r"^\p{Zs}+|\p{Zs}+$", "", text[:1000]))
    if invisible := INVISIBLE.search(name):
        detail = f"A name cannot hold control or invisible characters (U+{ord(invisible[0]):04X})."
        raise invalid("username", detail, "invalid_username")
    if not MIN_NAME_LENGTH <= len(name) <= MAX_NAME_LENGTH:
        detail = f"A name has {MIN_NAME_LENGTH} to {MAX_NAME_LENGTH} characters."
        raise invalid("username", detail, "invalid_username")
    if STRAY_MARKS.search(name):
        detail = "An accent in a name needs a letter to sit on, and four to a letter is the most."
        raise invalid("username", detail, "invalid_username")
    return name


def name_taken() -> Problem:
    return Problem(409, "name_taken", "That name is taken. Try another.", field="username")


def name_key(name: str) -> str:
    """Returns a key that is equal for names that differ only in case, form or runs of spaces."""
    folded = unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", name).casefold())
    return " ".join(folded.split())
