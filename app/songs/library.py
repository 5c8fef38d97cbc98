"""Finds songs, and stores, shares and deletes those of players."""

import hashlib
from typing import cast

from sqlalchemy import delete, func, select, update

from app.core import limits
from app.core.problems import Problem
from app.core.site import current_site, now_ms
from app.core.tokens import new_token
from app.db import db, execute_write, take_lock, transactional
from app.models import Player, Song
from app.models.types import from_json
from app.rules.messages import Message, PluralMessage
from app.songs import built_in
from app.songs.documents import SongDocument, SongEntry

ID_LENGTH = 16
NO_SUCH_SONG = Message("There is no such song, or it is somebody else's and not shared.")


def list_songs(player: Player | None) -> list[SongEntry]:
    """Lists the built-in songs, easiest first, and then the player's, newest first."""
    entries = list(built_in.entries().values())
    if player is None:
        return entries
    own = select(Song).filter_by(owner_id=player.id).order_by(Song.created_ms.desc(), Song.id)
    return entries + [entry_of(song, player.id) for song in db.session.scalars(own)]


def find_song(song_id: str, player_id: int | None) -> SongDocument | None:
    """Returns a built-in song, one of the player's, or a shared one."""
    if song_id in built_in.entries():
        return built_in.load(song_id)
    is_open = Song.is_shared | (Song.owner_id == player_id)
    for song, music in db.session.execute(
        select(Song, Song.music).where(Song.id == song_id, is_open)
    ):
        return cast(SongDocument, {**entry_of(song, player_id), **from_json(music)})
    return None


def load_song(song_id: str, player: Player | None) -> SongDocument:
    """Does `find_song`, or raises 404."""
    if song := find_song(song_id, player.id if player else None):
        return song
    raise no_such_song()


def no_such_song() -> Problem:
    return Problem(404, "no_such_song", NO_SUCH_SONG)


def entry_of(song: Song, player_id: int | None) -> SongEntry:
    return {
        "id": song.id,
        "title": song.title,
        "seconds": song.seconds,
        "composer": None,
        "style": None,
        "difficulty": None,
        "is_own": song.owner_id == player_id,
        "shared": song.is_shared,
    }


def _check_limits(player: Player) -> None:
    """Raises 429 or 503 if the player or the site has as many songs as it may."""
    throttle, count = current_site.throttle, select(func.count()).select_from(Song)
    owned = db.session.scalar(count.where(Song.owner_id == player.id)) or 0
    if throttle.is_reached(limits.MAX_SONGS_PER_OWNER, owned):
        raise Problem(
            429,
            "too_many_songs",
            PluralMessage(
                "You have {count} song, which is the most. Delete one first.",
                "You have {count} songs, which is the most. Delete one first.",
                owned,
            ),
        )
    if throttle.is_reached(limits.MAX_SONGS_PER_SITE, db.session.scalar(count) or 0):
        raise Problem(503, "songs_full", Message("This site has no room for more songs."))


def add_song(owner: Player, title: str, music: bytes) -> SongDocument:
    """Stores charted music as a player's song, unless they have that very song already."""
    fields, digest = from_json(music), hashlib.sha256(music).hexdigest()

    @transactional
    def store() -> SongEntry:
        take_lock("new song")
        same = {"owner_id": owner.id, "title": title, "digest": digest}
        song = db.session.scalar(select(Song).filter_by(**same))
        if song is None:
            _check_limits(owner)
            song = Song(
                **same,
                id=new_token(ID_LENGTH),
                seconds=fields["seconds"],
                created_ms=now_ms(),
                music=music.decode(),
            )
            db.session.add(song)
            db.session.flush()
        return entry_of(song, owner.id)

    return cast(SongDocument, {**store(), **fields})


def set_shared(song_id: str, player: Player | None, is_shared: bool) -> None:
    """Shares one of the player's songs, or stops that. Raises 404."""
    own = update(Song).filter_by(id=song_id, owner_id=player and player.id)
    if not execute_write(own.values(is_shared=is_shared)):
        raise no_such_song()


def delete_song(song_id: str, player: Player | None) -> None:
    """Deletes one of the player's songs, or raises 404. Its plays keep their own notes."""
    if not execute_write(delete(Song).filter_by(id=song_id, owner_id=player and player.id)):
        raise no_such_song()
