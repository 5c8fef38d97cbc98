"""Routes for machines: the health check and the favicon."""

from flask import Blueprint, Response
from sqlalchemy import select

from app.core.site import current_site
from app.db import db
from app.db.engine import driver_connection
from app.models import Player

pages = Blueprint("health", __name__)


@pages.get("/healthz")
def health() -> dict[str, str]:
    """Answers 200 if the database can be read, and is not a read-only PostgreSQL."""
    db.session.scalar(select(Player.id).limit(1))
    database = current_site.database
    if not database.is_sqlite:
        from app.db.postgres import check_writable  # Only such a site has psycopg.

        with database.reporting_outages():
            check_writable(driver_connection(db.session.connection()))
    return {"status": "ok"}


@pages.get("/favicon.ico")
def no_favicon() -> Response:
    """Answers browsers that ask for this although every page names an SVG icon."""
    return Response(status=204, headers={"Cache-Control": "public, max-age=604800"})
