"""Songs' titles, styles and levels in the reader's language. What is stored stays English."""

from typing import TypeVar, cast

from app.core.i18n import gettext, pgettext, translate
from app.rules.messages import Message
from app.songs.documents import SongEntry

Entry = TypeVar("Entry", bound=SongEntry)

UNTITLED = "Untitled"
LEVEL_NAMES = {"easy": Message("Easy"), "normal": Message("Normal"), "hard": Message("Hard")}
TITLES = {
    "can-can": Message("Can-Can"),
    "fur-elise": Message("Für Elise"),
    "greensleeves": Message("Greensleeves"),
    "korobeiniki": Message("Korobeiniki"),
    "minuet-in-g": Message("Minuet in G"),
    "mountain-king": Message("In the Hall of the Mountain King"),
    "ode-to-joy": Message("Ode to Joy"),
    "the-entertainer": Message("The Entertainer"),
    "the-saints": Message("When the Saints Go Marching In"),
    "turkish-march": Message("Turkish March"),
}
"""The well-known pieces, by id. The site's own songs keep their titles in every language."""


def title_of(song: SongEntry) -> str:
    return TITLES.get(song["id"], song["title"])


def translated(song: Entry) -> Entry:
    """Returns a copy of a song, for this request's reader."""
    title = gettext("Untitled") if song["title"] == UNTITLED else translate(title_of(song))
    if not (song["composer"] and song["style"]):
        return cast(Entry, {**song, "title": title})
    composer = _origins().get(song["composer"], song["composer"])
    style = _styles().get(song["style"], song["style"])
    return cast(Entry, {**song, "title": title, "composer": composer, "style": style})


def _origins() -> dict[str, str]:
    return {
        "Traditional, American": pgettext("composer", "Traditional, American"),
        "Traditional, English": pgettext("composer", "Traditional, English"),
        "Traditional, Russian": pgettext("composer", "Traditional, Russian"),
    }


def _styles() -> dict[str, str]:
    return {
        "Anthem": pgettext("style of music", "Anthem"),
        "Baroque dance": pgettext("style of music", "Baroque dance"),
        "Brass band": pgettext("style of music", "Brass band"),
        "Chiptune": pgettext("style of music", "Chiptune"),
        "Classical": pgettext("style of music", "Classical"),
        "Folk ballad": pgettext("style of music", "Folk ballad"),
        "Folk dance": pgettext("style of music", "Folk dance"),
        "Galop": pgettext("style of music", "Galop"),
        "House": pgettext("style of music", "House"),
        "Lullaby": pgettext("style of music", "Lullaby"),
        "Orchestra": pgettext("style of music", "Orchestra"),
        "Piano": pgettext("style of music", "Piano"),
        "Ragtime": pgettext("style of music", "Ragtime"),
        "Shuffle": pgettext("style of music", "Shuffle"),
    }
