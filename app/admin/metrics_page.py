"""`/metrics`, for Prometheus."""

from collections.abc import Iterator
from contextlib import suppress

from flask import Blueprint, Response, abort, request
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4, Metric, generate_latest
from prometheus_client.core import GaugeMetricFamily

from app.admin.storage import database_bytes, read_nightly_backup
from app.core.site import current_site
from app.core.tokens import tokens_match
from app.core.version import version
from app.db import db
from app.db.database import StorageUnavailable
from app.rules.messages import Message

pages = Blueprint("metrics", __name__)


@pages.get("/metrics")
def scrape() -> Response:
    if (token := current_site.settings.metrics_token) is None:
        abort(404)
    scheme, _, given = request.headers.get("Authorization", "").partition(" ")
    if scheme.lower() != "bearer" or not tokens_match(given.strip(), token):
        detail = "Send AFTERGLOW_METRICS_TOKEN as a bearer token.\n"
        return Response(detail, 401, {"WWW-Authenticate": "Bearer"}, mimetype="text/plain")
    return Response(generate_latest(_SiteCollector()), content_type=CONTENT_TYPE_PLAIN_0_0_4)


class _SiteCollector:
    def collect(self) -> Iterator[Metric]:
        yield from current_site.metrics.collect()
        release = GaugeMetricFamily("afterglow_info", Message("The release."), labels=["version"])
        release.add_metric([version()], 1)
        yield release
        is_up = False
        with suppress(StorageUnavailable):  # The counts matter most during an outage.
            yield from _storage_gauges()
            is_up = True
        yield GaugeMetricFamily("afterglow_database_up", "1 if the database answers.", int(is_up))


def _storage_gauges() -> Iterator[Metric]:
    connection = db.session.connection()
    backup = read_nightly_backup(connection)
    yield GaugeMetricFamily(
        "afterglow_database_size_bytes",
        Message("What the database takes on its disk."),
        database_bytes(current_site.settings, connection),
    )
    yield GaugeMetricFamily(
        "afterglow_last_backup_timestamp_seconds",
        Message("When the last good nightly backup was written, or 0 if there is none."),
        (backup.written_ms or 0) // 1000,
    )
