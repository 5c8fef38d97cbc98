"""A PostgreSQL server of the tests' own, on a free loopback port."""

import itertools
import os
import shutil
import subprocess
import tempfile
from pathlib import Path

import psycopg

from tests.support.server import free_port


def _program(name):
    debian = sorted(Path("/usr/lib/postgresql").glob(f"*/bin/{name}"))
    found = debian[-1] if debian else shutil.which(name)
    assert found, "These tests need PostgreSQL. On Debian: sudo apt install postgresql"
    return str(found)


def _name_in(url):
    return url.rpartition("/")[2]


class Postgres:
    def __init__(self, durable=False):
        self.port = free_port()
        self._folder = Path(tempfile.mkdtemp(prefix="afterglow-postgres-"))
        self._user = "postgres" if os.geteuid() == 0 else None  # It refuses to run as root.
        self._names = (f"site{number}" for number in itertools.count())
        self._options = f"-p {self.port} -h 127.0.0.1 -k {self._folder} -c fsync={durable}"
        if self._user:
            shutil.chown(self._folder, self._user)
        self._run("initdb", "--auth=trust", "--username=arcade", "--encoding=UTF8", "--no-sync")
        self.start()

    def start(self):
        self._run("pg_ctl", "start", "--wait", "-l", f"{self._folder}/log", "-o", self._options)

    def stop(self, mode="fast"):
        self._run("pg_ctl", "stop", "--wait", "--mode", mode)

    def remove(self):
        if (self._folder / "data/postmaster.pid").exists():
            self.stop("immediate")
        shutil.rmtree(self._folder)

    def url(self, database):
        return f"postgresql://arcade@127.0.0.1:{self.port}/{database}"

    def new_database(self, copy_of="template1"):
        """Returns the URL of a copy of a database, which is given by its name or its URL."""
        name = next(self._names)
        self._execute(f"CREATE DATABASE {name} TEMPLATE {_name_in(copy_of)}")
        return self.url(name)

    def drop_database(self, url):
        self._execute(f"DROP DATABASE {_name_in(url)} WITH (FORCE)")

    def _execute(self, statement):
        with psycopg.connect(self.url("postgres"), autocommit=True) as connection:
            connection.execute(statement)

    def _run(self, name, *arguments):
        command = [_program(name), "-D", f"{self._folder}/data", *arguments]
        subprocess.run(
            command, user=self._user, cwd=self._folder, check=True, stdout=subprocess.DEVNULL
        )
