"""What the site's options let a caller do."""

from sqlalchemy import ColumnElement, func

from app.accounts import invitations
from app.accounts.options import read_options
from app.core.problems import Problem
from app.core.site import current_site, now_ms
from app.models import Player
from app.rules.messages import Message


def is_administrator(player: Player | None) -> bool:
    if not (player and player.is_authenticated and player.is_active):
        return False
    return player.is_admin or (player.admin_until_ms or 0) > now_ms()


def has_admin_role() -> ColumnElement[bool]:
    """Matches the administrators, whether a command or the provider's group made them."""
    return Player.is_admin | (func.coalesce(Player.admin_until_ms, 0) > now_ms())


def require_may_host(player: Player | None) -> None:
    """Raises 403 unless this player, or a browser that has none yet, may host a room."""
    if detail := hosting_refusal(player):
        raise Problem(403, "may_not_host", detail)


def sign_ups_open(is_vouched_for: bool = False) -> bool:
    """Says whether somebody needs no invitation. The log-in provider vouches for its people."""
    is_welcome = is_vouched_for or current_site.settings.access == "public"
    return is_welcome and read_options().sign_ups_open


def check_newcomer(invitation: str, is_vouched_for: bool = False) -> None:
    """Raises 403 unless this newcomer may sign up."""
    if sign_ups_open(is_vouched_for):
        return None
    if invitation:
        return invitations.check(invitation)
    detail = Message("This site takes no new accounts just now. You can still play as a guest.")
    if current_site.settings.access == "members":
        detail = Message("You need an invitation to join this site. Ask whoever runs it.")
    raise Problem(403, "sign_ups_closed", detail)


def require_passwords() -> None:
    if not current_site.settings.passwords:
        detail = Message(
            "This site has no passwords. Log in with {provider}.",
            provider=current_site.settings.oidc_name,
        )
        raise Problem(403, "passwords_off", detail)


def hosting_refusal(player: Player | None) -> str | None:
    """Returns why this player may not host a room, or None if they may."""
    who = read_options().who_may_host
    if who == "accounts" and not (player and player.is_authenticated):
        return Message("On this site you need an account to host a room. Log in first.")
    if who == "teachers" and not (is_administrator(player) or (player and player.is_teacher)):
        return Message("On this site only teachers can host a room.")
    if who == "administrators" and not is_administrator(player):
        return Message("On this site only administrators can host a room.")
    return None
