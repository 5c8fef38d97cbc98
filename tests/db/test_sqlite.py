"""SQLite's write lock, and the group commit."""

import fcntl
import sqlite3
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from sqlalchemy import bindparam, event, insert, select, text

from app.db import db, execute_write, sqlite
from app.db.database import StorageUnavailable
from app.db.fast import Prepared, group_commit
from app.models import Player
from tests.support.arcade import Arcade
from tests.support.server import wait_until

INSERT = Prepared(insert(Player).values(created_ms=bindparam("n"), is_admin=text("false")).inline())


class Rig(Arcade):
    def __init__(self, folder):
        super().__init__(folder)
        self.path, self.statements = self.settings.sqlite_file, []
        self.lock = sqlite.write_lock_of(self.path)
        self.trace(self.statements.append)

    def trace(self, callback):
        engine = self.site.database.engine
        event.listen(engine, "checkout", lambda driver, *_: driver.set_trace_callback(callback))

    def stored(self):
        return sorted(self.scalars(select(Player.created_ms)))

    def submit(self, job):
        with self.app.app_context():
            return group_commit(job)

    def write_together(self, *jobs):
        """Queues the jobs behind the lock, so that they share the next transaction."""
        with ThreadPoolExecutor(len(jobs)) as pool, self.lock:
            futures = [pool.submit(self.submit, job) for job in jobs]
            wait_until(lambda: len(self.site.fast_path.group_writer._waiting) == len(jobs))
        return futures

    def is_file_locked(self):
        with self.path.with_name(f"{self.path.name}-lock").open() as file:
            try:
                fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                return True
        return False


def add(number, then=lambda: None):
    def job():
        INSERT.execute({"n": number})
        then()
        return number

    return job


@pytest.fixture
def rig(tmp_path):
    opened = Rig(tmp_path)
    yield opened
    opened.site.close()


def test_a_write_returns_only_once_others_can_read_it(rig):
    for number in range(20):
        assert rig.submit(add(number)) == rig.stored()[-1] == number


def test_waiting_writes_share_one_commit_and_get_their_own_results(rig):
    futures = rig.write_together(*map(add, range(5)))
    assert [each.result() for each in futures] == rig.stored() == [0, 1, 2, 3, 4]
    assert rig.statements.count("COMMIT") == 1


@pytest.mark.parametrize(
    ("fail", "error"),
    [
        (lambda: {}["key"], KeyError),
        (lambda: Prepared(text("DELETE FROM nothing")).execute({}), sqlite3.OperationalError),
        (lambda: execute_write(insert(Player).values(created_ms=9)), RuntimeError),
    ],
)
def test_a_job_that_raises_is_undone_alone_and_is_no_outage(rig, fail, error):
    up_since_ms = rig.site.up_since_ms
    rig.clock.advance(1000)
    futures = rig.write_together(add(1), add(2, fail), add(3))
    assert [type(each.exception()) for each in futures] == [type(None), error, type(None)]
    assert (rig.stored(), rig.site.up_since_ms) == ([1, 3], up_since_ms)


def test_when_sqlite_undoes_the_whole_group_nobody_is_told_it_was_stored(rig):
    undo_all = Prepared(text("INSERT OR ROLLBACK INTO players (created_ms) VALUES (NULL)"))
    futures = rig.write_together(add(1), add(2, lambda: undo_all.execute({})), add(3))
    assert all(each.exception() for each in futures)
    rig.submit(add(4))
    assert rig.stored() == [4]


def test_another_programs_lock_that_is_held_too_long_fails_the_write(rig, monkeypatch):
    monkeypatch.setattr(sqlite, "LOCK_WAIT_SECONDS", 0.05)
    with closing(sqlite3.connect(rig.path)) as holder:
        holder.execute("BEGIN IMMEDIATE")
        with pytest.raises(StorageUnavailable, match="locked"):
            rig.submit(add(1))
        with pytest.raises(StorageUnavailable, match="locked"):
            rig.write(insert(Player).values(created_ms=1))
    rig.submit(add(2))
    assert rig.stored() == [2]


def test_the_lock_is_held_from_the_first_write_until_the_commit_has_ended(rig):
    seen = {}
    rig.trace(lambda sql: seen.setdefault(sql.split()[0], rig.is_file_locked()))
    with rig.app.app_context():
        db.session.scalar(select(Player))
        db.session.add(Player(created_ms=1))
        db.session.commit()
        assert not rig.is_file_locked()
    assert [seen[word] for word in ("SELECT", "BEGIN", "INSERT", "COMMIT")] == [False, *[True] * 3]


def test_a_command_waits_for_a_workers_lock(rig):
    program = (
        "from app.db import sqlite; import sys; sqlite.LOCK_WAIT_SECONDS = 0.05\n"
        "sqlite.connect(sys.argv[1]).begin_writing()"
    )

    def run():
        command = [sys.executable, "-c", program, rig.path]
        return subprocess.run(command, capture_output=True, text=True).stderr

    with rig.lock:
        assert "database is locked" in run()
    assert run() == ""


def test_closing_waits_for_the_lock_since_it_may_checkpoint(rig):
    connection = sqlite.connect(rig.path)
    closer = threading.Thread(target=connection.close)
    with rig.lock:
        closer.start()
        wait_until(rig.lock._queue.locked)
        assert connection.execute("SELECT 1").fetchall() == [(1,)]
    closer.join()
    with pytest.raises(sqlite3.ProgrammingError, match="closed"):
        connection.execute("SELECT 1")
