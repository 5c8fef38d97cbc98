"""Logs a fault once, however often it recurs, and logs its end once."""

import logging

log = logging.getLogger("hardware_bridge")
NO_FAULT = "none"


class FaultLog:
    def __init__(self) -> None:
        self._kind: str | None = None

    def report(self, kind: str, message: str) -> None:
        """Logs a warning, unless the current fault is already of this kind."""
        if kind != self._kind:
            log.warning(message)
        self._kind = kind

    def resolve(self, message: str) -> None:
        """Logs that things work, the first time and after each fault."""
        if self._kind != NO_FAULT:
            log.info(message)
        self._kind = NO_FAULT
