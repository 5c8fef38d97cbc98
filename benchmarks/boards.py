"""A leaderboard page with the caller's own rank, at its worst: one board, and the caller last."""

import random
import sqlite3
import time
from contextlib import closing

from app.core.clock import system_clock
from app.scores.periods import PERIODS, board_name
from benchmarks.figures import Figure, percentile
from tests.support.arcade import Arcade
from tests.support.server import Server

RESULTS_AN_ACCOUNT = 10


def current_boards(folder, now_ms):
    """Names the boards as a site does, by its calendar."""
    arcade = Arcade(folder)
    with closing(arcade.site), arcade.app.app_context():
        return [board_name("simon", "strict", period, now_ms) for period in PERIODS]


def fill(database, accounts):
    """Every result is from today, so that each period's board has every account."""
    chance, now_ms = random.Random(1), system_clock()
    with closing(sqlite3.connect(database)) as db, db:
        ids = range(1000, 1000 + accounts)
        db.executemany(
            "INSERT INTO players (id, username, name_key, created_ms) VALUES (?1, 'p' || ?1, 'p' || ?1, 0)",
            ((each,) for each in ids),
        )
        db.executemany(
            "INSERT INTO results VALUES (?, ?, 'simon', 'strict', NULL, ?, 0, 0, ?)",
            (
                (
                    f"{player}-{number}",
                    player,
                    chance.randint(2, 20),
                    now_ms - chance.randrange(1000),
                )
                for player in ids
                for number in range(RESULTS_AN_ACCOUNT)
            ),
        )
        db.execute(
            "INSERT INTO plays (id, game, mode, rules_version, secret, opening, state, status, score, revision, logged, turn1, turn2, created_ms, updated_ms, owner_id, seat1_id) "
            "SELECT play_id, game, mode, 1, '', '{}', '{}', 'lost', score, 0, 0, 0, 0, earned_ms, earned_ms, player_id, player_id FROM results"
        )
        for board in current_boards(database.parent / "empty", now_ms):
            db.execute(
                "INSERT INTO bests SELECT player_id, ?, play_id, -max(score), tie1, tie2, earned_ms FROM results GROUP BY player_id",
                (board,),
            )


def p95_ms(client, url):
    times = []
    for _ in range(100):
        started = time.perf_counter()
        client.web.get(url).raise_for_status()
        times.append((time.perf_counter() - started) * 1000)
    return percentile(times, 95)


def measure(folder):
    for accounts in (10_000, 100_000):
        server = Server(folder / str(accounts), rate_limits="off", backup_dir="off")
        server.command("migrate")
        fill(server.data_dir / "afterglow.sqlite3", accounts)
        with server:
            client = server.client().sign_up("last")
            client.score_in_simon(1)
            assert client.board("simon", "mode=strict&period=day")["me"]["rank"] == accounts + 1
            page = f"{server.url}/leaderboard?game=simon&mode=strict&period="
            times = [p95_ms(client, page + period) for period in PERIODS]
        measured = f"Leaderboard page, {accounts * RESULTS_AN_ACCOUNT:,} results of {accounts:,} accounts, p95"
        result = ", ".join(
            f"{period} {ms:.0f} ms" for period, ms in zip(PERIODS, times, strict=True)
        )
        yield Figure(measured, result, "under 50 ms", max(times) < 50)
