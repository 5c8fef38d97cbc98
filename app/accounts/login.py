"""Flask-Login, over the session table and its cookie.

`current_user` is a `Player` for an account and for a guest, but only an account is authenticated.
A browser that has never played is anonymous. A `request_loader` finds the player, so a session
starts and ends with `log_in` and `log_out` from here, which also set the cookie.
"""

from collections.abc import Callable
from contextlib import suppress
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
from app.core.site import current_site
from app.db import db
from app.db.database import StorageUnavailable
from app.models import Player
from app.rules.messages import Message
from app.web.api import is_api_request
from app.web.context import current_path, current_request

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
    app.jinja_env.globals.update(
        player_tag=lambda: player_tag(current_player()), may_browse=may_browse
    )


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


def may_browse() -> bool:
    """Says whether the home page and the leaderboards are open to the caller."""
    return current_site.settings.access == "public" or current_user.is_authenticated


def player_tag(player: Player | None) -> str:
    """Returns what a page knows its player by, so that it can tell when that changes."""
    return f"{player.id}-{player.created_ms % 1_000_000}" if player else NOBODY


def run_as_player(action: Callable[[Player], T]) -> T:
    """Runs an action that stores something for the caller, who becomes a guest if need be.

    The guest gets the browser's reserve token, so a request whose answer was lost finds the same
    guest when it is sent again. If the caller's guest logs in meanwhile in another tab, the action
    is done for that account, and the account's new cookie is left alone.
    """
    player = current_player() or _claiming_account()
    if player is None:
        token = cookies.reserve_token() or sessions.new_session_token()
        player = log_in(sessions.create_guest(token))
    player_id = player.id
    try:
        return action(player)
    except (exc.IntegrityError, ObjectDeletedError):
        db.session.rollback()
        if db.session.get(Player, player_id):
            raise
    g.pop("new_cookies", None)
    if account := _claiming_account():
        return action(account)
    raise _player_changed(None)


def log_in(session: NewSession, keep_guest: bool = False) -> Player:
    """Makes `session` this browser's. The old one ends, or with `keep_guest` goes into reserve."""
    old_token = g.token if current_player() else ""
    if keep_guest and current_guest():
        cookies.set_reserve_token(old_token)
    elif old_token:
        sessions.end_session(old_token)
    if session.token == cookies.reserve_token():
        cookies.set_reserve_token("")
    _send_token(session.token, session.is_kept)
    _become(session.player)
    return session.player


def log_out() -> None:
    """Ends this browser's session. After an account's, the guest in reserve comes back.

    While the storage cannot be used, the browser still forgets its token.
    """
    player = guest = None
    with suppress(StorageUnavailable):
        player = current_player()
        if player and player.is_authenticated:
            guest = sessions.find_session(cookies.reserve_token())
    if player and not g.had_session and cookies.session_token():
        return  # The session was ended elsewhere, and this is the guest who has just come back.
    if guest:
        cookies.set_reserve_token("")
    elif current_guest():
        cookies.set_reserve_token(sessions.new_session_token())
    _send_token(cookies.reserve_token() if guest else "")
    _become(guest.player if guest else None)
    if player:
        with suppress(StorageUnavailable):
            sessions.end_session(g.token)


def is_kept() -> bool:
    """Says whether this browser's session outlasts the browser."""
    found = current_player() and sessions.find_session(g.token)
    return bool(found and found.is_kept)


def _send_token(token: str, is_kept: bool = True) -> None:
    cookies.set_session_token(token, g.get("had_session", True), is_kept)


def _become(player: Player | None) -> None:
    """Makes a player `current_user` for the rest of this request."""
    if player:
        login_user(player, force=True)
    else:
        logout_user()
    g.player_tag = player_tag(player)


def _claiming_account() -> Player | None:
    token = cookies.session_token() or cookies.reserve_token()
    return sessions.find_claiming_account(token) if token else None


def _load_player(incoming: Request) -> Player | None:
    if "player_tag" in g:
        return None  # The first try raised, and the error's page asks again.
    g.player_tag = None
    token = cookies.session_token()
    found = sessions.find_session(token)
    g.had_session = found is not None
    if found is None and (found := sessions.find_session(token := cookies.reserve_token())):
        cookies.set_reserve_token("")
        _send_token(token)
    player, g.token = found.player if found else None, token
    expected, tag = incoming.headers.get(PLAYER_HEADER), player_tag(player)
    # A page that opened before the first deal belongs to whichever guest that deal makes.
    is_new_guest = expected == NOBODY and player and not player.is_authenticated
    if expected not in (None, tag) and not is_new_guest and is_api_request():
        raise _player_changed(player)
    with suppress(StorageUnavailable):
        if found and sessions.renew_if_due(token, found):
            _send_token(token, found.is_kept)
    g.player_tag = tag
    return player


def _player_changed(player: Player | None) -> Problem:
    detail = Message("Somebody has logged in or out in this browser since this page was opened.")
    return Problem(409, "player_changed", detail, username=player and player.username)


def _ask_to_log_in() -> AnyResponse:
    if is_api_request():
        raise Problem(401, "log_in_first", Message("Log in to do that."))
    back = current_path() if request.method == "GET" else url_for("accounts.own_account")
    return redirect(url_for("accounts.log_in", next=back))


def _describe_session(response: Response) -> Response:
    incoming = current_request()
    # Never on an answer that a cache could pass on to somebody else.
    is_private = incoming.method == "GET" and response.headers.get("Cache-Control") == "no-store"
    is_nobody = is_private and (g.get("player_tag") == NOBODY or not cookies.session_token())
    if is_nobody and not cookies.reserve_token():
        cookies.set_reserve_token(sessions.new_session_token())
    if tag := g.get("player_tag"):
        response.headers[PLAYER_HEADER] = tag
    if tag or is_nobody:
        cookies.send_cookies(response)
    return response
