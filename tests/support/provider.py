"""A real OpenID Connect provider on loopback."""

import os
from contextlib import contextmanager
from unittest.mock import patch

import oidc_provider_mock
import requests


class Provider:
    def __init__(self, server):
        self.server, self.issuer = server, f"http://localhost:{server.server_port}"
        self.settings = {"oidc_issuer": self.issuer, "oidc_name": "Elm School"}
        self.settings |= {"oidc_client_id": "arcade", "oidc_client_secret": "secret"}

    def describe(self, subject, **claims):
        requests.put(f"{self.issuer}/users/{subject}", json=claims, timeout=30).raise_for_status()

    def answer(self, url, **fields):
        """Fills in the provider's form, and returns where that leads."""
        return requests.post(url, data=fields, allow_redirects=False, timeout=30).headers[
            "Location"
        ]


@contextmanager
def run_provider():
    # It is the provider that needs this, to serve plain HTTP.
    with (
        patch.dict(os.environ, AUTHLIB_INSECURE_TRANSPORT="1"),
        oidc_provider_mock.run_server_in_thread(require_nonce=True) as server,
    ):
        yield Provider(server)
