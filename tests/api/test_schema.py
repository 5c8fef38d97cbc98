import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext

from app.db.engine import open_engine
from app.db.migrate import known_revisions, migrate
from app.db.schema import metadata
from tests.support.arcade import Arcade, run_command


def test_the_migrations_make_the_tables_that_the_code_expects(arcade):
    with arcade.site.db.engine.connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []


def test_sqlite_is_durable_and_only_its_owner_reads_the_data(tmp_path):
    arcade = Arcade(tmp_path / "site")
    with arcade.site.db.engine.connect() as connection:
        pragmas = [
            connection.exec_driver_sql(f"PRAGMA {name}").scalar()
            for name in ("journal_mode", "synchronous", "foreign_keys")
        ]
    assert pragmas == ["wal", 2, 1]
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


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("DATA_DIR", "/dev/null/afterglow"),
        ("DATABASE_URL", "mysql://somewhere"),
        ("SECRET_KEY", "short"),
        ("PUBLIC_URL", "arcade.example"),
        ("PROXIES", "yes"),
        ("RATE_LIMITS", "sometimes"),
        ("PICTURE_URL_ALLOW", "my network"),
        ("GOOGLE_FONTS", "please"),
    ],
)
def test_a_wrong_setting_is_named(tmp_path, name, value):
    environment = {"AFTERGLOW_DATA_DIR": str(tmp_path), f"AFTERGLOW_{name}": value}
    assert f"AFTERGLOW_{name}" in run_command(environment, "check", status=1).output


def test_check_warns_of_a_misspelt_setting(tmp_path):
    environment = {"AFTERGLOW_DATA_DIR": str(tmp_path), "AFTERGLOW_PROXY": "1"}
    assert "no setting AFTERGLOW_PROXY" in run_command(environment, "check").stdout
