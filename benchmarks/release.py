"""Stored moves a second, beside release 1.0 as git has it."""

import subprocess

from benchmarks.figures import Figure
from benchmarks.moves import SECONDS, players, rate
from benchmarks.traffic import for_seconds, run
from tests.support.server import ROOT, Server

RELEASE = "a826897"
ROUNDS = 7


def release_server(folder):
    archive = subprocess.check_output(["git", "archive", RELEASE], cwd=ROOT)
    server = Server(folder, root=folder, rate_limits="off")
    subprocess.run(["tar", "-x"], input=archive, cwd=folder, check=True)
    return server


def measure(folder):
    old, new = release_server(folder / "old"), Server(folder / "new", rate_limits="off")
    try:
        sites = {site: players(site) for site in (old.start(), new.start())}
        rounds = [
            [run(site, sliders, for_seconds(SECONDS)) for site, sliders in sites.items()]
            for _ in range(ROUNDS)
        ]
    finally:
        old.kill()
        new.kill()
    before, now = map(rate, zip(*rounds, strict=True))
    result = f"{now / before:.0%} of its {before:,.0f}/s"
    yield Figure("Stored moves, beside release 1.0", result, "90% or more", now >= 0.9 * before)
