"""How one play's score stands, for the result card."""

from sqlalchemy import select
from typing_extensions import TypedDict

from app.accounts.sessions import Player
from app.core.site import Site
from app.plays import daily
from app.plays.play import Play
from app.scores import boards
from app.scores.periods import board_name, daily_board_name
from app.scores.recording import Result
from app.scores.tables import results

ENOUGH_TO_COMPARE = 10


class Standing(TypedDict):
    """`rank` is that of the caller's best, or for a guest the rank that this score would have.

    `better_than` is the percentage of other players whose best is lower, once there are ten.
    """

    recorded: bool
    rank: int | None
    players: int
    personal_best: bool
    best: int | None
    better_than: int | None
    streak: int | None


def standing(site: Site, play: Play, player: Player) -> Standing:
    board = board_name(play.game, play.mode, "all", site.clock())
    if play.daily:
        board = daily_board_name(play.game, play.daily)
    row = site.db.one(select(results).filter_by(play_id=play.id, player_id=player.id))
    best = site.db.one(
        select(results.c.play_id, results.c.score)
        .filter_by(player_id=player.id, game=play.game, mode=play.mode, daily=play.daily)
        .order_by(results.c.score.desc(), results.c.tie1, results.c.tie2, results.c.earned_ms)
        .limit(1)
    )
    own, total = boards.own_entry(site, board, player.id), boards.size(site, board)
    rank, better_than = own["rank"] if own else None, None
    if row:
        rank = rank or boards.count_ahead(site, board, Result(*row).order) + 1
        others = total - bool(own)
        if others >= ENOUGH_TO_COMPARE:
            lower = total - boards.count_ahead(site, board, [1 - row.score])
            better_than = 100 * lower // others
    return {
        "recorded": row is not None,
        "rank": rank,
        "players": total,
        "personal_best": best is not None and best.play_id == play.id,
        "best": best.score if best else None,
        "better_than": better_than,
        "streak": daily.streak(site, player.id) if play.daily else None,
    }
