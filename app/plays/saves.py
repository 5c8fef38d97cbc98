"""One save an account and game. It points at a play, so it keeps up and never rewinds."""

from sqlalchemy import Connection, literal, select

from app.accounts.sessions import Player
from app.accounts.tables import players
from app.catalogue import GAMES, Game
from app.core.problems import Problem, invalid
from app.core.site import Site
from app.db.schema import upsert
from app.plays.play import SELECT_PLAYS, Play, find_all, load_own
from app.plays.tables import plays, saves

SAVED_FROM_TURN = 3


def keep_up(tx: Connection, before: Play, after: Play) -> None:
    if after.status != before.status:
        tx.execute(saves.delete().filter_by(play_id=after.id))
    elif before.turn < SAVED_FROM_TURN <= after.turn and _saves_itself(after):
        _bookmark(tx, after)


def put(site: Site, player: Player, game: Game, play_id: str) -> Play:
    if not game.is_solo:
        raise invalid("game", f"{game.title} has no saves.", "no_saves")
    play = load_own(site, play_id, player)
    if play.game != game.id:
        raise invalid("play", f"That play is not one of {game.title}.", "wrong_game")
    if not site.db.write(lambda tx: _bookmark(tx, play)):
        raise invalid("play", "That game has ended, so there is nothing to save.", "play_ended")
    return play


def get(site: Site, player: Player, game: Game) -> Play:
    for play in all_of(site, player):
        if play.game == game.id:
            return play
    raise Problem(404, "no_save", f"You have no saved game of {game.title}.")


def all_of(site: Site, player: Player) -> list[Play]:
    saved = SELECT_PLAYS.join(saves).where(saves.c.player_id == player.id)
    return find_all(site, saved.where(plays.c.status == "playing"))


def _saves_itself(play: Play) -> bool:
    return GAMES[play.game].is_solo and not play.daily and not play.rival_id


def _bookmark(tx: Connection, play: Play) -> bool:
    """Does nothing for a guest, or for a play that has ended."""
    row = (
        select(players.c.id, literal(play.game), plays.c.id)
        .join_from(plays, players, players.c.id == plays.c.seat1_id)
        .where(plays.c.id == play.id, plays.c.status == "playing", players.c.username.is_not(None))
    )
    bookmark = (
        upsert(tx, saves)
        .from_select(["player_id", "game", "play_id"], row)
        .on_conflict_do_update(index_elements=["player_id", "game"], set_={"play_id": play.id})
    )
    return tx.execute(bookmark.returning(saves.c.play_id)).first() is not None
