"""Measures the delay from a step's request to its serial bytes, and scheduled frames' error."""

import time

import psutil

from benchmarks.figures import Figure, percentile
from tests.bridge.rig import lit_wall
from tests.support.server import Server

ROUNDS = 8
BETWEEN_STEPS_SECONDS = 0.45


def wait_for_frame(board, rows, since):
    """Waits for a frame, and returns when its last byte arrived and the frame's number."""
    number = board.wait_for(bytes(rows).hex(" ").upper(), since)
    return board.times[3 * number + 2], number


def play_round(client, play, board, steps_ms, frames_ms):
    number = len(board.frames)
    for frame in play["view"]["frames"]:
        if frame["at_ms"] >= play["view"]["shows_at_ms"]:
            arrived, number = wait_for_frame(board, frame["rows"], number)
            frames_ms.append(abs(arrived * 1000 - play["created_ms"] - frame["at_ms"]))
    for step in play["view"]["sequence"]:
        for seat in (1, 2):
            time.sleep(BETWEEN_STEPS_SECONDS)
            number, sent = len(board.frames), time.time()
            play = client.move(play, {"step": step}, seat=seat)
            steps_ms.append(
                (wait_for_frame(board, play["view"]["frames"][0]["rows"], number)[0] - sent) * 1000
            )
    return play


def measure(folder):
    steps_ms, frames_ms = [], []
    with Server(folder) as server:
        key, client = server.add_wall("hall"), server.client()
        with lit_wall(folder, server.url, "hall") as board:
            time.sleep(2)
            play = client.deal("blinks", wall=key)
            for _ in range(ROUNDS):
                play = play_round(client, play, board, steps_ms, frames_ms)
            memory = psutil.Process(board.bridge.process.pid).memory_info().rss / 1e6
    step, frame = percentile(steps_ms, 95), percentile(frames_ms, 95)
    yield Figure(
        f"A step's request to its bytes on the line, p95 of {len(steps_ms)}",
        f"{step:.0f} ms",
        "under 40 ms",
        step < 40,
    )
    yield Figure(
        f"A scheduled frame's error, p95 of {len(frames_ms)}",
        f"{frame:.1f} ms",
        "within 10 ms",
        frame <= 10,
    )
    yield Figure("Memory of the bridge", f"{memory:.0f} MB", "under 40 MB", memory < 40)
