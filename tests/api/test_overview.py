"""What tells a host how the site is doing: /metrics, and the page that /admin opens on."""

import html
import re
import shutil
from contextlib import closing

import pytest
from prometheus_client.parser import text_string_to_metric_families
from sqlalchemy import select

from app.admin import checks, metrics_page
from app.core.version import version
from app.db.database import StorageUnavailable
from app.models import AdminAction
from tests.support.arcade import HOUR_MS, Arcade
from tests.support.clients import submit
from tests.support.metrics import BEARER, TOKEN, read_samples
from tests.support.rooms import Contest

DAY_MS = 24 * HOUR_MS


@pytest.fixture
def arcade(open_arcade, tmp_path):
    return open_arcade(metrics_token=TOKEN, backup_dir=tmp_path / "safe")


@pytest.fixture
def admin(arcade):
    client = arcade.member("Head")
    arcade.command("user", "promote", "head")
    return client


def scrape(arcade):
    return read_samples(arcade.guest().web.get("/metrics", headers=BEARER).text)


def facts(admin):
    return dict(re.findall(r"<dt>(.*?)</dt><dd>(.*?)</dd>", admin.web.get("/admin").text))


def findings(admin, language="en"):
    page = admin.web.get("/admin", headers={"Accept-Language": language}).text
    listed = re.search(r'class="findings">(.*?)</ul>', page, re.S)
    found = re.findall(r"<li>(.*?)</li>", listed[1] if listed else "")
    return [html.unescape(re.sub("</?code.*?>", "`", each)) for each in found]


def test_metrics_answer_only_their_token(arcade, admin):
    for given in ("", "Bearer", "Bearer wrong", f"Basic {TOKEN}", f"Bearer {TOKEN}é"):
        refusal = admin.web.get("/metrics", headers={"Authorization": given})
        assert (refusal.status_code, refusal.headers["WWW-Authenticate"]) == (401, "Bearer")
    answer = arcade.guest().web.get("/metrics", headers=BEARER)
    assert (answer.status_code, answer.mimetype) == (200, "text/plain")
    arcade.restart(admin, metrics_token="")
    assert admin.web.get("/metrics", headers=BEARER).status_code == 404


def test_a_move_counts_once_it_is_stored_and_only_once(arcade, admin):
    play = admin.deal("simon")
    for _ in range(2):
        admin.move(play, {"again": True}, {"again": True})
    assert admin.post(f"/plays/{play['id']}/moves", {"turn": 2, "moves": [{}]}).status == 422
    with closing(admin.events(f"/plays/{play['id']}/events")) as events:
        next(events)
        assert scrape(arcade)["afterglow_streams"] == 1
    admin.leave(play)
    samples, shown = scrape(arcade), facts(admin)
    assert (samples["afterglow_moves_total"], samples["afterglow_streams"]) == (2, 0)
    assert samples["afterglow_request_duration_seconds_count move"] == 3
    assert (samples[f"afterglow_info {version()}"], samples["afterglow_database_up"]) == (1, 1)
    assert samples["afterglow_database_size_bytes"] > 100_000
    assert (shown["Moves played"], shown["Accounts"]) == ("2", "1")
    assert shown["19 in 20 moves took"].startswith("Under")


def test_no_request_adds_a_series_or_a_label(arcade, ada):
    def series():
        text = ada.web.get("/metrics", headers=BEARER).text
        return [each[:2] for it in text_string_to_metric_families(text) for each in it.samples]

    before = series()
    play, room = ada.score_in_simon(1), Contest(ada, arcade.guest)
    for path in (f"/replay/simon/{play['id']}", f"/api/v1/rooms/{room.code}", "/Ada", "/api/v1/x"):
        ada.web.get(path)
    assert series() == before
    assert {name for _, labels in before for name in labels} == {"kind", "le", "version"}


def test_errors_are_counted_by_kind_and_an_outage_leaves_the_counts_readable(arcade, monkeypatch):
    def fail_with(error):
        def fail(*_):
            raise error

        return fail

    arcade.restart(limits="PLAYS_PER_PLAYER=1")
    guest = arcade.guest()
    assert [guest.post("/plays", {"game": "simon"}).status for _ in "abc"][-1] == 429
    for error, status in ((ValueError(), 500), (StorageUnavailable(), 503)):
        monkeypatch.setitem(arcade.app.view_functions, "health.health", fail_with(error))
        assert guest.web.get("/healthz").status_code == status
    monkeypatch.setattr(metrics_page, "read_nightly_backup", fail_with(StorageUnavailable()))
    samples = scrape(arcade)
    errors = [samples[f"afterglow_errors_total {kind}"] for kind in ("fault", "storage", "busy")]
    assert (errors, samples["afterglow_database_up"]) == ([1, 1, 0], 0)
    assert samples["afterglow_errors_total limit"] > 0


def test_the_chart_counts_games_with_a_move_and_their_players_by_the_sites_days(arcade, admin):
    arcade.restart(admin, timezone="Asia/Tokyo")
    guest = arcade.guest()
    assert "Nobody has played" in admin.web.get("/admin").text
    for client in (admin, admin, guest):
        client.slide(client.deal("4096"), 1)
    arcade.guest().deal("simon")
    arcade.clock.advance(3 * HOUR_MS)  # Midnight in Tokyo.
    guest.slide(guest.deal("4096"), 1)
    rows = re.findall(r'"row">(.*?)</th><td>(\d+)</td><td>(\d+)', admin.web.get("/admin").text)
    assert rows[:3] == [
        ("5 Mar 2026", "1", "1"),
        ("4 Mar 2026", "2", "3"),
        ("3 Mar 2026", "0", "0"),
    ]
    assert len(rows) == 28


def test_the_page_and_the_check_report_a_failed_backup_until_a_good_one(arcade, admin, tmp_path):
    def upkeep(status):
        arcade.command("upkeep", "--now-ms", arcade.clock(), status=status)

    assert (findings(admin), facts(admin)["Last nightly backup"]) == ([], "None yet")
    (tmp_path / "safe").touch()
    assert "cannot be written" in findings(admin)[0]
    arcade.clock.advance(DAY_MS)
    upkeep(status=1)
    (failure,) = findings(admin)
    assert failure.startswith("The last nightly backup failed")
    assert f"Warning: {failure}" in arcade.command("check").stdout
    assert scrape(arcade)["afterglow_last_backup_timestamp_seconds"] == 0
    (tmp_path / "safe").unlink()
    upkeep(status=0)
    assert (findings(admin), facts(admin)["Last nightly backup"][:14]) == ([], "5 Mar 2026, 12")
    written = scrape(arcade)["afterglow_last_backup_timestamp_seconds"]
    assert 0 <= written - arcade.clock() / 1000 < 240
    arcade.clock.advance(3 * DAY_MS + HOUR_MS)
    assert "3 days old" in findings(admin)[0]


def test_the_page_lists_the_warnings_of_the_check(arcade, admin, monkeypatch):
    monkeypatch.setenv("AFTERGLOW_<b>", "1")
    arcade.restart(admin, rate_limits="off", backup_dir="off")
    warnings = re.findall("Warning: (.*)", arcade.command("check").stdout)
    assert (findings(admin), len(warnings)) == (warnings, 3)
    assert "AFTERGLOW_<b>" not in admin.web.get("/admin").text
    assert [each.split()[0] for each in findings(admin, "de")] == ["Es", "Die", "Die"]


def test_the_page_reports_what_would_stop_the_next_start(tmp_path):
    arcade = Arcade(tmp_path)
    admin = arcade.member("Head")
    arcade.command("user", "promote", "Head")
    assert findings(admin) == []
    (tmp_path / "secret_key").write_text("short")
    assert [f"Error: {each}\n" for each in findings(admin)] == [
        arcade.command("check", status=1).output
    ]
    assert "keinen brauchbaren Schlüssel" in findings(admin, "de")[0]


@pytest.mark.slow
def test_a_downloaded_backup_restores_is_logged_and_leaves_nothing_behind(
    arcade, admin, open_arcade, tmp_path, monkeypatch
):
    with monkeypatch.context() as patch:
        patch.setattr(checks, "SPARE_BYTES", shutil.disk_usage(tmp_path).total)
        refusal = submit(admin, "/admin/backup")
        assert (refusal.status_code, "no room" in refusal.text) == (503, True)
    with submit(admin, "/admin/backup") as answer:
        assert answer.headers["Content-Disposition"].startswith("attachment")
        assert (tmp_path / "copy").write_bytes(answer.data) == answer.content_length
    assert arcade.scalars(select(AdminAction.action))[1:] == ["downloaded a backup"]
    assert not list(arcade.settings.data_dir.glob(".*"))
    other = open_arcade()
    other.command("restore", tmp_path / "copy")
    other.guest().log_in("Head").ok()
