"""Flask-Login, over the session table and its cookie.

`current_user` is a `Player` for an account and for a guest, but only an account is authenticated.
A browser that has never played is anonymous. A `request_loader` finds the player, so a session
starts and ends with `log_in` and `log_out` from here, which also set the cookie.
"""

from collections.abc import Callable
from typing import Any, TypeVar

from flask import Flask, Request, Response, g, redirect, request, url_for
from flask_login import (
    LoginManager,
    current_user,
    login_user,
    logout_user,
)
from sqlalchemy import exc
from sqlalchemy.orm.exc import ObjectDeletedError
from werkzeug.wrappers import Response as AnyResponse

from app.accounts import cookies, sessions
from app.accounts.sessions import NewSession
from app.core.problems import Problem
from app.models import Player
from app.web.api import is_api_request
from app.web.context import current_path

T = TypeVar("T")
PLAYER_HEADER = "Afterglow-Player"
NOBODY = "none"


def init_app(app: Flask) -> None:
    # Flask-Login skips the `request_loader` if it sees this cookie, so it must be no other app's.
    app.config.update(REMEMBER_COOKIE_NAME="afterglow-never-set", SESSION_PROTECTION=None)
    manager = LoginManager(app)
    manager.request_loader(_load_player)
    manager.unauthorized_handler(_ask_to_log_in)
    app.after_request(_describe_session)
    app.jinja_env.globals.update(player_tag=lambda: player_tag(current_player()))


def current_player() -> Player | None:
    """Returns `current_user`, or None for an anonymous browser."""
    user: Any = current_user._get_current_object()
    return user if isinstance(user, Player) else None


def current_account() -> Player:
    """Returns `current_user`, in a view that has `login_required`."""
    player = current_player()
    assert player is not None
    return player


def current_guest() -> Player | None:
    player = current_player()
    return None if player is None or player.is_authenticated else player


def player_tag(player: Player | None) -> str:
    """Returns what a page knows its player by, so that it can tell when that changes."""
    return f"{player.id}-{player.created_ms % 1_000_000}" if player else NOBODY


def run_as_player(action: Callable[[Player], T]) -> T:
    """Runs an action that stores something for the caller, who becomes a guest if need be.

    If the caller's guest logs in meanwhile in another tab, the action is done for that account,
    and the account's new cookie is left alone.
    """
    try:
        return action(current_player() or _claiming_account() or log_in(sessions.create_guest()))
    except (exc.IntegrityError, ObjectDeletedError):
        if account := _claiming_account():
            return action(account)
        raise


def log_in(session: NewSession, keep_guest: bool = False) -> Player:
    """Makes `session` this browser's. The old one ends, or with `keep_guest` returns at log-out."""
    if keep_guest and current_guest():
        cookies.set_parked_guest_token(cookies.session_token())
    elif current_player():
        sessions.end_session(cookies.session_token())
    cookies.set_session_token(session.token, had_session=current_player() is not None)
    _become(session.player)
    return session.player


def log_out() -> None:
    """Ends this browser's session. A guest that was set aside for it comes back."""
    had_session, parked = current_player() is not None, cookies.parked_guest_token()
    if token := cookies.session_token():
        sessions.end_session(token)
    if parked:
        cookies.set_parked_guest_token("")
    guest = sessions.find_player(parked) if parked else None
    cookies.set_session_token(parked if guest else "", had_session)
    _become(guest)


def _become(player: Player | None) -> None:
    """Makes a player `current_user` for the rest of this request."""
    if player:
        login_user(player, force=True)
    else:
        logout_user()
    g.player_tag = player_tag(player)


def _claiming_account() -> Player | None:
    token = cookies.session_token()
    return sessions.find_claiming_account(token) if token else None


def _load_player(incoming: Request) -> Player | None:
    if "player_tag" in g:
        return None  # The first try raised, and the error's page asks again.
    g.player_tag = None
    token = cookies.session_token()
    player = sessions.find_player(token) if token else None
    expected = incoming.headers.get(PLAYER_HEADER)
    # A page that opened before the first deal belongs to whichever guest that deal makes.
    is_new_guest = expected == NOBODY and player and not player.is_authenticated
    if expected not in (None, player_tag(player)) and not is_new_guest and is_api_request():
        detail = "Somebody has logged in or out in this browser since this page was opened."
        raise Problem(409, "player_changed", detail, username=player and player.username)
    g.player_tag = player_tag(player)
    return player


def _ask_to_log_in() -> AnyResponse:
    if is_api_request():
        raise Problem(401, "log_in_first", "Log in to do that.")
    back = current_path() if request.method == "GET" else url_for("accounts.own_account")
    return redirect(url_for("accounts.log_in", next=back))


def _describe_session(response: Response) -> Response:
    if tag := g.get("player_tag"):
        response.headers[PLAYER_HEADER] = tag
        cookies.send_cookies(response)
    return response
