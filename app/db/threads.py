"""A real thread, for calls that would otherwise freeze every request in a gevent worker."""

import threading
from collections.abc import Callable
from functools import cached_property
from typing import TypeVar

from gevent import monkey
from gevent.threadpool import ThreadPool

T = TypeVar("T")


class RealThread:
    """Runs one job at a time. Without gevent the caller's own thread is real, and serves."""

    def __init__(self, on_start: Callable[[], None] = lambda: None) -> None:
        self._on_start = on_start
        self._turn = threading.Lock()

    def run(self, job: Callable[[], T]) -> T:
        with self._turn:
            if not monkey.is_module_patched("threading"):
                return job()
            result = self._pool.apply(_caught, (job,))
        if isinstance(result, Exception):
            raise result
        return result[0]  # type: ignore[no-any-return]

    @cached_property
    def _pool(self) -> ThreadPool:
        pool = ThreadPool(1, idle_task_timeout=-1)
        pool.apply(self._on_start)
        return pool


def _caught(job: Callable[[], T]) -> tuple[T] | Exception:
    # gevent would print the traceback of an error that the caller is about to handle.
    try:
        return (job(),)
    except Exception as error:
        return error
