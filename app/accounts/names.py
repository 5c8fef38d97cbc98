"""What a username may be, and when two are the same."""

import unicodedata

import regex

from app.core.problems import invalid

SHORTEST, LONGEST = 2, 24
# Controls, private and unassigned code points, what draws nothing, and every space but U+0020.
UNSEEN = regex.compile(r"[\p{C}\p{Default_Ignorable_Code_Point}\u2800]|(?! )\p{Z}")
PILED_MARKS = regex.compile(r"^\p{M}|\p{M}{5}")


def checked_name(text: str) -> str:
    name = unicodedata.normalize("NFC", regex.sub(r"^\p{Zs}+|\p{Zs}+$", "", text[:1000]))
    if unseen := UNSEEN.search(name):
        detail = f"A name cannot hold control or invisible characters (U+{ord(unseen[0]):04X})."
        raise invalid("username", detail, "invalid_username")
    if not SHORTEST <= len(name) <= LONGEST:
        detail = f"A name has {SHORTEST} to {LONGEST} characters."
        raise invalid("username", detail, "invalid_username")
    if PILED_MARKS.search(name):
        detail = "An accent in a name needs a letter to sit on, and four to a letter is the most."
        raise invalid("username", detail, "invalid_username")
    return name


def name_key(name: str) -> str:
    """Equal for names that differ only in case, Unicode form or runs of spaces."""
    folded = unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", name).casefold())
    return " ".join(folded.split())
