"""Downloads a picture from a URL that a stranger gave.

urllib3 parses the URL and speaks HTTP, but is handed a socket that is already connected. A name
is thus looked up once a hop, and cannot pass the check with one address and be reached at another.
"""

import socket
import ssl
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from functools import cache
from http.client import HTTPException
from typing import IO
from urllib.parse import urljoin

from urllib3 import BaseHTTPResponse
from urllib3.connection import HTTPConnection
from urllib3.exceptions import HTTPError
from urllib3.util import Url, parse_url

from app.pictures.addresses import Networks, may_reach
from app.pictures.limits import FETCH_SECONDS, MAX_REDIRECTS, PictureRefused, check_size
from app.rules.messages import Message

PORTS = {"http": 80, "https": 443}
CONNECT_SECONDS = 4.0
CHUNK_BYTES = 64 * 1024
HEADERS = {
    "User-Agent": "Afterglow/1.2 (fetches one picture for a sliding puzzle)",
    "Accept": "image/jpeg, image/png, image/webp, image/*;q=0.8, */*;q=0.1",
    "Connection": "close",
}


def resolve_by_dns(host: str) -> list[str]:
    return [str(found[4][0]) for found in socket.getaddrinfo(host, None, type=socket.SOCK_STREAM)]


@cache
def system_trust() -> ssl.SSLContext:
    return ssl.create_default_context()


@dataclass(frozen=True)
class Fetcher:
    allowed: Networks = ()
    resolve: Callable[[str], list[str]] = resolve_by_dns
    trust: Callable[[], ssl.SSLContext] = system_trust
    seconds: float = FETCH_SECONDS

    def fetch(self, text: str, into: IO[bytes]) -> None:
        """Downloads a URL within `seconds`, redirects included, or raises `PictureRefused`."""
        url = _web_url(text.strip())
        if url is None:
            raise PictureRefused(
                "not_a_url", Message("That is not a URL. It should begin with https:// or http://.")
            )
        deadline = time.monotonic() + self.seconds
        try:
            self._follow(url, into, deadline)
        except ssl.SSLCertVerificationError as error:
            raise _unreachable(
                Message("That URL is not reachable: its certificate is not valid.")
            ) from error
        except (OSError, HTTPError, HTTPException, ValueError) as error:
            late = time.monotonic() >= deadline
            raise _unreachable(
                Message("That URL is not reachable: it took too long.")
                if late
                else Message("That URL is not reachable: the connection failed.")
            ) from error

    def _follow(self, url: Url, into: IO[bytes], deadline: float) -> None:
        for _ in range(MAX_REDIRECTS + 1):
            with self._get(url, deadline) as response:
                location = response.get_redirect_location()
                if not location:
                    _save(response, into)
                    _seconds_left(deadline)  # A body of no stated length may have been cut off.
                    return
            target = _web_url(urljoin(url.url, location))
            if target is None:
                raise _unreachable(
                    Message(
                        "That URL is not reachable: it redirects to something that "
                        "is not a web address."
                    )
                )
            url = target
        raise _unreachable(Message("That URL is not reachable: it redirects too many times."))

    @contextmanager
    def _get(self, url: Url, deadline: float) -> Iterator[BaseHTTPResponse]:
        host, port = str(url.host).strip("[]"), url.port or PORTS[str(url.scheme)]
        with (
            _connect(self._checked_addresses(host, deadline), port, deadline) as plain,
            _cut_off_at(deadline, plain),
            closing(HTTPConnection(host, port, timeout=self.seconds)) as connection,
        ):
            secure = url.scheme == "https"
            connection.sock = (
                self.trust().wrap_socket(plain, server_hostname=host) if secure else plain
            )
            headers = {"Host": str(url.netloc), **HEADERS}
            connection.request("GET", url.request_uri, headers=headers, preload_content=False)
            with closing(connection.getresponse()) as response:
                yield response

    def _checked_addresses(self, host: str, deadline: float) -> list[str]:
        lookups = ThreadPoolExecutor(1)  # A look-up has no time-out of its own.
        try:
            found = lookups.submit(self.resolve, host).result(_seconds_left(deadline))
        except (socket.gaierror, UnicodeError) as error:
            raise _unreachable(
                Message("That URL is not reachable: no site has that name.")
            ) from error
        finally:
            lookups.shutdown(wait=False)
        if permitted := [address for address in found if may_reach(address, self.allowed)]:
            return permitted
        raise PictureRefused(
            "private_address", Message("That URL is not reachable: it leads to a private network.")
        )


def _web_url(text: str) -> Url | None:
    try:
        url = parse_url(text)
    except ValueError:
        return None
    return url if url.scheme in PORTS and url.host else None


def _connect(addresses: list[str], port: int, deadline: float) -> socket.socket:
    for address in addresses[:-1]:
        with suppress(OSError):
            timeout = min(CONNECT_SECONDS, _seconds_left(deadline))
            return socket.create_connection((address, port), timeout)
    return socket.create_connection((addresses[-1], port), _seconds_left(deadline))


@contextmanager
def _cut_off_at(deadline: float, connection: socket.socket) -> Iterator[None]:
    """Shuts the socket at the deadline. Its own time-out would start anew with every byte."""

    def cut() -> None:
        with suppress(OSError):
            handle.shutdown(socket.SHUT_RDWR)

    connection.settimeout(_seconds_left(deadline))
    with connection.dup() as handle:  # TLS takes the original's descriptor away.
        timer = threading.Timer(_seconds_left(deadline), cut)
        timer.start()
        try:
            yield
        finally:
            timer.cancel()


def _save(response: BaseHTTPResponse, into: IO[bytes]) -> None:
    if response.status != 200:
        raise _unreachable(
            Message(
                "That URL is not reachable: the site answered with status {status}.",
                status=response.status,
            )
        )
    check_size(response.length_remaining or 0)
    for chunk in response.stream(CHUNK_BYTES):
        check_size(into.tell() + len(chunk))
        into.write(chunk)
        time.sleep(0.0001)  # A fast sender never makes a read wait, and would keep the worker.


def _seconds_left(deadline: float) -> float:
    left = deadline - time.monotonic()
    if left <= 0:
        raise TimeoutError
    return left


def _unreachable(message: Message) -> PictureRefused:
    return PictureRefused("unreachable", message)
