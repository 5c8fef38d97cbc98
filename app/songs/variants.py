"""Hands the referee the songs, as the variants of each game's song mode."""

from collections.abc import Mapping
from dataclasses import replace

from flask import Flask
from sqlalchemy import select

from app.core.problems import invalid
from app.core.variants import Variant, Variants
from app.db import db
from app.models import Play, Song
from app.plays.hooks import PlayHooks
from app.songs import built_in, library
from app.songs.names import LEVEL_NAMES, title_of


class SongVariants(Variants):
    """A song at a level. Only the built-in songs are ranked."""

    @property
    def parts(self) -> Mapping[str, Mapping[str, str]]:
        titles = {song_id: title_of(entry) for song_id, entry in built_in.entries().items()}
        return {"song": titles, "level": LEVEL_NAMES}

    def load(self, wanted: str | None, player_id: int | None) -> Variant:
        song_id, _, level = (wanted or "").partition("/")
        first, _, level = self.resolve(f"/{level}").partition("/")
        song = library.find_song(song_id or first, player_id)
        if song is None:
            raise invalid("song", library.NO_SUCH_SONG, "no_such_song")
        notes = dict(song["charts"])[level]
        content = {"song": song["id"], "title": song["title"], "level": level, "notes": notes}
        return Variant(f"{song['id']}/{level}", content, song["id"] in built_in.entries())


class SongHooks(PlayHooks):
    def is_private(self, play: Play) -> bool:
        """Keeps the notes of a player's song from others, unless that song is shared now."""
        song_id = play.variant.partition("/")[0]
        if play.mode != play.catalogue_entry.song_mode or song_id in built_in.entries():
            return False
        return not db.session.scalar(select(Song.is_shared).filter_by(id=song_id))


def init_app(app: Flask) -> None:
    games = app.extensions["games"]
    for game in list(games.values()):
        if game.song_mode:
            games[game.id] = replace(
                game, variants={**game.variants, game.song_mode: SongVariants()}
            )
