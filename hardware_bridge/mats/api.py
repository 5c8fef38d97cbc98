"""Requests to the site's API, as one guest, on one connection."""

import json
import time
from http import HTTPStatus
from http.client import HTTPException
from http.cookies import SimpleCookie
from typing import Any

from hardware_bridge.fault_log import FaultLog
from hardware_bridge.site import USER_AGENT, api_path, create_connection

TIMEOUT_SECONDS = 4.0
MAX_ANSWER_BYTES = 1_000_000
MAX_RETRY_SECONDS = 2.0

Document = dict[str, Any]


class Refusal(Exception):
    """An answer that asking again would not change."""

    def __init__(self, status: int, problem: Document) -> None:
        super().__init__(problem.get("detail") or f"The site answers with status {status}.")
        self.status = status
        self.code = problem.get("code")
        self.play: Document | None = problem.get("play")


class ApiClient:
    def __init__(self, server: str) -> None:
        self._server = server
        self._connection = create_connection(server, TIMEOUT_SECONDS)
        self._cookies = SimpleCookie()
        self._faults = FaultLog()

    def request(
        self,
        method: str,
        path: str,
        body: Document | None = None,
        headers: dict[str, str] | None = None,
    ) -> Document:
        """Sends a request until it is answered, so it must be one that is safe to repeat."""
        wait = 0.0
        while True:
            try:
                status, answer = self._request_once(method, path, body, headers or {})
                if status < HTTPStatus.INTERNAL_SERVER_ERROR:
                    break
                cause = f"it answers with status {status}"
            except (OSError, HTTPException) as error:
                cause = getattr(error, "strerror", None) or "the connection broke"
            self._connection.close()
            # The first failure is mostly a connection that the server closed for being idle.
            if wait:
                self._faults.report("down", f"Steps do not reach {self._server}: {cause}.")
            time.sleep(wait)
            wait = min(wait * 2 or 0.1, MAX_RETRY_SECONDS)
        if status >= HTTPStatus.MULTIPLE_CHOICES:
            raise Refusal(status, answer)
        if not answer:
            raise Refusal(status, {"detail": f"{self._server} is no Afterglow site."})
        self._faults.resolve(f"Steps reach {self._server}.")
        return answer

    def forget_guest(self) -> None:
        self._cookies.clear()

    def _request_once(
        self, method: str, path: str, body: Document | None, extra_headers: dict[str, str]
    ) -> tuple[int, Document]:
        headers = {"User-Agent": USER_AGENT, "Content-Type": "application/json"} | extra_headers
        if self._cookies:
            pairs = (f"{name}={cookie.coded_value}" for name, cookie in self._cookies.items())
            headers["Cookie"] = "; ".join(pairs)
        data = None if body is None else json.dumps(body).encode()
        self._connection.request(method, api_path(self._server, path), data, headers)
        with self._connection.getresponse() as response:
            text = response.read(MAX_ANSWER_BYTES)
            if response.length:
                raise HTTPException("The answer was cut short.")
            for cookie in response.headers.get_all("Set-Cookie", []):
                self._cookies.load(cookie.partition(";")[0])
        try:
            answer = json.loads(text)
        except ValueError:
            answer = {}
        return response.status, answer if isinstance(answer, dict) else {}
