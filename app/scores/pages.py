from datetime import date, timedelta

from flask import Blueprint, render_template, request

from app.accounts.access import find_account
from app.catalogue import find_game
from app.core.clock import day_of
from app.core.problems import Problem
from app.plays import daily
from app.plays.play import find_all, newest_of
from app.scores import boards, profiles
from app.web.bodies import read_query
from app.web.context import account, caller, site

pages = Blueprint("scores", __name__)
FIRST_TAB = "tiles"


@pages.get("/leaderboard")
def leaderboard() -> str:
    query, player = read_query(boards.BoardQuery), caller()
    game_id = request.args.get("game")
    if not game_id:
        last = find_all(site(), newest_of(player.id).limit(1)) if player else []
        game_id = last[0].game if last else FIRST_TAB
        if last and query.mode is None:
            query.mode = last[0].mode
    game = find_game(game_id)
    board = boards.read_board(site(), game, query, player)
    today = day_of(site().clock())
    day = date.fromisoformat(query.daily) if query.daily else today
    return render_template(
        "scores/leaderboard.html",
        game=game,
        board=board,
        query=query,
        today=today,
        day=day,
        day_before=day - timedelta(days=1) if day > date.min else None,
        day_after=day + timedelta(days=1) if day < today else None,
    )


@pages.get("/profile")
def profile() -> str:
    """The name is in the query, since it may be "..", or hold a slash."""
    name, player = request.args.get("name"), caller()
    shown = find_account(site(), name or account("see your profile").username or "")
    if shown is None or shown.banned_ms is not None:
        raise Problem(404, "no_such_player", "There is no player of that name.")
    is_own = player is not None and player.id == shown.id
    return render_template(
        "scores/profile.html",
        shown=shown,
        is_own=is_own,
        bests=profiles.ranked_bests(site(), shown.id),
        streak=daily.streak(site(), shown.id),
        recent=profiles.recent_plays(site(), shown.id, is_own),
    )
