import re
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import psutil
import psycopg
import pytest
import requests

from app.db.fast.batching import Call, StatementBatcher
from tests.bridge.rig import lit_wall
from tests.support.arcade import Arcade
from tests.support.playing import FINISHERS
from tests.support.rooms import Contest
from tests.support.server import DAY_MS, Server, free_port, wait_until

pytestmark = pytest.mark.slow


def test_a_duel_and_its_bridge_are_spread_over_two_servers_with_nothing_on_disk(postgres, tmp_path):
    url = postgres.new_database()
    with (
        Server(tmp_path / "a", database_url=url) as first,
        Server(tmp_path / "b", database_url=url) as second,
    ):
        key = first.add_wall("hall")
        with lit_wall(tmp_path, second.url, "hall") as board:
            ada, bo = first.client().sign_up("Ada"), second.client().sign_up("Bo")
            play = ada.deal("blinks", wall=key, wait=True)
            bo.post(f"/plays/{play['id']}/seats", {"invite": play["invite"]}).ok()
            ada.answer_duel(bo.answer_duel(play, 2), 1)
            for lamps in ("08 18 18", "08 08 18", "08 08 08"):
                play = ada.answer_duel(bo.answer_duel(play, 2), 1, right=False)
                board.wait_for(lamps)
        assert (play["view"]["winner"], ada.ranking("blinks")) == (2, [("Bo", 4), ("Ada", 3)])
        assert ada.deal("4096", daily=True)["view"] == bo.deal("4096", daily=True)["view"]
        assert not first.data_dir.exists()
        assert "Traceback" not in first.log + second.log


def test_a_room_is_spread_over_two_servers(postgres, tmp_path):
    url = postgres.new_database()
    with (
        Server(tmp_path / "a", database_url=url) as first,
        Server(tmp_path / "b", database_url=url) as second,
    ):
        contest = Contest(first.client(), second.client)
        screen = contest.host.events(f"{contest.path}/events")
        ada = contest.join("Ada")
        assert next(room for room in screen if room["members"])["status"] == "waiting"
        phone = ada.events(f"{contest.path}/members/me/events")
        contest.do("start")
        next(room for room in phone if room["status"] == "running")
        play = ada.repeat_rounds(contest.deal(ada), 2)
        next(room for room in screen if room["standings"][0]["score"] == 2)
        contest.do("end")
        assert next(room for room in phone if room["is_final"])["winning_play"] == play["id"]
        assert ada.read(play)["status"] == "over"
        assert "Traceback" not in first.log + second.log


def test_connections_that_were_closed_or_went_silent_are_replaced(postgres, tmp_path):
    url = postgres.new_database()
    with (
        Server(tmp_path, workers=1, database_url=url) as server,
        psycopg.connect(url, autocommit=True) as admin,
    ):
        others = (
            "FROM pg_stat_activity WHERE datname = current_database() AND pid <> pg_backend_pid()"
        )
        client = server.client()
        play = client.deal("4096")
        admin.execute(f"SELECT pg_terminate_backend(pid) {others}")
        time.sleep(0.5)
        play = client.slide(play, 1)

        events = client.events(f"/plays/{play['id']}/events")
        assert next(events) == play
        wait_until(lambda: admin.execute(f"SELECT count(*) {others}").fetchone()[0] > 1)
        frozen = [psutil.Process(pid) for (pid,) in admin.execute(f"SELECT pid {others}")]
        try:
            for backend in frozen:
                backend.suspend()
            time.sleep(0.5)
            assert requests.get(f"{server.url}/healthz", timeout=10).ok
            wait_until(lambda: "stopped answering" in server.log, what="the listener to give up")
            assert client.slide(play, 1) == next(events)
        finally:
            for backend in frozen:
                backend.resume()


def test_an_item_that_fails_in_a_batch_fails_alone(postgres, tmp_path):
    arcade = Arcade(tmp_path, database_url=postgres.new_database())
    sql = """SELECT number FROM json_to_recordset(CAST(%(items)s AS json)) AS item (number int, n int)
        WHERE 1 / n = 1"""
    batcher = StatementBatcher(
        arcade.app, lambda items: arcade.site.fast_path.fetch(sql, {"items": items})
    )
    calls = [Call({"n": n}) for n in (1, 0, 1)]
    batcher.run_batch(calls)
    assert [(each.result, type(each.error)) for each in calls] == [
        (True, type(None)),
        (None, psycopg.errors.DivisionByZero),
        (True, type(None)),
    ]
    arcade.site.close()


def test_a_pool_that_nobody_gets_a_connection_from_is_503(postgres, tmp_path):
    arcade = Arcade(tmp_path, database_url=postgres.new_database())
    with ExitStack() as stack:
        for _ in range(10):
            stack.enter_context(arcade.site.database.engine.connect())
        assert arcade.guest().post("/plays", {"game": "simon"}).refusal == (
            503,
            "storage_unavailable",
        )
    arcade.guest().deal("simon")
    arcade.site.close()


def test_of_several_hosts_the_one_that_answers_is_used(postgres, tmp_path):
    url = postgres.new_database().replace("@", f"@127.0.0.1:{free_port()},")
    arcade = Arcade(tmp_path, database_url=url)
    assert arcade.member("Ada").deal("simon")["turn"] == 0
    arcade.site.close()


def test_one_command_copies_a_sqlite_site_and_its_backup_comes_back_to_sqlite(postgres, tmp_path):
    url, old = postgres.new_database(), Arcade(tmp_path / "old")
    ada = old.member("Ada")
    plays = [finish(ada) for finish in FINISHERS.values()]
    todays = ada.deal("4096", daily=True)["view"]
    assert re.search(r"Copying [\d,]+ rows", old.command("copy-to-postgres", url).stderr)
    assert "--overwrite" in old.command("copy-to-postgres", url, status=1).output

    new = Arcade(tmp_path / "new", database_url=url)
    assert new.member("Bo").deal("4096", daily=True)["view"] == todays
    new.command("backup", tmp_path / "backup")
    old.command("restore", "--overwrite", tmp_path / "backup")
    for arcade in (new, old):
        assert [line.split()[0] for line in arcade.command("user", "list").stdout.splitlines()] == [
            "Ada",
            "Bo",
        ]
        for play in plays:
            assert arcade.guest().ranking(play["game"], f"mode={play['mode']}") == [
                ("Ada", play["score"])
            ]
        arcade.command("verify")
        arcade.site.close()


def test_two_hosts_with_a_folder_each_make_one_backup_a_night(postgres, tmp_path):
    url = postgres.new_database()
    hosts = [Server(tmp_path / n, database_url=url, backup_dir=tmp_path / n / "safe") for n in "ab"]
    arcade = Arcade(tmp_path, database_url=url)
    arcade.member("Ada")
    arcade.site.close()
    for night in (1, 2):
        upkeep = ("upkeep", "--now-ms", arcade.clock() + night * DAY_MS)
        with ThreadPoolExecutor(2) as pool:
            done = list(pool.map(lambda host, upkeep=upkeep: host.command(*upkeep), hosts))
        done += [host.command(*upkeep) for host in hosts]
        assert sum("backed up" in each.stderr for each in done) == 1
        assert len(list(tmp_path.glob("*/safe/*"))) == night
