"""What every request must pass, and the headers that every answer gets."""

from contextlib import suppress
from typing import Any
from urllib.parse import urlsplit

from flask import Flask, Request, Response, abort
from flask.sessions import SecureCookieSession, SecureCookieSessionInterface

from app.core import limits
from app.core.problems import Problem
from app.core.settings import Settings
from app.core.site import current_site
from app.db.database import StorageUnavailable
from app.rules.messages import Message
from app.web.api import PREFIX
from app.web.bodies import too_large
from app.web.context import cookie_path, current_request, is_https, site_tag

SESSIONLESS_PATHS = (PREFIX, "/static/", "/metrics", "/service-worker.js", "/manifest.webmanifest")
UPLOAD_PATHS = (f"{PREFIX}/pictures", f"{PREFIX}/songs")
READ_METHODS = ("GET", "HEAD", "OPTIONS")


def init_app(app: Flask, settings: Settings) -> None:
    for_pages = page_headers(settings)
    app.session_interface = _FormSessions()

    @app.before_request
    def check_request() -> None:
        request = current_request()
        if "\0" in request.path:
            abort(404)
        if not app.secret_key and not request.path.startswith(SESSIONLESS_PATHS):
            raise StorageUnavailable("the key for forms could not be read")
        is_upload = request.path in UPLOAD_PATHS
        if (request.content_length or 0) > limits.MAX_BODY_BYTES and not is_upload:
            raise too_large()
        if request.method not in READ_METHODS and _is_cross_site(request, settings):
            detail = Message(
                "This request came from another site. If it did not, the proxy must pass the Host"
                " header on, or AFTERGLOW_PUBLIC_URL must name this site."
            )
            raise Problem(403, "cross_site", detail)

    @app.after_request
    def add_headers(response: Response) -> Response:
        headers = response.headers
        headers.add("X-Content-Type-Options", "nosniff")
        if "Cache-Control" not in headers:
            headers.add("Cache-Control", "no-store")
        if response.mimetype in ("text/html", "image/svg+xml"):
            headers.extend(for_pages)
        return response


def page_headers(settings: Settings) -> dict[str, str]:
    """Returns the headers that restrict what a page may do."""
    return {
        "Content-Security-Policy": _content_security_policy(settings),
        "Referrer-Policy": "same-origin",
    }


def _is_cross_site(request: Request, settings: Settings) -> bool:
    """Says whether another site's page sent the request.

    A script sends neither header, and over plain HTTP a browser sends only `Origin`.
    """
    environ = request.environ
    if environ.get("HTTP_SEC_FETCH_SITE", "same-origin") not in ("same-origin", "none"):
        return True
    origin = environ.get("HTTP_ORIGIN")
    if origin is None or origin.lower() == settings.public_origin:
        return False
    try:
        return urlsplit(origin).netloc.lower() != request.host.lower()
    except ValueError:
        return True


def _content_security_policy(settings: Settings) -> str:
    sheets = " https://fonts.googleapis.com" if settings.google_fonts else ""
    fonts = "; font-src https://fonts.gstatic.com" if settings.google_fonts else ""
    ancestors = " ".join(settings.frame_ancestors) or "'none'"
    return (
        f"default-src 'self'; script-src 'self'; style-src 'self'{sheets}{fonts}; "
        "img-src 'self' data: blob:; object-src 'none'; base-uri 'none'; form-action 'self'; "
        f"frame-ancestors {ancestors}"
    )


class _UnsavedSession(SecureCookieSession):
    """Lasts for one request. Flask's own null session refuses what Flask-Login writes to it."""


class _FormSessions(SecureCookieSessionInterface):
    """Opens Flask's session for pages only. It holds just form tokens and flashed messages."""

    null_session_class = _UnsavedSession  # type: ignore[assignment]

    def open_session(self, app: Flask, request: Request) -> Any:
        if request.path.startswith(SESSIONLESS_PATHS):
            return self.make_null_session(app)
        with suppress(StorageUnavailable):
            app.secret_key = app.secret_key or current_site.derive_key("forms")
        return super().open_session(app, request)

    def get_cookie_name(self, app: Flask) -> str:
        return f"afterglow-forms-{site_tag()}"

    def get_cookie_path(self, app: Flask) -> str:
        return cookie_path()

    def get_cookie_secure(self, app: Flask) -> bool:
        return is_https()
