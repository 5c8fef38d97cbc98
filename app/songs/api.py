"""The API for songs."""

import io
from pathlib import PurePosixPath
from typing import Annotated, Any

from flask import Response, request, send_file
from pydantic import Field
from pydantic_core import to_json
from typing_extensions import TypedDict
from werkzeug.exceptions import RequestEntityTooLarge

from app.accounts.login import current_player, run_as_player
from app.core import limits
from app.core.problems import Problem, invalid
from app.core.site import current_site
from app.rules.messages import Message
from app.songs import library
from app.songs.conversion import convert
from app.songs.documents import SongDocument, SongEntry
from app.songs.music.types import (
    MAX_FILE_BYTES,
    MAX_NAME_LENGTH,
    MAX_NOTES,
    MAX_SECONDS,
    MAX_TRACKS,
    Music,
    MusicRefused,
    Track,
    at_steady_tempo,
    check_size,
)
from app.songs.names import UNTITLED, translated
from app.web.api import RequestBody, api_blueprint, returns
from app.web.bodies import read_body

api = api_blueprint("songs")
FORM_BYTES = 16 * 1024
MAX_STUDIO_TRACKS = 8
MAX_STUDIO_NOTES = 2_000

Milliseconds = Annotated[int, Field(ge=0, le=MAX_SECONDS * 1000)]
MidiNumber = Annotated[int, Field(ge=0, le=127)]
NewNote = Annotated[
    tuple[
        Milliseconds,
        Annotated[Milliseconds, Field(ge=1)],
        MidiNumber,
        Annotated[MidiNumber, Field(ge=1)],
    ],
    Field(strict=False),
]


class NewTrack(RequestBody):
    name: str = Field(default="", max_length=MAX_NAME_LENGTH)
    program: MidiNumber = 0
    is_drums: bool = False
    notes: list[NewNote] = Field(
        max_length=MAX_STUDIO_NOTES, description="Each is `[at_ms, length_ms, pitch, velocity]`."
    )


class NewSong(RequestBody):
    """The studio's `tracks` at a steady tempo, or a `source` song with another `tune`."""

    title: str | None = Field(default=None, max_length=MAX_NAME_LENGTH)
    tune: int = Field(default=0, ge=0, lt=1_000, description="The index of the track to play.")
    bpm: float = Field(default=120, ge=30, le=300)
    beats_per_bar: int = Field(default=4, ge=1, le=12)
    tracks: list[NewTrack] = Field(default=[], max_length=MAX_STUDIO_TRACKS)
    source: str | None = Field(default=None, max_length=64, description="A song's id.")


class SongChanges(RequestBody):
    shared: bool = Field(description="Whether anybody who knows its id may play it.")


class SongList(TypedDict):
    songs: list[SongEntry]


def request_body() -> dict[str, Any]:
    """Describes the body of `add_song`, for the OpenAPI document."""
    file = {"type": "string", "format": "binary"}
    form = {"type": "object", "required": ["file"], "properties": {"file": file}}
    song = NewSong.model_json_schema()
    song["properties"]["tracks"]["items"] = song.pop("$defs")["NewTrack"]
    content = {"multipart/form-data": {"schema": form}, "application/json": {"schema": song}}
    return {"required": True, "content": content}


@api.app_template_global()
def song_limits() -> dict[str, int]:
    """Returns the limits that a page states."""
    return {
        "file_kb": MAX_FILE_BYTES // 1024,
        "notes": MAX_NOTES,
        "tracks": MAX_TRACKS,
        "minutes": MAX_SECONDS // 60,
        "songs": current_site.throttle.allowed(limits.MAX_SONGS_PER_OWNER),
    }


@api.get("/songs")
@returns(SongList)
def list_songs() -> SongList:
    """List the built-in songs, and the caller's."""
    return {"songs": [translated(song) for song in library.list_songs(current_player())]}


@api.get("/songs/<song_id>")
@returns(SongDocument)
def get_song(song_id: str) -> SongDocument:
    """Get a song with its music and its three charts."""
    return translated(library.load_song(song_id, current_player()))


@api.post("/songs")
@returns(SongDocument, 201)
def add_song() -> SongDocument:
    """Make a song of a MIDI file, or of the studio's tracks. Sending it again is safe."""
    if request.mimetype == "multipart/form-data":
        title, data = _read_upload()
        music = convert("read", data)
    else:
        body = read_body(NewSong)
        title, given = _retuned(body) if body.source is not None else (UNTITLED, _recorded(body))
        title, music = body.title or title, convert("chart", to_json(given))
    title = "".join(each if each.isprintable() else " " for each in title)
    title = " ".join(title.split())[:MAX_NAME_LENGTH] or UNTITLED
    return translated(run_as_player(lambda player: library.add_song(player, title, music)))


@api.patch("/songs/<song_id>")
@returns(status=204)
def change_song(song_id: str, json: SongChanges) -> None:
    """Share one of the caller's songs, or stop sharing it."""
    library.set_shared(song_id, current_player(), json.shared)


@api.delete("/songs/<song_id>")
@returns(status=204)
def delete_song(song_id: str) -> None:
    """Delete one of the caller's songs. Its plays keep their notes."""
    library.delete_song(song_id, current_player())


@api.get("/songs/<song_id>/midi")
@returns(media_type="audio/midi")
def get_midi(song_id: str) -> Response:
    """Get a song as a MIDI file."""
    song = library.load_song(song_id, current_player())
    midi = convert("write", to_json({**song, "charts": None}))
    name = f"{song['title']}.mid"
    return send_file(
        io.BytesIO(midi), "audio/midi", as_attachment=True, download_name=name, conditional=False
    )


def _read_upload() -> tuple[str, bytes]:
    """Returns a title made of the file's name, and the file."""
    request.max_content_length = MAX_FILE_BYTES + FORM_BYTES
    request.max_form_parts = 10
    detail = Message("That file is too large: the limit is {most} kB.", most=MAX_FILE_BYTES // 1024)
    too_large = Problem(413, "too_large", detail, field="file")
    try:
        upload = request.files.get("file")
    except RequestEntityTooLarge:
        raise too_large from None
    if upload is None:
        raise invalid("file", Message("file: the form has no file of that name."))
    if len(data := upload.read()) > MAX_FILE_BYTES:
        raise too_large
    return PurePosixPath(upload.filename or "").stem.replace("_", " "), data


def _recorded(body: NewSong) -> Music:
    if body.tune >= len(body.tracks) or not body.tracks[body.tune].notes:
        raise invalid("tune", Message("The track to play has no notes."), "no_notes")
    tracks: list[Track] = [
        {
            "name": each.name,
            "program": each.program,
            "is_drums": each.is_drums,
            "notes": sorted(each.notes),
        }
        for each in body.tracks
        if each.notes
    ]
    try:
        check_size(tracks)
    except MusicRefused as refusal:
        raise invalid("tracks", refusal.message, refusal.code) from None
    tune = sum(bool(each.notes) for each in body.tracks[: body.tune])
    return at_steady_tempo(tracks, tune, body.bpm, body.beats_per_bar)


def _retuned(body: NewSong) -> tuple[str, Music]:
    """Returns the source's title, and its music with another tune."""
    if body.tracks:
        raise invalid("tracks", Message("Send either `source` or `tracks`."))
    player = current_player()
    source = library.find_song(body.source or "", player.id if player else None)
    if source is None:
        raise invalid("source", library.NO_SUCH_SONG, "no_such_song")
    if body.tune >= len(source["tracks"]):
        raise invalid(
            "tune",
            Message("That song's tracks are numbered 0 to {last}.", last=len(source["tracks"]) - 1),
        )
    return source["title"], {
        "tracks": source["tracks"],
        "tune": body.tune,
        "beats_ms": source["beats_ms"],
        "bars": source["bars"],
    }
