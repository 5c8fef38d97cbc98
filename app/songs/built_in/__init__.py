"""The built-in songs: a TOML file each, whose name is the song's id. `notation.py` reads them."""

import tomllib
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from app.songs.built_in.notation import read_music
from app.songs.documents import SongDocument, SongEntry
from app.songs.music.charts import make_charts
from app.songs.music.types import seconds_of

FOLDER = Path(__file__).parent


@cache
def entries() -> dict[str, SongEntry]:
    """Returns the songs by id, in the order of their `position`."""
    files = {path.stem: _read(path.stem) for path in FOLDER.glob("*.toml")}
    return {
        song_id: {
            "id": song_id,
            "title": file["title"],
            "seconds": seconds_of(read_music(file)),
            "composer": file["composer"],
            "style": file["style"],
            "difficulty": file["difficulty"],
            "is_own": False,
            "shared": False,
        }
        for song_id, file in sorted(files.items(), key=lambda item: item[1]["position"])
    }


@lru_cache(maxsize=16)
def load(song_id: str) -> SongDocument:
    music = read_music(_read(song_id))
    return {**entries()[song_id], **music, "charts": make_charts(music)}


def _read(song_id: str) -> dict[str, Any]:
    with (FOLDER / f"{song_id}.toml").open("rb") as file:
        return tomllib.load(file)
