"""The page of one day's challenges, with their boards and a calendar of past days."""

from calendar import Calendar
from datetime import date

from flask import Blueprint, render_template

from app.accounts.login import current_player
from app.core.calendar import ONE_DAY
from app.core.problems import Problem
from app.plays import daily
from app.rules.messages import Message
from app.scores import boards
from app.scores.periods import DayQuery, challenge_day
from app.web.bodies import read_query

pages = Blueprint("daily", __name__)

LEADERS_SHOWN = 3


@pages.get("/daily")
def day() -> str:
    """Shows today's challenges, or those of the past day that the query names."""
    if not daily.daily_games():
        raise Problem(404, "no_daily", Message("None of this site's games has a daily challenge."))
    player, shown, today = current_player(), read_query(DayQuery).resolve(), challenge_day()
    weeks = Calendar().monthdayscalendar(shown.year, shown.month)
    first, last = shown.replace(day=1), shown.replace(day=max(weeks[-1]))
    leaders = boards.BoardQuery(daily=str(shown), per_page=LEADERS_SHOWN)
    return render_template(
        "daily/day.html",
        day=shown,
        today=today,
        document=daily.day_document(player, shown),
        boards={game.id: boards.read_board(game, leaders, player) for game in daily.daily_games()},
        weeks=[[shown.replace(day=each) if each else None for each in week] for week in weeks],
        done_by_day=daily.count_done(player, first, last),
        month_before=first - ONE_DAY if first > date.min else None,
        month_after=last + ONE_DAY if last < today else None,
    )
