"""A language that reads as English, but has an invisible mark after each word.

Playwright ignores the mark, so scenes run as in English. A word without it was never marked for
translation.
"""

import functools
import re
import sqlite3
from contextlib import closing

from babel.messages import Catalog, pofile

from app.nicknames import words
from app.ops.extraction import collect_texts
from app.songs import built_in
from tests.support.server import ROOT

LOCALE = "en-IE"
MARK = "\u200b"
WORD_OR_MARKUP = re.compile(r"\{\w+\}|<[^>]*>|([A-Za-z]+)")
FIND_UNMARKED = """() => {
  const texts = [document.title];
  const isOwn = (element) => !element.closest("bdi, code, kbd, noscript, script, style, textarea, [translate=no]:not(.stage)");
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) if (isOwn(walker.currentNode.parentElement)) texts.push(walker.currentNode.data);
  for (const element of [...document.body.querySelectorAll("*")].filter(isOwn)) {
    for (const name of ["aria-label", "aria-valuetext", "aria-description", "title", "alt", "placeholder"]) texts.push(element.getAttribute(name) ?? "");
  }
  return texts;
}"""
SONG_CREDITS = " ".join(
    f"{song['title']} {song['composer']}" for song in built_in.entries().values()
)
TYPED = """
    SELECT username FROM players UNION SELECT nickname FROM room_members UNION SELECT nickname FROM duel_names
    UNION SELECT title FROM rooms UNION SELECT teams FROM rooms UNION SELECT title FROM songs UNION SELECT name FROM walls
"""
NAMES = f"""
    {words.ADJECTIVES} {words.ANIMALS} afterglow simon blinks keybeats midi
    {SONG_CREDITS}
    jan feb mar apr may jun jul aug sep sept oct nov dec january february march april june july august
    september october november december mon tue wed thu fri sat sun utc and
"""
"""What is no text of the site's: names, and what comes from the locale's own data."""


@functools.cache
def _catalog():
    def mark(text):
        return WORD_OR_MARKUP.sub(lambda found: found[0] + MARK * bool(found[1]), text)

    catalog = Catalog(LOCALE.replace("-", "_"), fuzzy=False)
    for message in collect_texts(ROOT / "app"):
        if message.id and message.id not in (words.ADJECTIVES, words.ANIMALS):
            marked = tuple(map(mark, message.id)) if message.pluralizable else mark(message.id)
            catalog.add(message.id, marked, context=message.context)
    return catalog


def write_pseudo_language(data_dir):
    catalog = _catalog()
    (folder := data_dir / "translations").mkdir(parents=True, exist_ok=True)
    with (folder / f"{catalog.locale}.po").open("wb") as file:
        pofile.write_po(file, catalog)


def unmarked_texts(page, site, typed):
    """Lists the page's texts that have an unmarked word, apart from what the scene has typed."""
    with closing(sqlite3.connect(site.data_dir / "afterglow.sqlite3")) as database:
        stored = database.execute(TYPED).fetchall()
    known = set(re.findall(r"[a-z]+", f"{NAMES} {typed} {stored}".lower()))

    def is_unmarked(text):
        text = re.sub(r"\S*(://|\.test\b|\d[a-z]|[a-z]\d)\S*|\b[A-Z\d]{3,6}\b", "", text)
        found = re.findall(rf"(?<![^\W\d])[A-Za-z]{{2,}}(?![^\W\d]|{MARK})", text)
        return not known.issuperset(map(str.lower, found))

    texts = page.evaluate(FIND_UNMARKED)
    return sorted({text.replace(MARK, "").strip()[:120] for text in texts if is_unmarked(text)})
