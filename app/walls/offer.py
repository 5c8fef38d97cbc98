"""The games that a wall offers. Any of them may have left the catalogue since it was chosen."""

from app.catalogue import Game, current_games
from app.core.problems import invalid
from app.models import Wall
from app.rules.messages import Message


def find_queue_game() -> Game | None:
    """Returns the duel that a wall can host: the first game that has wall pages."""
    return next((game for game in current_games.values() if game.has_wall_pages), None)


def possible_games() -> list[Game]:
    """Lists what an operator can choose from: every game for one, and the wall's duel."""
    duel = find_queue_game()
    return [game for game in current_games.values() if game.is_solo or game is duel]


def games_at(wall: Wall) -> list[Game]:
    """Lists the games on offer, in the catalogue's order. With none chosen, that is the duel."""
    possible, chosen = possible_games(), (wall.games or "").split()
    offered = [game for game in possible if game.id in chosen]
    return offered or [game for game in possible if not game.is_solo]


def game_for(wall: Wall, picked: str | None) -> Game | None:
    """Returns the game that was picked if it is on offer, and else the duel or the first game."""
    return min(games_at(wall), key=lambda game: (game.id != picked, game.is_solo), default=None)


def require_game(wall: Wall, game_id: str) -> Game:
    """Returns a game that is on offer, or raises 422."""
    offered = {game.id: game for game in games_at(wall)}
    if game_id not in offered:
        raise invalid("game", Message("This wall does not offer that game."), "not_on_offer")
    return offered[game_id]
