"""How one play's score compares with goals and with other scores, for the result card."""

from sqlalchemy import select
from typing_extensions import TypedDict

from app.core.site import now_ms
from app.db import db
from app.models import Play, Player, Result
from app.scores import boards
from app.scores.goals import PlayGoal, goals_of_play
from app.scores.periods import board_name, daily_board_name, is_daily_open
from app.scores.streaks import current_streak

MIN_PLAYERS_TO_COMPARE = 10


class Standing(TypedDict):
    """How a score compares.

    `rank` is that of the caller's best, or for a guest the rank that this score would have.
    `better_than` is the percentage of other players whose best is lower, once there are ten.
    `previous_best` is the best of the caller's other plays. `practice_rank` is the rank that
    practice on a past day's challenge would have had on that day's board.
    """

    recorded: bool
    rank: int | None
    players: int
    personal_best: bool
    best: int | None
    better_than: int | None
    streak: int | None
    previous_best: int | None
    practice_rank: int | None
    goals: list[PlayGoal]


def standing_document(play: Play, player: Player) -> Standing:
    board = board_name(play.game, play.mode, "all", now_ms(), play.variant)
    if play.daily:
        board = daily_board_name(play.game, play.daily)
    result = db.session.get(Result, (play.id, player.id))
    two_best = db.session.scalars(
        select(Result)
        .filter_by(player_id=player.id, game=play.game, mode=play.mode, daily=play.daily)
        .filter_by(variant=play.variant)
        .order_by(Result.score.desc(), Result.tie1, Result.tie2, Result.earned_ms)
        .limit(2)
    ).all()
    best = next(iter(two_best), None)
    own, total = boards.own_entry(board, player), boards.count_entries(board)
    rank, better_than = own["rank"] if own else None, None
    if result:
        rank = rank or boards.count_ahead(board, result.sort_key) + 1
        others = total - bool(own)
        if others >= MIN_PLAYERS_TO_COMPARE:
            lower = total - boards.count_ahead(board, [1 - result.score])
            better_than = 100 * lower // others
    return {
        "recorded": result is not None,
        "rank": rank,
        "players": total,
        "personal_best": best is not None and best.play_id == play.id,
        "best": best.score if best else None,
        "better_than": better_than,
        "streak": current_streak(player) if play.daily else None,
        "previous_best": next((each.score for each in two_best if each.play_id != play.id), None),
        "practice_rank": _practice_rank(play, board),
        "goals": goals_of_play(play, player, result),
    }


def _practice_rank(play: Play, board: str) -> int | None:
    if play.kind != "practice" or not play.daily or is_daily_open(play.daily):
        return None
    outcome = play.rules.outcome(play.state, 1)
    if not outcome.recorded:
        return None
    return boards.count_ahead(board, (-outcome.score, *outcome.ties, play.updated_ms)) + 1
