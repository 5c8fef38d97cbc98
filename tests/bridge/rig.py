"""Runs the real bridge as a process, with a pseudo-terminal in place of the board."""

import os
import select
import shutil
import subprocess
import sys
import threading
import time
import tty
from contextlib import contextmanager
from pathlib import Path

ROOT = Path(__file__).parents[2]


def need(program, packages):
    assert shutil.which(program), f"This test needs {program}: apt install {packages}"
    return program


def wait_for(condition, describe=lambda: "", seconds=30):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, f"Timed out. {describe()}"
        time.sleep(0.005)
    return result


class Board:
    """Records each byte and its time. `path` is a link, so the board can be plugged in again."""

    def __init__(self, path):
        self.path = str(path)
        self.data = bytearray()
        self.times = []
        self._reader = None

    def plug_in(self):
        self._master, self.line = os.openpty()
        tty.setraw(self.line)
        Path(self.path).symlink_to(os.ttyname(self.line))
        self._reader = threading.Thread(target=self._record, daemon=True)
        self._reading = True
        self._reader.start()
        return self

    def unplug(self):
        if self._reader:
            self._reading = False
            self._reader.join()
            self._reader = None
            Path(self.path).unlink()
            os.close(self._master)
            os.close(self.line)

    def _record(self):
        while self._reading:
            if select.select([self._master], [], [], 0.02)[0]:
                chunk = os.read(self._master, 4096)
                self.times += [time.time()] * len(chunk)
                self.data += chunk

    @property
    def frames(self):
        data = bytes(self.data)
        return [data[at : at + 3].hex(" ").upper() for at in range(0, len(data) - 2, 3)]

    def changes(self, since=0):
        """Returns the frames from number `since` on, without the repeats."""
        frames = self.frames[since:]
        return [frame for at, frame in enumerate(frames) if frames[at - 1 : at] != [frame]]

    def wait_for(self, frame, since=0, seconds=30):
        """Waits for a frame, and returns its number."""
        wait_for(lambda: frame in self.frames[since:], lambda: self.changes(since), seconds)
        return self.frames.index(frame, since)


class Bridge:
    def __init__(self, folder, *flags, module="hardware_bridge"):
        self._log = folder / "bridge.log"
        self._output = folder / "bridge.out"
        with self._log.open("w") as log, self._output.open("w") as output:
            self.process = subprocess.Popen(
                [sys.executable, "-m", module, *flags],
                cwd=folder,
                env=os.environ | {"PYTHONPATH": str(ROOT)},
                stdin=subprocess.PIPE,
                stdout=output,
                stderr=log,
            )

    @property
    def output(self):
        return self._output.read_text()

    def logged(self, words=""):
        return [line for line in self._log.read_text().splitlines() if words in line]

    def wait_for_log(self, words, times=1):
        wait_for(lambda: len(self.logged(words)) >= times, self.logged)

    def stop(self):
        self.process.terminate()
        try:
            return self.process.wait(20)
        finally:
            self.process.kill()
            self.process.stdin.close()


@contextmanager
def lit_wall(folder, server_url, wall, *flags):
    """Yields a board that the real bridge drives from a running site."""
    board = Board(folder / "port").plug_in()
    line = ("--port", board.path, "--reset-wait", "0")
    board.bridge = Bridge(folder, "--server", server_url, "--wall", wall, *line, *flags)
    try:
        yield board
    finally:
        board.bridge.stop()
        board.unplug()
