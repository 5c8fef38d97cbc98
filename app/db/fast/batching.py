"""Gathers the calls of concurrent requests, so that they share one trip to the database."""

import threading
import time
from collections.abc import Callable
from typing import Any

from flask import Flask
from pydantic_core import to_json

from app.db.database import StorageUnavailable

GATHER_SECONDS = 0.001


class Call:
    """An item that waits for its batch, and then its result or error."""

    __slots__ = ("done", "error", "item", "result")

    def __init__(self, item: Any) -> None:
        self.item = item
        self.result: Any = None
        self.error: Exception | None = None
        self.done = threading.Lock()
        self.done.acquire()


class Batcher:
    """Runs batches on a thread of its own, which lives only while calls keep coming."""

    def __init__(self, app: Flask) -> None:
        self._app = app
        self._waiting: list[Call] = []
        self._lock = threading.Lock()
        self._running = False

    def submit(self, item: Any) -> Any:
        """Adds an item to the next batch, and returns its result once that batch is done."""
        call = Call(item)
        with self._lock:
            self._waiting.append(call)
            was_running, self._running = self._running, True
        if not was_running:
            threading.Thread(target=self._drain, daemon=True).start()
        call.done.acquire()
        if call.error:
            raise call.error
        return call.result

    def run_batch(self, batch: list[Call]) -> None:
        """Fills `batch` from `take_waiting`, as late as possible, and sets each call's result.

        An error that it raises goes to every caller.
        """
        raise NotImplementedError

    def take_waiting(self) -> list[Call]:
        with self._lock:
            taken, self._waiting = self._waiting, []
        return taken

    def _drain(self) -> None:
        while True:
            batch: list[Call] = []
            try:
                with self._app.app_context():
                    self.run_batch(batch)
            except Exception as error:
                batch = batch or self.take_waiting()
                for call in batch:
                    call.error = error
            for call in batch:
                call.done.release()
            # On SQLite the pause also gives another worker its chance at the lock.
            time.sleep(GATHER_SECONDS)
            with self._lock:
                if not self._waiting:
                    self._running = False
                    return


class StatementBatcher(Batcher):
    """Runs one statement for many items.

    The statement takes them as a JSON array, each with its `number`, and returns the numbers of
    those that it has accepted. Each caller learns whether its own was. An item that the statement
    fails on fails alone.
    """

    def __init__(self, app: Flask, run: Callable[[str], list[tuple[Any, ...]]]) -> None:
        super().__init__(app)
        self._run = run

    def run_batch(self, batch: list[Call]) -> None:
        batch += self.take_waiting()
        self._store(batch)

    def _store(self, batch: list[Call]) -> None:
        items = [{**call.item, "number": number} for number, call in enumerate(batch)]
        try:
            for (number,) in self._run(to_json(items).decode()):
                batch[number].result = True
        except StorageUnavailable:
            raise
        except Exception as error:
            if len(batch) == 1:
                batch[0].error = error
                return
            for call in batch:
                self._store([call])
