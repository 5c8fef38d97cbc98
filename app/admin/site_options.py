"""Changes the site's options and word lists, and logs each change."""

from typing import Literal

import regex

from app.accounts.names import INVISIBLE, MAX_NAME_LENGTH, name_key
from app.accounts.options import WhoMayHost, change_options, read_options
from app.admin.log import Actor, record
from app.core.problems import invalid
from app.db import transactional
from app.rules.messages import Message

MAX_WORDS_PER_LIST = 500
WordList = Literal["blocked", "allowed"]


@transactional
def set_access(actor: Actor, sign_ups_open: bool, who_may_host: WhoMayHost) -> None:
    before = read_options()
    change_options(sign_ups_open=sign_ups_open, who_may_host=who_may_host)
    if sign_ups_open != before.sign_ups_open:
        record(actor, "opened sign-ups" if sign_ups_open else "closed sign-ups")
    if who_may_host != before.who_may_host:
        record(actor, f"let {who_may_host} host rooms")


@transactional
def set_filter(actor: Actor, is_on: bool) -> None:
    if is_on != read_options().filter_names:
        change_options(filter_names=is_on)
        record(actor, f"turned the name filter {'on' if is_on else 'off'}")


@transactional
def add_words(actor: Actor, which: WordList, text: str) -> None:
    """Adds words that are separated by commas or lines to a list, or raises 422."""
    listed = _read_words(which)
    added = sorted(_parse_words(text) - listed)
    if len(listed) + len(added) > MAX_WORDS_PER_LIST:
        raise invalid(
            "words", Message("A list holds at most {most} words.", most=MAX_WORDS_PER_LIST)
        )
    if added:
        _store_words(which, listed.union(added))
        record(actor, f"added to the {which} words:", ", ".join(added))


@transactional
def remove_word(actor: Actor, which: WordList, word: str) -> None:
    listed = _read_words(which)
    if word in listed:
        _store_words(which, listed - {word})
        record(actor, f"removed from the {which} words:", word)


def _parse_words(text: str) -> set[str]:
    words = {name_key(each) for each in regex.split(r"[,\u060c\uff0c\u3001\r\n]", text)} - {""}
    if not words:
        raise invalid("words", Message("Type a word first."))
    for word in words:
        if len(word) > MAX_NAME_LENGTH:
            detail = Message(
                "A word has at most {most} characters. Put commas between words.",
                most=MAX_NAME_LENGTH,
            )
            raise invalid("words", detail)
        if INVISIBLE.search(word):
            raise invalid("words", Message("A word cannot hold control or invisible characters."))
    return words


def _read_words(which: WordList) -> set[str]:
    return set(getattr(read_options(), f"{which}_words"))


def _store_words(which: WordList, words: set[str]) -> None:
    change_options(**{f"{which}_words": sorted(words)})
