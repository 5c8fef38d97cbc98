from app.catalogue import find_game
from app.plays.play import load_own, no_such_play
from app.scores import boards
from app.scores.standing import Standing, standing
from app.web.api import Api
from app.web.context import caller, site

api = Api("scores")


@api.operation("GET /leaderboards/<game>", boards.Board, query=boards.BoardQuery)
def get_leaderboard(game: str, query: boards.BoardQuery) -> boards.Board:
    """Each account's best, from high to low, and the caller's own."""
    return boards.read_board(site(), find_game(game), query, caller())


@api.operation("GET /plays/<play_id>/standing", Standing)
def get_standing(play_id: str) -> Standing:
    """How the score of one of the caller's plays stands."""
    player = caller()
    if player is None:
        raise no_such_play()
    return standing(site(), load_own(site(), play_id, player), player)
