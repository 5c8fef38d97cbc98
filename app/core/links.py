"""Links for other devices, and their QR codes."""

import functools
import ipaddress
from urllib.parse import urlsplit

from typing_extensions import TypedDict

from app.core.i18n import translate
from app.rules.messages import Message

LOOPBACK_WARNING = Message(
    "This link points at this computer only, so no other device can open it. Start "
    "the site with --bind 0.0.0.0:8000 and open it by its network address, or set "
    "AFTERGLOW_PUBLIC_URL."
)


class Link(TypedDict):
    """A link, with its QR code as a data URL. `warning` is set if no other device can open it."""

    url: str
    qr: str
    warning: str | None


def link_document(url: str) -> Link:
    return {
        "url": url,
        "qr": _qr(url),
        "warning": translate(LOOPBACK_WARNING) if is_loopback(url) else None,
    }


def is_loopback(url: str) -> bool:
    """Says whether a URL leads to the computer that opens it."""
    host = (urlsplit(url).hostname or "").rstrip(".")
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")
    return address.is_loopback or address.is_unspecified


@functools.lru_cache(maxsize=64)
def _qr(url: str) -> str:
    import segno  # Most workers never need it.

    return str(segno.make_qr(url, error="m").svg_data_uri(light="#fff", border=3, omitsize=True))
