"""The cookie that holds a session's token, and the one that holds the browser's guest in reserve.

The reserve counts whenever the first cookie names no session. It is the token of a guest who was
set aside at a log-in, or else the token that the browser's first write will make a guest with.

Browsers send a host's cookies to all its ports. So each site marks its tokens with a tag, and
uses a cookie name of its own when `afterglow` already holds another site's token.
"""

import functools

from flask import Response, g
from werkzeug.http import parse_cookie

from app.accounts.sessions import LIFETIME_DAYS, is_token
from app.web.context import cookie_path, current_request, is_https, site_tag

SHARED_NAME = "afterglow"
COOKIE_SECONDS = LIFETIME_DAYS * 86_400


def session_token() -> str:
    """Returns the token in the request's cookie, or an empty string."""
    header = current_request().environ.get("HTTP_COOKIE", "")
    # Most requests have just the one cookie, and need no tag worked out.
    return _token_in(header, site_tag() if f"{SHARED_NAME}_" in header else "")


def set_session_token(token: str, had_session: bool, is_kept: bool) -> None:
    """Has the response set the token, or for an empty one delete the cookie."""
    cookies, own_name = current_request().cookies, f"{SHARED_NAME}_{site_tag()}"
    shared = cookies.get(SHARED_NAME)
    is_foreign = shared and not had_session and not shared.endswith(f".{site_tag()}")
    _set_cookie(own_name if own_name in cookies or is_foreign else SHARED_NAME, token, is_kept)


def reserve_token() -> str:
    """Returns the token in the request's reserve cookie, or an empty string."""
    token = current_request().cookies.get(_reserve_name(), "").partition(".")[0]
    return token if is_token(token) else ""


def set_reserve_token(token: str) -> None:
    """Has the response set the reserve, or for an empty token delete it."""
    if token or reserve_token():
        _set_cookie(_reserve_name(), token)


def send_cookies(response: Response) -> None:
    for name, (token, is_kept) in g.get("new_cookies", {}).items():
        response.set_cookie(
            name,
            token and f"{token}.{site_tag()}",
            max_age=(COOKIE_SECONDS if is_kept else None) if token else 0,
            path=cookie_path(),
            secure=is_https(),
            httponly=True,
            samesite="Lax",
        )


def _set_cookie(name: str, token: str, is_kept: bool = True) -> None:
    g.setdefault("new_cookies", {})[name] = (token, is_kept)


def _reserve_name() -> str:
    return f"{SHARED_NAME}_guest_{site_tag()}"


@functools.lru_cache(maxsize=1024)
def _token_in(header: str, tag: str) -> str:
    cookies = parse_cookie(header)
    value = cookies.get(f"{SHARED_NAME}_{tag}") or cookies.get(SHARED_NAME, "")
    return value.partition(".")[0]
