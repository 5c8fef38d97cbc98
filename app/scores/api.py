"""The API for leaderboards and goals."""

from typing_extensions import TypedDict

from app.accounts.login import current_player
from app.catalogue import find_game
from app.scores import boards, goals
from app.web.api import api_blueprint, returns

api = api_blueprint("scores")


class GoalList(TypedDict):
    goals: list[goals.GoalEntry]


@api.get("/leaderboards/<game>")
@returns(boards.Board)
def get_leaderboard(game: str, query: boards.BoardQuery) -> boards.Board:
    """Get each account's best, from high to low, and the caller's own."""
    return boards.read_board(find_game(game), query, current_player())


@api.get("/goals")
@returns(GoalList)
def list_goals() -> GoalList:
    """List each game's goals, easiest first, and whether the caller's ranked scores meet them."""
    return {"goals": [each.entry for each in goals.progress_of(current_player())]}
