"""Flask-Login, over the session table and its cookie.

`current_user` is a `Player` for an account and for a guest, but only an account is authenticated.
A browser that has never played is anonymous. Use `log_in` and `log_out` from here: Flask-Login's
own pair keep the user in Flask's signed cookie, which a new password could not end.
"""

from typing import Any

from flask import Flask, Request, Response, g, redirect, request, url_for
from flask_login import AnonymousUserMixin, LoginManager, current_user
from werkzeug.wrappers import Response as AnyResponse

from app.accounts import sessions
from app.accounts.sessions import NewSession
from app.core.problems import Problem
from app.models import Player
from app.web.api import is_api_request
from app.web.context import current_path, is_https

COOKIE = "afterglow"
COOKIE_SECONDS = sessions.LIFETIME_DAYS * 86_400


def init_app(app: Flask) -> None:
    manager = LoginManager(app)
    # The rest serves Flask-Login's own cookies, which this site does not use.
    manager.session_protection = None
    manager._session_identifier_generator = lambda: None
    app.after_request_funcs[None].remove(manager._update_remember_cookie)
    manager.request_loader(_load_player)
    manager.unauthorized_handler(_ask_to_log_in)
    app.after_request(_send_cookie)


def session_token() -> str:
    """Returns the token in the request's cookie, or an empty string."""
    return request.cookies.get(COOKIE, "")


def current_player() -> Player | None:
    """Returns `current_user`, or None for an anonymous browser."""
    user: Any = current_user._get_current_object()
    return user if isinstance(user, Player) else None


def current_account() -> Player:
    """Returns `current_user`, in a view that has `login_required`."""
    player = current_player()
    assert player is not None
    return player


def current_player_or_new_guest() -> Player:
    return current_player() or log_in(sessions.create_guest())


def log_in(session: NewSession) -> Player:
    """Makes `session` this browser's, and ends the one that it had."""
    if current_player():
        sessions.end_session(session_token())
    g._login_user, g.new_token = session.player, session.token
    return session.player


def log_out() -> None:
    """Ends this browser's session, and deletes its cookie."""
    if token := session_token():
        sessions.end_session(token)
    g._login_user, g.new_token = AnonymousUserMixin(), ""


def _load_player(_request: Request) -> Player | None:
    token = session_token()
    return sessions.find_player(token) if token else None


def _ask_to_log_in() -> AnyResponse:
    if is_api_request():
        raise Problem(401, "log_in_first", "Log in to do that.")
    back = current_path() if request.method == "GET" else url_for("accounts.own_account")
    return redirect(url_for("accounts.log_in", next=back))


def _send_cookie(response: Response) -> Response:
    if (token := g.get("new_token")) is not None:
        response.set_cookie(
            COOKIE,
            token,
            max_age=COOKIE_SECONDS if token else 0,
            secure=is_https(),
            httponly=True,
            samesite="Lax",
        )
    return response
