import pytest
from sqlalchemy import select, text

from app.core.clock import system_clock
from app.models import Best, Play, Player
from tests.support.arcade import HOUR_MS
from tests.support.playing import FINISHERS

STRICT = "mode=strict"


def test_users_are_listed_and_renamed(arcade, ada):
    arcade.member("Bo")
    ada.score_in_simon(1)
    assert "taken" in arcade.command("user", "rename", "ada", "BO", status=1).output
    arcade.command("user", "rename", "ada", "Cy")
    assert arcade.command("user", "list").stdout == "Bo\t2026-03-04\t0\nCy\t2026-03-04\t1\n"
    assert ada.ranking("simon", STRICT) == [("Cy", 1)]
    assert "no user named Ada" in arcade.command("user", "ban", "Ada", status=1).output


def test_a_reset_password_logs_the_user_out(arcade, ada):
    password = arcade.command("user", "reset-password", "Ada").stdout.splitlines()[-1]
    assert ada.get("/me").ok() == {"username": None}
    assert [ada.log_in("Ada").status, ada.log_in("Ada", password).status] == [401, 200]


def test_a_ban_locks_out_and_hides_until_it_is_lifted(arcade, ada):
    ada.score_in_simon(1)
    arcade.command("user", "ban", "Ada")
    assert (ada.log_in("Ada").refusal, ada.ranking("simon", STRICT)) == ((403, "banned"), [])
    arcade.command("user", "unban", "Ada")
    assert (ada.log_in("Ada").status, ada.ranking("simon", STRICT)) == (200, [("Ada", 1)])


def test_a_removed_score_makes_way_for_the_next_best_and_stays_away(arcade, ada):
    ada.score_in_simon(1)
    best = ada.repeat_rounds(ada.deal("simon", mode="strict"), 2)
    assert arcade.command("score", "list", "Ada").stdout.startswith(
        f"{best['id']}\tsimon\tstrict\t2"
    )
    arcade.command("score", "remove", "Ada", best["id"])
    assert not ada.repeat_rounds(best, 1)["ranked"]
    assert ada.ranking("simon", STRICT) == [("Ada", 1)]


def test_deleting_a_user_asks_first_and_leaves_no_row(arcade, ada):
    for finish in FINISHERS.values():
        finish(ada)
    ada.slide(ada.deal("4096"), 3)
    arcade.command("user", "delete", "Ada", input="n\n", status=1)
    assert ada.ranking("tiles")
    arcade.command("user", "delete", "Ada", input="y\n")
    for table in ("players", "sessions", "plays", "moves", "saves", "results", "bests"):
        assert arcade.scalars(text(f"SELECT count(*) FROM {table}")) == [0]


@pytest.mark.parametrize(
    ("tampering", "named"),
    [
        ("UPDATE plays SET score = 19 WHERE id = :id", "score is 19"),
        ("UPDATE plays SET state = opening WHERE id = :id", "state"),
        ("UPDATE plays SET state = 'x' WHERE id = :id", "cannot be played"),
        ("UPDATE moves SET move = '{\"press\": 7}' WHERE play_id = :id", "cannot be played"),
        ("UPDATE moves SET at_ms = 0 WHERE play_id = :id", "too_fast"),
        ("DELETE FROM moves WHERE play_id = :id AND seq = 3", "turn"),
        ("UPDATE results SET score = 19 WHERE play_id = :id", "listed with 19"),
        ("UPDATE bests SET minus_score = -19 WHERE play_id = :id", "listed with 19"),
    ],
)
def test_verify_finds_a_row_that_was_tampered_with(arcade, ada, tampering, named):
    sound, tampered = ada.score_in_simon(1), ada.score_in_simon(2)
    arcade.write(text(tampering).bindparams(id=tampered["id"]))
    output = arcade.command("verify", status=1).stdout
    assert named in output
    assert tampered["id"] in output
    assert sound["id"] not in output


def test_pruning_takes_what_has_expired_and_nothing_else(arcade, ada, guest):
    arcade.clock.now_ms = system_clock() - 100 * 24 * HOUR_MS  # The command goes by the real clock.
    kept = [
        ada.slide(ada.deal("4096"), 3),
        ada.repeat_rounds(ada.deal("simon"), 1),
        ada.leave(ada.deal("tiles")),
    ]
    ada.deal("pipes")
    guest.score_in_simon(1)
    arcade.command("prune")
    assert set(arcade.scalars(select(Play.id))) == {play["id"] for play in kept}
    assert ada.ranking("simon") == [("Ada", 1)]
    assert len(arcade.scalars(select(Best))) == 1
    assert len(arcade.scalars(select(Player))) == 1


def test_a_backup_restores_the_whole_site_with_its_key(open_arcade, arcade, ada, tmp_path):
    ada.score_in_simon(2)
    saved, key = ada.slide(ada.deal("4096"), 3), arcade.add_wall()
    todays = ada.deal("4096", daily=True)["view"]
    arcade.command("backup", tmp_path / "site.backup")
    assert (tmp_path / "site.backup").stat().st_mode & 0o077 == 0

    other = open_arcade()
    other.member("Bo")
    assert "--overwrite" in other.command("restore", tmp_path / "site.backup", status=1).output
    other.guest().log_in("Bo").ok()
    other.command("restore", tmp_path / "site.backup", "--overwrite")
    other.restart(ada)
    assert ada.ranking("simon", STRICT) == [("Ada", 2)]
    assert ada.slide(ada.get("/saves/4096").ok(), 1)["turn"] == saved["turn"] + 1
    assert other.member("Bo").deal("4096", daily=True)["view"] == todays
    ada.deal("blinks", wall=key)


@pytest.mark.parametrize(
    "spoil",
    [
        lambda data: b"",
        lambda data: b"hello",
        lambda data: data[: len(data) // 2],
        lambda data: data[:8192] + bytes(8192) + data[16384:],
    ],
    ids=["empty", "text", "cut off", "zeroed"],
)
def test_a_bad_backup_is_refused_and_changes_nothing(arcade, ada, tmp_path, spoil):
    file = tmp_path / "site.backup"
    arcade.command("backup", file)
    file.write_bytes(spoil(file.read_bytes()))
    assert (
        "no backup of Afterglow" in arcade.command("restore", file, "--overwrite", status=1).output
    )
    assert ada.get("/me").ok() == {"username": "Ada"}


def test_a_database_from_a_newer_release_stops_the_site_and_names_the_fix(arcade):
    assert "Ready to serve" in arcade.command("check").stdout
    arcade.write(text("UPDATE alembic_version SET version_num = '9999'"))
    for command in ("check", "migrate"):
        assert "Upgrade Afterglow" in arcade.command(command, status=1).output


@pytest.mark.parametrize("name", ["", "two words", "a/b", "x" * 65, "library"])
def test_a_wall_needs_a_plain_name_of_its_own(arcade, name):
    arcade.add_wall("library")
    assert "wall" in arcade.command("wall", "add", name, status=1).output
    assert arcade.command("wall", "list").stdout == "library\n"
