"""What the site counts as it serves. Every label comes from a fixed list."""

import math
import os
from collections.abc import Iterable
from typing import Literal, NamedTuple, get_args

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, Metric
from prometheus_client.multiprocess import MultiProcessCollector

from app.core import metrics_folder

RequestKind = Literal["move", "api", "page"]
ErrorKind = Literal["fault", "storage", "busy", "limit"]
BUCKET_SECONDS = (0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10)
USUAL_SHARE = 0.95


class Totals(NamedTuple):
    """The counts of all this server's workers, since it started."""

    moves: int
    usual_move_seconds: float | None
    """The time within which 95% of moves were answered. Infinite if over the last bucket."""
    streams: int
    errors: dict[str, int]


class Metrics:
    """One worker's instruments."""

    def __init__(self) -> None:
        self._registry = own = CollectorRegistry()
        self.moves = Counter("afterglow_moves", "Players' moves that were stored.", registry=own)
        self.streams = Gauge(
            "afterglow_streams", "Open event streams.", registry=own, multiprocess_mode="livesum"
        )
        seconds = Histogram(
            "afterglow_request_duration_seconds",
            "The time until an answer began.",
            ["kind"],
            registry=own,
            buckets=BUCKET_SECONDS,
        )
        errors = Counter(
            "afterglow_errors", "Requests that failed or met a limit.", ["kind"], registry=own
        )
        self.seconds = {kind: seconds.labels(kind) for kind in get_args(RequestKind)}
        self.errors = {kind: errors.labels(kind) for kind in get_args(ErrorKind)}

    def collect(self) -> Iterable[Metric]:
        """Returns the sums over all workers, or outside gunicorn this process's own counts."""
        folder = os.environ.get(metrics_folder.VARIABLE)
        collector = MultiProcessCollector(None, folder) if folder else self._registry  # type: ignore[no-untyped-call]
        return collector.collect()

    def totals(self) -> Totals:
        samples = [sample for metric in self.collect() for sample in metric.samples]

        def named(name: str) -> list[tuple[dict[str, str], int]]:
            return [(it.labels, int(it.value)) for it in samples if it.name == f"afterglow_{name}"]

        within = {
            float(labels["le"]): count
            for labels, count in named("request_duration_seconds_bucket")
            if labels["kind"] == "move"
        }
        needed = within.get(math.inf, 0) * USUAL_SHARE
        return Totals(
            moves=sum(count for _, count in named("moves_total")),
            usual_move_seconds=min((le for le in within if within[le] >= needed > 0), default=None),
            streams=sum(count for _, count in named("streams")),
            errors={labels["kind"]: count for labels, count in named("errors_total")},
        )
