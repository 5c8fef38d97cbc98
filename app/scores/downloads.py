"""A leaderboard as a spreadsheet."""

from flask import Response
from sqlalchemy import select

from app.catalogue import Game
from app.core import limits
from app.core.i18n import gettext
from app.core.site import current_site
from app.db import db
from app.models import Best
from app.models.accounts import SHOWN_NAME
from app.scores import boards
from app.scores.ties import MILLISECONDS, tie_heading
from app.web.spreadsheets import Table, csv_response, workbook_response


def board_csv(game: Game, query: boards.BoardQuery) -> Response:
    return csv_response(*_board_table(game, query))


def board_workbook(game: Game, query: boards.BoardQuery) -> Response:
    name, _, rows = _board_table(game, query)
    units = game.rules_by_mode[boards.find_board(game, query)[0]].tie_units
    ties = [tie_heading(unit) for unit in units if unit]
    header = [gettext("Rank"), gettext("Username"), gettext("Score"), *ties, gettext("Day")]
    return workbook_response(name, [Table(gettext("Leaderboard"), header, rows)])


def _board_table(game: Game, query: boards.BoardQuery) -> Table:
    """Returns the whole board, with a column for each tie-breaker that the game has."""
    mode, _variant, board = boards.find_board(game, query)
    columns = (SHOWN_NAME, Best.minus_score, Best.earned_ms, Best.tie1, Best.tie2)
    ordered = select(*columns).join(Best.player).where(Best.board == board)
    # One query, so that a score which rises meanwhile is neither missed nor listed twice.
    longest = current_site.throttle.allowed(limits.MAX_ROWS_PER_LEADERBOARD_FILE)
    bests = db.session.execute(ordered.order_by(*boards.BOARD_ORDER).limit(longest)).all()
    units = {
        at: unit.partition(" (")[0]
        for at, unit in enumerate(game.rules_by_mode[mode].tie_units)
        if unit
    }
    tie_names = ["milliseconds" if unit == MILLISECONDS else unit for unit in units.values()]
    day_of = current_site.calendar.day_of
    rows = (
        (rank, name, -minus_score, *(ties[at] for at in units), day_of(earned_ms))
        for rank, (name, minus_score, earned_ms, *ties) in enumerate(bests, start=1)
    )
    span, _, game_and_mode = board.partition("/")
    header = ["rank", "username", "score", *tie_names, "day"]
    return Table(f"{game_and_mode} {span}", header, rows)
