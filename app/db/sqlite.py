"""SQLite connections that write one at a time, and that never freeze a gevent worker.

SQLite's own lock would not do. It waits by sleeping in C, and it is let go before the checkpoint
that follows a commit. Up to version 3.51.2, a write during that checkpoint can corrupt the file.
"""

import fcntl
import os
import sqlite3
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext, suppress
from contextvars import ContextVar
from pathlib import Path
from typing import Any
from weakref import WeakValueDictionary

from app.db.threads import RealThread

LOCK_WAIT_SECONDS = 3.0
POLL_SECONDS = 0.001
# The others are faults of one statement, such as a missing table.
OUTAGE_CODES = (
    *(sqlite3.SQLITE_BUSY, sqlite3.SQLITE_PROTOCOL, sqlite3.SQLITE_NOMEM),
    *(sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR, sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_READONLY),
)

group_connection: ContextVar["Connection | None"] = ContextVar("group_connection", default=None)
"""The connection of the group commit whose job this code runs in, if it runs in one."""


class WriteLock:
    """The right to write to one file, among all threads and processes. Its holder may nest it."""

    def __init__(self, database_path: str) -> None:
        self.flusher = RealThread()
        self.writer: Connection | None = None
        """The connection whose transaction is open."""
        self.last_write_at = 0.0
        self._path = f"{database_path}-lock"
        self._queue, self._mutex = threading.Lock(), threading.Lock()
        self._holder: int | None = None
        self._depth = 0
        self._file: int | None = None
        self._seconds_left: Callable[[], float] = float

    @property
    def is_mine(self) -> bool:
        return self._holder == threading.get_ident()

    def __enter__(self) -> None:
        self.acquire()

    def __exit__(self, *_error: object) -> None:
        self.release()

    def acquire(self, wait_seconds: float | None = None, skip_queue: bool = False) -> None:
        """Waits its turn, or raises once nothing has been written for `wait_seconds`."""
        if self.is_mine:
            self._depth += 1
            return
        asked_at, wait_seconds = time.monotonic(), wait_seconds or LOCK_WAIT_SECONDS

        def seconds_left() -> float:
            return max(asked_at, self.last_write_at) + wait_seconds - time.monotonic()

        with nullcontext() if skip_queue else _holding(self._queue, seconds_left):
            _acquire(self._mutex, seconds_left)
        self._holder, self._depth, self._seconds_left = threading.get_ident(), 1, seconds_left
        try:
            self._lock_file()
        except BaseException:
            self.release()
            raise

    def release(self) -> None:
        self._depth -= 1
        if not self._depth:
            self._unlock_file()
            self._holder = None
            self._mutex.release()

    def admit_other_processes(self) -> None:
        """Does the part of the last `release` that a real thread may do."""
        if self._depth == 1:
            self._unlock_file()

    def pause(self) -> None:
        """Sleeps before the holder's next try at another process's lock, or gives up."""
        if self._seconds_left() <= 0:
            raise _locked()
        time.sleep(POLL_SECONDS)

    def _lock_file(self) -> None:
        try:
            self._file = os.open(self._path, os.O_RDONLY | os.O_CREAT, 0o600)
        except OSError as error:
            raise _error(sqlite3.SQLITE_CANTOPEN, f"{self._path}: {error.strerror}") from error
        while True:
            with suppress(BlockingIOError):
                return fcntl.flock(self._file, fcntl.LOCK_EX | fcntl.LOCK_NB)
            self.pause()

    def _unlock_file(self) -> None:
        file, self._file = self._file, None
        if file is not None:
            fcntl.flock(file, fcntl.LOCK_UN)  # A child that was forked meanwhile shares the file.
            os.close(file)


_locks: WeakValueDictionary[str, WriteLock] = WeakValueDictionary()
_locks_guard = threading.Lock()


def write_lock_of(path: str | Path) -> WriteLock:
    """Returns this process's lock for a database file."""
    with _locks_guard:
        if (lock := _locks.get(str(path))) is None:
            lock = _locks[str(path)] = WriteLock(os.path.realpath(path))
        return lock


class Connection(sqlite3.Connection):
    """Holds the write lock from `begin_writing` until its commit or rollback has ended."""

    def __init__(self, path: str | Path, *arguments: Any, **options: Any) -> None:
        super().__init__(path, *arguments, **options)
        self.lock = write_lock_of(path)

    def begin_writing(self, wait_seconds: float | None = None, skip_queue: bool = False) -> None:
        """Starts a transaction, unless one is open."""
        if self.lock.writer is self:
            return
        if self.lock.is_mine and self.lock.writer is not None:
            raise RuntimeError("This code has an open transaction on another connection.")
        self.lock.acquire(wait_seconds, skip_queue)
        try:
            self._begin()
        except BaseException:
            self.lock.release()
            raise
        self.lock.writer = self

    def commit(self) -> None:
        if self.lock.writer is not self:
            return super().commit()
        try:
            return self.lock.flusher.run(self._flush)
        finally:
            self.rollback()

    def rollback(self) -> None:
        try:
            super().rollback()
        finally:
            if self.lock.writer is self:
                self.lock.writer, self.lock.last_write_at = None, time.monotonic()
                self.lock.release()

    def close(self) -> None:
        """Closes under the lock, since the last connection to a file checkpoints it."""
        if self.lock.writer is self:
            self.rollback()
        # Whoever keeps the lock for long has the file open, so this is not the last.
        with suppress(sqlite3.OperationalError), self.lock:
            return super().close()
        return super().close()

    def _begin(self) -> None:
        # Another program, such as the `sqlite3` shell, knows only SQLite's own lock.
        (timeout_ms,) = self.execute("PRAGMA busy_timeout").fetchone()
        self.execute("PRAGMA busy_timeout = 0")
        try:
            while True:
                try:
                    self.execute("BEGIN IMMEDIATE")
                    return
                except sqlite3.OperationalError as error:
                    if error.sqlite_errorcode & 0xFF != sqlite3.SQLITE_BUSY:
                        raise
                self.lock.pause()
        finally:
            self.execute(f"PRAGMA busy_timeout = {timeout_ms}")

    def _flush(self) -> None:
        super().commit()
        self.lock.admit_other_processes()  # A busy worker takes a while to notice the end.


def connect(path: Path) -> Connection:
    """Opens a file without SQLAlchemy."""
    return sqlite3.connect(path, factory=Connection, isolation_level=None, check_same_thread=False)


def is_outage(error: BaseException) -> bool:
    """Says whether a driver's error is the storage's fault, and not one statement's."""
    return getattr(error, "sqlite_errorcode", 0) & 0xFF in OUTAGE_CODES


def _acquire(lock: "threading.Lock", seconds_left: Callable[[], float]) -> None:
    while not lock.acquire(timeout=max(0.0, seconds_left())):
        if seconds_left() <= 0:
            raise _locked()


@contextmanager
def _holding(lock: "threading.Lock", seconds_left: Callable[[], float]) -> Iterator[None]:
    _acquire(lock, seconds_left)
    try:
        yield
    finally:
        lock.release()


def _locked() -> sqlite3.OperationalError:
    return _error(sqlite3.SQLITE_BUSY, "database is locked")


def _error(code: int, message: str) -> sqlite3.OperationalError:
    error = sqlite3.OperationalError(message)
    error.sqlite_errorcode = code
    return error
