"""Where plays meet walls: who may put a game on one, and who may join a match."""

from app.accounts.sessions import Player
from app.catalogue import Game
from app.core.problems import invalid
from app.core.site import Site
from app.core.tokens import same
from app.plays import duels, referee
from app.plays.play import Play, load, no_such_play
from app.walls import codes, hosting, registry
from app.walls.shows import GAMES_ON_WALLS


def wall_for(site: Site, game: Game, key: str | None) -> int | None:
    if key is None:
        return None
    wall = registry.with_key(site, key)
    if game.id not in GAMES_ON_WALLS:
        raise invalid("wall", f"A wall cannot show {game.title}.", "not_for_walls")
    return wall.id


def visible_play(site: Site, play_id: str, player: Player | None, invite: str | None) -> Play:
    play = load(site, play_id)
    if not (play.seats_of(player) or (invite and invites(site, play, invite))):
        raise no_such_play()
    return play


def invites(site: Site, play: Play, code: str) -> bool:
    """A play's own invite does, and so do the key and the join code of the wall that shows it."""
    if same(code, play.invite):
        return True
    wall = registry.by_id(site, play.wall_id) if play.wall_id else None
    return wall is not None and codes.admits(site, wall, code)


def brought_up_to_date(site: Site, play: Play) -> Play:
    """Meets the play's deadlines, and starts the next match if one is due."""
    play = referee.up_to_date(site, play)
    if play.status == "playing":
        return play
    if wall := registry.by_id(site, play.wall_id) if play.wall_id else None:
        hosting.tend(site, wall)
        return load(site, play.id)
    # A match that nobody dealt was a wall's, and its players go back to that wall's queue.
    return duels.rematch_if_due(site, play) if play.invite else play
