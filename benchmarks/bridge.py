"""Measures the delay from a step's request to the lamps' bytes, and the bridge's memory."""

import time
from contextlib import closing

import psutil

from benchmarks.figures import Figure, percentile
from hardware_bridge.config.layout import Layout, Size
from hardware_bridge.pixels.mapping import PixelMap
from tests.bridge.receivers import Receiver, ddp_frames
from tests.bridge.rig import Bridge, lit_wall
from tests.support.server import Server

ROUNDS = 8
BETWEEN_STEPS_SECONDS = 0.45
SIZES = (Size(8, 3), Size(64, 32))
ARROWS = {"up": 1, "left": 8, "right": 10, "down": 17}
SIDE_WINDOWS = 5


def wait_for_frame(board, rows, since):
    """Waits for a frame, and returns when its last byte arrived and the frame's number."""
    number = board.wait_for(bytes(rows).hex(" ").upper(), since)
    return board.times[3 * number + 2], number


def take_steps(client, play):
    """Answers a round in both seats. Yields the play, the step's window and when it was sent."""
    for step in play["view"]["sequence"]:
        for seat in (1, 2):
            time.sleep(BETWEEN_STEPS_SECONDS)
            sent = time.time()
            play = client.move(play, {"step": step}, seat=seat)
            yield play, ARROWS[step] + SIDE_WINDOWS * (seat - 1), sent


def measure_serial(folder, server):
    steps_ms, frames_ms = [], []
    key, client = server.add_wall("hall"), server.client()
    with lit_wall(folder, server.url, "hall") as board:
        time.sleep(2)
        play = client.deal("blinks", wall=key)
        for _ in range(ROUNDS):
            number = len(board.frames)
            for frame in play["view"]["frames"]:
                if frame["at_ms"] >= play["view"]["shows_at_ms"]:
                    arrived, number = wait_for_frame(board, frame["rows"], number)
                    frames_ms.append(abs(arrived * 1000 - play["created_ms"] - frame["at_ms"]))
            steps = take_steps(client, play)
            for play, _, sent in steps:
                number = sum(at < sent for at in board.times[::3])
                arrived, _ = wait_for_frame(board, play["view"]["frames"][0]["rows"], number)
                steps_ms.append((arrived - sent) * 1000)
        memory = memory_mb(board.bridge)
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
    yield Figure("Memory of a serial bridge", f"{memory:.0f} MB", "under 40 MB", memory < 40)


def measure_network(folder, server, size):
    wall, steps = f"matrix{size}", []
    key, client = server.add_wall(wall), server.client()
    with closing(Receiver("ddp")) as matrix:
        flags = ["--server", server.url, "--wall", wall, "--key", key, "--mats"]
        bridge = Bridge(folder, *flags, "--output", matrix.url, "--size", str(size))
        try:
            bridge.wait_for_log("Following")
            play = client.deal("blinks", wall=key)
            for _ in range(ROUNDS):
                time.sleep(play["view"]["opens_in_ms"] / 1000 + 0.1)
                steps += take_steps(client, play)
                play = steps[-1][0]
            time.sleep(1)
            memory = memory_mb(bridge)
        finally:
            bridge.stop()
    delays = delays_ms(matrix, size, steps)
    step = percentile(delays, 95)
    yield Figure(
        f"A step's request to the last packet of its frame, {size} by DDP, p95 of {len(delays)}",
        f"{step:.1f} ms; median {percentile(delays, 50):.1f} ms",
        "within 15 ms",
        step <= 15,
    )
    yield Figure("Memory of that bridge, with SDL", f"{memory:.0f} MB", "under 60 MB", memory < 60)


def delays_ms(matrix, size, steps):
    """Returns, for each step, how long it took for a frame to arrive with its window lit."""
    frames = [(matrix.times[number], frame) for number, frame in ddp_frames(matrix.packets)]
    windows, delays = PixelMap(Layout(size=size)).windows, []
    for _, window, sent in steps:
        first = 3 * windows.index(window)
        levels = [(at, any(frame[first : first + 3])) for at, frame in frames]
        assert not [is_lit for at, is_lit in levels if at < sent][-1], "It was lit already."
        delays.append(next((at - sent) * 1000 for at, is_lit in levels if at >= sent and is_lit))
    return delays


def memory_mb(bridge):
    return psutil.Process(bridge.process.pid).memory_info().rss / 1e6


def measure(folder):
    with Server(folder) as server:
        yield from measure_serial(folder, server)
        for size in SIZES:
            yield from measure_network(folder, server, size)
