"""What a game's page costs the server when the browser has nothing cached."""

from statistics import median

import psutil
import requests
from playwright.sync_api import sync_playwright

from benchmarks.figures import Figure
from benchmarks.release import release_server
from tests.support import chromium
from tests.support.server import Server
from tests.support.visitor import Visitor

VISITS = 40


def cpu_seconds(site, job):
    def used():
        return sum(
            sum(psutil.Process(each.pid).cpu_times()[:2]) for each in site.worker_processes()
        )

    before = used()
    job()
    return used() - before


def first_visit(site):
    with sync_playwright() as playwright:
        visitor, asked = Visitor(chromium.launch(playwright), site, host="127.0.0.1"), []
        visitor.page.on(
            "request", lambda each: asked.append((each.method, each.url, each.post_data_json))
        )
        visitor.open("/play/4096").page.wait_for_load_state("networkidle")
    return [each for each in asked if each[1].startswith("http")]


def repeat(asked):
    for _ in range(VISITS):
        with requests.Session() as browser:
            for method, url, body in asked:
                browser.request(method, url, json=body).raise_for_status()


def measure(folder):
    with release_server(folder / "old") as old, Server(folder / "new", rate_limits="off") as new:
        before, now = first_visit(old), first_visit(new)
        share = median(
            cpu_seconds(new, lambda: repeat(now)) / cpu_seconds(old, lambda: repeat(before))
            for _ in range(5)
        )
    yield Figure(
        "A cold page of 4096, with its new guest and deal",
        f"{len(now)} requests, of release 1.0's {len(before)}; {share:.0%} of its processor time",
        "half of each",
        len(now) <= len(before) / 2 and share <= 0.5,
    )
