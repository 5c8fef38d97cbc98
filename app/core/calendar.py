"""Days and weeks in the site's time zone, and what a change of that zone does to them."""

import json
from collections.abc import Sequence
from datetime import date, datetime, time, timedelta
from typing import NamedTuple
from zoneinfo import ZoneInfo

from app.core.clock import HOUR_MS
from app.core.secret import SiteValue
from app.db import db, transactional

CHALLENGE_GRACE_MS = HOUR_MS
"""How long after its midnight a daily challenge can still be finished for a rank."""
ONE_DAY = timedelta(days=1)
STORED_AS = "time_zones"


class ZoneChange(NamedTuple):
    at_ms: int
    old_zone: str
    new_zone: str


class Calendar:
    def __init__(self, zone: str, changes: Sequence[ZoneChange] = ()) -> None:
        self.zone = zone
        self.changes = changes

    def day_of(self, at_ms: int) -> date:
        return _day_of(at_ms, self.zone)

    def monday_of(self, at_ms: int) -> date:
        day = self.day_of(at_ms)
        return day - timedelta(days=day.weekday())

    def start_of(self, day: date) -> int:
        """Returns the time at which a day begins."""
        return _start_of(day, self.zone)

    def challenge_day(self, at_ms: int) -> date:
        """Returns the day whose challenge is dealt. A change of zone never turns it back."""
        reached = [
            _day_of(each.at_ms, each.old_zone) for each in self.changes if each.at_ms <= at_ms
        ]
        return max([self.day_of(at_ms), *reached])

    def challenge_closes_ms(self, day: date) -> int:
        """Returns when a day's board closes. A change of zone neither hastens nor undoes that."""
        zones = [self.zone]
        for change in reversed(self.changes):
            last_day = _day_of(change.at_ms, change.old_zone)
            if day <= last_day:
                zones = [change.old_zone, *(zones if day == last_day else ())]
        return max(_start_of(day + ONE_DAY, zone) for zone in zones) + CHALLENGE_GRACE_MS

    def is_cut_short(self, day: date) -> bool:
        """Says whether a change of zone shortened or skipped a day, so it breaks no streak."""
        return any(
            _day_of(at_ms, old) <= day <= _day_of(at_ms, new) for at_ms, old, new in self.changes
        )


def load_zone_changes() -> list[ZoneChange]:
    stored = db.session.get(SiteValue, STORED_AS)
    return [ZoneChange(*each) for each in json.loads(stored.value)] if stored else []


@transactional
def store_zone_changes(changes: Sequence[ZoneChange]) -> None:
    db.session.merge(SiteValue(name=STORED_AS, value=json.dumps(changes)))


def _day_of(at_ms: int, zone: str) -> date:
    return datetime.fromtimestamp(at_ms // 1000, ZoneInfo(zone)).date()


def _start_of(day: date, zone: str) -> int:
    return int(datetime.combine(day, time(), ZoneInfo(zone)).timestamp()) * 1000
