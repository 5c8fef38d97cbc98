"""Addresses of the site's API, and connections to it."""

from http.client import HTTPConnection, HTTPSConnection
from urllib.parse import quote, urlsplit

USER_AGENT = "afterglow-bridge"


def create_connection(server: str, timeout: float) -> HTTPConnection:
    url = urlsplit(server)
    connect = HTTPSConnection if url.scheme == "https" else HTTPConnection
    return connect(url.netloc, timeout=timeout)


def api_path(server: str, path: str) -> str:
    """Returns a route's full path, for a site that may lie under a prefix."""
    return f"{quote(urlsplit(server).path, safe='/%')}/api/v1{path}"


def wall_path(wall: str) -> str:
    return f"/walls/{quote(wall, safe='')}"
