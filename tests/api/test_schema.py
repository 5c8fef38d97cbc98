import shutil
import sqlite3
import subprocess
import sys

import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext

from app.db import db
from app.db.engine import open_engine
from app.db.migrate import known_revisions, migrate
from tests.support.arcade import Arcade, run_command
from tests.support.server import ROOT, Server


def test_the_migrations_make_the_tables_that_the_models_describe(arcade):
    with arcade.site.database.engine.connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), db.metadata) == []


@pytest.mark.slow
def test_flask_migrate_notices_a_changed_model_and_writes_its_migration(tmp_path):
    for folder in ("app", "migrations"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    shutil.copy(ROOT / "wsgi.py", tmp_path)
    environment = Server(tmp_path).environment

    def run(*arguments):
        command = [sys.executable, "-m", *arguments]
        return subprocess.run(command, cwd=tmp_path, env=environment).returncode

    assert (run("app", "migrate"), run("flask", "db", "check")) == (0, 0)
    with (tmp_path / "app/models/plays.py").open("a") as models:
        models.write("    notes: Mapped[Any] = mapped_column(JsonText, nullable=True)\n")
    plays = tmp_path / "app/models/plays.py"
    hints = '    hints: Mapped[int] = mapped_column(server_default="0")\n    logged: '
    plays.write_text(plays.read_text().replace("    logged: ", hints))
    assert run("flask", "db", "check") == 1
    assert run("flask", "db", "migrate", "-m", "Notes") == 0
    written = tmp_path / f"migrations/versions/{len(known_revisions()) + 1:04}_notes.py"
    assert "sa.Column('notes', sa.Text(), nullable=True)" in written.read_text()
    assert (run("flask", "db", "upgrade"), run("flask", "db", "check")) == (0, 0)
    assert list(tmp_path.glob("**/before-upgrade-*.backup"))
    assert (run("flask", "db", "downgrade"), run("flask", "db", "check")) == (1, 0)
    (tmp_path / "deal.py").write_text(
        "from wsgi import app\n"
        "assert app.test_client().post('/api/v1/plays', json={'game': 'simon'}).status_code == 201"
    )
    assert run("deal") == 0


def test_sqlite_is_durable_and_only_its_owner_reads_the_data(tmp_path):
    arcade = Arcade(tmp_path / "site")
    with arcade.site.database.engine.connect() as connection:
        pragmas = [
            connection.exec_driver_sql(f"PRAGMA {name}").scalar()
            for name in ("journal_mode", "synchronous", "fullfsync", "foreign_keys")
        ]
    assert pragmas == ["wal", 2, 1, 1]
    assert {path.stat().st_mode & 0o077 for path in (tmp_path / "site").iterdir()} == {0}


def test_sqlite_is_backed_up_before_it_is_migrated(tmp_path):
    older = known_revisions()[1]
    migrate(open_engine(f"sqlite:///{tmp_path}/afterglow.sqlite3"), target=older)
    run_command({"AFTERGLOW_DATA_DIR": str(tmp_path)}, "migrate")
    backup = tmp_path / f"before-upgrade-from-{older}.backup"
    assert (
        "Restored"
        in run_command({"AFTERGLOW_DATA_DIR": str(tmp_path / "other")}, "restore", backup).stdout
    )


def test_a_damaged_database_names_the_fix_and_the_fix_works(tmp_path):
    arcade = Arcade(tmp_path / "site")
    arcade.member("Ada")
    arcade.command("backup", tmp_path / "backup")
    arcade.site.close()
    arcade.settings.sqlite_file.write_text("not a database" * 1000)
    assert "restore --overwrite" in arcade.command("check", status=1).output
    arcade.command("restore", "--overwrite", tmp_path / "backup")
    assert arcade.command("user", "list").stdout.startswith("Ada")


def test_an_old_sqlite_is_named(tmp_path, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    environment = {"AFTERGLOW_DATA_DIR": str(tmp_path)}
    assert "needs SQLite 3.35" in run_command(environment, "check", status=1).output
