"""What a game's page costs the server when the browser has nothing cached."""

from statistics import median

import psutil
import requests
from playwright.sync_api import sync_playwright

from benchmarks.figures import Figure
from benchmarks.traffic import Slider, run
from tests.support import chromium
from tests.support.server import Server
from tests.support.visitor import Visitor

VISITS = 100
MOVES = 1_000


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


def measure(folder):
    with Server(folder, rate_limits="off") as site:
        asked, slider = first_visit(site), Slider(site.client())

        def visit():
            for _ in range(VISITS):
                with requests.Session() as browser:
                    for method, url, body in asked:
                        browser.request(method, url, json=body).raise_for_status()

        def move():
            last = slider.turn + MOVES
            run(site, [slider], lambda: slider.turn < last)

        cost = median(
            (cpu_seconds(site, visit) / VISITS) / (cpu_seconds(site, move) / MOVES)
            for _ in range(3)
        )
    yield Figure(
        "A cold page of 4096, with its new guest and deal",
        f"{len(asked)} requests, and the processor time of {cost:.1f} moves",
        "15 requests and 6 moves at most",
        len(asked) <= 15 and cost <= 6,
    )
