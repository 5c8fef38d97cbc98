"""The nightly backup and prune, and what commands leave in the data folder."""

import os
import shutil
import sqlite3
from contextlib import closing

import pytest
from sqlalchemy import select

from app.admin import checks
from app.db.engine import open_engine
from app.db.migrate import migrate
from app.models import Player
from app.ops import upkeep
from tests.support.arcade import HOUR_MS, Arcade

DAY_MS = 24 * HOUR_MS


def run_upkeep(arcade, status=0):
    return arcade.command("upkeep", "--now-ms", arcade.clock(), status=status).output


def backups(folder):
    return sorted(each.name for each in folder.glob("*"))


def test_a_backup_is_written_once_a_night_and_a_week_of_them_is_kept(open_arcade, tmp_path):
    arcade = open_arcade(backup_dir=tmp_path / "safe")
    arcade.member("Ada")
    for hours, expected in ((15, []), (2, ["afterglow-2026-03-05.backup"])):
        arcade.clock.advance(hours * HOUR_MS)
        run_upkeep(arcade)
        assert backups(tmp_path / "safe") == expected
    with arcade.app.app_context():
        assert upkeep.due_backup() is None
    for _ in range(7):
        arcade.clock.advance(DAY_MS)
        run_upkeep(arcade)
    assert backups(tmp_path / "safe") == [f"afterglow-2026-03-{n:02}.backup" for n in range(6, 13)]
    other = open_arcade()
    other.command("restore", tmp_path / "safe/afterglow-2026-03-12.backup")
    other.guest().log_in("Ada").ok()


def test_a_prune_comes_only_after_a_good_backup(tmp_path, monkeypatch):
    arcade = Arcade(tmp_path)
    arcade.guest().deal("simon")
    arcade.clock.advance(100 * DAY_MS)
    with monkeypatch.context() as patch:
        patch.setattr(checks, "SPARE_BYTES", shutil.disk_usage(tmp_path).total)
        assert "no room" in run_upkeep(arcade, status=1)
    with closing(sqlite3.connect(arcade.settings.sqlite_file, isolation_level=None)) as raw:
        raw.execute("INSERT INTO sessions VALUES ('stray', 99, 0, 0, 1)")
        assert "damaged" in run_upkeep(arcade, status=1)
        raw.execute("DELETE FROM sessions WHERE player_id = 99")
    arcade.restart(backup_dir="off")
    run_upkeep(arcade)
    assert (len(arcade.scalars(select(Player))), backups(tmp_path / "backups")) == (1, [])
    arcade.restart(backup_dir="")
    run_upkeep(arcade)
    assert (len(arcade.scalars(select(Player))), len(backups(tmp_path / "backups"))) == (0, 1)


def test_no_old_backup_goes_until_the_new_one_has_passed_its_check(tmp_path):
    arcade = Arcade(tmp_path)
    arcade.member("Ada")
    old = [f"afterglow-2026-02-{day}.backup" for day in range(10, 17)]
    (tmp_path / "backups").mkdir()
    for name in old:
        (tmp_path / "backups" / name).touch()
    arcade.clock.advance(DAY_MS)
    with closing(sqlite3.connect(arcade.settings.sqlite_file, isolation_level=None)) as raw:
        raw.execute("UPDATE sessions SET player_id = player_id + 99")
        run_upkeep(arcade, status=1)
        assert backups(tmp_path / "backups") == old
        raw.execute("UPDATE sessions SET player_id = player_id - 99")
    run_upkeep(arcade)
    assert backups(tmp_path / "backups") == [*old[1:], "afterglow-2026-03-05.backup"]


def test_an_upgraded_site_counts_a_guests_idle_time_from_the_upgrade(tmp_path):
    engine = open_engine(f"sqlite:///{tmp_path}/afterglow.sqlite3")
    migrate(engine, target="0010")
    with engine.connect() as connection:
        connection.exec_driver_sql("INSERT INTO players (id, created_ms) VALUES (1, 0)")
        connection.exec_driver_sql("INSERT INTO sessions VALUES ('hash', 1, 0)")
    engine.dispose()
    arcade = Arcade(tmp_path)
    arcade.clock.now_ms = int(arcade.settings.sqlite_file.stat().st_mtime * 1000)
    for days, left in ((89, 1), (2, 0)):
        arcade.clock.advance(days * DAY_MS)
        run_upkeep(arcade)
        assert len(arcade.scalars(select(Player))) == left


@pytest.mark.skipif(os.geteuid() != 0, reason="Only root can give a file away.")
def test_a_restore_by_root_leaves_every_file_to_the_folders_owner(ada, arcade, tmp_path):
    arcade.command("backup", tmp_path / "site.backup")
    folder = tmp_path / "restored"
    folder.mkdir()
    os.chown(folder, 4321, 4321)
    arcade.environment = {"AFTERGLOW_DATA_DIR": str(folder)}
    arcade.command("restore", tmp_path / "site.backup")
    owners = {each.name: each.stat().st_uid for each in folder.iterdir()}
    assert (owners["secret_key"], set(owners.values())) == (4321, {4321})
