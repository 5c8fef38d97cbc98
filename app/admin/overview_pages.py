"""The page that /admin opens on: how the site is doing, and a backup to download."""

import os
from collections.abc import Callable
from functools import partial

from flask import Blueprint, Response, render_template
from sqlalchemy import func, select

from app.accounts.login import current_account
from app.admin import activity, backup_download, checks, log, storage
from app.core.setting_values import SetupError
from app.core.settings import list_warnings
from app.core.site import current_site, now_ms
from app.core.version import version
from app.db import db, release_connection
from app.db.threads import RealThread
from app.models import Player

pages = Blueprint("overview", __name__)
_disk = RealThread()  # The checks flush a file, and the backups' folder may be a slow share.


@pages.get("")
def show() -> str:
    settings, connection = current_site.settings, db.session.connection()
    backup = storage.read_nightly_backup(connection)
    size = storage.database_bytes(settings, connection)
    accounts = db.session.scalar(select(func.count(Player.name_key)))
    findings = _failure_of(partial(checks.check_database, settings, connection))
    release_connection()
    findings += _failure_of(lambda: _disk.run(partial(checks.check_data_folder, settings)))
    findings += _disk.run(partial(checks.backup_warnings, settings, backup, now_ms()))
    return render_template(
        "admin/overview.html",
        version=version(),
        findings=findings + list_warnings(settings),
        totals=current_site.metrics.totals(),
        days=activity.recent_days(),
        accounts=accounts,
        database_bytes=size,
        is_postgres=bool(settings.database_url),
        backup=backup,
        backup_folder=settings.backup_folder,
    )


@pages.post("/backup")
def download_backup() -> Response:
    file = backup_download.open_new_backup()
    log.record(current_account(), "downloaded a backup")
    response = Response(backup_download.in_pieces(file), mimetype="application/octet-stream")
    response.call_on_close(file.close)
    response.content_length = os.fstat(file.fileno()).st_size
    name = f"afterglow-{current_site.calendar.day_of(now_ms())}-download.backup"
    response.headers["Content-Disposition"] = f'attachment; filename="{name}"'
    return response


def _failure_of(check: Callable[[], None]) -> list[str]:
    try:
        check()
    except SetupError as error:
        return [str(error)]
    return []
