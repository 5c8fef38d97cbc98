import errno
import os
import pty
import signal
import sqlite3
import subprocess
from contextlib import closing
from pathlib import Path

import psycopg
import pytest
import requests
from playwright.sync_api import expect

from tests.support.load import Crowd
from tests.support.postgres import Postgres
from tests.support.server import AFTERGLOW, Server, ShiftedServer, wait_until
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
        member = server.client().sign_up("Ada")
        with Crowd([server]) as crowd:
            with pytest.raises(OSError, match=f"Errno {errno.ENOSPC}"):
                filler.write_bytes(bytes(24 * 2**20))
            crowd.wait_for(503)
            assert member.post("/logout").status == 204
            assert member.get("/me").ok() == {"username": None}
            inside = ["nsenter", f"--target={server.process.pid}", "--user", "--mount"]
            check = [
                *inside,
                "--preserve-credentials",
                f"--wdns={server.root}",
                *AFTERGLOW,
                "check",
            ]
            done = subprocess.run(check, env=server.environment, capture_output=True, text=True)
            assert (done.returncode, "Make room" in done.stderr) == (1, True), done.stderr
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


def test_a_read_only_postgresql_is_503_and_then_all_goes_on_streams_too(postgres, tmp_path):
    url = postgres.new_database()

    def set_read_only(state):
        with psycopg.connect(url, autocommit=True) as admin:
            admin.execute("SET default_transaction_read_only = off")
            name = admin.info.dbname
            admin.execute(f"ALTER DATABASE {name} SET default_transaction_read_only = {state}")
            if state == "on":
                others = (
                    f"FROM pg_stat_activity WHERE datname = '{name}' AND pid <> pg_backend_pid()"
                )
                admin.execute(f"SELECT pg_terminate_backend(pid) {others}")

    def listeners():
        with psycopg.connect(url) as admin:
            wanted = "datname = current_database() AND state = 'idle' AND query LIKE 'LISTEN %'"
            return admin.execute(f"SELECT pid FROM pg_stat_activity WHERE {wanted}").fetchall()

    with Server(tmp_path, workers=1, database_url=url) as server:
        client = server.client()
        play = client.deal("4096")
        with closing(client.events(f"/plays/{play['id']}/events")) as events:
            next(events)
            set_read_only("on")
            wait_until(lambda: "read-only" in server.log, what="the listener to notice")
            refusals = [
                client.post("/plays", {"game": "simon"}),
                client.post(f"/plays/{play['id']}/leave"),
            ]
            assert {each.refusal for each in refusals} == {(503, "storage_unavailable")}
            assert not server.is_healthy()
            assert "read-only" in server.command("check", check=False).stderr
        set_read_only("off")
        wait_until(server.is_healthy)
        with closing(client.events(f"/plays/{play['id']}/events")) as events:
            next(events)
            wait_until(listeners, what="the listener to come back")
            assert client.slide(play, 1) == next(events)
        assert "Traceback" not in server.log


def test_a_reload_while_postgresql_is_down_leaves_the_site_running(tmp_path):
    postgres = Postgres()
    try:
        with Server(tmp_path, workers=1, database_url=postgres.new_database()) as server:
            postgres.stop()
            server.process.send_signal(signal.SIGHUP)
            wait_until(lambda: "Not reloaded" in server.log)
            postgres.start()
            wait_until(server.is_healthy)
    finally:
        postgres.remove()


def test_closing_its_terminal_stops_the_site(tmp_path):
    server, (window, terminal) = Server(tmp_path), pty.openpty()
    on_terminal = ["sh", "-c", f'exec "$@" <{os.ttyname(terminal)}', "sh"]
    try:
        server.start([*on_terminal, *AFTERGLOW, "serve", "--bind", server.bind])
        os.close(terminal)
        os.close(window)
        assert server.process.wait(30) == 0
        with pytest.raises(requests.ConnectionError):
            requests.get(server.url)
    finally:
        server.kill()


def test_a_running_site_backs_itself_up_after_its_first_night(tmp_path):
    with ShiftedServer(tmp_path) as server:
        server.client().sign_up("Ada")
        server.skip_hours(24)
        wait_until(lambda: "pruned: " in server.log, 120, "the upkeep")
        assert len(list(server.data_dir.glob("backups/afterglow-*.backup"))) == 1
