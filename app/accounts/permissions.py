"""What the site's options let a caller do."""

from app.accounts.options import read_options
from app.core.problems import Problem
from app.models import Player


def is_administrator(player: Player | None) -> bool:
    return player is not None and player.is_admin and player.is_active


def require_may_host(player: Player | None) -> None:
    """Raises 403 unless this player, or a browser that has none yet, may host a room."""
    if detail := hosting_refusal(player):
        raise Problem(403, "may_not_host", detail)


def sign_ups_open() -> bool:
    return read_options().sign_ups_open


def require_sign_ups_open() -> None:
    if not sign_ups_open():
        detail = "This site takes no new accounts just now. You can still play as a guest."
        raise Problem(403, "sign_ups_closed", detail)


def hosting_refusal(player: Player | None) -> str | None:
    """Returns why this player may not host a room, or None if they may."""
    who = read_options().who_may_host
    if who == "accounts" and not (player and player.is_authenticated):
        return "On this site you need an account to host a room. Log in first."
    if who == "teachers" and not (is_administrator(player) or (player and player.is_teacher)):
        return "On this site only teachers can host a room."
    if who == "administrators" and not is_administrator(player):
        return "On this site only administrators can host a room."
    return None
