"""What one player can ask for, at its largest, and what it does to everybody else's moves."""

import re
import sqlite3
import time
from contextlib import closing
from statistics import median

from benchmarks.figures import Figure
from benchmarks.moves import megabytes
from benchmarks.traffic import Slider, run_during
from tests.support.clients import PASSWORD
from tests.support.server import Server

LISTS = ("/api/v1/plays", "/profile", "/")


def account_with(site, name, count, apart_ms=1000):
    """Signs up, plays one game for a score, and has the database repeat it `count` times."""
    client = site.client().sign_up(name)
    play_id = client.score_in_simon(2)["id"]
    changes = {"id": "id || n", "play_id": "play_id || n"}
    changes |= {
        name: f"{name} - n * {apart_ms}" for name in ("created_ms", "updated_ms", "earned_ms")
    }
    with closing(sqlite3.connect(site.data_dir / "afterglow.sqlite3", timeout=30)) as db, db:
        for table, key in (("plays", "id"), ("moves", "play_id"), ("results", "play_id")):
            columns = [row[1] for row in db.execute(f"PRAGMA table_info({table})")]
            db.execute(
                "WITH RECURSIVE copies(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM copies LIMIT ?) "
                f"INSERT INTO {table} SELECT {', '.join(changes.get(each, each) for each in columns)} "
                f"FROM {table}, copies WHERE {key} = ?",
                (count - 1, play_id),
            )
    return client, play_id


def long_play(client):
    slider = Slider(client)
    play = {"id": slider.path.rpartition("/")[2], "turn": 0}
    for _ in range(200):
        play = client.move(play, *({"slide": cell} for cell in slider.cells * 50))
    return client.leave(play)


def send_form(client, **fields):
    page = client.web.get(f"{client.url}/account").text
    token = re.search(r'name="csrf_token" value="([^"]+)"', page)[1]
    answer = client.web.post(f"{client.url}/account", {"csrf_token": token, **fields})
    assert answer.history, answer.status_code


def download(client, path):
    with client.web.get(client.url + path, stream=True) as answer:
        answer.raise_for_status()
        return sum(map(len, answer.iter_content(65536)))


def page_ms(client, path):
    started = time.perf_counter()
    download(client, path)
    return (time.perf_counter() - started) * 1000


def measure(folder):
    with Server(folder, backup_dir="off") as site:
        few, _ = account_with(site, "few", 2_000)
        many, play_id = account_with(site, "many", 20_000)
        most, _ = account_with(site, "most", 45_000)
        ratios = {
            path: median(page_ms(many, path) / page_ms(few, path) for _ in range(30))
            for path in LISTS
        }
        yield Figure(
            "Pages of an account with 20,000 plays, against one with 2,000",
            ", ".join(f"`{path}` {ratio:.1f} ×" for path, ratio in ratios.items()),
            "1.5 × at most",
            max(ratios.values()) <= 1.5,
        )
        sliders = [Slider(site.client()) for _ in range(8)]
        replay = f"/api/v1/plays/{long_play(few)['id']}/replay"
        loads = {
            "an export of 45,000 plays": [lambda: download(most, "/account/export")],
            "15 replays of 20,000 moves": [lambda: download(few, replay)] * 15,
            "removing one of 20,000 scores": [
                lambda: send_form(many, action="remove_score", play=play_id)
            ],
            "deleting an account of 20,000 plays": [
                lambda: send_form(many, action="delete", password=PASSWORD)
            ],
        }
        for name, jobs in loads.items():
            started, before = time.monotonic(), megabytes(site)
            slowest = max(run_during(site, sliders, jobs)[0].times_ms)
            cost = f"{time.monotonic() - started:.1f} s and {megabytes(site) - before:+.0f} MB"
            yield Figure(
                f"The slowest move during {name}",
                f"{slowest:.0f} ms; the job takes {cost}",
                "under 250 ms",
                slowest < 250,
            )
