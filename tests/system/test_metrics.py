"""`/metrics` over gunicorn's workers."""

import signal
import sys
from pathlib import Path

import pytest
import requests

from app.core.metrics_folder import PREFIX
from tests.support.metrics import BEARER, TOKEN, read_samples
from tests.support.server import Server, wait_until

GUNICORN = [sys.executable, "-m", "gunicorn", "wsgi:app"]


@pytest.mark.slow
@pytest.mark.parametrize("options", [[], ["--preload"]], ids=["plain", "preloaded"])
def test_counts_outlive_their_workers_and_open_streams_do_not(tmp_path, options):
    def move_and_scrape():
        client = server.client()
        client.slide(client.deal("4096"), 3)
        samples = read_samples(requests.get(f"{server.url}/metrics", headers=BEARER).text)
        return samples["afterglow_moves_total"], samples["afterglow_streams"]

    server = Server(tmp_path, metrics_token=TOKEN)
    try:
        server.start([*GUNICORN, "--bind", server.bind, *options])
        wait_until(lambda: len(server.worker_processes()) == 2)
        first, second = server.worker_processes()
        second.suspend()  # So that each worker certainly takes some of the moves.
        watcher = server.client()
        events = watcher.events(f"/plays/{watcher.deal('simon')['id']}/events")
        next(events)
        assert move_and_scrape() == (3, 1)
        mapped = (Path(each.path) for each in first.memory_maps() if PREFIX in each.path)
        folder = next(mapped).parent
        first.suspend()
        second.resume()
        assert move_and_scrape() == (6, 1)
        first.kill()
        wait_until(lambda: len(set(server.worker_processes()) - {first}) == 2)
        assert move_and_scrape() == (9, 0)
        server.process.send_signal(signal.SIGHUP)
        wait_until(lambda: not second.is_running())
        assert move_and_scrape() == (12, 0)
        server.stop()
        assert (folder.exists(), "Traceback" in server.log) == (False, False)
    finally:
        server.kill()
