"""What the metrics, the opening page of /admin and a backup's download cost everybody's moves."""

import re
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from statistics import median, quantiles

import requests

from benchmarks.figures import Figure
from benchmarks.heavy import account_with, download
from benchmarks.traffic import Slider, for_seconds, run, run_during
from tests.support.metrics import BEARER, TOKEN
from tests.support.server import Server

CONNECTIONS = 16
STARTS = 4
ROUNDS = 5
SECONDS = 3
PLAYS = 100_000


def measure(folder):
    pairs = [pair for start in range(STARTS) for pair in _seconds_a_move(folder / str(start))]
    low, cost, high = quantiles([metered / unmetered - 1 for metered, unmetered in pairs], n=4)
    result = f"{cost:+.1%} of processor time a move (quartiles {low:+.1%} and {high:+.1%})"
    yield Figure("The site with metrics, against one without", result, "under 3%", cost < 0.03)
    own = float(subprocess.check_output([sys.executable, "-m", "benchmarks.metering"]))
    move = median(unmetered for _, unmetered in pairs)
    result = f"{own * 1e6:.1f} µs, {own / move:.1%} of a move's {move * 1e6:.0f} µs"
    yield Figure("The metrics' own work", result, "under 3%", own / move < 0.03)
    with Server(folder / "large", workers=1, rate_limits="off") as site:
        yield from _beside_an_administrator(site)


def _seconds_a_move(folder):
    """Loads a site with metrics and one without at the same time, so that both meet the same noise."""

    def load(site, sliders):
        (worker,) = site.worker_processes()
        before = sum(worker.cpu_times()[:2])
        moves = len(run(site, sliders, for_seconds(SECONDS)).times_ms)
        return (sum(worker.cpu_times()[:2]) - before) / moves

    options = {"rate_limits": "off", "metrics_token": TOKEN}
    sites = {name: Server(folder / name, **options) for name in ("wsgi", "benchmarks.unmetered")}
    try:
        for name, site in sites.items():
            site.start(
                [sys.executable, "-m", "gunicorn", "-w", "1", "-b", site.bind, f"{name}:app"]
            )
        crowds = [[Slider(site.client()) for _ in range(CONNECTIONS)] for site in sites.values()]
        for _ in range(ROUNDS):
            with ThreadPoolExecutor(2) as pool:
                running = pool.map(load, sites.values(), crowds)
                time.sleep(SECONDS / 2)
                requests.get(f"{sites['wsgi'].url}/metrics", headers=BEARER).raise_for_status()
                pair = tuple(running)
            yield pair
    finally:
        for site in sites.values():
            site.kill()


def _beside_an_administrator(site):
    def download_backup():
        token = re.search(r'name="csrf_token" value="([^"]+)"', page)[1]
        with head.web.post(
            f"{site.url}/admin/backup", {"csrf_token": token}, stream=True
        ) as answer:
            answer.raise_for_status()
            return sum(map(len, answer.iter_content(65536)))

    head, _ = account_with(site, "Head", PLAYS, apart_ms=28 * 86_400_000 // PLAYS)
    site.command("user", "promote", "Head")
    page = head.web.get(f"{site.url}/admin").text
    sliders = [Slider(site.client()) for _ in range(8)]
    jobs = {
        f"/admin, with {PLAYS:,} plays in its chart": lambda: download(head, "/admin"),
        "the download of that site's backup": download_backup,
    }
    for name, job in jobs.items():
        started = time.perf_counter()
        moves, (size,) = run_during(site, sliders, [job])
        slowest, seconds = max(moves.times_ms), time.perf_counter() - started
        result = f"{slowest:.0f} ms; {size / 1e6:.2f} MB in {seconds:.1f} s"
        yield Figure(f"The slowest move during {name}", result, "under 250 ms", slowest < 250)
