"""The people in front of a wall. A phone stays in line for as long as it keeps asking."""

from typing import NamedTuple

from sqlalchemy import Connection, bindparam, select

from app.accounts.sessions import Player
from app.core import limits
from app.core.problems import Problem
from app.core.site import Site
from app.db.prepared import Prepared
from app.db.schema import upsert
from app.walls.registry import Wall
from app.walls.tables import visitors

GONE_AFTER_MS = 30_000
SEEN_EVERY_MS = 5_000

IN_ORDER = Prepared(
    select(visitors.c.player_id, visitors.c.seen_ms)
    .where(visitors.c.wall_id == bindparam("id"))
    .order_by(visitors.c.queued_ms, visitors.c.player_id)
)


class Visitor(NamedTuple):
    player_id: int
    seen_ms: int

    def is_gone(self, now_ms: int) -> bool:
        return now_ms - self.seen_ms > GONE_AFTER_MS


def in_order(site: Site, wall: Wall) -> list[Visitor]:
    return [Visitor(*row) for row in site.db.fetch(IN_ORDER, {"id": wall.id})]


def join(site: Site, wall: Wall, player: Player) -> None:
    if site.settings.rate_limits and len(in_order(site, wall)) >= limits.VISITORS_A_WALL:
        raise Problem(429, "queue_full", "The queue for this wall is full.", retry_after=60)
    now_ms = site.clock()
    row = {"wall_id": wall.id, "player_id": player.id, "queued_ms": now_ms, "seen_ms": now_ms}
    site.db.write(lambda tx: tx.execute(upsert(tx, visitors).values(row).on_conflict_do_nothing()))


def check_in(site: Site, wall: Wall, player: Player) -> bool:
    """Says whether the player is a visitor, and notes that they are still there."""
    own = (visitors.c.wall_id == wall.id) & (visitors.c.player_id == player.id)
    seen_ms, now_ms = site.db.scalar(select(visitors.c.seen_ms).where(own)), site.clock()
    if seen_ms is not None and now_ms - seen_ms >= SEEN_EVERY_MS:
        site.db.execute(visitors.update().where(own).values(seen_ms=now_ms))
    return seen_ms is not None


def drop(tx: Connection, wall: Wall, player_ids: list[int]) -> None:
    tx.execute(
        visitors.delete().filter_by(wall_id=wall.id).where(visitors.c.player_id.in_(player_ids))
    )


def send_to_back(tx: Connection, wall: Wall, player_ids: list[int], now_ms: int) -> None:
    moved = visitors.update().filter_by(wall_id=wall.id).where(visitors.c.player_id.in_(player_ids))
    tx.execute(moved.values(queued_ms=now_ms))
