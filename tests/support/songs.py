"""MIDI files made for a test, and runs of a song."""

import io

import mido

SCALE = (60, 62, 64, 65, 67, 69, 71, 72)


def track(notes, channel=0, name="", program=0, extra=()):
    """`notes` are `(tick, ticks, pitch)`, and `extra` is `(tick, message)`. A beat is 480 ticks."""
    events = [(0, mido.MetaMessage("track_name", name=name)), *extra]
    events.append((0, mido.Message("program_change", channel=channel, program=program)))
    for tick, ticks, pitch in notes:
        events.append((tick, mido.Message("note_on", channel=channel, note=pitch, velocity=90)))
        events.append(
            (tick + ticks, mido.Message("note_on", channel=channel, note=pitch, velocity=0))
        )
    made, last = mido.MidiTrack(), 0
    for tick, message in sorted(events, key=lambda event: event[0]):
        message.time, last = tick - last, tick
        made.append(message)
    return made


def line(pitches, step=480):
    return [(index * step, step, pitch) for index, pitch in enumerate(pitches)]


def midi_file(*tracks, **options):
    """mido writes it with running status."""
    written = io.BytesIO()
    mido.MidiFile(tracks=list(tracks) or [track(line(SCALE))], **options).save(file=written)
    return written.getvalue()


def upload(client, data=None, name="My tune.mid"):
    return client.post(
        "/songs", data={"file": (io.BytesIO(midi_file() if data is None else data), name)}
    )


def perfect_presses(notes, late_ms=0):
    return [
        {"press": note["pad"], "at_ms": note["at_ms"] + late_ms, "held_ms": note["length_ms"]}
        for note in notes
    ]


def run_song(client, play, presses=None, waits=True):
    """Plays a song to its end: perfectly, unless the presses are given."""
    notes = play["view"]["notes"]
    if waits:
        client.wait(notes[-1]["at_ms"] + notes[-1]["length_ms"])
    moves = [*(perfect_presses(notes) if presses is None else presses), {"finish": True}]
    for start in range(0, len(moves), 100):
        play = client.move(play, *moves[start : start + 100])
    return play
