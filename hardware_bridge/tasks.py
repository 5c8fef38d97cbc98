"""The bridge's threads, which all stop when a signal arrives or one of them ends."""

import signal
import time
from collections.abc import Callable
from contextlib import suppress
from threading import Thread

STOP_SIGNALS = ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK")


class Tasks:
    def __init__(self) -> None:
        # Plain flags, since a signal handler may not take a lock.
        self.is_stopping = False
        self.has_failed = False

    def stop_on_signals(self) -> None:
        for name in STOP_SIGNALS:
            number = getattr(signal, name, None)
            # `nohup` asks for a bridge that outlives its terminal.
            if number and (name != "SIGHUP" or signal.getsignal(number) != signal.SIG_IGN):
                signal.signal(number, lambda *_: self.stop())

    def stop(self) -> None:
        self.is_stopping = True

    def start(self, task: Callable[[], None]) -> Thread:
        thread = Thread(target=self._run, args=(task,), daemon=True)
        thread.start()
        return thread

    def wait(self, poll: Callable[[], None] = lambda: None, seconds: float = 0.02) -> None:
        """Waits for the stop, and calls `poll` every so many seconds meanwhile."""
        while not self.is_stopping:
            poll()
            time.sleep(seconds)

    def _run(self, task: Callable[[], None]) -> None:
        try:
            with suppress(BrokenPipeError):  # Whatever read the terminal picture has gone.
                task()
        finally:
            # A bridge that exits gets restarted; one that lacks a part would stay dark.
            self.has_failed |= not self.is_stopping
            self.stop()
