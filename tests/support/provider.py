"""A real OpenID Connect provider on loopback, in a process of its own."""

import os
import subprocess
import sys
from contextlib import contextmanager
from operator import attrgetter

import requests

from tests.support.server import ROOT


class Provider:
    def __init__(self, port):
        self.issuer = f"http://127.0.0.1:{port}"
        self.settings = {"oidc_issuer": self.issuer, "oidc_name": "Elm School"}
        self.settings |= {"oidc_client_id": "arcade", "oidc_client_secret": "secret"}

    def describe(self, subject, **claims):
        requests.put(f"{self.issuer}/users/{subject}", json=claims, timeout=30).raise_for_status()

    def answer(self, url, **fields):
        """Fills in the provider's form, and returns where that leads."""
        answer = requests.post(url, data=fields, allow_redirects=False, timeout=30)
        return answer.headers["Location"]


@contextmanager
def run_provider():
    command = [sys.executable, "-m", "tests.support.provider"]
    environment = os.environ | {"AUTHLIB_INSECURE_TRANSPORT": "1"}
    with subprocess.Popen(command, cwd=ROOT, env=environment, stdout=subprocess.PIPE) as process:
        try:
            yield Provider(int(process.stdout.readline()))
        finally:
            process.kill()


def serve():
    import oidc_provider_mock
    from authlib.integrations.flask_oauth2.requests import FlaskOAuth2Request
    from oidc_provider_mock._app import OpenIDCode
    from werkzeug.serving import make_server

    # Its last release for Python 3.11 is written for an older Authlib, with other names for these.
    for name in ("data", "redirect_uri"):
        setattr(FlaskOAuth2Request, name, property(attrgetter(f"payload.{name}")))
    OpenIDCode.get_client_claims = lambda self, _: {"iss": self.get_jwt_config(None)["iss"]}
    OpenIDCode.resolve_client_private_key = lambda self, _: self.get_jwt_config(None)["key"]
    server = make_server("127.0.0.1", 0, oidc_provider_mock.app(require_nonce=True), threaded=True)
    print(server.server_port, flush=True)
    server.serve_forever()


if __name__ == "__main__":
    serve()
