"""Facts about the current request."""

import ipaddress
import zlib
from collections.abc import Callable
from urllib.parse import quote

from flask import Request, request

from app.core.links import is_loopback
from app.core.network import lan_origin
from app.core.site import current_site

current_request: Callable[[], Request] = request._get_current_object  # type: ignore[attr-defined]
"""Returns the request itself. Code that every move runs uses this, since the proxy is slow."""


def is_https() -> bool:
    public_origin = current_site.settings.public_origin
    return request.is_secure or public_origin == f"https://{request.host.lower()}"


def site_tag() -> str:
    """Returns a few letters that tell this site from others on the same host, by port and path."""
    incoming = current_request()
    port = incoming.host.rpartition("]")[2].partition(":")[2]
    return f"{zlib.crc32(f'{port}{incoming.script_root}'.encode()):08x}"


def cookie_path() -> str:
    return request.script_root or "/"


def client_address() -> str:
    """Returns the address that limits count by. For IPv6 that is the subscriber's whole /64."""
    text = request.remote_addr or ""
    try:
        parsed = ipaddress.IPv6Address(text)
    except ValueError:
        return text
    return str(parsed.ipv4_mapped or ipaddress.IPv6Network((int(parsed), 64), strict=False))


def public_link(path: str) -> str:
    """Returns the full URL of a path from the site's root, as another device would open it."""
    return (current_site.settings.public_url or _lan_root() or request.url_root.rstrip("/")) + path


def _lan_root() -> str | None:
    """Returns the site's address on the network, if it has one but was opened as `localhost`."""
    # From outside a container, `localhost` has another address, and the interfaces are no guide.
    is_local = request.remote_addr in ("127.0.0.1", "::1", "::ffff:127.0.0.1")
    if not is_local or request.is_secure or not is_loopback(request.url_root):
        return None
    return lan_origin(*request.server) if request.server and request.server[1] else None  # type: ignore[arg-type]


def current_path() -> str:
    """Returns this page's path and query, for a link that comes back to it."""
    query = request.query_string.decode(errors="ignore")
    return quote(request.script_root + request.path) + (f"?{query}" if query else "")
