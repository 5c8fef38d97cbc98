"""Keeps `bests` in step with `results`, inside the transaction that changes them."""

from typing import NamedTuple

from sqlalchemy import Connection, bindparam, select, tuple_
from sqlalchemy.dialects import postgresql

from app.accounts.tables import players
from app.core.problems import Problem
from app.core.site import Site
from app.db.prepared import Prepared
from app.plays.tables import plays
from app.scores.periods import PERIODS, board_name, daily_board_name
from app.scores.tables import bests, results

ORDER = ("minus_score", "tie1", "tie2", "earned_ms")


class Result(NamedTuple):
    play_id: str
    player_id: int
    game: str
    mode: str
    daily: str | None
    score: int
    tie1: int
    tie2: int
    earned_ms: int

    def boards(self, at_ms: int) -> set[str]:
        if self.daily:
            return {daily_board_name(self.game, self.daily)}
        return {board_name(self.game, self.mode, period, at_ms) for period in PERIODS}

    def as_best(self, board: str) -> dict[str, object]:
        who = {"player_id": self.player_id, "board": board, "play_id": self.play_id}
        return who | dict(zip(ORDER, self.order, strict=True))

    @property
    def order(self) -> tuple[int, int, int, int]:
        return (-self.score, self.tie1, self.tie2, self.earned_ms)


# SQLite reads PostgreSQL's ON CONFLICT too.
_result = postgresql.insert(results).values({name: bindparam(name) for name in Result._fields})
_best = postgresql.insert(bests).values({column.name: bindparam(column.name) for column in bests.c})
RAISE_RESULT = Prepared(
    _result.on_conflict_do_update(
        index_elements=["play_id", "player_id"],
        set_={name: _result.excluded[name] for name in ("score", "tie1", "tie2", "earned_ms")},
        where=_result.excluded.score > results.c.score,
    ),
    written_for=postgresql.dialect,
)
RAISE_BEST = Prepared(
    _best.on_conflict_do_update(
        index_elements=["player_id", "board"],
        set_={name: _best.excluded[name] for name in ("play_id", *ORDER)},
        where=tuple_(*(_best.excluded[name] for name in ORDER)) < tuple_(*bests.c[ORDER]),
    ),
    written_for=postgresql.dialect,
)
IS_LISTED = Prepared(
    select(players.c.id).where(
        players.c.id == bindparam("id"),
        players.c.username.is_not(None),
        players.c.banned_ms.is_(None),
    )
)


def record(tx: Connection, result: Result) -> None:
    RAISE_RESULT.run(tx, result._asdict())
    if _is_listed(tx, result.player_id):
        for board in sorted(result.boards(result.earned_ms)):
            RAISE_BEST.run(tx, result.as_best(board))


def withdraw(tx: Connection, play_id: str, now_ms: int) -> None:
    """Takes a play's scores off the boards. The next best take their places."""
    gone = tx.scalars(results.delete().filter_by(play_id=play_id).returning(results.c.player_id))
    for player_id in gone.all():
        rebuild_bests(tx, player_id, now_ms)


def remove_score(site: Site, play_id: str, player_id: int) -> None:
    now_ms = site.clock()

    def remove(tx: Connection) -> None:
        if not tx.execute(
            results.delete().filter_by(play_id=play_id, player_id=player_id)
        ).rowcount:
            raise Problem(404, "no_such_score", "That player has no score from that play.")
        # A duel stays ranked for the opponent.
        alone = plays.update().where(
            plays.c.id == play_id, plays.c.turn2 == 0, plays.c.seat2_id.is_(None)
        )
        tx.execute(alone.values(unranked="removed", revision=plays.c.revision + 1))
        rebuild_bests(tx, player_id, now_ms)

    site.db.write(remove)


def rebuild_bests(tx: Connection, player_id: int, now_ms: int) -> None:
    tx.execute(bests.delete().filter_by(player_id=player_id))
    if not _is_listed(tx, player_id):
        return
    earned = [Result(*row) for row in tx.execute(select(results).filter_by(player_id=player_id))]
    best: dict[str, Result] = {}
    for result in sorted(earned, key=lambda each: each.order):
        for board in result.boards(result.earned_ms) & result.boards(now_ms):
            best.setdefault(board, result)
    for board, result in best.items():
        RAISE_BEST.run(tx, result.as_best(board))


def _is_listed(tx: Connection, player_id: int) -> bool:
    return bool(IS_LISTED.run(tx, {"id": player_id}).fetchall())
