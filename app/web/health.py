"""Routes for machines: the health check and the favicon."""

from flask import Blueprint, Response
from sqlalchemy import select

from app.db import db
from app.models import Player

pages = Blueprint("health", __name__)


@pages.get("/healthz")
def health() -> dict[str, str]:
    """Answers 200 if the database can be read."""
    db.session.scalar(select(Player.id).limit(1))
    return {"status": "ok"}


@pages.get("/favicon.ico")
def no_favicon() -> Response:
    """Answers browsers that ask for this although every page names an SVG icon."""
    return Response(status=204, headers={"Cache-Control": "public, max-age=604800"})
