"""Reading a leaderboard."""

from collections.abc import Sequence
from datetime import date
from typing import Any

from pydantic import Field
from sqlalchemy import func, select
from typing_extensions import TypedDict

from app.accounts.sessions import Player
from app.accounts.tables import players
from app.catalogue import Game
from app.core.paging import Paging
from app.core.problems import invalid
from app.core.site import Site
from app.plays import daily
from app.scores.periods import Period, board_name, daily_board_name
from app.scores.recording import ORDER
from app.scores.tables import bests

IN_ORDER = tuple(bests.c[*ORDER, "player_id"])


class BoardQuery(Paging):
    mode: str | None = Field(default=None, max_length=32)
    period: Period = "all"
    daily: str | None = Field(
        default=None, pattern=r"^[0-9]{4}-[0-9]{2}-[0-9]{2}$", description="A challenge's day."
    )


class BoardEntry(TypedDict):
    """`play` is null on the board of a challenge whose day is not over."""

    rank: int
    username: str
    score: int
    play: str | None
    earned_ms: int


class Board(TypedDict):
    game: str
    mode: str
    entries: list[BoardEntry]
    me: BoardEntry | None
    next_page: int | None


def read_board(site: Site, game: Game, query: BoardQuery, player: Player | None) -> Board:
    mode, board = _name(site, game, query)
    hidden = daily.is_running(site, query.daily)
    # The page is found in the index alone, and only its rows are joined.
    page = select(bests.c.player_id).filter_by(board=board).order_by(*IN_ORDER)
    page = page.offset(query.offset).limit(query.per_page + 1)
    ids = [row.player_id for row in site.db.all(page)]
    rows = _rows(site, board, ids[: query.per_page])
    own = own_entry(site, board, player.id) if player else None
    entries = [_entry(rank, row) for rank, row in enumerate(rows, start=query.offset + 1)]
    if hidden:
        for entry in [*entries, *([own] if own else [])]:
            entry["play"] = None
    return {
        "game": game.id,
        "mode": mode,
        "entries": entries,
        "me": own,
        "next_page": query.next_page(len(ids)),
    }


def own_entry(site: Site, board: str, player_id: int) -> BoardEntry | None:
    for row in _rows(site, board, [player_id]):
        place = [getattr(row, column.name) for column in IN_ORDER]
        return _entry(count_ahead(site, board, place) + 1, row)
    return None


def count_ahead(site: Site, board: str, place: Sequence[int]) -> int:
    """`place` has a value for each column of the order, or for the first few.

    A plain range for each column is counted faster than one comparison of whole rows.
    """
    same, ranges = [bests.c.board == board], []
    for column, value in zip(IN_ORDER, place, strict=False):
        ranges.append(select(func.count()).where(*same, column < value).scalar_subquery())
        same.append(column == value)
    return sum(site.db.all(select(*ranges))[0])


def size(site: Site, board: str) -> int:
    return count_ahead(site, board, [1])  # No score is negative.


def _name(site: Site, game: Game, query: BoardQuery) -> tuple[str, str]:
    mode = game.checked_mode(query.mode)
    if query.daily is None:
        return mode, board_name(game.id, mode, query.period, site.clock())
    if game.daily_mode is None:
        raise invalid("daily", f"{game.title} has no daily challenge.", "no_daily")
    try:
        date.fromisoformat(query.daily)
    except ValueError:
        raise invalid("daily", "daily: there is no such day.") from None
    return game.daily_mode, daily_board_name(game.id, query.daily)


def _rows(site: Site, board: str, player_ids: list[int]) -> list[Any]:
    wanted = select(bests, players.c.username).join(players)
    rows = site.db.all(wanted.where(bests.c.board == board, bests.c.player_id.in_(player_ids)))
    return sorted(rows, key=lambda row: player_ids.index(row.player_id))


def _entry(rank: int, row: Any) -> BoardEntry:
    return {
        "rank": rank,
        "username": row.username,
        "score": -row.minus_score,
        "play": row.play_id,
        "earned_ms": row.earned_ms,
    }
