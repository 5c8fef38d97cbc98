"""Requests to the site's API, as one guest. Only mats make them, so only mats need urllib3."""

import json
import logging
from contextlib import suppress
from http import HTTPStatus
from http.client import HTTPResponse
from http.cookiejar import DefaultCookiePolicy, LWPCookieJar
from pathlib import Path
from typing import Any, cast
from urllib.parse import urljoin
from urllib.request import Request

import urllib3

from hardware_bridge.client.site import USER_AGENT, api_path
from hardware_bridge.fault_log import FaultLog, log

TIMEOUT_SECONDS = 4.0
# Half a minute of tries outlasts a restart of the site. By then a step's round is over.
RETRIES = urllib3.Retry(
    total=20,
    allowed_methods=None,
    status_forcelist=range(500, 600),
    backoff_factor=0.05,
    backoff_max=2,
    respect_retry_after_header=False,
)
ONLY_IF_UNSENT = urllib3.Retry(total=2, read=0, other=0, allowed_methods=None)
# A site with a public HTTPS name may be reached by the bridge at a local, plain address.
COOKIE_POLICY = DefaultCookiePolicy(secure_protocols=("http", "https"))

Document = dict[str, Any]


class Refusal(Exception):
    """An answer that asking again would not change."""

    def __init__(self, status: int, problem: Document) -> None:
        super().__init__(problem.get("detail") or f"The site answers with status {status}.")
        self.status = status
        self.code = problem.get("code")


class Unreachable(Exception):
    """The site did not answer any try of a request. The log has been told."""


class ApiClient:
    """The guest's cookie is kept in `cookie_file`, so that its seats outlast a restart."""

    def __init__(self, server: str, cookie_file: Path, retries: urllib3.Retry = RETRIES) -> None:
        logging.getLogger("urllib3").setLevel(logging.ERROR)  # It would log every try.
        self._server = server
        self._pool = urllib3.PoolManager(timeout=TIMEOUT_SECONDS)
        self._retries = retries
        self._cookies = LWPCookieJar(cookie_file, policy=COOKIE_POLICY)
        with suppress(OSError, ValueError):  # With no sound file, the site makes a new guest.
            self._cookies.load()
        self._faults = FaultLog()

    def request(
        self,
        method: str,
        path: str,
        body: Document | None = None,
        headers: dict[str, str] | None = None,
        is_repeatable: bool = True,
    ) -> Document:
        """Sends a request, and one that is safe to repeat again after a failure."""
        url = urljoin(self._server, api_path(self._server, path))
        request = Request(url, headers={"User-Agent": USER_AGENT} | (headers or {}))
        self._cookies.add_cookie_header(request)
        try:
            response = self._pool.request(
                method,
                url,
                json=body,
                headers=dict(request.header_items()),
                redirect=False,
                retries=self._retries if is_repeatable else ONLY_IF_UNSENT,
            )
        except urllib3.exceptions.MaxRetryError as error:
            self._faults.report("down", f"Steps do not reach {self._server}: {error.reason}")
            raise Unreachable from error
        if "Set-Cookie" in response.headers:
            self._cookies.extract_cookies(cast(HTTPResponse, response), request)
            self._save_cookies()
        answer = _parse_answer(response.data)
        if response.status >= HTTPStatus.MULTIPLE_CHOICES:
            raise Refusal(response.status, answer)
        if not answer:
            raise Refusal(response.status, {"detail": f"{self._server} is no Afterglow site."})
        self._faults.resolve(f"Steps reach {self._server}.")
        return answer

    def forget_guest(self) -> None:
        self._cookies.clear()
        self._save_cookies()

    def _save_cookies(self) -> None:
        try:
            self._cookies.save()
        except OSError as error:
            log.warning(
                f"Cannot write {self._cookies.filename}: {error.strerror}. A restart will lose the "
                "mats' seats; --mats-file names another place."
            )


def _parse_answer(data: bytes) -> Document:
    try:
        answer = json.loads(data)
    except ValueError:
        return {}
    return answer if isinstance(answer, dict) else {}
