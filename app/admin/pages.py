"""The blueprint of /admin. Its guard runs before every route of the sections inside it."""

from datetime import datetime
from zoneinfo import ZoneInfo

from flask import Blueprint, current_app, redirect, render_template, request, url_for
from flask_login import login_required
from werkzeug.wrappers import Response

from app.accounts.login import current_player
from app.accounts.permissions import is_administrator
from app.admin import (
    leavers_pages,
    log,
    log_text,
    names_pages,
    overview_pages,
    pictures_pages,
    players_pages,
    rooms_pages,
    site_pages,
    walls_pages,
)
from app.core.paging import Paging
from app.core.problems import Problem
from app.core.site import current_site
from app.db import release_connection
from app.rules.messages import Message
from app.web.bodies import read_query
from app.web.context import current_path

pages = Blueprint("admin", __name__, url_prefix="/admin")
for section in (
    overview_pages,
    players_pages,
    leavers_pages,
    pictures_pages,
    rooms_pages,
    walls_pages,
    names_pages,
    site_pages,
):
    pages.register_blueprint(section.pages)


@pages.before_request
@login_required
def admit_administrators() -> Response | None:
    account = current_player()
    if not is_administrator(account):
        has_lapsed = account and account.admin_until_ms and current_site.settings.oidc_issuer
        if has_lapsed and request.method == "GET":
            return redirect(
                url_for("oidc.start", next=current_path())
            )  # Asks about the group again.
        detail = Message("This page is for the site's administrators, and your account is not one.")
        raise Problem(403, "administrators_only", detail)
    release_connection()  # The form may arrive slowly.
    current_app.extensions["csrf"].protect()
    return None


@pages.get("/log")
def read_log() -> str:
    return render_template(
        "admin/log.html", entries=log.read_page(read_query(Paging)), text=log_text
    )


@pages.app_template_filter()
def time_of_day(at_ms: int) -> str:
    zone = ZoneInfo(current_site.settings.timezone)
    return f"{datetime.fromtimestamp(at_ms / 1000, zone):%H:%M}"
