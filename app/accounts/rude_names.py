"""Refuses rude names, by glin-profanity's lists and the site's own words.

The library finds whole English words, however they are disguised. A name often has no spaces,
so it is also split at capitals and digits, and a few stems are looked for inside its words.
"""

import functools
import unicodedata
from collections.abc import Callable

import regex

from app.accounts.names import MEANINGFUL_INVISIBLE, name_key, name_skeleton
from app.accounts.options import Options, read_options
from app.accounts.rude_words import has_rude_word
from app.core.i18n import current_language
from app.core.problems import invalid
from app.rules.messages import Message

MIN_LENGTH_INSIDE_WORDS = 5
"""A shorter word of the site's own only counts when it stands alone."""
FALSE_ALARMS = (
    *("xx", "xxx", "bs", "mf", "s&m", "hardcore", "hard core", "domination", "escort", "girl on"),
    *("big black", "jelly donut", "tied up", "snatch", "skeet", "scat", "cornhole", "poof"),
    *("snowballing", "shrimping", "twinkie", "bastinado", "lolita", "shota", "guro", "quim"),
    *("poon", "hoe", "santorum"),
)
MISSING_WORDS = (
    *("arse", "asses", "bellend", "cocksuck", "dicks", "dyke", "fag", "fags", "fck", "fuks"),
    *("kkk", "kys", "nazi", "nazis", "pedo", "paedo", "piss", "prick", "shits", "spaz", "twats"),
)
# Short stems are parts of real names (Yoshitaka, Siriporn, Hancock), so they need a second half.
STEMS = regex.compile(
    r"""
      f+[uv]+c+k | phuck | (?<!s)cunt | (?<!s)nigg+(?:er|a(?!rd)) | fagg+ot | b+i+t+c+h | whore
    | (?<!s)wank(?:er|ing) | slut(?!sk|z) | dildo(?!r) | penis(?!t) | vagina | hitler | bollock
    | blowjob | handjob | bastard | boobs | boobies | titties | pussy(?!cat|willow) | retard
    | porn(?:hub|star|king) | masturbat | p(?:a?e)dophil | (?<!the)rapist | \U0001f595
    | (?:shit|dick|cock|(?<![lr])ass|arse|butt|twat|knob)(?:head|face|hole|bag|wipe|suck|lick)
    | (?:bull|dog|horse|dip|holy|ape|eat|big|little|of)shit | shit(?:ty|ter|ting|lord|post)
    | ^(?:x+|mrs?|gob)?shite?(?:x+|boy|girl|man|king)?$ | (?:love|have)sex(?!t)
    | (?:big|huge|tiny|small|my|your|suck)(?:dick(?!son|[ei]ns|erson)|cock(?!burn|croft)|tits)
    | (?:dumb|fat|smart|kiss?my)ass
    """,
    regex.VERBOSE,
)
ORDINARY_NAMES = {"es": ("kike",)}
"""Slurs in English, which pass on a page in the language whose names they are."""
INNOCENT = regex.compile(r"\b(?:ana1|bonner)\b", regex.IGNORECASE)
LEET = str.maketrans("013457@$!", "oieastasi")
WORD = regex.compile(r"\p{Lu}+(?!\p{Ll})|\p{Lu}?[\p{Ll}\p{M}]+|[\p{L}\p{M}]+")
SPACELESS_SCRIPT = regex.compile(r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Hangul}\p{Thai}\p{So}]")


def refuse_rude_name(name: str, field: str) -> None:
    """Raises 422 for a name that the site's filter catches."""
    if is_rude(name, read_options()):
        raise invalid(
            field, Message("That name is not allowed on this site. Try another."), "rude_name"
        )


def is_rude(name: str, options: Options) -> bool:
    if not options.filter_names:
        return False
    text = unicodedata.normalize("NFKC", MEANINGFUL_INVISIBLE.sub("", name))
    for word in (*options.allowed_words, *ORDINARY_NAMES.get(current_language(), ())):
        text = regex.sub(rf"(?i)(?<!\p{{L}}){regex.escape(word)}(?!\p{{L}})", " ", text)
    if _has_own_word(text, options.blocked_words):
        return True
    # A number that stands alone is no word, although 455 could be read as one.
    text = regex.sub(r"(?<!\S)\d\d+(?!\S)", " ", INNOCENT.sub(" ", text))
    words = " ".join(WORD.findall(text))
    has_listed_word = _word_finder(options.blocked_words)
    if any(map(has_listed_word, {text, text.rstrip("0123456789"), words})):
        return True
    if any(has_rude_word(WORD.findall(each)) for each in (text, text.lower().translate(LEET))):
        return True
    return any(STEMS.search(_plain(part)) for part in regex.split(r"[\s_.-]+", text))


def _has_own_word(text: str, blocked_words: tuple[str, ...]) -> bool:
    words = name_key(" ".join(regex.findall(rf"{WORD.pattern}|\d+", text)))
    return any(
        _squeezed(blocked) in _squeezed(text)
        if len(blocked) >= MIN_LENGTH_INSIDE_WORDS or SPACELESS_SCRIPT.search(blocked)
        else f" {name_key(blocked)} " in f" {words} "
        for blocked in blocked_words
    )


@functools.lru_cache(maxsize=2048)
def _squeezed(text: str) -> str:
    return regex.sub(r"[\s_.-]", "", _plain(text)) or text


def _plain(text: str) -> str:
    """Returns text in small letters, with no accents, look-alikes or digits for letters."""
    return _without_accents(name_skeleton(text)).translate(LEET)


def _without_accents(text: str) -> str:
    return regex.sub(r"(?<=\p{Latin})\p{M}+", "", unicodedata.normalize("NFKD", text))


@functools.lru_cache(maxsize=1)
def _word_finder(blocked_words: tuple[str, ...]) -> Callable[[str], bool]:
    # Loaded at the first name, since many workers never see one.
    from glin_profanity import Filter  # type: ignore[import-untyped]

    finder = Filter(
        {
            "languages": ["english"],
            "detect_leetspeak": True,
            "normalize_unicode": True,
            "custom_words": [*MISSING_WORDS, *blocked_words],
            "ignore_words": [word for word in FALSE_ALARMS if word not in blocked_words],
        }
    )
    # It would take an accented letter for the end of a word, and find "simp" in "simpático".
    return lambda text: bool(finder.is_profane(_without_accents(text)))
