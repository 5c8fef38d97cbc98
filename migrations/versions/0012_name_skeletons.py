"""Gives older accounts their skeletons. Of two names that look alike, the later one keeps none."""

import sqlalchemy as sa
from alembic import op

# A stored skeleton is of use only if it is what the running release would work out.
from app.accounts.names import name_skeleton

revision = "0012"
down_revision = "0011"


def upgrade() -> None:
    players = sa.table("players", *map(sa.column, ("id", "username", "name_skeleton")))
    connection = op.get_bind()
    named = sa.select(players).where(players.c.username.is_not(None)).order_by(players.c.id)
    accounts = connection.execute(named).all()
    taken = {account.name_skeleton for account in accounts}
    for account in accounts:
        skeleton = name_skeleton(account.username)
        if account.name_skeleton is None and skeleton not in taken:
            taken.add(skeleton)
            own = players.update().where(players.c.id == account.id)
            connection.execute(own.values(name_skeleton=skeleton))
