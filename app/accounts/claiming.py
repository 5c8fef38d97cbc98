"""Passes everything that a guest has earned to the account that it logs in to."""

from sqlalchemy import Connection, select

from app.accounts.tables import players
from app.db.schema import metadata
from app.plays.tables import plays
from app.scores import recording
from app.scores.tables import results


def claim(tx: Connection, guest_id: int, account_id: int, now_ms: int) -> None:
    # A move that was read before the claim is judged again after it.
    seated = (plays.c.seat1_id == guest_id) | (plays.c.seat2_id == guest_id)
    tx.execute(plays.update().where(seated).values(revision=plays.c.revision + 1))
    tx.execute(plays.update().where(plays.c.owner_id == guest_id).values(idempotency_key=None))
    _keep_earlier_daily_attempts(tx, guest_id, account_id)
    _keep_better_duel_results(tx, guest_id, account_id)
    for table in metadata.sorted_tables:
        for column in table.columns:
            if column.info.get("claimed"):
                tx.execute(table.update().where(column == guest_id).values({column: account_id}))
    tx.execute(players.delete().where(players.c.id == guest_id, players.c.username.is_(None)))
    recording.rebuild_bests(tx, account_id, now_ms)


def _keep_earlier_daily_attempts(tx: Connection, guest_id: int, account_id: int) -> None:
    guests, own = plays.alias(), plays.alias()
    pairs = (
        select(guests.c.id, guests.c.created_ms, own.c.id, own.c.created_ms)
        .join_from(guests, own, guests.c.daily_entry == own.c.daily_entry)
        .where(guests.c.owner_id == guest_id, own.c.owner_id == account_id)
    )
    for guest_play, guest_ms, own_play, own_ms in tx.execute(pairs).all():
        later = guest_play if guest_ms >= own_ms else own_play
        practice = {"daily_entry": None, "unranked": "practice", "revision": plays.c.revision + 1}
        tx.execute(plays.update().where(plays.c.id == later).values(practice))
        tx.execute(results.delete().where(results.c.play_id == later))


def _keep_better_duel_results(tx: Connection, guest_id: int, account_id: int) -> None:
    guests, own = results.alias(), results.alias()
    pairs = (
        select(guests.c.play_id, guests.c.score > own.c.score)
        .join_from(guests, own, guests.c.play_id == own.c.play_id)
        .where(guests.c.player_id == guest_id, own.c.player_id == account_id)
    )
    for play_id, guest_did_better in tx.execute(pairs).all():
        worse = account_id if guest_did_better else guest_id
        tx.execute(results.delete().filter_by(play_id=play_id, player_id=worse))
