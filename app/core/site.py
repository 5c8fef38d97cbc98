"""The parts of a running site. Feature logic is handed this, and needs nothing from Flask."""

import hmac

from app.core.clock import Clock, system_clock
from app.core.pool import Pool
from app.core.secret import secret_key
from app.core.settings import Settings
from app.core.throttle import Throttle
from app.db.database import Database
from app.db.notices import Notices


class Site:
    def __init__(self, settings: Settings, clock: Clock = system_clock) -> None:
        self.settings = settings
        self.clock = clock
        self.running_since_ms = clock()
        """A deadline before this passed while the server, or its storage, was down."""
        self.db = Database(settings.engine_url, on_failure=self._note_outage)
        self.notices = Notices(self.db)
        self.throttle = Throttle(self.db, clock, settings.rate_limits)
        self._secret_key: str | None = None
        self.hashing = Pool("log-ins", most_waiting=100)

    def derive(self, purpose: str) -> bytes:
        """32 bytes that every worker agrees on, and that nobody else can work out."""
        # Not read at the start: a worker must boot while PostgreSQL is down, or gunicorn stops.
        self._secret_key = self._secret_key or secret_key(self.settings, self.db)
        return hmac.digest(self._secret_key.encode(), purpose.encode(), "sha256")

    def close(self) -> None:
        self.notices.close()
        self.db.close()

    def _note_outage(self) -> None:
        self.running_since_ms = self.clock()
