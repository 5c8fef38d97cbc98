"""What a name may be, and when two are the same or look the same."""

import unicodedata

import regex

from app.core.problems import Problem, invalid
from app.rules.messages import Message

MIN_NAME_LENGTH = 1
MAX_NAME_LENGTH = 24
# Controls, private and unassigned code points, what draws nothing, and every space but U+0020.
INVISIBLE = regex.compile(r"[\p{C}\p{Default_Ignorable_Code_Point}\u2800]|(?! )\p{Z}")
# The places where an invisible character changes what is drawn, and so belongs to the spelling.
MEANINGFUL_INVISIBLE = regex.compile(
    r"""
      (?<=\p{Joining_Type=D}\p{Joining_Type=T}*) \u200c (?=\p{Joining_Type=D}|\p{Joining_Type=R})
    | (?<=\p{Arabic}\p{M}*) \u200c (?=\p{Arabic})
    | (?<=\p{Canonical_Combining_Class=Virama}) [\u200c\u200d]
    | (?<=\p{L}) \u200d (?=\p{Canonical_Combining_Class=Virama})
    | (?<=\p{Mongolian}) [\u180b-\u180f]
    | (?<=\p{Han}) [\ufe00-\ufe02\U000e0100-\U000e01ef]
    | (?<=\p{Emoji}) [\ufe0e\ufe0f]
    | (?<=\p{Extended_Pictographic}[\ufe0f\p{Emoji_Modifier}]?) \u200d (?=\p{Extended_Pictographic})
    | (?<=\U0001f3f4) [\U000e0061-\U000e007a]{5} \U000e007f
    """,
    regex.VERBOSE,
)
STRAY_MARKS = regex.compile(r"^\p{M}|\p{M}{5}")
RESERVED = frozenset(("guest", "a guest", "the house", "you"))
"""What the pages call players who have no name."""
OWN_LETTERS = "\u0131æÆœŒ"
"""Unicode lists these as look-alikes, but in Turkish, Danish and French they tell names apart."""


def validate_name(text: str, field: str = "username") -> str:
    """Returns a name as it is stored, trimmed and composed, or raises 422."""
    name = unicodedata.normalize("NFC", regex.sub(r"^\p{Zs}+|\p{Zs}+$", "", text[:1000]))
    visible = MEANINGFUL_INVISIBLE.sub("", name)
    detail = None
    if invisible := INVISIBLE.search(visible):
        code = f"U+{ord(invisible[0]):04X}"
        detail = Message("A name cannot hold control or invisible characters ({code}).", code=code)
    elif not MIN_NAME_LENGTH <= len(visible) <= MAX_NAME_LENGTH:
        detail = Message(
            "A name has {least} to {most} characters.", least=MIN_NAME_LENGTH, most=MAX_NAME_LENGTH
        )
    elif STRAY_MARKS.search(visible):
        detail = Message(
            "An accent in a name needs a letter to sit on, and four to a letter is the most."
        )
    elif RESERVED & {name_key(name), name_skeleton(name)}:
        detail = Message("The site itself uses that name. Try another.")
    if detail:
        raise invalid(field, detail, f"invalid_{field}")
    return name


def name_taken() -> Problem:
    detail = Message("That name is taken, or looks just like one that is. Try another.")
    return Problem(409, "name_taken", detail, field="username")


def name_key(name: str) -> str:
    """Returns a key that is equal for names that differ only in case, form, spaces or joiners."""
    visible = MEANINGFUL_INVISIBLE.sub("", name)
    folded = unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", visible).casefold())
    return " ".join(folded.split())


def name_skeleton(name: str) -> str:
    """Returns a key that is also equal for names that swap letters for their look-alikes."""
    if name.isascii():
        return name_key(name)
    letters = unicodedata.normalize("NFKD", MEANINGFUL_INVISIBLE.sub("", name))
    return name_key("".join(map(_ascii_look_alike, letters)))


def _ascii_look_alike(letter: str) -> str:
    """Looks a letter up in Unicode's list of confusables."""
    from confusable_homoglyphs.confusables import confusables_data  # Large, and seldom needed.

    if letter.isascii() or letter in OWN_LETTERS:
        return letter
    for each in confusables_data.get(letter, ()):
        if each["c"].isascii():
            # The list has "l" for every upright stroke, but a capital one passes for an "I".
            return "I" if each["c"] == "l" and letter.isupper() else str(each["c"])
    return letter
