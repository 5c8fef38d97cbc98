"""The leaderboard's page and its downloads."""

from datetime import date, timedelta

from flask import Blueprint, Response, render_template, request

from app.accounts.login import current_player
from app.catalogue import featured_game, find_game
from app.core import limits
from app.core.site import current_site
from app.db import db
from app.models import Play, Player
from app.scores import boards, downloads
from app.scores.periods import challenge_day, is_daily_open
from app.scores.ties import tie_parts, tie_rule
from app.web.bodies import read_query
from app.web.context import client_address

pages = Blueprint("scores", __name__)


@pages.get("/leaderboard")
def leaderboard() -> str:
    """Shows a leaderboard. With no game, or with `latest`, it is the one last played for."""
    query, player = read_query(boards.BoardQuery), current_player()
    game_id = request.args.get("game")
    game = find_game(game_id) if game_id else featured_game()
    wants_latest = not game_id or "latest" in request.args
    if last := player and wants_latest and _latest_play(player, game_id):
        game = last.catalogue_entry
        if (
            last.kind == "daily"
            and game.daily_mode
            and not request.args.keys() & {"mode", "period", "daily"}
        ):
            query.daily = last.daily
        query.mode = query.mode or (last.mode if last.mode in game.modes else None)
        if last.is_ranked and query.mode == last.mode and query.wanted_variant is None:
            query.variant = last.variant or None
    if query.mode in game.unranked_modes:
        query.mode = None
    board = boards.read_board(game, query, player)
    today = challenge_day()
    day = date.fromisoformat(query.daily) if query.daily else today
    return render_template(
        "scores/leaderboard.html",
        game=game,
        board=board,
        query=query,
        rules=game.rules_by_mode[board["mode"]],
        tie_parts=tie_parts,
        tie_rule=tie_rule,
        today=today,
        day=day,
        is_open=is_daily_open(query.daily),
        day_before=day - timedelta(days=1) if day > date.min else None,
        day_after=day + timedelta(days=1) if day < today else None,
    )


@pages.get("/leaderboard.xlsx")
def download() -> Response:
    game = find_game(request.args.get("game") or featured_game().id)
    return downloads.board_workbook(game, read_query(boards.BoardQuery))


@pages.get("/leaderboard.csv")
def download_csv() -> Response:
    current_site.throttle.count_in_worker(limits.LEADERBOARD_FILES_PER_ADDRESS, client_address())
    game = find_game(request.args.get("game") or featured_game().id)
    return downloads.board_csv(game, read_query(boards.BoardQuery))


def _latest_play(player: Player, game_id: str | None) -> Play | None:
    wanted = [Play.game == game_id] if game_id else []
    # A game's page deals as it opens, so a play with a move comes first.
    played = db.session.scalar(Play.newest_of(player.id, 1, Play.has_moves(), *wanted))
    return played or db.session.scalar(Play.newest_of(player.id, 1, *wanted))
