"""Stored moves a second, beside a bare Flask route, under the loads that a site meets."""

import copy
import io
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from statistics import median

import psutil
from PIL import Image

from benchmarks.figures import Figure
from benchmarks.traffic import Slider, for_seconds, open_streams, run
from tests.support.postgres import Postgres
from tests.support.server import Server

CONNECTIONS = 32
ROUNDS = 7
SECONDS = 4


def megabytes(server):
    """Memory of every process of the site. A shared page counts once, split among its users."""
    master, total = psutil.Process(server.process.pid), 0
    for process in (master, *master.children(recursive=True)):
        with suppress(psutil.NoSuchProcess):
            total += process.memory_full_info().pss
    return total / 1e6


def players(server):
    return [Slider(server.client().sign_up(f"player {number}")) for number in range(CONNECTIONS)]


def rate(runs):
    return median(each.per_second for each in runs)


def p99(runs):
    return median(each.p99_ms for each in runs)


def share_of_bare(name, baselines, runs, target):
    """Compares each run with the bare route's just before it, and gives the median and range."""
    shares = [run.per_second / bare.per_second for bare, run in zip(baselines, runs, strict=True)]
    result = (
        f"{rate(runs):,.0f}/s, {median(shares):.0%} of the bare route's {rate(baselines):,.0f}/s "
        f"({min(shares):.0%} to {max(shares):.0%}); p99 {p99(runs):.0f} ms"
    )
    return Figure(name, result, f"{target:.0%} or more", median(shares) >= target)


def measure(folder):
    bare = Server(folder / "bare")
    gunicorn = f"gunicorn -c /dev/null --no-control-socket -k gevent -w 2 -b {bare.bind} benchmarks.bare:app"
    try:
        bare.start([sys.executable, "-m", *gunicorn.split()])
        with Server(folder / "site", rate_limits="off") as site:
            sliders = players(site)
            yield from _rates(site, bare, sliders)
            yield from _long_play(site)
            yield from _beside_heavy_work(site, sliders)
        yield from _on_postgres(folder, bare)
    finally:
        bare.kill()


def _baseline(bare, sliders):
    return run(bare, copy.deepcopy(sliders), for_seconds(SECONDS))


def _rates(site, bare, sliders):
    watcher = site.client()
    watched = [Slider(watcher) for _ in range(500)]
    baselines, alone, with_streams = [], [], []
    for _ in range(ROUNDS):
        baselines.append(_baseline(bare, sliders))
        alone.append(run(site, sliders, for_seconds(SECONDS)))
    memory = megabytes(site)
    yield share_of_bare("Stored moves, 32 connections", baselines, alone, 0.5)
    yield Figure("Their p99", f"{p99(alone):.0f} ms", "under 100 ms", p99(alone) < 100)
    yield Figure("Memory of the site afterwards", f"{memory:.0f} MB", "under 180 MB", memory < 180)

    without = []
    for _ in range(3):
        without.append(run(site, sliders, for_seconds(2 * SECONDS)))
        with open_streams(site, watched):
            with_streams.append(run(site, sliders, for_seconds(2 * SECONDS)))
        time.sleep(11)  # The site learns that they have closed from its next heartbeats.
    kept = rate(with_streams) / rate(without)
    yield Figure(
        "Moves with 500 open streams",
        f"{kept:.0%} of the rate without",
        "85% or more",
        kept >= 0.85,
    )


def _long_play(site):
    """In easy Sliding Tiles, which keeps every undo, and so has the state that grows most."""
    client, early, late = site.client(), [], []

    def times(slider, until_turn):
        return run(site, [slider], lambda: slider.turn < until_turn).times_ms

    long = Slider(client, "easy")
    times(long, 3000)
    for _ in range(20):
        early += times(Slider(client, "easy"), 15)[5:]
        late += times(long, long.turn + 15)[5:]
    ratio = median(late) / median(early)
    yield Figure(
        "A move at turn 3,000",
        f"{ratio:.2f} × one at turn 10 ({median(early):.1f} ms)",
        "1.2 × at most",
        ratio <= 1.2,
    )


def _beside_heavy_work(site, sliders):
    photo, memory = io.BytesIO(), []
    Image.effect_noise((1000, 750), 60).convert("RGB").resize((8000, 6000)).save(
        photo, "JPEG", quality=90
    )
    with ThreadPoolExecutor(13) as pool:
        work = [
            pool.submit(
                lambda: site.client().post("/pictures", files={"file": photo.getvalue()}).ok(201)
            )
            for _ in range(2)
        ]
        work += [
            pool.submit(lambda number=number: site.client().log_in(f"player {number}").ok())
            for number in range(10)
        ]

        def is_working():
            return not all(each.done() for each in work)

        def sample_memory():
            while is_working():
                memory.append(megabytes(site))
                time.sleep(0.05)

        pool.submit(sample_memory)
        during = run(site, sliders, is_working)
    for each in work:
        each.result()
    result = f"p99 {during.p99_ms:.0f} ms; {max(memory):.0f} MB at the peak"
    met = during.p99_ms < 250 and max(memory) < 1000
    yield Figure(
        "Moves during 10 log-ins and 2 uploads of 48 megapixels",
        result,
        "under 250 ms and 1 GB",
        met,
    )


def _on_postgres(folder, bare):
    postgres = Postgres(durable=True)
    try:
        with Server(
            folder / "postgres", rate_limits="off", database_url=postgres.new_database()
        ) as site:
            sliders = players(site)
            pairs = [
                (_baseline(bare, sliders), run(site, sliders, for_seconds(SECONDS)))
                for _ in range(ROUNDS)
            ]
    finally:
        postgres.remove()
    yield share_of_bare(
        "Stored moves on PostgreSQL, on the same machine", *zip(*pairs, strict=True), 0.35
    )
