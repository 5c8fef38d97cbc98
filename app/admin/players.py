"""What an administrator or a command can do to an account. Each action is logged."""

from typing import Literal

from pydantic import Field
from sqlalchemy import select, update

from app.accounts import removed_names
from app.accounts.names import name_key
from app.accounts.permissions import has_admin_role, is_administrator, require_passwords
from app.admin.log import Actor, record
from app.catalogue import current_games
from app.core.paging import Page, Paging
from app.core.problems import Problem
from app.db import db, execute_write, transactional
from app.models import Player, Result
from app.players import moderation
from app.plays import removal
from app.rules.messages import Message


class PlayerQuery(Paging):
    q: str = Field(default="", max_length=100, pattern=r"^[^\x00]*$")
    only: Literal["banned", "teachers", "administrators"] | None = None


def find_accounts(query: PlayerQuery) -> Page:
    """Returns the accounts whose names hold the text: an exact match first, then the newest."""
    key = name_key(query.q)
    found = select(Player).where(Player.name_key.is_not(None))
    if key:
        found = found.where(
            Player.name_key.contains(key, autoescape=True)
            | Player.alias.icontains(key, autoescape=True)
        )
        found = found.order_by(Player.name_key != key)
    if query.only:
        kinds = {
            "banned": Player.banned_ms.is_not(None),
            "teachers": Player.is_teacher.is_(True),
            "administrators": has_admin_role(),
        }
        found = found.where(kinds[query.only])
    return query.paginate(found.order_by(Player.id.desc()))


def load_account(player_id: int) -> Player:
    """Returns the account with this id, or raises 404."""
    account = db.session.get(Player, player_id)
    if account is None or not account.is_authenticated:
        raise Problem(
            404, "no_such_player", Message("There is no such account. It may have been deleted.")
        )
    return account


@transactional
def rename(actor: Actor, account: Player, new_name: str) -> str:
    """Renames an account, and keeps its old name taken. Returns the new name as it is stored."""
    old_name = account.username or ""
    name = moderation.rename_account(account, new_name)
    removed_names.keep_taken(old_name, account.id)
    removed_names.free(name)
    if name != old_name:
        record(actor, "renamed", old_name, f"to {name}", account.id)
    return name


@transactional
def set_banned(actor: Actor, account: Player, banned: bool) -> None:
    if banned:
        _protect_administrator(actor, account)
    if account.is_active == banned:
        moderation.set_banned(account, banned)
        record(actor, "banned" if banned else "unbanned", account.username, subject_id=account.id)


def reset_password(actor: Actor, account: Player) -> str:
    """Logs an account out everywhere, and returns its new password."""
    require_passwords()
    _protect_administrator(actor, account)
    password = moderation.reset_password(account)
    record(actor, "reset the password of", account.username, subject_id=account.id)
    return password


def delete(actor: Actor, account: Player) -> None:
    """Deletes an account and its data, and keeps its name taken."""
    _protect_administrator(actor, account)
    removed_names.keep_taken(account.username or "", account.id)
    moderation.delete_account(account)
    record(actor, "deleted", moderation.deleted_name(account.id))


@transactional
def set_administrator(actor: Actor, account: Player, is_admin: bool) -> None:
    changed = update(Player).where(
        Player.id == account.id, (Player.is_admin != is_admin) | Player.admin_until_ms.is_not(None)
    )
    if execute_write(changed.values(is_admin=is_admin, admin_until_ms=None)):
        record(
            actor, "promoted" if is_admin else "demoted", account.username, subject_id=account.id
        )


@transactional
def set_teacher(actor: Actor, account: Player, is_teacher: bool) -> None:
    changed = update(Player).where(Player.id == account.id, Player.is_teacher != is_teacher)
    if execute_write(changed.values(is_teacher=is_teacher)):
        action = "made a teacher of" if is_teacher else "ended the teacher's role of"
        record(actor, action, account.username, subject_id=account.id)


@transactional
def remove_score(actor: Actor, account: Player, play_id: str) -> None:
    """Removes the score that an account earned in a play, or raises 404."""
    result = db.session.get(Result, (play_id, account.id))
    detail = _describe(result) if result else ""
    removal.remove_score(play_id, account.id)
    record(actor, "removed a score of", account.username, detail, account.id)


@transactional
def free_name(actor: Actor, name: str) -> None:
    """Lets anybody take a removed name again, or raises 404."""
    if (removed := removed_names.free(name)) is None:
        raise Problem(404, "no_such_name", Message("That is not one of the removed names."))
    if removed.name:
        record(actor, "freed the name", name, subject_id=removed.player_id)
    else:
        record(actor, "freed the name of a deleted account")


def _describe(result: Result) -> str:
    game = current_games.get(result.game)
    return f"({result.score:,} in {game.title if game else result.game})"


def _protect_administrator(actor: Actor, account: Player) -> None:
    """Keeps administrators from locking each other out, or acting in each other's name."""
    if actor and (account.is_admin or is_administrator(account)):
        detail = Message(
            "That cannot be done to an administrator here. Use `afterglow user demote` first."
        )
        raise Problem(403, "is_administrator", detail)
