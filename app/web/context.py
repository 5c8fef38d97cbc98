"""The site and the caller of the current request."""

import ipaddress
from urllib.parse import quote

from flask import Response, current_app, g, request

from app.accounts import sessions
from app.accounts.sessions import Player, Session
from app.core.problems import Problem
from app.core.site import Site

COOKIE = "afterglow"
COOKIE_SECONDS = sessions.LIFETIME_DAYS * 86_400


def site() -> Site:
    running: Site = current_app.extensions["afterglow"]
    return running


def caller() -> Player | None:
    """None for a browser that has never played."""
    if "player" not in g:
        token = request.cookies.get(COOKIE)
        g.player = sessions.find_player(site(), token) if token else None
    player: Player | None = g.player
    return player


def caller_or_new_guest() -> Player:
    return caller() or adopt(sessions.admit_guest(site()))


def account(purpose: str = "do that") -> Player:
    player = caller()
    if player is None or player.username is None:
        raise Problem(401, "log_in_first", f"Log in to {purpose}.")
    return player


def adopt(session: Session) -> Player:
    """Makes `session` this browser's, in place of any that it had."""
    if caller():
        sessions.end(site(), request.cookies[COOKIE])
    g.player, g.new_token = session.player, session.token
    return session.player


def log_out() -> None:
    if token := request.cookies.get(COOKIE):
        sessions.end(site(), token)
    g.player, g.new_token = None, ""


def send_cookie(response: Response) -> Response:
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


def is_https() -> bool:
    return request.is_secure or site().settings.public_url == f"https://{request.host.lower()}"


def address() -> str:
    """Whom a limit counts. One IPv6 subscriber has a whole /64."""
    text = request.remote_addr or ""
    try:
        parsed = ipaddress.IPv6Address(text)
    except ValueError:
        return text
    return str(parsed.ipv4_mapped or ipaddress.IPv6Network((int(parsed), 64), strict=False))


def public_link(path: str) -> str:
    return (site().settings.public_url or request.host_url.rstrip("/")) + path


def here() -> str:
    """This page's own path and query, to come back to."""
    query = request.query_string.decode(errors="ignore")
    return quote(request.path) + (f"?{query}" if query else "")
