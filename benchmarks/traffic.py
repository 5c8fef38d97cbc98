"""Connections that each send one move after another, as cheaply as Python can."""

import asyncio
import gc
import multiprocessing
import random
import re
import selectors
import socket
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from typing import NamedTuple

from benchmarks.figures import percentile
from tests.support import solvers

LENGTH = re.compile(rb"Content-Length: (\d+)")


class Slider:
    """A player who slides one tile back and forth: always a legal move, and never a win."""

    def __init__(self, client, mode="medium"):
        play = client.deal("tiles", mode=mode)
        blank = play["view"]["cells"].index(0)
        self.cells = (next(iter(solvers.beside(blank, play["view"]["size"]).values())), blank)
        self.turn = 0
        self.path = f"/api/v1/plays/{play['id']}"
        self.headers = f"Host: localhost\r\nCookie: afterglow={client.web.cookies['afterglow']}\r\n"

    def next_request(self):
        body = f'{{"turn":{self.turn},"moves":[{{"slide":{self.cells[self.turn % 2]}}}]}}'
        self.turn += 1
        content = f"Content-Type: application/json\r\nContent-Length: {len(body)}\r\n\r\n{body}"
        return f"POST {self.path}/moves HTTP/1.1\r\n{self.headers}{content}".encode()


class Run(NamedTuple):
    per_second: float
    p99_ms: float
    times_ms: list[float]


class _Connection(asyncio.Protocol):
    def __init__(self, slider, goes_on, gap_seconds, times_ms, done):
        self.slider, self.goes_on, self.times_ms, self.done = slider, goes_on, times_ms, done
        self.gap_seconds = gap_seconds

    def connection_made(self, transport):
        self.transport = transport
        self.phase = random.random() * self.gap_seconds
        self.send_later()

    def send_later(self):
        """Keeps to the player's own beat. Else one pause here would bunch all players for good."""
        if self.gap_seconds:
            seconds = (self.phase - time.perf_counter()) % self.gap_seconds
            asyncio.get_running_loop().call_later(seconds, self.send)
        else:
            self.send()

    def send(self):
        self.received, self.sent_at = b"", time.perf_counter()
        self.transport.write(self.slider.next_request())

    def data_received(self, data):
        self.received += data
        head, found, body = self.received.partition(b"\r\n\r\n")
        if not found or len(body) < int(LENGTH.search(head)[1]):
            return
        self.times_ms.append((time.perf_counter() - self.sent_at) * 1000)
        if not head.startswith(b"HTTP/1.1 200"):
            self.done.set_exception(AssertionError(self.received))
        elif self.goes_on():
            self.send_later()
            return
        else:
            self.done.set_result(None)
        self.transport.close()


def run(server, sliders, goes_on, gap_seconds=0):
    """Has each slider move once in every `gap_seconds`, or with none as fast as it can."""

    async def drive():
        loop, times_ms = asyncio.get_running_loop(), []
        ends = [loop.create_future() for _ in sliders]
        started = time.perf_counter()
        for slider, done in zip(sliders, ends, strict=True):
            connection = _Connection(slider, goes_on, gap_seconds, times_ms, done)
            await loop.create_connection(lambda made=connection: made, "127.0.0.1", server.port)
        await asyncio.gather(*ends)
        return Run(
            len(times_ms) / (time.perf_counter() - started), percentile(times_ms, 99), times_ms
        )

    gc.disable()  # A collection here takes up to 200 ms, which would count as the site's delay.
    try:
        return asyncio.run(drive())
    finally:
        gc.enable()


def run_during(server, sliders, jobs, gap_seconds=0.05):
    """Keeps the sliders moving while the jobs run side by side. Returns the run and their results."""
    with ThreadPoolExecutor(len(jobs)) as pool:
        work = [pool.submit(job) for job in jobs]
        moves = run(server, sliders, lambda: not all(each.done() for each in work), gap_seconds)
    return moves, [each.result() for each in work]


def for_seconds(seconds):
    end = time.monotonic() + seconds
    return lambda: time.monotonic() < end


def open_stream(server, path, headers="Host: localhost\r\n"):
    stream = socket.create_connection(("127.0.0.1", server.port))
    stream.sendall(f"GET {path} HTTP/1.1\r\n{headers}\r\n".encode())
    assert stream.recv(65536).startswith(b"HTTP/1.1 200")
    return stream


@contextmanager
def drained(streams):
    """Reads the streams in a process of its own, which cannot delay this one's timing."""

    def drain():
        selector = selectors.DefaultSelector()
        for stream in streams:
            selector.register(stream, selectors.EVENT_READ)
        while True:
            time.sleep(0.02)
            for key, _ in selector.select():
                assert key.fileobj.recv(65536), "The site ended a stream."

    reader = multiprocessing.get_context("fork").Process(target=drain)
    reader.start()
    try:
        yield
        assert reader.is_alive()
    finally:
        reader.kill()
        for stream in streams:
            stream.close()


@contextmanager
def open_streams(server, sliders):
    with ExitStack() as stack:
        for slider in sliders:
            stack.enter_context(open_stream(server, f"{slider.path}/events", slider.headers))
        yield
