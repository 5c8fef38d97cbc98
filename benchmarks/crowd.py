"""A school that signs up and logs in at once, and a crowd that watches a wall. The limits are on."""

import time
from contextlib import suppress

from benchmarks.figures import Figure, percentile
from benchmarks.traffic import Slider, drained, open_stream, run_during
from tests.support.server import Server

PUPILS = 300
WATCHERS = 1_000
STEPS = 100
WALL_EVENTS = "/api/v1/walls/hall/events"


def measure(folder):
    with Server(folder) as site:
        sliders = [Slider(site.client()) for _ in range(PUPILS)]
        yield _all_at_once(site, sliders, "sign up", 120, lambda client, name: client.sign_up(name))
        yield _all_at_once(
            site, sliders, "log in", 60, lambda client, name: client.log_in(name).ok()
        )
        yield from _watched_wall(site, sliders[:30])


def _all_at_once(site, sliders, what, allowed_seconds, request):
    started = time.monotonic()
    jobs = [lambda name=f"pupil {number}": request(site.client(), name) for number in range(PUPILS)]
    moves, _ = run_during(site, sliders, jobs, gap_seconds=0.5)
    seconds = time.monotonic() - started
    return Figure(
        f"{PUPILS} people {what} at once from one address, beside their moves",
        f"{seconds:.0f} s, none refused; moves p95 {percentile(moves.times_ms, 95):.0f} ms",
        f"within {allowed_seconds} s",
        seconds < allowed_seconds,
    )


def _watched_wall(site, sliders):
    key, client = site.add_wall("hall"), site.client()
    play = client.deal("simon", wall=key)

    def time_steps():
        nonlocal play
        times_ms, headers = [], f"Host: localhost\r\nAuthorization: Bearer {key}\r\n"
        with open_stream(site, WALL_EVENTS, headers) as bridge:
            time.sleep(1)
            for _ in range(STEPS):
                time.sleep(0.25)
                _discard_waiting(bridge)
                view, sent = play["view"], time.perf_counter()
                play = client.move(play, {"press": view["sequence"][view["position"]]})
                while b"data: " not in bridge.recv(65536):
                    pass
                times_ms.append((time.perf_counter() - sent) * 1000)
        return percentile(times_ms, 95)

    _, (alone,) = run_during(site, sliders, [time_steps], gap_seconds=0.5)
    with drained([open_stream(site, WALL_EVENTS) for _ in range(WATCHERS)]):
        moves, (watched,) = run_during(site, sliders, [time_steps], gap_seconds=0.5)
    yield Figure(
        f"A step to the key holder's stream, with {WATCHERS:,} watchers, p95",
        f"{watched:.0f} ms; {alone:.0f} ms with none",
        "within 40 ms",
        watched <= 40,
    )
    others = percentile(moves.times_ms, 95)
    yield Figure(
        "Other players' moves meanwhile, p95", f"{others:.0f} ms", "under 50 ms", others < 50
    )


def _discard_waiting(stream):
    stream.setblocking(False)
    with suppress(BlockingIOError):
        stream.recv(1 << 20)
    stream.setblocking(True)
