"""Renaming, banning and deleting an account."""

from sqlalchemy import Connection, exc, select

from app.accounts import sessions
from app.accounts.access import name_taken
from app.accounts.names import checked_name, name_key
from app.accounts.tables import players
from app.core.site import Site
from app.plays import referee
from app.plays.play import held_by
from app.plays.tables import plays
from app.scores import recording
from app.scores.tables import results


def rename(site: Site, player_id: int, username: str) -> str:
    name = checked_name(username)
    renamed = (
        players.update().filter_by(id=player_id).values(username=name, name_key=name_key(name))
    )
    try:
        site.db.execute(renamed)
    except exc.IntegrityError:
        raise name_taken() from None
    return name


def set_banned(site: Site, player_id: int, banned: bool) -> None:
    """A ban keeps the data and the name, and hides the scores."""
    now_ms = site.clock()

    def change(tx: Connection) -> None:
        banned_ms = now_ms if banned else None
        tx.execute(players.update().filter_by(id=player_id).values(banned_ms=banned_ms))
        sessions.end_all(tx, player_id)
        recording.rebuild_bests(tx, player_id, now_ms)

    site.db.write(change)


def delete(site: Site, player_id: int) -> None:
    """A duel in which somebody else has a seat or a score stays theirs, without this name."""
    others_score = select(results.c.play_id).where(
        results.c.play_id == plays.c.id, results.c.player_id != player_id
    )
    alone = (
        (plays.c.seat1_id.is_(None) | (plays.c.seat1_id == player_id))
        & (plays.c.seat2_id.is_(None) | (plays.c.seat2_id == player_id))
        & ~others_score.exists()
    )
    running_duels = select(plays.c.id).where(
        held_by(player_id), ~alone, plays.c.status == "playing"
    )
    for (play_id,) in site.db.all(running_duels):
        referee.amend(site, play_id, lambda change: change.leave())

    def erase(tx: Connection) -> None:
        tx.execute(
            plays.delete().where(held_by(player_id) | (plays.c.owner_id == player_id), alone)
        )
        tx.execute(players.delete().filter_by(id=player_id))

    site.db.write(erase)
