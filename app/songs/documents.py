"""A song as the API shows it."""

from typing_extensions import TypedDict

from app.songs.music.types import Charts, Music


class SongEntry(TypedDict):
    """A song in a list. Only a built-in one has a composer, a style and a `difficulty`, 1 to 5.

    Anybody who knows its id can play a player's song while it is `shared`.
    """

    id: str
    title: str
    seconds: int
    composer: str | None
    style: str | None
    difficulty: int | None
    is_own: bool
    shared: bool


class SongDocument(SongEntry, Music):
    """A song with its music. Whatever notes of `tracks` a chart lacks are its accompaniment."""

    charts: Charts
