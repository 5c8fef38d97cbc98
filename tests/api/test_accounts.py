import pytest
from sqlalchemy import insert

from app.accounts.passwords import HASHER
from app.db.engine import open_engine
from app.db.migrate import migrate
from app.models import Player, RemovedName
from tests.support.arcade import Arcade
from tests.support.clients import PASSWORD, submit

WITH_JOINERS = [
    "میرا\u200cجان",  # noqa: RUF001
    "❤\ufe0fKim",
    "র\u200d্যাব",
    "葛\U000e0100城",
    "ᠪᠠ\u180bᠲᠤ",
    "👩\u200d👩\u200d👧 Li",
    "👩🏽\u200d🚀 Jo",
    "ශ්\u200dරී",
    "🏴\U000e0067\U000e0062\U000e0077\U000e006c\U000e0073\U000e007f Rhys",
]


def sign_up(client, username="Ada", password=PASSWORD, **options):
    return client.post("/accounts", {"username": username, "password": password}, **options)


def recover(client, code, password="a kettle on the stove"):
    return client.post("/recover", {"username": "ada", "recovery_code": code, "password": password})


def name_of(client):
    return client.get("/me").ok()["username"]


def test_signing_up_logs_in_and_logging_out_ends_the_session_for_good(guest):
    assert name_of(guest) is None
    guest.sign_up("Ada")
    token = guest.web.get_cookie("afterglow").value
    assert name_of(guest) == "Ada"
    guest.post("/logout").ok(204)
    guest.web.set_cookie("afterglow", token)
    assert name_of(guest) is None
    assert guest.log_in(" ADA ").ok() == {"username": "Ada"}


@pytest.mark.parametrize(
    "name",
    [
        "翔",
        "J",
        "李明",
        "Zoë O'Neil",
        "Αλέξης",
        "محمد",
        "नमस्ते",
        "<b>x</b>",
        "x" * 24,
        "🎈🎈",
        *WITH_JOINERS,
    ],
)
def test_a_name_may_be_of_any_script(guest, name):
    assert sign_up(guest, f" {name}\u3000").ok(201)["username"] == name


@pytest.mark.parametrize(
    "name",
    [
        " ",
        "\u3000",
        "x" * 25,
        "a\nb",
        "ab\n",
        "a\u200bb",
        "a\u202eb",
        "a\u200cb",
        "a\u200db",
        "ab\ufe0f",
        "Guest",
        "the  HOUSE",
        "Gu\u0435st",
        "\u3164\u3164",
        "a\u00a0b",
        "a\0b",
        "a\ud800",
        "\u0301a",
        "a" + "\u0334" * 9,
    ],
)
def test_a_name_that_is_too_short_too_long_or_unseen_is_refused(guest, name):
    answer = sign_up(guest, name)
    assert (answer.refusal[0], answer.json["field"]) == (422, "username")


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("Ada", "aDA"),
        ("Zoë", "Zoe\u0308"),
        ("Straße", "STRASSE"),
        ("Ada", "\uff21da"),
        ("a b", "a  b"),
        ("❤\ufe0fKim", "❤Kim"),
    ],
)
def test_names_that_differ_in_case_or_form_are_one(arcade, first, second):
    arcade.member(first)
    assert sign_up(arcade.guest(), second).refusal == (409, "name_taken")
    assert arcade.guest().log_in(second).ok() == {"username": first}


@pytest.mark.parametrize(
    "password",
    ["short", "x1y2" * 65, "password", "Password1", "12345678", "aaaaaaaaaaa", "ada lovelace"],
)
def test_a_weak_password_is_refused(guest, password):
    answer = sign_up(guest, "Ada Lovelace", password)
    assert (answer.refusal[0], answer.json["field"]) == (422, "password")


@pytest.mark.parametrize(
    ("first", "second", "status"),
    [
        ("Mara", "M\u0430ra", 409),
        ("\u0421\u043e\u0440\u0430", "Copa", 409),
        ("Ivy", "\u0406vy", 409),
        ("Mara", "M\u0251ra", 409),
        ("Me\u0261", "MEG", 409),
        ("Sila", "S\u0131la", 201),
        ("Ian", "lan", 201),
        ("Zoe", "Zoë", 201),
        ("Мария", "Марина", 201),
    ],
)
def test_a_name_that_borrows_look_alikes_is_taken(arcade, first, second, status):
    arcade.member(first)
    assert sign_up(arcade.guest(), second).status == status


def test_existing_look_alikes_keep_their_names_and_bar_a_third(tmp_path):
    engine = open_engine(f"sqlite:///{tmp_path}/afterglow.sqlite3")
    migrate(engine, target="0010")
    with engine.connect() as connection:
        for name in ("Mara", "M\u0430ra", "Guest"):
            row = {"username": name, "name_key": name.lower(), "created_ms": 0}
            connection.execute(insert(Player).values(**row, password_hash=HASHER.hash(PASSWORD)))
    engine.dispose()
    arcade = Arcade(tmp_path)
    for name in ("Mara", "M\u0430ra", "Guest"):
        assert arcade.guest().log_in(name).ok() == {"username": name}
    assert sign_up(arcade.guest(), "Mar\u0430").refusal == (409, "name_taken")


def test_latin_look_alikes_of_an_older_site_keep_their_names_and_bar_others(tmp_path):
    engine = open_engine(f"sqlite:///{tmp_path}/afterglow.sqlite3")
    migrate(engine, target="0010")
    names = ("M\u0251ra", "Mara", "Me\u0261")
    with engine.connect() as connection:
        for name in names:
            row = {"username": name, "name_key": name.lower(), "name_skeleton": name.lower()}
            stored = {"created_ms": 0, "password_hash": HASHER.hash(PASSWORD)}
            connection.execute(insert(Player).values(row | stored))
        removed = {"name": "\u0251da", "skeleton": "\u0251da", "removed_ms": 0}
        connection.execute(insert(RemovedName).values(removed))
    engine.dispose()
    arcade = Arcade(tmp_path)
    for name in names:
        assert arcade.guest().log_in(name).ok() == {"username": name}
    for name in ("Meg", "Ada"):
        assert sign_up(arcade.guest(), name).refusal == (409, "name_taken")


def test_a_wrong_name_and_a_wrong_password_read_alike(ada, guest):
    answers = [guest.log_in("Ada", "not her password"), guest.log_in("Nobody")]
    assert answers[0].refusal == (401, "wrong_credentials")
    assert answers[0].json == answers[1].json


def test_a_guest_keeps_plays_and_scores_on_signing_up_or_logging_in(arcade, guest):
    guest.score_in_simon(2)
    old_token = guest.web.get_cookie("afterglow").value
    assert guest.ranking("simon", "mode=strict") == []
    guest.sign_up("Ada")
    assert guest.web.get_cookie("afterglow").value != old_token
    assert guest.ranking("simon", "mode=strict") == [("Ada", 2)]

    phone = arcade.guest()
    unfinished = phone.repeat_rounds(phone.deal("simon", mode="strict"), 3)
    phone.log_in("Ada").ok()
    assert guest.ranking("simon", "mode=strict") == [("Ada", 3)]
    guest.repeat_rounds(unfinished, 1)
    assert guest.ranking("simon", "mode=strict") == [("Ada", 4)]


def test_logging_in_as_somebody_else_claims_nothing(arcade, ada):
    arcade.member("Bo")
    ada.score_in_simon(1)
    ada.log_in("Bo").ok()
    assert ada.ranking("simon", "mode=strict") == [("Ada", 1)]
    assert ada.get("/plays").ok()["plays"] == []


def test_a_recovery_code_works_once_and_logs_other_browsers_out(arcade, ada, guest):
    code = ada.account["recovery_code"]
    assert recover(guest, "wrong").refusal == (401, "wrong_recovery_code")
    assert recover(guest, code, "password").refusal == (422, "common_password")
    following = recover(guest, code.upper().replace("-", " ")).ok()["recovery_code"]
    assert (name_of(guest), name_of(ada)) == ("Ada", None)
    assert recover(guest, code).status == 401
    assert [ada.log_in("Ada", each).status for each in (PASSWORD, "a kettle on the stove")] == [
        401,
        200,
    ]
    recover(guest, following).ok()


def test_guessing_is_throttled_by_name_from_any_address_and_then_forgiven(arcade, ada):
    for number in range(10):
        assert arcade.guest(f"192.0.2.{number}").log_in("Ada", "a guess").status == 401
    answer = arcade.guest("192.0.2.99").log_in("ADA")
    assert answer.refusal == (429, "too_many_requests")
    arcade.clock.advance(int(answer.headers["Retry-After"]) * 1000)
    arcade.guest().log_in("Ada").ok()


def test_guessing_is_throttled_by_address_and_an_ipv6_network_is_one(arcade, ada):
    for number in range(100):
        fields = {"username": f"name{number}", "recovery_code": "a guess", "password": PASSWORD}
        assert arcade.guest(f"2001:db8::{number}").post("/recover", fields).status == 401
    assert arcade.guest("2001:db8::ffff").log_in("Ada").status == 429
    arcade.guest("2001:db8:1::1").log_in("Ada").ok()


@pytest.mark.slow
def test_a_class_of_forty_behind_one_address_signs_up_and_plays(arcade):
    for number in range(40):
        pupil = arcade.member(f"pupil {number}")
        pupil.score_in_simon(1)
    assert pupil.board("simon", "mode=strict")["me"]["rank"] == 40


def test_right_passwords_are_never_throttled(arcade, ada):
    assert {arcade.guest().log_in("Ada").status for _ in range(12)} == {200}


@pytest.mark.parametrize(
    ("settings", "request_options", "secure"),
    [
        ({}, {}, False),
        ({}, {"base_url": "https://localhost"}, True),
        ({}, {"headers": {"X-Forwarded-Proto": "https"}}, False),
        ({"proxies": 1}, {"headers": {"X-Forwarded-Proto": "https"}}, True),
        ({"public_url": "https://localhost"}, {}, True),
    ],
)
def test_the_cookie_is_secure_wherever_that_can_work(
    open_arcade, settings, request_options, secure
):
    cookie = sign_up(open_arcade(**settings).guest(), **request_options).headers["Set-Cookie"]
    assert "HttpOnly" in cookie
    assert "SameSite=Lax" in cookie
    assert ("Secure" in cookie) == secure


def test_a_sign_up_that_met_a_busy_server_does_not_count_against_its_address(open_arcade):
    arcade = open_arcade(limits="MAX_WAITING_PASSWORDS=1,SIGN_UPS_PER_ADDRESS=1")
    guest = arcade.guest()
    with arcade.site.hashing.turn():
        busy = submit(guest, "/signup", username="Ada", password=PASSWORD)
    assert (busy.status_code, busy.headers["Retry-After"]) == (503, "2")
    guest.sign_up("Ada")
    assert guest.post("/accounts", {"username": "Bo", "password": PASSWORD}).status == 429
