"""Join codes. The one on the wall's page changes, so that only people on the spot have it."""

from urllib.parse import quote

from app.core.site import Site
from app.core.tokens import fingerprint, same, spell
from app.walls.registry import Wall

CHANGES_EVERY_MS = 3 * 60_000
GRACE_MS = 60_000
"""Somebody who scanned a code just before it changed still gets in."""
LENGTH = 10


def code_at(site: Site, wall: Wall, at_ms: int) -> str:
    return spell(site.derive(f"join {wall.key_hash} {at_ms // CHANGES_EVERY_MS}"), LENGTH)


def admits(site: Site, wall: Wall, code: str) -> bool:
    now_ms = site.clock()
    good = (code_at(site, wall, now_ms), code_at(site, wall, now_ms - GRACE_MS), wall.poster_code)
    return is_key(wall, code) or any(same(code, each) for each in good)


def is_key(wall: Wall, text: str) -> bool:
    return same(fingerprint(text), wall.key_hash)


def join_path(wall: Wall, code: str) -> str:
    return f"/walls/{quote(wall.name)}/join/{code}"
