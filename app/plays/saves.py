"""An account's one saved play of each game."""

from collections.abc import Sequence

from sqlalchemy import delete, literal, select

from app.catalogue import Game
from app.core.problems import Problem, invalid
from app.db import db, execute_write, upsert
from app.models import Play, Player, Save
from app.plays.loading import load_own_play

AUTOSAVE_TURN = 3


def affects_save(before: Play, after: Play) -> bool:
    return after.status != before.status or before.turn < AUTOSAVE_TURN <= after.turn


def update_autosave(before: Play, after: Play) -> None:
    """Makes a play the save at its third move, and clears the save when it ends."""
    if after.status != before.status:
        execute_write(delete(Save).filter_by(play_id=after.id))
    elif before.turn < AUTOSAVE_TURN <= after.turn and _is_autosaved(after):
        _store_save(after)


def save_play(account: Player, game: Game, play_id: str) -> Play:
    """Makes one of the account's unfinished plays its save."""
    if not game.is_solo:
        raise invalid("game", f"{game.title} has no saves.", "no_saves")
    play = load_own_play(play_id, account)
    if play.game != game.id:
        raise invalid("play", f"That play is not one of {game.title}.", "wrong_game")
    if not _store_save(play):
        raise invalid("play", "That game has ended, so there is nothing to save.", "play_ended")
    return play


def load_save(account: Player, game: Game) -> Play:
    """Returns the account's saved play of a game, or raises 404."""
    for play in list_saves(account):
        if play.game == game.id:
            return play
    raise Problem(404, "no_save", f"You have no saved game of {game.title}.")


def list_saves(player: Player) -> Sequence[Play]:
    saved = select(Play).join(Save).where(Save.player_id == player.id)
    return db.session.scalars(saved.where(Play.status == "playing", Play.has_rules())).all()


def _is_autosaved(play: Play) -> bool:
    return play.is_solo and not play.daily and not play.rival_id


def _store_save(play: Play) -> bool:
    """Points the save at `play`. Returns False for a guest, or for a play that has ended."""
    row = (
        select(Player.id, literal(play.game), Play.id)
        .join_from(Play, Player, Player.id == Play.seat1_id)
        .where(Play.id == play.id, Play.status == "playing", Player.username.is_not(None))
    )
    return bool(
        execute_write(
            upsert(Save)
            .from_select(["player_id", "game", "play_id"], row)
            .on_conflict_do_update(index_elements=["player_id", "game"], set_={"play_id": play.id})
        )
    )
