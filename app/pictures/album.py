"""Stored pictures. Each is shown to its owner alone."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO

from sqlalchemy import Connection, func, select
from typing_extensions import TypedDict

from app.accounts.sessions import Player
from app.core import limits
from app.core.problems import Problem, busy, invalid
from app.core.site import Site
from app.core.tokens import new_token
from app.pictures.limits import PictureRefused
from app.pictures.tables import pictures
from app.plays.tables import plays, saves


class Picture(TypedDict):
    id: str
    url: str


def picture_document(picture_id: str) -> Picture:
    return {"id": picture_id, "url": f"/api/v1/pictures/{picture_id}"}


def read(site: Site, picture_id: str, player: Player | None) -> bytes:
    owned = select(pictures.c.webp).filter_by(id=picture_id, owner_id=player.id if player else None)
    if webp := site.db.scalar(owned):
        return bytes(webp)
    raise Problem(404, "no_such_picture", "There is no such picture, or it is somebody else's.")


def check_owned(site: Site, picture_id: str, player: Player) -> None:
    if not site.db.one(select(pictures.c.id).filter_by(id=picture_id, owner_id=player.id)):
        detail = "There is no such picture, or it is somebody else's."
        raise invalid("picture", detail, "no_such_picture")


def check_allowance(site: Site, player: Player | None, address: str) -> None:
    site.throttle.across_site(limits.PICTURES_BY_ADDRESS, address)
    if player:
        site.throttle.across_site(limits.PICTURES_BY_PLAYER, player.id)
    stored = select(func.count()).select_from(pictures)
    if site.settings.rate_limits and site.db.scalar(stored) >= limits.PICTURES_ON_SITE:
        raise Problem(503, "pictures_full", "This site has no room for more pictures.")


def develop_file(site: Site, source: IO[bytes]) -> bytes:
    from app.pictures.developing import develop  # Most workers never need it.

    with _as_problem("file"):
        return develop(source, site.settings.lock_file("pictures"))


def develop_url(site: Site, url: str) -> bytes:
    from app.pictures.developing import develop
    from app.pictures.fetching import Fetcher

    with _as_problem("url"), tempfile.TemporaryFile() as fetched:
        Fetcher(site.settings.picture_url_allow).fetch(url, fetched)
        return develop(fetched, site.settings.lock_file("pictures"))


def add(site: Site, player: Player, webp: bytes) -> Picture:
    row = {"id": new_token(), "owner_id": player.id, "created_ms": site.clock(), "webp": webp}

    def store(tx: Connection) -> None:
        if site.settings.rate_limits:
            _make_room(tx, player)
        tx.execute(pictures.insert().values(row))

    site.db.write(store)
    return picture_document(str(row["id"]))


def _make_room(tx: Connection, player: Player) -> None:
    """The oldest pictures go, those of unfinished games last, and that of the save never."""
    its_plays = select(plays.c.id).where(plays.c.picture_id == pictures.c.id)
    saved = its_plays.join(saves).exists()
    in_play = its_plays.where(plays.c.status == "playing").exists()
    keep_first = (saved.desc(), in_play.desc(), pictures.c.created_ms.desc())
    owned = select(pictures.c.id).filter_by(owner_id=player.id).order_by(*keep_first)
    spare = tx.scalars(owned.offset(limits.PICTURES_AN_OWNER - 1)).all()
    tx.execute(pictures.delete().where(pictures.c.id.in_(spare)))


@contextmanager
def _as_problem(field: str) -> Iterator[None]:
    try:
        yield
    except PictureRefused as refusal:
        if refusal.code == "busy":
            raise busy(str(refusal)) from None
        status = 413 if refusal.code == "too_large" else 422
        raise Problem(status, refusal.code, str(refusal), field=field) from None
