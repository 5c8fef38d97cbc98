"""Stores and removes results, and keeps each account's bests in step with them."""

from typing import TypeVarTuple

from sqlalchemy import Select, bindparam, delete, func, select, tuple_
from sqlalchemy.dialects import postgresql
from sqlalchemy.orm import aliased

from app.core.site import current_site, now_ms
from app.db import db, execute_write, transactional
from app.db.fast import Prepared
from app.models import Best, Play, Player, Result
from app.rules.contract import Outcome
from app.scores.periods import PERIODS, Period, board_name, daily_board_name, first_day

SORT_COLUMNS = ("minus_score", "tie1", "tie2", "earned_ms")
RESULT_COLUMNS = Result.__table__.columns.keys()

# SQLite reads PostgreSQL's ON CONFLICT too.
_result = postgresql.insert(Result).values({name: bindparam(name) for name in RESULT_COLUMNS})
_best = postgresql.insert(Best).values(
    {column.name: bindparam(column.name) for column in Best.__table__.columns}
)
UPSERT_HIGHER_RESULT = Prepared(
    _result.on_conflict_do_update(
        index_elements=["play_id", "player_id"],
        set_={name: _result.excluded[name] for name in ("score", "tie1", "tie2", "earned_ms")},
        where=_result.excluded.score > Result.score,
    ),
    written_for=postgresql.dialect,
)
UPSERT_BETTER_BEST = Prepared(
    _best.on_conflict_do_update(
        index_elements=["player_id", "board"],
        set_={name: _best.excluded[name] for name in ("play_id", *SORT_COLUMNS)},
        where=tuple_(*_best.excluded[SORT_COLUMNS]) < tuple_(*Best.__table__.c[SORT_COLUMNS]),
    ),
    written_for=postgresql.dialect,
)
SELECT_LISTED = Prepared(
    select(Player.id).where(
        Player.id == bindparam("id"), Player.username.is_not(None), Player.banned_ms.is_(None)
    )
)
BEST_FIRST = (Result.score.desc(), Result.tie1, Result.tie2, Result.earned_ms)
Columns = TypeVarTuple("Columns")


def new_result(play: Play, player_id: int, outcome: Outcome, earned_ms: int) -> Result:
    tie1, tie2 = outcome.ties
    return Result(
        play_id=play.id,
        player_id=player_id,
        game=play.game,
        mode=play.mode,
        variant=play.variant,
        daily=play.daily,
        score=outcome.score,
        tie1=tie1,
        tie2=tie2,
        earned_ms=earned_ms,
    )


@transactional
def record_result(result: Result) -> None:
    """Stores a result unless the play has a higher one, and enters it on its leaderboards."""
    UPSERT_HIGHER_RESULT.execute({name: getattr(result, name) for name in RESULT_COLUMNS})
    if _is_listed(result.player_id):
        for board in _boards_of(result):
            _offer_best(result.player_id, result, board)


@transactional
def withdraw_results(play_id: str) -> None:
    """Takes a play's scores off the leaderboards. The players' next best follow them."""
    for result in db.session.scalars(select(Result).filter_by(play_id=play_id)).all():
        remove_result(result)


@transactional
def enter_bests(player_id: int, earned_by: int | None = None) -> None:
    """Enters a player's best results, or those `earned_by` their guest, on the current boards."""
    if not _is_listed(player_id):
        return
    rank = func.row_number().over(
        partition_by=(Result.game, Result.mode, Result.variant, Result.daily), order_by=BEST_FIRST
    )
    own = select(Result, rank.label("rank")).where(Result.player_id == (earned_by or player_id))
    for period in PERIODS:
        ranked = _within(own, period).subquery()
        for result in db.session.scalars(select(aliased(Result, ranked)).where(ranked.c.rank == 1)):
            _offer_best(player_id, result, _board_of(result, period))


def remove_result(result: Result) -> None:
    """Takes one result off its leaderboards, in the current transaction."""
    own = {"play_id": result.play_id, "player_id": result.player_id}
    db.session.execute(delete(Result).filter_by(**own))
    if execute_write(delete(Best).filter_by(**own)):
        _enter_next_best(result)


def _enter_next_best(removed: Result) -> None:
    """Fills the boards that a result has left. Unlike `enter_bests`, it sorts no long history."""
    alike = {
        name: getattr(removed, name) for name in ("player_id", "game", "mode", "variant", "daily")
    }
    best = select(Result).filter_by(**alike).order_by(*BEST_FIRST).limit(1)
    for period in PERIODS:
        if result := db.session.scalar(_within(best, period)):
            _offer_best(removed.player_id, result, _board_of(result, period))


def _within(results: Select[*Columns], period: Period) -> Select[*Columns]:
    if since := first_day(period, now_ms()):
        since_ms = current_site.calendar.start_of(since)
        return results.where(Result.daily.is_(None), Result.earned_ms >= since_ms)
    return results


def _board_of(result: Result, period: Period) -> str:
    if result.daily:
        return daily_board_name(result.game, result.daily)
    return board_name(result.game, result.mode, period, result.earned_ms, result.variant)


def _boards_of(result: Result) -> list[str]:
    return sorted({_board_of(result, period) for period in PERIODS})


def _offer_best(player_id: int, result: Result, board: str) -> None:
    row = {"player_id": player_id, "board": board, "play_id": result.play_id}
    UPSERT_BETTER_BEST.execute(row | dict(zip(SORT_COLUMNS, result.sort_key, strict=True)))


def _is_listed(player_id: int) -> bool:
    """Says whether the player appears on leaderboards: guests and banned accounts do not."""
    return bool(SELECT_LISTED.fetch({"id": player_id}))
