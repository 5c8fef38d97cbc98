"""What a player shows to others: their profile, and their own name or a generated one."""

import secrets
from typing import Literal

from sqlalchemy import delete, update

from app.accounts import credentials, removed_names
from app.accounts.names import name_skeleton
from app.db import db, transactional
from app.models import DuelName, Player
from app.nicknames import generate_nickname

Visibility = Literal["public", "private", "anonymous"]


def visibility_of(account: Player) -> Visibility:
    return "anonymous" if account.alias else "private" if account.is_private else "public"


@transactional
def set_visibility(account: Player, visibility: Visibility) -> str | None:
    """Stores the choice, and returns the generated name if there is one."""
    # With a public profile, its scores would tell whose the generated name is.
    alias = (account.alias or _new_alias()) if visibility == "anonymous" else None
    values = {
        "is_private": visibility != "public",
        "alias": alias,
        "alias_skeleton": alias and name_skeleton(alias),
    }
    db.session.execute(update(Player).filter_by(id=account.id).values(values))
    if alias:
        own = {"player_id": account.id, "skeleton": account.name_skeleton}
        db.session.execute(delete(DuelName).filter_by(**own))
    return alias


def _new_alias() -> str:
    while True:
        alias = f"{generate_nickname()} {10 + secrets.randbelow(90)}"
        if not (credentials.find_look_alike(alias) or removed_names.is_removed(alias)):
            return alias
