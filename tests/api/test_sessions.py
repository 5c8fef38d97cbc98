"""A browser keeps its player through lost answers, long pauses and failing storage."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from sqlalchemy import select

from app.accounts import sessions
from app.db.database import StorageUnavailable
from app.models import LoginSession, Player
from app.offline import tickets
from app.ops import pruning
from tests.api.test_shared_computers import HEADER, another_tab, name_of
from tests.support.arcade import HOUR_MS
from tests.support.clients import PASSWORD

DAY_MS = 24 * HOUR_MS


def first_write(arcade, ada, kind):
    """Returns the path and the body of a request that makes its caller a guest."""
    if kind == "deal":
        return "/plays", {"game": "simon"}
    if kind == "upload":
        deals = ada.get("/games/4096/offline-deals?modes=classic").ok()["deals"]
        return "/offline-plays", {"ticket": deals[0]["ticket"]}
    if kind == "seat":
        play = ada.deal("blinks", wait=True)
        return f"/plays/{play['id']}/seats", {"invite": play["invite"]}
    if kind == "queue":
        return "/walls/library/queue", {"code": arcade.add_wall(), "nickname": "Bo"}
    room = {"game": "simon", "seconds": 60}
    if kind == "room":
        return "/rooms", room
    return f"/rooms/{ada.post('/rooms', room).ok(201)['code']}/members", {"nickname": "Bo"}


def prune(arcade):
    with arcade.app.app_context():
        list(pruning.prune())


@pytest.mark.parametrize("kind", ["deal", "upload", "seat", "queue", "room", "join"])
def test_a_first_write_whose_answer_was_lost_can_be_sent_again(arcade, ada, guest, kind):
    path, body = first_write(arcade, ada, kind)
    guest.web.get("/")
    assert len(arcade.scalars(select(Player))) == 1
    lost, again = (
        tab.post(path, body, headers={"Idempotency-Key": "once", HEADER: "none"})
        for tab in (another_tab(arcade, guest), guest)
    )
    assert (again.status < 300, again.json) == (True, lost.json)
    assert guest.get("/me").headers[HEADER] == lost.headers[HEADER]
    assert len(arcade.scalars(select(Player))) == 2


def test_first_writes_from_several_tabs_at_once_make_one_guest(arcade, guest):
    guest.get("/me")
    with ThreadPoolExecutor(6) as pool:
        list(
            pool.map(lambda tab: tab.deal("simon"), [another_tab(arcade, guest) for _ in range(6)])
        )
    assert len(guest.get("/plays").ok()["plays"]) == 6


def test_an_answer_that_may_be_cached_carries_no_token(guest):
    assert "Set-Cookie" not in guest.web.get("/favicon.ico").headers


@pytest.mark.parametrize("is_account", [False, True])
def test_use_keeps_a_guest_or_a_log_in_alive(arcade, guest, is_account):
    if is_account:
        guest.sign_up("Ada")
    play = guest.slide(guest.deal("4096"), 1)
    for _ in range(10):
        arcade.clock.advance(50 * DAY_MS)
        prune(arcade)
        assert f"Max-Age={400 * 86_400}" in guest.web.get("/").headers["Set-Cookie"]
        assert "Set-Cookie" not in guest.get("/me").headers
    assert guest.read(play)["turn"] == 1
    arcade.clock.advance((401 if is_account else 91) * DAY_MS)
    prune(arcade)
    assert arcade.scalars(select(LoginSession)) == []


@pytest.mark.parametrize("path", ["/logout", "/api/v1/logout"])
@pytest.mark.parametrize("broken", ["end_session", "find_session"])
def test_logging_out_works_while_the_storage_does_not(ada, monkeypatch, path, broken):
    def fail(_token):
        raise StorageUnavailable

    ada.web.get("/")
    with monkeypatch.context() as patch:
        patch.setattr(sessions, broken, fail)
        assert ada.web.post(path).status_code in (204, 303)
    assert name_of(ada) is None


def test_an_upload_that_crosses_its_accounts_deletion_is_refused(arcade, ada, monkeypatch):
    path, body = first_write(arcade, ada, "upload")

    def delete_meanwhile(_play_id):
        arcade.in_other_thread(lambda: arcade.command("user", "delete", "Ada", "--yes"))

    monkeypatch.setattr(tickets, "find_play", delete_meanwhile)
    assert ada.post(path, body).refusal == (409, "player_changed")


def test_a_reset_password_ends_the_recovery_code(arcade, ada, guest):
    arcade.command("user", "reset-password", "Ada")
    body = {"username": "Ada", "recovery_code": ada.account["recovery_code"], "password": PASSWORD}
    assert guest.post("/recover", body).refusal == (401, "wrong_recovery_code")
