"""Counts requests against a rate, in memory or, where all workers must agree, in the database."""

import hashlib
import math
import time

from limits import RateLimitItemPerSecond
from limits.storage import MemoryStorage
from limits.strategies import FixedWindowRateLimiter
from sqlalchemy import BigInteger, String, case, delete
from sqlalchemy.orm import Mapped, mapped_column

from app.core.clock import Clock
from app.core.i18n import translate
from app.core.limits import Cap, Rate, adjustable
from app.core.problems import Problem
from app.core.settings import Settings
from app.db import Model, db, execute_write, transactional, upsert
from app.rules.messages import PluralMessage


class Counter(Model):
    """How often one caller has hit one rate in its current window."""

    __tablename__ = "counters"

    key: Mapped[str] = mapped_column(String(64), primary_key=True)
    hits: Mapped[int]
    expires_ms: Mapped[int] = mapped_column(BigInteger)


class Throttle:
    def __init__(self, clock: Clock, settings: Settings) -> None:
        self._clock = clock
        self._enabled = settings.rate_limits
        self._changed = {adjustable()[name]: count for name, count in settings.limits.items()}
        self._memory = FixedWindowRateLimiter(MemoryStorage())

    def allowed(self, limit: Cap | Rate) -> int:
        """Returns a limit's count on this site."""
        return self._changed.get(limit, limit.count)

    def is_reached(self, cap: Cap, count: int) -> bool:
        return self._enabled and count >= self.allowed(cap)

    def count_in_worker(self, rate: Rate, who: object) -> None:
        """Counts one hit in this worker's memory, or raises 429."""
        if not self._enabled:
            return
        item = RateLimitItemPerSecond(self.allowed(rate), rate.seconds, rate.refusal)
        if not self._memory.hit(item, str(who)):
            window = self._memory.get_window_stats(item, str(who))
            raise _too_many(rate, window.reset_time - time.time())

    def count_across_site(self, rate: Rate, who: object) -> None:
        """Counts one hit in the database, or raises 429."""
        if self._enabled:
            _count(rate, self.allowed(rate), who, self._clock())

    def check_across_site(self, rate: Rate, who: object) -> None:
        """Raises 429 if the database's count has reached the rate. It counts nothing."""
        counter = db.session.get(Counter, _key(rate, who)) if self._enabled else None
        if counter and counter.hits >= self.allowed(rate) and counter.expires_ms > self._clock():
            raise _too_many(rate, (counter.expires_ms - self._clock()) / 1000)

    def reset(self, rate: Rate, who: object) -> None:
        """Forgets the hits that `count_across_site` has counted."""
        execute_write(delete(Counter).filter_by(key=_key(rate, who)))


@transactional
def _count(rate: Rate, allowed: int, who: object, now_ms: int) -> None:
    has_expired, expires_ms = Counter.expires_ms <= now_ms, now_ms + rate.seconds * 1000
    counter = db.session.scalars(
        upsert(Counter)
        .values(key=_key(rate, who), hits=1, expires_ms=expires_ms)
        .on_conflict_do_update(
            index_elements=["key"],
            set_={
                "hits": case((has_expired, 1), else_=Counter.hits + 1),
                "expires_ms": case((has_expired, expires_ms), else_=Counter.expires_ms),
            },
        )
        .returning(Counter)
    ).one()
    if counter.hits > allowed:
        raise _too_many(rate, (counter.expires_ms - now_ms) / 1000)


def _key(rate: Rate, who: object) -> str:
    return hashlib.sha256(f"{rate.refusal}:{who}".encode()).hexdigest()


def _too_many(rate: Rate, wait_seconds: float) -> Problem:
    seconds = max(1, math.ceil(wait_seconds))
    wait = PluralMessage("Try again in {count} second.", "Try again in {count} seconds.", seconds)
    if seconds > 90:
        wait = PluralMessage(
            "Try again in {count} minute.", "Try again in {count} minutes.", math.ceil(seconds / 60)
        )
    detail = f"{translate(rate.refusal)} {translate(wait)}"
    return Problem(429, "too_many_requests", detail, retry_after=seconds)
