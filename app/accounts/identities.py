"""Which account belongs to a person at the log-in provider. Only the issuer and subject say so."""

from sqlalchemy import delete, exc, insert, select, update

from app.accounts.oidc import Person, issuer
from app.core.clock import HOUR_MS
from app.core.problems import Problem
from app.core.site import current_site, now_ms
from app.db import db, execute_write, transactional
from app.models import Identity, Player
from app.rules.messages import Message

GROUP_TRUSTED_MS = 8 * HOUR_MS
"""How long the provider's word on the administrators' group holds, before it is asked again."""


def find_account(person: Person) -> Player | None:
    linked = select(Player).join(Identity).filter_by(issuer=issuer(), subject=person.subject)
    return db.session.scalar(linked)


def is_linked(account: Player) -> bool:
    own = select(Identity).filter_by(issuer=issuer(), player_id=account.id)
    return db.session.scalar(own) is not None


def link(account: Player, person: Person) -> None:
    """Ties an account to a person, or raises 409 if either is tied to another."""
    values = {"issuer": issuer(), "subject": person.subject, "player_id": account.id}
    try:
        execute_write(insert(Identity).values(values))
    except exc.IntegrityError:
        if find_account(person) != account:
            name = current_site.settings.oidc_name
            detail = Message(
                "That log-in of {name} belongs to another account here, or this account has one "
                "already.",
                name=name,
            )
            raise Problem(409, "already_linked", detail) from None
    apply_group(account, person)


@transactional
def unlink(account: Player) -> None:
    db.session.execute(delete(Identity).filter_by(player_id=account.id))
    db.session.execute(update(Player).filter_by(id=account.id).values(admin_until_ms=None))


def apply_group(account: Player, person: Person) -> None:
    """Makes the account an administrator for a while, or ends that, as the group says."""
    until_ms = now_ms() + GROUP_TRUSTED_MS if person.is_in_admin_group else None
    execute_write(update(Player).filter_by(id=account.id).values(admin_until_ms=until_ms))
