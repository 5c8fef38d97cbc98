"""Logs a fault once, however often it is met, and its end once."""

import logging

log = logging.getLogger("hardware_bridge")


class Trouble:
    def __init__(self) -> None:
        self._kind: str | None = None

    def report(self, kind: str, message: str) -> None:
        if kind != self._kind:
            log.warning(message)
        self._kind = kind

    def clear(self, message: str) -> None:
        if self._kind != "none":
            log.info(message)
        self._kind = "none"
