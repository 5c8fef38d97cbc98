import errno
import signal
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
import requests
from playwright.sync_api import expect

from tests.support.load import Crowd
from tests.support.postgres import Postgres
from tests.support.server import AFTERGLOW, Server, wait_until
from tests.support.visitor import Visitor

pytestmark = pytest.mark.slow


@pytest.fixture
def server(tmp_path):
    with Server(tmp_path, rate_limits="off") as running:
        yield running


def test_kill_9_of_workers_and_of_the_whole_server_loses_no_answered_move(server):
    with Crowd([server]) as crowd:
        for _ in range(4):
            crowd.wait_for(200, 150)
            server.worker_processes()[0].kill()
            crowd.wait_for(200, 150)
            server.kill()
            server.start()
        crowd.wait_for(200)
    crowd.check_every_answered_move_is_stored_once()
    server.command("verify")


def test_a_reload_and_a_restart_under_load_lose_no_move_and_wait_for_no_stream(server):
    watcher = server.client()
    path = f"/plays/{watcher.deal('simon')['id']}/events"
    with Crowd([server]) as crowd:
        for stop in (signal.SIGHUP, signal.SIGTERM):
            crowd.wait_for(200)
            events, old = watcher.events(path), set(server.worker_processes())
            next(events)
            server.process.send_signal(stop)
            assert list(events) == []  # A stream that was cut off would raise.
            wait_until(lambda old=old: not any(worker.is_running() for worker in old))
        assert server.process.wait(30) == 0
        server.start()
        crowd.wait_for(200)
    crowd.check_every_answered_move_is_stored_once()
    assert "timeout" not in server.log.lower()
    assert "Traceback" not in server.log


def test_a_backup_taken_while_people_play_is_sound(server, tmp_path):
    with Crowd([server]) as crowd:
        crowd.wait_for(200)
        server.command("backup", tmp_path / "site.backup")
    assert set(crowd.statuses) <= {200, 201}
    copy = Server(tmp_path / "copy")
    copy.command("restore", tmp_path / "site.backup")
    assert "Plays checked: 0" not in copy.command("verify").stdout


def test_a_lock_held_for_long_is_503_and_the_page_delivers_its_moves_afterwards(server, browser):
    visitor = Visitor(browser, server).open("/play/4096")
    with Crowd([server]) as crowd:
        with closing(sqlite3.connect(server.data_dir / "afterglow.sqlite3", timeout=60)) as holder:
            holder.execute("BEGIN IMMEDIATE")
            visitor.press("ArrowDown", "ArrowRight")
            crowd.wait_for(503, 6)
            expect(visitor("#connection")).to_have_text("Reconnecting…")
            assert requests.get(f"{server.url}/leaderboard").ok
        crowd.wait_for(200)
    crowd.check_every_answered_move_is_stored_once()
    assert visitor.stored_play()["turn"] == 2
    visitor.context.close()


def test_a_full_disk_is_503_until_there_is_room_again(tmp_path):
    server = Server(tmp_path, rate_limits="off")
    server.data_dir.mkdir()
    # A small disk that only the server sees, and that goes with it.
    on_small_disk = [
        "unshare",
        "--map-root-user",
        "--mount",
        "sh",
        "-c",
        'mount -t tmpfs -o size=24m tmpfs "$AFTERGLOW_DATA_DIR" && exec "$@"',
        "sh",
    ]
    try:
        server.start([*on_small_disk, *AFTERGLOW, "serve", "--bind", server.bind])
        filler = Path(f"/proc/{server.process.pid}/root{server.data_dir}/filler")
        with Crowd([server]) as crowd:
            with pytest.raises(OSError, match=f"Errno {errno.ENOSPC}"):
                filler.write_bytes(bytes(24 * 2**20))
            crowd.wait_for(503)
            filler.unlink()
            crowd.wait_for(200)
        crowd.check_every_answered_move_is_stored_once()
        assert "Traceback" not in server.log
    finally:
        server.kill()


def test_a_restart_of_postgresql_is_503_and_then_all_goes_on_streams_too(tmp_path):
    postgres = Postgres(durable=True)
    try:
        with Server(tmp_path, rate_limits="off", database_url=postgres.new_database()) as server:
            watcher = server.client()
            play = watcher.deal("4096")
            with Crowd([server]) as crowd:
                for mode in ("fast", "immediate"):
                    crowd.wait_for(200)
                    postgres.stop(mode)
                    crowd.wait_for(503, 12)
                    assert watcher.web.get(server.url).status_code == 503
                    old = server.worker_processes()
                    for worker in old:
                        worker.kill()  # Their successors boot with no database.
                    wait_until(lambda old=old: not any(worker.is_running() for worker in old))
                    for path in ("/healthz", "/login"):
                        assert requests.get(server.url + path, timeout=60).status_code == 503
                    postgres.start()
                crowd.wait_for(200)
            crowd.check_every_answered_move_is_stored_once()
            with closing(watcher.events(f"/plays/{play['id']}/events")) as events:
                next(events)
                assert watcher.slide(play, 1) == next(events)
            assert requests.get(f"{server.url}/login").ok
            server.command("verify")
            assert "Traceback" not in server.log
    finally:
        postgres.remove()
