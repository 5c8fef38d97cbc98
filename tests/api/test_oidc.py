"""Single sign-on, against a real provider on loopback."""

import base64
import hashlib
import re
import socket
from urllib.parse import parse_qsl, urlsplit

import pytest
import requests

from app.accounts import oidc
from app.core.clock import HOUR_MS
from tests.support.admin import do, page_of
from tests.support.clients import PASSWORD, hidden_fields, submit
from tests.support.provider import run_provider
from tests.support.server import free_port


@pytest.fixture(scope="module")
def provider():
    with run_provider() as running:
        yield running


@pytest.fixture
def arcade(open_arcade, provider):
    return open_arcade(oidc_admin_group="staff", **provider.settings)


@pytest.fixture
def come_back(provider):
    """Goes to the provider as a subject, and returns the site's answer to the way back."""

    def go(client, subject, start="/login/oidc"):
        return client.web.get(provider.answer(client.web.get(start).location, sub=subject))

    return go


@pytest.fixture
def join(arcade, come_back):
    def sign_up(subject, name):
        client = arcade.guest()
        assert come_back(client, subject).location == "/login/oidc/finish"
        assert submit(client, "/login/oidc/finish", username=name).status_code == 303
        return client

    return sign_up


def name_of(client):
    return client.get("/me").ok()["username"]


def query_of(url):
    return dict(parse_qsl(urlsplit(url).query))


def test_an_account_follows_the_subject_and_never_the_name(arcade, provider, come_back, join):
    arcade.member("Robin")
    provider.describe("r2", preferred_username="Robin", email="robin@elm.example")
    newcomer = arcade.guest()
    come_back(newcomer, "r2")
    assert name_of(newcomer) is None
    assert 'value="Robin"' not in newcomer.web.get("/login/oidc/finish").text
    assert submit(newcomer, "/login/oidc/finish", username="robin").status_code == 409
    for _ in range(2):
        assert submit(newcomer, "/login/oidc/finish", username="Robin B").status_code == 303
    provider.describe("r2", preferred_username="Somebody else")
    elsewhere = arcade.guest()
    assert come_back(elsewhere, "r2", "/login/oidc?next=/daily").location == "/daily"
    assert (name_of(newcomer), name_of(elsewhere)) == ("Robin B", "Robin B")
    assert arcade.guest().log_in("Robin B", "").refusal == (401, "wrong_credentials")
    with run_provider() as other:
        arcade.restart(elsewhere, oidc_issuer=other.issuer)
        back = other.answer(elsewhere.web.get("/login/oidc").location, sub="r2")
        assert elsewhere.web.get(back).location == "/login/oidc/finish"


def test_the_code_is_bound_to_its_browser_by_state_pkce_and_nonce(
    arcade, provider, guest, monkeypatch
):
    url = guest.web.get("/login/oidc").location
    asked, back = query_of(url), provider.answer(url, sub="p")
    assert arcade.guest().web.get(back).status_code == 400
    posted, send = {}, requests.Session.send

    def note_form(session, request, **options):
        posted.update(parse_qsl(request.body or ""))
        return send(session, request, **options)

    monkeypatch.setattr(requests.Session, "send", note_form)
    assert guest.web.get(back).status_code == 303
    digest = hashlib.sha256(posted["code_verifier"].encode()).digest()
    assert base64.urlsafe_b64encode(digest).decode().rstrip("=") == asked["code_challenge"]
    assert guest.web.get(back).status_code == 400
    url = re.sub(r"nonce=\w+", "nonce=another", guest.web.get("/login/oidc").location)
    assert guest.web.get(provider.answer(url, sub="p")).status_code == 502


@pytest.mark.parametrize(("claim", "scores"), [("yes", [("Bo", 2)]), ("no", [])])
def test_it_asks_whether_the_guests_games_come_along(arcade, guest, join, come_back, claim, scores):
    join("bo", "Bo")
    guest.score_in_simon(2)
    assert "Are these yours?" in guest.web.get(come_back(guest, "bo").location).text
    assert submit(guest, "/login/oidc/finish").status_code == 422
    submit(guest, "/login/oidc/finish", claim=claim)
    assert (name_of(guest), guest.ranking("simon", "mode=strict")) == ("Bo", scores)


def test_the_next_person_at_the_computer_is_asked_who_they_are(arcade, guest, come_back, join):
    client = join("bo", "Bo")
    assert "prompt" not in query_of(client.web.get("/login/oidc").location)
    client.web.post("/logout", data=hidden_fields(client))
    assert query_of(client.web.get("/login/oidc").location)["prompt"] == "login"
    come_back(guest, "left the page open")
    arcade.clock.advance(11 * 60_000)
    assert submit(guest, "/login/oidc/finish", username="Thief").status_code == 400


def test_a_player_links_their_account_with_its_password(arcade, ada, come_back, join):
    join("taken", "Bo")
    assert submit(ada, "/account", action="link", password="a guess").status_code == 401
    for subject, status in (("taken", 409), ("ada", 303)):
        start = submit(ada, "/account", action="link", password=PASSWORD).location
        assert come_back(ada, subject, start).status_code == status
    come_back(elsewhere := arcade.guest(), "ada")
    assert name_of(elsewhere) == "Ada"
    do(ada, "/account", action="unlink", password=PASSWORD)
    assert come_back(arcade.guest(), "ada").location == "/login/oidc/finish"
    assert come_back(ada, "passer-by", "/login/oidc?link=1").location == "/login/oidc/finish"


@pytest.mark.parametrize(
    "claims", [{"groups": ["/staff"]}, {"groups": "staff"}, {"roles": ["staff"]}]
)
def test_a_group_makes_an_administrator_and_leaving_it_ends_that(
    arcade, provider, come_back, join, claims
):
    provider.describe("head", **claims)
    head = join("head", "Head")
    assert head.web.get("/admin/log").status_code == 200
    provider.describe("head", groups=["staff-room", "/old/staff"])
    arcade.clock.advance(8 * HOUR_MS)
    asked_again = head.web.get("/admin/log").location
    assert come_back(head, "head", asked_again).location == "/admin/log"
    assert head.web.get("/admin/log").status_code == 403


def test_closed_sign_ups_and_bans_hold(arcade, admin, come_back, join):
    join("bo", "Bo")
    do(admin, f"{page_of(arcade, 'Bo')}/ban")
    do(admin, "/admin/access", who_may_host="anyone")
    assert [come_back(arcade.guest(), each).status_code for each in ("bo", "new")] == [403, 403]
    [token] = re.findall(
        r"invitation=(\w+)", do(admin, "/admin/access/invitations", label="x", uses=1)
    )
    come_back(invited := arcade.guest(), "new", f"/login/oidc?invitation={token}")
    submit(invited, "/login/oidc/finish", username="Cy")
    assert name_of(invited) == "Cy"
    assert come_back(arcade.guest(), "newer", f"/login/oidc?invitation={token}").status_code == 403


def test_with_passwords_off_only_the_provider_logs_in(arcade, ada, guest, join):
    arcade.restart(guest, passwords="off", access="members")
    assert guest.log_in("Ada").refusal == (403, "passwords_off")
    typed = {"username": "Ada", "password": PASSWORD}
    assert guest.post("/accounts", typed).refusal == (403, "passwords_off")
    assert (
        guest.post("/recover", typed | {"recovery_code": ada.account["recovery_code"]}).status
        == 403
    )
    member = join("bo", "Bo")
    for client, path in ((guest, "/login"), (guest, "/signup"), (member, "/account")):
        assert 'type="password"' not in client.web.get(path).text
    assert submit(member, "/account", action="delete", username="Ada").status_code == 422
    assert submit(member, "/account", action="delete", username="bo").status_code == 303
    assert name_of(member) is None


def test_a_provider_that_is_down_slow_or_wrong_gets_a_clear_page(
    arcade, provider, guest, monkeypatch, caplog
):
    url = guest.web.get("/login/oidc").location
    refusal = guest.web.get(
        f"/login/oidc/callback?error=access_denied&state={query_of(url)['state']}"
    )
    assert "Elm School did not log you in" in refusal.text
    monkeypatch.setattr(oidc, "TIMEOUT_SECONDS", 0.3)
    with socket.create_server(("127.0.0.1", 0)) as silent:
        for port in (free_port(), silent.getsockname()[1]):
            arcade.restart(guest, oidc_issuer=f"http://127.0.0.1:{port}")
            assert "Elm School does not answer" in guest.web.get("/login/oidc").text
    monkeypatch.undo()
    arcade.restart(guest, oidc_issuer=f"{provider.issuer}/realms/typo")
    assert "an answer that this site cannot use" in guest.web.get("/login/oidc").text
    assert "404" in caplog.text
    assert guest.web.get("/login").status_code == 200
