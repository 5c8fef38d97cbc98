"""Works skeletons out anew, now that a Latin letter too can pass for another.

Of two names that now look alike, both stay, and the one with the look-alike keeps its old skeleton.
"""

import sqlalchemy as sa
from alembic import op

# A stored skeleton is of use only if it is what the running release would work out.
from app.accounts.names import name_skeleton

revision = "0015"
down_revision = "0014"


def upgrade() -> None:
    _renew("players", "username", "name_skeleton")
    _renew("removed_names", "name", "skeleton")
    _renew("room_members", "nickname", "name_skeleton", "room_code")
    _renew("duel_names", "nickname", "skeleton", "venue")


def _renew(table_name: str, name: str, skeleton: str, *unique_within: str) -> None:
    table = sa.table(table_name, *map(sa.column, (name, skeleton, *unique_within)))
    connection = op.get_bind()
    rows = connection.execute(sa.select(table).where(table.c[skeleton].is_not(None))).all()
    taken = {tuple(row[1:]) for row in rows}
    for text, old, *scope in rows:
        if text.isascii() or (new := name_skeleton(text), *scope) in taken:
            continue
        taken.add((new, *scope))
        own = [table.c[column] == value for column, value in zip(unique_within, scope, strict=True)]
        connection.execute(
            table.update().where(table.c[skeleton] == old, *own).values({skeleton: new})
        )
