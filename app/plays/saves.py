"""Games in progress: a player's unfinished plays, and the one of each game that is the save."""

from sqlalchemy import ColumnElement, Select, literal_column, select

from app.catalogue import Game
from app.core.problems import Problem, invalid
from app.core.site import now_ms
from app.db import db, execute_write, upsert
from app.models import Play, Player, Save
from app.plays.loading import load_own_play
from app.rules.messages import Message

AUTOSAVE_TURN = 3
# As a literal, which lets the database use its index of unfinished plays.
IS_PLAYING: ColumnElement[bool] = Play.status == literal_column("'playing'")


def select_unfinished(player: Player, game: Game, mode: str | None = None) -> Select[Play]:
    """Selects the plays of a game that have a move or were saved, newest move first.

    A mode with a page of its own is left out unless it is asked for.
    """
    saved = select(Save.play_id).filter_by(player_id=player.id, game=game.id).scalar_subquery()
    return (
        select(Play)
        .where(Play.seat1_id == player.id, Play.game == game.id, IS_PLAYING)
        .where(Play.mode == mode if mode else Play.mode.not_in(game.paged_modes))
        .where(Play.kind != "contest")
        .where(Play.has_rules_in(game), Play.has_moves() | (Play.id == saved))
        .order_by(Play.updated_ms.desc(), Play.id)
    )


def find_save(player: Player, game: Game) -> Play | None:
    """Returns the unfinished play that was last saved or, from its third move on, last played.

    A daily challenge or a rival's deal becomes the save only by being saved.
    """
    if not game.is_solo:
        return None
    unfinished = select_unfinished(player, game).limit(1)
    played = db.session.scalar(
        unfinished.where(Play.turn1 >= AUTOSAVE_TURN).filter_by(daily=None, rival_id=None)
    )
    save = db.session.get(Save, (player.id, game.id))
    saved = db.session.scalar(unfinished.where(Play.id == save.play_id)) if save else None
    if save and saved and (not played or max(save.saved_ms, saved.updated_ms) >= played.updated_ms):
        return saved
    return played


def load_save(account: Player, game: Game) -> Play:
    """Returns the account's save of a game, or raises 404."""
    if play := find_save(account, game):
        return play
    raise Problem(404, "no_save", Message("You have no saved game of {game}.", game=game.title))


def save_play(account: Player, game: Game, play_id: str) -> Play:
    """Makes one of the account's unfinished plays its save."""
    if not game.is_solo:
        raise no_saves(game)
    play = load_own_play(play_id, account)
    if play.game != game.id:
        raise invalid(
            "play", Message("That play is not one of {game}.", game=game.title), "wrong_game"
        )
    if play.status != "playing":
        raise invalid(
            "play", Message("That game has ended, so there is nothing to save."), "play_ended"
        )
    if play.mode in game.paged_modes:
        raise invalid("play", Message("The mode {mode} has no saves.", mode=play.mode), "no_saves")
    if play.kind == "contest":
        raise invalid("play", Message("A contest's game is kept in its room, and cannot be saved."))
    values = {"play_id": play.id, "saved_ms": now_ms()}
    execute_write(
        upsert(Save)
        .values(player_id=account.id, game=game.id, **values)
        .on_conflict_do_update(index_elements=["player_id", "game"], set_=values)
    )
    return play


def no_saves(game: Game) -> Problem:
    return invalid("game", Message("{game} has no saves.", game=game.title), "no_saves")
