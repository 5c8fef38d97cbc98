"""Stores pictures, and shows each to its owner alone."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO

from sqlalchemy import delete, func, select
from typing_extensions import TypedDict

from app import models
from app.core import limits
from app.core.problems import Problem, busy, invalid
from app.core.site import current_site, now_ms
from app.core.tokens import new_token
from app.db import db, transactional
from app.models import Play, Player, Save
from app.pictures.limits import PictureRefused
from app.rules.messages import Message

NO_SUCH_PICTURE = Message("There is no such picture, or it is somebody else's.")


class Picture(TypedDict):
    id: str
    url: str


def picture_document(picture_id: str) -> Picture:
    return {
        "id": picture_id,
        "url": f"{current_site.settings.base_path}/api/v1/pictures/{picture_id}",
    }


def read_webp(picture_id: str, player: Player | None) -> bytes:
    """Returns the bytes of one of the player's pictures, or raises 404."""
    picture = db.session.get(models.Picture, picture_id)
    if picture is None or player is None or picture.owner_id != player.id:
        raise Problem(404, "no_such_picture", NO_SUCH_PICTURE)
    return picture.webp


def is_owner(picture_id: str, player: Player) -> bool:
    owned = select(models.Picture.id).filter_by(id=picture_id, owner_id=player.id)
    return db.session.scalar(owned) is not None


def check_owner(picture_id: str, player: Player) -> None:
    """Raises 422 unless the picture is the player's."""
    if not is_owner(picture_id, player):
        raise invalid("picture", NO_SUCH_PICTURE, "no_such_picture")


def check_limits(player: Player | None, address: str) -> None:
    """Counts one upload, or raises 429 or 503."""
    current_site.throttle.count_across_site(limits.PICTURES_PER_ADDRESS, address)
    if player:
        current_site.throttle.count_across_site(limits.PICTURES_PER_PLAYER, player.id)
    stored = db.session.scalar(select(func.count()).select_from(models.Picture)) or 0
    if current_site.throttle.is_reached(limits.MAX_PICTURES_PER_SITE, stored):
        raise Problem(503, "pictures_full", Message("This site has no room for more pictures."))


def convert_file(source: IO[bytes]) -> bytes:
    """Converts an uploaded file to the WebP that is stored."""
    from app.pictures.conversion import convert  # Most workers never need it.

    with _as_problem("file"):
        return convert(source, current_site.settings.lock_file("pictures"))


def convert_url(url: str) -> bytes:
    """Downloads a picture, and converts it to the WebP that is stored."""
    from app.pictures.conversion import convert
    from app.pictures.fetching import Fetcher

    with _as_problem("url"), tempfile.TemporaryFile() as fetched:
        Fetcher(current_site.settings.picture_url_allow).fetch(url, fetched)
        return convert(fetched, current_site.settings.lock_file("pictures"))


@transactional
def add_picture(player: Player, webp: bytes) -> Picture:
    if current_site.settings.rate_limits:
        _delete_spare_pictures(player)
    picture = models.Picture(id=new_token(), owner_id=player.id, created_ms=now_ms(), webp=webp)
    db.session.add(picture)
    return picture_document(picture.id)


def _delete_spare_pictures(player: Player) -> None:
    """Makes room for one more. Unused pictures go first, then those played longest ago."""
    its_plays = select(Play.id).where(
        Play.picture_id == models.Picture.id, Play.status == "playing"
    )
    is_saved = its_plays.join(Save).exists()
    last_move = its_plays.where(Play.has_moves()).with_only_columns(func.max(Play.updated_ms))
    played_ms = func.coalesce(last_move.scalar_subquery(), 0)
    owned = (
        select(models.Picture.id)
        .filter_by(owner_id=player.id)
        .order_by(
            is_saved.desc(),
            played_ms.desc(),
            its_plays.exists().desc(),
            models.Picture.created_ms.desc(),
        )
    )
    kept = current_site.throttle.allowed(limits.MAX_PICTURES_PER_OWNER)
    spare = db.session.scalars(owned.offset(kept - 1)).all()
    db.session.execute(delete(models.Picture).where(models.Picture.id.in_(spare)))


@contextmanager
def _as_problem(field: str) -> Iterator[None]:
    try:
        yield
    except PictureRefused as refusal:
        if refusal.code == "busy":
            raise busy(str(refusal)) from None
        status = 413 if refusal.code == "too_large" else 422
        raise Problem(status, refusal.code, str(refusal), field=field) from None
