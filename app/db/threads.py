"""A real thread, for calls that would otherwise freeze every request in a gevent worker."""

import threading
from collections.abc import Callable
from functools import cached_property
from typing import TypeVar

from gevent import monkey
from gevent.threadpool import ThreadPool

T = TypeVar("T")


class RealThread:
    """Runs one job at a time on a thread of its own, or without gevent on the caller's."""

    def __init__(self, on_start: Callable[[], None] = lambda: None) -> None:
        self._on_start = on_start
        self._lock = threading.Lock()

    def run(self, job: Callable[[], T]) -> T:
        with self._lock:
            if not monkey.is_module_patched("threading"):
                return job()
            result = self._pool.apply(_return_errors, (job,))
        if isinstance(result, Exception):
            raise result
        return result[0]  # type: ignore[no-any-return]

    @cached_property
    def _pool(self) -> ThreadPool:
        pool = ThreadPool(1, idle_task_timeout=-1)
        pool.apply(self._on_start)
        return pool


def _return_errors(job: Callable[[], T]) -> tuple[T] | Exception:
    # gevent would print the traceback of an error that the caller is about to handle.
    try:
        return (job(),)
    except Exception as error:
        return error
