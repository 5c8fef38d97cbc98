import pytest
import tzlocal

from app.core.settings import read_settings
from tests.support.arcade import HOUR_MS

LOS_ANGELES, AUCKLAND = "America/Los_Angeles", "Pacific/Auckland"


def today(client):
    found = client.get("/daily").ok()
    return found["day"], found["streak"]


def bests(client):
    boards = [client.board("simon", f"mode=strict&period={each}") for each in ("week", "day")]
    return [(board["me"] or {}).get("score") for board in boards]


def test_days_turn_at_the_zones_midnight(open_arcade):
    ada = open_arcade(timezone=LOS_ANGELES).member("Ada")
    ada.wait(11 * HOUR_MS)  # Wednesday, 15:00.
    assert ada.get("/daily").ok()["ends_in_ms"] == 9 * HOUR_MS
    ada.score_in_simon(1, daily=True)
    ada.score_in_simon(2)
    ada.wait(8 * HOUR_MS)
    assert bests(ada) == [2, 2]
    ada.wait(18 * HOUR_MS)  # Thursday, 17:00, which is Friday in UTC.
    ada.score_in_simon(1, daily=True)
    assert (today(ada), bests(ada)) == (("2026-03-05", 2), [2, None])


def test_the_day_on_which_the_clocks_go_forward_has_23_hours(open_arcade):
    guest = open_arcade(timezone=LOS_ANGELES).guest()
    guest.wait((3 * 24 + 20) * HOUR_MS)
    assert guest.get("/daily").ok()["ends_in_ms"] == 23 * HOUR_MS


def test_moving_east_loses_no_score_no_streak_and_no_attempt(arcade, ada):
    ada.score_in_simon(1, daily=True)
    ada.wait(24 * HOUR_MS)  # Thursday noon in UTC is Friday, 01:00, in Auckland.
    ada.score_in_simon(3)
    begun = ada.deal("tiles", daily=True)
    ada.wait(HOUR_MS)
    arcade.restart(ada, timezone=AUCKLAND)
    assert (today(ada), bests(ada)) == (("2026-03-06", 1), [3, 3])
    ada.score_in_simon(1, daily=True)
    assert today(ada) == ("2026-03-06", 2)
    assert ada.solve(begun)["ranked"]
    assert today(ada) == ("2026-03-06", 3)


def test_moving_west_keeps_todays_challenge_and_reopens_no_board(arcade, ada, guest):
    closed = ada.score_in_simon(1, daily=True)
    ada.wait(14 * HOUR_MS)  # Thursday, 02:00, in UTC is still Wednesday in Los Angeles.
    ada.score_in_simon(1, daily=True)
    ada.score_in_simon(3)
    arcade.restart(ada, guest, timezone=LOS_ANGELES)
    assert (today(ada), bests(ada)) == (("2026-03-05", 2), [3, 3])
    assert guest.get(f"/plays/{closed['id']}/replay").status == 200
    ada.wait(31 * HOUR_MS)
    assert today(ada) == ("2026-03-06", 2)


def test_a_command_that_lacks_the_setting_does_not_change_the_zone(open_arcade):
    arcade = open_arcade(timezone=AUCKLAND)
    ada = arcade.member("Ada")
    ada.score_in_simon(2)
    del arcade.environment["AFTERGLOW_TIMEZONE"]
    arcade.command("user", "list")
    assert bests(ada) == [2, 2]


@pytest.fixture
def set_machine_zone(monkeypatch):
    def set_zone(name):
        monkeypatch.setenv("TZ", name)
        monkeypatch.setattr(tzlocal.unix, "_cache_tz_name", None)

    return set_zone


def test_the_default_is_the_machines_zone_and_the_setting_wins(set_machine_zone):
    set_machine_zone(LOS_ANGELES)
    assert read_settings({}).timezone == LOS_ANGELES
    assert read_settings({"AFTERGLOW_TIMEZONE": "UTC"}).timezone == "UTC"
    set_machine_zone("Etc/UTC")
    assert read_settings({}).timezone == "UTC"


def test_a_site_that_ran_in_utc_keeps_its_past_days_in_the_machines_zone(
    arcade, ada, set_machine_zone
):
    def past_boards():
        return [ada.board("simon", f"daily=2026-03-0{day}")["me"]["score"] for day in (4, 5, 6)]

    ada.wait(11 * HOUR_MS)
    for score, hours in ((1, 2), (2, 24), (3, 12)):  # The first two are one day in Los Angeles.
        ada.score_in_simon(score, daily=True)
        ada.wait(hours * HOUR_MS)
    set_machine_zone(LOS_ANGELES)
    arcade.restart(ada)
    assert (today(ada), past_boards()) == (("2026-03-06", 3), [1, 2, 3])
    ada.wait(12 * HOUR_MS)  # Friday, 17:00, which is Saturday in UTC.
    assert today(ada) == ("2026-03-06", 3)
