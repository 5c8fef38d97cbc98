"""The API for leaderboards."""

from app.accounts.login import current_player
from app.catalogue import find_game
from app.scores import boards
from app.web.api import api_blueprint, returns

api = api_blueprint("scores")


@api.get("/leaderboards/<game>")
@returns(boards.Board)
def get_leaderboard(game: str, query: boards.BoardQuery) -> boards.Board:
    """Get each account's best, from high to low, and the caller's own."""
    return boards.read_board(find_game(game), query, current_player())
