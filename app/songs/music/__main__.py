"""The process that does a song's slow work, from standard input to standard output.

`read` turns a MIDI file into JSON with the music and its charts, and `chart` does so for music.
`write` turns a song's JSON into a MIDI file. A refusal is JSON too, with the exit status 3.
"""

import json
import os
import sys

from app.songs.music import REFUSED
from app.songs.music.charts import make_charts
from app.songs.music.midi_reading import read_midi
from app.songs.music.midi_writing import write_midi
from app.songs.music.types import MusicRefused, seconds_of


def convert(job: str, data: bytes) -> bytes:
    if job == "write":
        song = json.loads(data)
        return write_midi(song, song["title"])
    music = read_midi(data) if job == "read" else json.loads(data)
    song = {**music, "seconds": seconds_of(music), "charts": make_charts(music)}
    return json.dumps(song, separators=(",", ":")).encode()


if __name__ == "__main__":
    os.nice(5)
    try:
        sys.stdout.buffer.write(convert(sys.argv[1], sys.stdin.buffer.read()))
    except MusicRefused as refusal:
        message = refusal.message
        json.dump([refusal.code, message.source, message.plural, message.values], sys.stdout)
        sys.exit(REFUSED)
