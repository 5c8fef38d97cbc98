import sqlite3
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from sqlalchemy import event

from app.db import group_writer
from app.db.engine import open_engine
from app.db.group_writer import GroupWriter
from tests.support.server import wait_until


class Rig:
    def __init__(self, path):
        self.path, self.statements = path, []
        engine = open_engine(f"sqlite:///{path}")
        event.listen(
            engine, "connect", lambda driver, _: driver.set_trace_callback(self.statements.append)
        )
        self.writer = GroupWriter(engine)
        self.writer.submit(lambda connection: connection.exec_driver_sql("CREATE TABLE t (n)"))
        self.statements.clear()

    def stored(self):
        with closing(sqlite3.connect(self.path)) as other:
            return sorted(n for (n,) in other.execute("SELECT n FROM t"))

    def write_together(self, *jobs):
        """Queues the jobs behind a slow one, so that they share the next transaction."""
        started, go = threading.Event(), threading.Event()
        with ThreadPoolExecutor(len(jobs) + 1) as pool:
            pool.submit(self.writer.submit, lambda _: (started.set(), go.wait()))
            started.wait()
            futures = [pool.submit(self.writer.submit, job) for job in jobs]
            wait_until(lambda: len(self.writer._waiting) == len(jobs))
            go.set()
        return futures


def insert(number, error=None):
    def job(connection):
        connection.exec_driver_sql(f"INSERT INTO t VALUES ({number})")
        if error:
            raise error
        return number

    return job


@pytest.fixture
def rig(tmp_path):
    return Rig(tmp_path / "test.sqlite3")


def test_a_write_returns_only_once_others_can_read_it(rig):
    for number in range(20):
        assert rig.writer.submit(insert(number)) == rig.stored()[-1] == number


def test_waiting_writes_share_one_commit_and_get_their_own_results(rig):
    futures = rig.write_together(*map(insert, range(5)))
    assert [each.result() for each in futures] == rig.stored() == [0, 1, 2, 3, 4]
    assert rig.statements.count("COMMIT") == 2


def test_a_job_that_raises_is_undone_alone(rig):
    futures = rig.write_together(insert(1), insert(2, LookupError()), insert(3))
    assert [type(each.exception()) for each in futures] == [type(None), LookupError, type(None)]
    assert rig.stored() == [1, 3]


def test_a_storage_error_fails_the_whole_group_and_the_next_write_works(rig):
    full = sqlite3.OperationalError("database or disk is full")
    futures = rig.write_together(insert(1), insert(2, full), insert(3))
    assert [each.exception() for each in futures] == [full] * 3
    rig.writer.submit(insert(4))
    assert rig.stored() == [4]


def test_a_lock_that_is_held_too_long_fails_the_write(rig, monkeypatch):
    monkeypatch.setattr(group_writer, "LOCK_WAIT_SECONDS", 0.05)
    with closing(sqlite3.connect(rig.path)) as holder:
        holder.execute("BEGIN IMMEDIATE")
        with pytest.raises(sqlite3.OperationalError, match="locked"):
            rig.writer.submit(insert(1))
    rig.writer.submit(insert(2))
    assert rig.stored() == [2]
