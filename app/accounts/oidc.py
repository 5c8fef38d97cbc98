"""Asks an OpenID Connect provider who somebody is. Authlib checks state, PKCE, nonce and token."""

import logging
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any, NamedTuple

from flask import current_app, request, session
from werkzeug.utils import redirect
from werkzeug.wrappers import Response

from app.core.problems import Problem
from app.core.site import current_site
from app.db import release_connection
from app.rules.messages import Message

log = logging.getLogger(__name__)

TIMEOUT_SECONDS = 5
MAX_SUBJECT_LENGTH = 255
GROUP_CLAIMS = ("groups", "roles")


class Person(NamedTuple):
    """Somebody whom the provider has vouched for."""

    subject: str
    name: str
    """What the provider calls them. It is only ever a suggestion."""
    is_in_admin_group: bool


def issuer() -> str:
    """Returns the issuer as identities store it, with or without a slash in the setting."""
    return (current_site.settings.oidc_issuer or "").rstrip("/")


def send_to_provider(callback_url: str, must_ask: bool, context: Mapping[str, Any]) -> Response:
    """Redirects to the provider. `context` comes back with its answer, even beside other tabs'."""
    with _provider() as client:
        scopes = ["openid", "profile"]
        offered = client.load_server_metadata().get("scopes_supported", ())
        if current_site.settings.oidc_admin_group and "groups" in offered:
            scopes.append("groups")
        prompt = {"prompt": "login"} if must_ask else {}
        attempt = client.create_authorization_url(callback_url, scope=" ".join(scopes), **prompt)
        client.save_authorize_data(redirect_uri=callback_url, context=context, **attempt)
    return redirect(attempt["url"])


def read_context() -> dict[str, Any] | None:
    """Returns the context of the log-in that this request ends, if this browser began one."""
    attempt = _client().framework.get_state_data(session, request.args.get("state"))
    return dict(attempt["context"]) if attempt else None


def receive_person() -> Person:
    """Checks the provider's answer, or raises 403 or 502."""
    if request.args.get("error") == "access_denied":
        name = current_site.settings.oidc_name
        raise Problem(403, "provider_refused", Message("{name} did not log you in.", name=name))
    with _provider() as client:
        token = client.authorize_access_token()
        claims, group = dict(token["userinfo"]), current_site.settings.oidc_admin_group
        lacks_groups = group and not claims.keys() & GROUP_CLAIMS
        if lacks_groups and "userinfo_endpoint" in client.server_metadata:
            claims = {**client.userinfo(token=token), **claims}
        subject = str(claims["sub"])
        if not 0 < len(subject) <= MAX_SUBJECT_LENGTH or not subject.isprintable():
            raise ValueError("the token's subject is empty, too long or not text")
    name = str(claims.get("preferred_username") or claims.get("given_name") or "")
    return Person(subject, name[:100], bool(group) and group.lstrip("/") in _groups(claims))


def _groups(claims: Mapping[str, Any]) -> Iterator[str]:
    """Yields groups and roles. Keycloak writes a group as a path, such as `/staff`."""
    for claim in GROUP_CLAIMS:
        value = claims.get(claim, [])
        yield from (
            str(each).lstrip("/") for each in (value if isinstance(value, list) else [value])
        )


@contextmanager
def _provider() -> Iterator[Any]:
    """Yields the client, and turns whatever the provider does wrong into a 502."""
    from requests import ConnectionError, Timeout

    release_connection()
    name = current_site.settings.oidc_name
    try:
        yield _client()
    except (ConnectionError, Timeout) as error:
        log.warning("the log-in provider %s did not answer: %s", issuer(), error)
        raise Problem(
            502,
            "provider_down",
            Message("{name} does not answer just now. Try again in a moment.", name=name),
        ) from None
    except Exception as error:
        # Its settings may have been mended by the next try, so they are read again.
        current_app.extensions.pop("oidc", None)
        log.error("the log-in provider %s failed: %.500r", issuer(), error)
        detail = Message(
            "{name} gave an answer that this site cannot use. If it happens again, tell "
            "whoever runs this site: its log has the cause.",
            name=name,
        )
        raise Problem(502, "provider_failed", detail) from None


def _client() -> Any:
    """Returns this worker's client. It is made at the first log-in, so no start-up waits for it."""
    from authlib.integrations.flask_client import OAuth

    if "oidc" not in current_app.extensions:
        settings = current_site.settings
        current_app.extensions["oidc"] = OAuth(current_app).register(
            "provider",
            client_id=settings.oidc_client_id,
            client_secret=settings.oidc_client_secret,
            server_metadata_url=f"{issuer()}/.well-known/openid-configuration",
            client_kwargs={"code_challenge_method": "S256", "default_timeout": TIMEOUT_SECONDS},
        )
    return current_app.extensions["oidc"]
