"""Counts requests against a rate: in the database where it must hold across workers."""

import hashlib
import math
import time

from limits import RateLimitItemPerSecond
from limits.storage import MemoryStorage
from limits.strategies import FixedWindowRateLimiter
from sqlalchemy import BigInteger, Column, Connection, Integer, String, Table, case

from app.core.clock import Clock
from app.core.limits import Rate
from app.core.problems import Problem
from app.db.database import Database
from app.db.schema import metadata, upsert

counters = Table(
    "counters",
    metadata,
    Column("key", String(64), primary_key=True),
    Column("hits", Integer, nullable=False),
    Column("expires_ms", BigInteger, nullable=False),
)


class Throttle:
    def __init__(self, db: Database, clock: Clock, enabled: bool) -> None:
        self._db = db
        self._clock = clock
        self._enabled = enabled
        self._memory = FixedWindowRateLimiter(MemoryStorage())

    def in_worker(self, rate: Rate, who: object) -> None:
        """Counts one in this worker's memory, or raises 429."""
        if not self._enabled:
            return
        item = RateLimitItemPerSecond(rate.most, rate.seconds, rate.what)
        if not self._memory.hit(item, str(who)):
            window = self._memory.get_window_stats(item, str(who))
            raise _too_many(rate, window.reset_time - time.time())

    def across_site(self, rate: Rate, who: object) -> None:
        """Counts one in the database, or raises 429."""
        if not self._enabled:
            return
        now = self._clock()

        def count(tx: Connection) -> None:
            lapsed, expires_ms = counters.c.expires_ms <= now, now + rate.seconds * 1000
            counted = tx.execute(
                upsert(tx, counters)
                .values(key=_key(rate, who), hits=1, expires_ms=expires_ms)
                .on_conflict_do_update(
                    index_elements=["key"],
                    set_={
                        "hits": case((lapsed, 1), else_=counters.c.hits + 1),
                        "expires_ms": case((lapsed, expires_ms), else_=counters.c.expires_ms),
                    },
                )
                .returning(counters.c.hits, counters.c.expires_ms)
            ).one()
            if counted.hits > rate.most:
                raise _too_many(rate, (counted.expires_ms - now) / 1000)

        self._db.write(count)

    def refund(self, rate: Rate, who: object) -> None:
        """Takes one count back. Counting first keeps parallel attempts from slipping through."""
        if self._enabled:
            counted = (counters.c.key == _key(rate, who)) & (counters.c.hits > 0)
            self._db.execute(counters.update().where(counted).values(hits=counters.c.hits - 1))


def _key(rate: Rate, who: object) -> str:
    return hashlib.sha256(f"{rate.what}:{who}".encode()).hexdigest()


def _too_many(rate: Rate, wait_seconds: float) -> Problem:
    seconds = max(1, math.ceil(wait_seconds))
    wait = f"{math.ceil(seconds / 60)} minutes" if seconds > 90 else f"{seconds} seconds"
    detail = f"Too many {rate.what}. Try again in {wait}."
    return Problem(429, "too_many_requests", detail, retry_after=seconds)
