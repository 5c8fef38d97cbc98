"""Reads a leaderboard."""

from collections.abc import Sequence

from pydantic import Field
from sqlalchemy import func, select
from sqlalchemy.orm import joinedload
from typing_extensions import TypedDict

from app.catalogue import Game
from app.core.paging import Paging
from app.core.problems import invalid
from app.core.site import now_ms
from app.core.variants import VariantFields
from app.db import db
from app.models import Best, Play, Player
from app.rules.messages import Message
from app.scores.periods import (
    DAY_PATTERN,
    Period,
    board_name,
    daily_board_name,
    is_daily_open,
    parse_day,
)

BOARD_ORDER = (Best.minus_score, Best.tie1, Best.tie2, Best.earned_ms, Best.player_id)


class BoardQuery(Paging, VariantFields):
    mode: str | None = Field(default=None, max_length=32)
    period: Period = "all"
    daily: str | None = Field(default=None, pattern=DAY_PATTERN, description="A challenge's day.")


class BoardEntry(TypedDict):
    """An account's best. `play` is null if it has no replay, as while a challenge is open.

    Of equal scores, the one with the smaller `ties` ranks higher, and then the earlier.
    `username` is a generated name if the player chose one.
    """

    rank: int
    username: str
    has_profile: bool
    score: int
    ties: list[int]
    play: str | None
    earned_ms: int


class Board(TypedDict):
    game: str
    mode: str
    variant: str | None
    entries: list[BoardEntry]
    me: BoardEntry | None
    next_page: int | None


def read_board(game: Game, query: BoardQuery, player: Player | None) -> Board:
    """Returns one page of a leaderboard, and the player's own entry wherever it stands."""
    mode, variant, board = find_board(game, query)
    # The page is found in the index alone, and only its rows are joined.
    page = query.paginate(select(Best.player_id).filter_by(board=board).order_by(*BOARD_ORDER))
    bests = _load_bests(board, page.items)
    entries = [_entry(rank, best) for rank, best in enumerate(bests, start=query.offset + 1)]
    own = own_entry(board, player) if player else None
    shown = [*entries, *([own] if own else [])]
    watchable = () if is_daily_open(query.daily) else _plays_with_rules(shown)
    for entry in shown:
        if entry["play"] not in watchable:
            entry["play"] = None
    return {
        "game": game.id,
        "mode": mode,
        "variant": variant or None,
        "entries": entries,
        "me": own,
        "next_page": page.next_page,
    }


def own_entry(board: str, player: Player) -> BoardEntry | None:
    for best in _load_bests(board, [player.id]):
        return _entry(count_ahead(board, best.sort_key) + 1, best)
    return None


def count_ahead(board: str, sort_key: Sequence[int]) -> int:
    """Counts the entries before `sort_key`, which may name only the first few columns."""
    # A plain range for each column is counted faster than one comparison of whole rows.
    same, ranges = [Best.board == board], []
    for column, value in zip(BOARD_ORDER, sort_key, strict=False):
        ranges.append(select(func.count()).where(*same, column < value).scalar_subquery())
        same.append(column == value)
    return sum(db.session.execute(select(*ranges)).one())


def count_entries(board: str) -> int:
    return count_ahead(board, [1])  # No score is negative.


def find_board(game: Game, query: BoardQuery) -> tuple[str, str, str]:
    """Returns the mode, variant and name of the board that a query asks for, or raises 422."""
    mode = game.resolve_mode(query.mode)
    if query.daily is None:
        variant = game.resolve_variant(mode, query.wanted_variant)
        return mode, variant, board_name(game.id, mode, query.period, now_ms(), variant)
    if game.daily_mode is None:
        raise invalid(
            "daily", Message("{game} has no daily challenge.", game=game.title), "no_daily"
        )
    parse_day(query.daily, "daily")
    return game.daily_mode, "", daily_board_name(game.id, query.daily)


def _plays_with_rules(entries: Sequence[BoardEntry]) -> Sequence[str]:
    ids = [entry["play"] for entry in entries]
    return db.session.scalars(select(Play.id).where(Play.id.in_(ids), Play.has_rules())).all()


def _load_bests(board: str, player_ids: Sequence[int]) -> list[Best]:
    wanted = select(Best).where(Best.board == board, Best.player_id.in_(player_ids))
    bests = db.session.scalars(wanted.options(joinedload(Best.player, innerjoin=True)))
    return sorted(bests, key=lambda best: best.sort_key)


def _entry(rank: int, best: Best) -> BoardEntry:
    return {
        "rank": rank,
        "username": best.player.public_name or "",
        "has_profile": not best.player.is_private,
        "score": best.score,
        "ties": [best.tie1, best.tie2],
        "play": best.play_id,
        "earned_ms": best.earned_ms,
    }
