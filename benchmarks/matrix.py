"""Measures `--show screen`: a move's delay, the frame rate, and the bridge's CPU and memory."""

import time
from contextlib import closing, contextmanager
from itertools import pairwise

import psutil

from benchmarks.figures import Figure, percentile
from tests.bridge.receivers import Receiver, ddp_frames
from tests.bridge.rig import Bridge
from tests.support import solvers
from tests.support.server import Server

SIZES = ("64x64", "128x64")
MOVES = 100
BETWEEN_MOVES_SECONDS = 0.5
SONG_SECONDS = 10


@contextmanager
def lit_matrix(folder, server, size):
    """Yields a receiver, the bridge's process, a client, and the wall's key."""
    wall, client = f"screen{size}", server.client()
    key = server.add_wall(wall)
    offer, headers = {"games": ["4096", "keybeats"]}, {"Authorization": f"Bearer {key}"}
    client.send("PATCH", f"/walls/{wall}/controls", json=offer, headers=headers).ok()
    with closing(Receiver("ddp")) as matrix:
        flags = ["--server", server.url, "--wall", wall, "--key", key, "--mats", "--show", "screen"]
        bridge = Bridge(folder, *flags, "--output", matrix.url, "--size", size, "--serpentine")
        try:
            bridge.wait_for_log("Following")
            yield matrix, psutil.Process(bridge.process.pid), client, key
        finally:
            bridge.stop()


def cpu_seconds(process):
    return sum(process.cpu_times()[:2])


def changes_since(matrix, since):
    """Returns when the last packet arrived of each frame that differs from the one before."""
    frames = ddp_frames(list(matrix.packets))
    times = (matrix.times[at] for (_, old), (at, new) in pairwise(frames) if new != old)
    return [each for each in times if each >= since]


def measure_moves(matrix, process, client, key, size):
    play, sent = client.deal("4096", wall=key), []
    time.sleep(1)
    cpu_before = cpu_seconds(process)
    for _ in range(MOVES):
        move = solvers.next_4096_move(play["view"], depth=2)
        time.sleep(BETWEEN_MOVES_SECONDS)
        sent.append(time.time())
        play = client.move(play, move)
    time.sleep(BETWEEN_MOVES_SECONDS)
    cpu, changes = cpu_seconds(process) - cpu_before, changes_since(matrix, sent[0])
    delays = [next((at - each) * 1000 for at in changes if at >= each) for each in sent]
    delay, share = percentile(delays, 95), 40 * cpu / len(changes)
    yield Figure(
        f"A move's request in 4096 to the last packet of its frame, {size}, p95 of {MOVES}",
        f"{delay:.1f} ms; median {percentile(delays, 50):.1f} ms",
        "within 15 ms",
        delay <= 15,
    )
    yield Figure(
        f"The bridge's CPU time for 40 changed frames of 4096, {size}",
        f"{share:.2f} s",
        "0.25 s at most",
        share <= 0.25,
    )


def measure_song(matrix, process, client, key, size):
    client.deal("keybeats", mode="song", level="hard", wall=key)
    time.sleep(3)
    since, cpu_before = time.time(), cpu_seconds(process)
    time.sleep(SONG_SECONDS)
    share = (cpu_seconds(process) - cpu_before) / SONG_SECONDS
    times = [matrix.times[at] for at, _ in ddp_frames(list(matrix.packets))]
    rate = sum(since <= at < since + SONG_SECONDS for at in times) / SONG_SECONDS
    yield Figure(
        f"A song's falling notes, {size}",
        f"{rate:.1f} frames a second on {share:.0%} of a core",
        "40 on a quarter",
        round(rate) >= 40 and share <= 0.25,
    )


def measure(folder):
    with Server(folder) as server:
        for size in SIZES:
            with lit_matrix(folder, server, size) as (matrix, process, client, key):
                yield from measure_moves(matrix, process, client, key, size)
                yield from measure_song(matrix, process, client, key, size)
                memory = process.memory_info().rss / 1e6
            yield Figure(
                "Memory of that bridge, with SDL", f"{memory:.0f} MB", "under 60 MB", memory < 60
            )
