"""One browser, several people, several tabs and several sites."""

import re

import pytest

from app.accounts import passwords
from app.plays import starting
from tests.support.clients import PASSWORD, hidden_fields, submit

NEW_PASSWORD = "a kettle on the stove"
HEADER = "Afterglow-Player"


def name_of(client):
    return client.get("/me").ok()["username"]


def another_tab(arcade, client):
    """A request that left with the cookies as they are now, and whose answer may be lost."""
    tab = arcade.guest()
    tab.web._cookies = dict(client.web._cookies)
    return tab


def test_the_log_in_page_says_what_would_come_along_only_if_anything_would(guest):
    guest.deal("4096")
    assert 'name="claim"' not in guest.web.get("/login").text
    guest.score_in_simon(1)
    guest.score_in_simon(2)
    for path in ("/login", "/signup", "/recover"):
        page = guest.web.get(path).text
        assert re.findall(r"<li>([^<]+)", page) == ["2 games of Simon", "2 scores"]
        assert 'name="claim"' in page


@pytest.mark.parametrize("through", ["api", "form"])
def test_games_that_are_not_claimed_wait_for_their_guest(ada, guest, through):
    play = guest.score_in_simon(2)
    if through == "api":
        guest.post("/login", {"username": "Ada", "password": PASSWORD, "claim": False}).ok()
    else:
        submit(guest, "/login", username="Ada", password=PASSWORD, claim="no")
    assert (name_of(guest), guest.get("/plays").ok()["plays"]) == ("Ada", [])
    assert ada.ranking("simon", "mode=strict") == []
    guest.post("/logout").ok(204)
    assert (name_of(guest), guest.read(play)) == (None, play)


def test_another_apps_remember_token_on_this_host_is_left_alone(ada):
    ada.web.set_cookie("remember_token", "7|0123abcd")
    assert (name_of(ada), ada.web.get("/account").status_code) == ("Ada", 200)
    ada.web.post("/logout")
    assert ada.web.get_cookie("remember_token").value == "7|0123abcd"


def test_bringing_games_along_is_preselected_only_from_ones_own_result_card(guest):
    guest.score_in_simon(1)
    own = guest.get("/me").headers[HEADER]
    paths = ("/signup", "/signup?guest=9-9", f"/login?guest={own}", f"/signup?guest={own}")
    assert [" checked" in guest.web.get(path).text for path in paths] == [False, False, False, True]


@pytest.mark.parametrize(("path", "name"), [("/login", "Ada"), ("/signup", "Bo")])
@pytest.mark.parametrize("answer", [{}, {"claim": "yes"}])
def test_a_page_that_was_opened_before_this_guest_played_asks(ada, guest, path, name, answer):
    fields = hidden_fields(guest, path) | {"username": name, "password": PASSWORD}
    play = guest.score_in_simon(1)
    page = guest.web.post(path, data=fields | answer)
    assert (page.status_code, name_of(guest)) == (422, None)
    assert ('name="claim"' in page.text, " checked" in page.text) == (True, False)
    guest.web.post(path, data=fields | hidden_fields(guest, path) | {"claim": "yes"})
    assert (name_of(guest), guest.read(play)["score"]) == (name, 1)


@pytest.mark.parametrize("first_request", ["/me", "/logout"])
def test_a_guest_that_was_set_aside_returns_when_the_log_in_is_ended_elsewhere(
    arcade, ada, guest, first_request
):
    play = guest.slide(guest.deal("4096"), 1)
    guest.post("/login", {"username": "Ada", "password": PASSWORD, "claim": False}).ok()
    arcade.command("user", "reset-password", "Ada")
    guest.send("GET" if first_request == "/me" else "POST", first_request)
    assert guest.slide(play, 1)["turn"] == 2
    guest.web.post("/logout", data=hidden_fields(guest, "/start-afresh"))
    fresh = guest.deal("simon")
    assert [each["id"] for each in guest.get("/plays").ok()["plays"]] == [fresh["id"]]


@pytest.mark.parametrize("account_has_moved", [False, True])
def test_a_guests_daily_counts_unless_the_account_has_played_it(ada, guest, account_has_moved):
    own = ada.slide(ada.deal("4096", daily=True), int(account_has_moved))
    guests = guest.slide(guest.deal("4096", daily=True), 3)
    submit(guest, "/login", username="Ada", password=PASSWORD, claim="yes")
    ranked = [ada.read(play)["ranked"] for play in (own, guests)]
    assert ranked == [account_has_moved, not account_has_moved]
    assert ("is now practice" in guest.web.get("/").text) == account_has_moved


def test_a_guest_can_start_afresh(guest):
    guest.score_in_simon(2)
    assert "Not you? Start afresh" in guest.web.get("/").text
    guest.web.post("/logout", data=hidden_fields(guest, "/start-afresh"))
    assert guest.get("/plays").ok()["plays"] == []
    assert "Start afresh" not in guest.web.get("/").text


def test_a_page_that_names_its_player_is_refused_once_that_has_changed(arcade, ada):
    arcade.member("Bo")
    as_ada = {HEADER: ada.get("/me").headers[HEADER]}
    assert f'data-player="{as_ada[HEADER]}"' in ada.web.get("/").text
    ada.post("/plays", {"game": "simon"}, headers=as_ada).ok(201)
    ada.post("/logout")
    assert ada.post("/plays", {"game": "simon"}, headers=as_ada).refusal == (409, "player_changed")
    ada.log_in("Bo")
    for headers in (as_ada, {HEADER: "none"}):
        answer = ada.post("/plays", {"game": "simon"}, headers=headers)
        assert (answer.refusal, answer.json["username"]) == ((409, "player_changed"), "Bo")
    assert ada.get("/plays").ok()["plays"] == []


def test_a_page_that_opened_before_the_first_deal_adopts_the_new_guest(guest):
    tags = [
        guest.post("/plays", {"game": "simon"}, headers={HEADER: "none"}).headers[HEADER]
        for _ in range(2)
    ]
    assert tags[0] == tags[1] != "none"


def test_an_old_tabs_buttons_do_nothing_to_the_next_person(arcade, ada):
    arcade.member("Bo")
    fields = hidden_fields(ada, "/account")
    export = re.search(r'href="(/account/export[^"]*)"', ada.web.get("/account").text)[1]
    ada.web.post("/logout", data=fields)
    assert ada.web.post("/logout", data=fields).status_code == 303
    ada.log_in("Bo")
    for page in (
        ada.web.post("/logout", data=fields, follow_redirects=True),
        ada.web.get(export, follow_redirects=True),
        ada.web.post(
            "/account",
            data=fields | {"action": "delete", "password": PASSWORD},
            follow_redirects=True,
        ),
    ):
        assert "somebody else logged in" in page.text
    assert name_of(ada) == "Bo"


@pytest.mark.parametrize("path", ["/signup", "/recover"])
def test_a_form_that_is_sent_twice_shows_one_working_code(arcade, guest, path):
    guest.score_in_simon(1)
    fields = hidden_fields(guest) | {"username": "Ada", "password": NEW_PASSWORD, "claim": "yes"}
    if path == "/recover":
        fields["recovery_code"] = arcade.member("Ada").account["recovery_code"]
    pages = [
        tab.web.post(path, data=fields, follow_redirects=True).text
        for tab in (another_tab(arcade, guest), guest)
    ]
    (code,) = {re.search(r"<code[^>]*>([^<]+)", page)[1] for page in pages}
    assert (name_of(guest), guest.ranking("simon", "mode=strict")) == ("Ada", [("Ada", 1)])
    stranger = arcade.guest()
    assert submit(stranger, path, **fields | hidden_fields(stranger)).status_code in (401, 409)
    guest.post("/recover", {"username": "Ada", "recovery_code": code, "password": PASSWORD}).ok()


def test_a_repeated_sign_up_still_needs_the_password(arcade):
    def sign_up(password):
        body = {"username": "Ada", "password": password}
        return arcade.guest().post("/accounts", body, headers={"Idempotency-Key": "once"})

    assert sign_up(PASSWORD).ok(201) == sign_up(PASSWORD).ok(201)
    assert sign_up(NEW_PASSWORD).status == 401


def test_recovery_lifts_the_lock_on_wrong_passwords(arcade, ada, guest):
    assert [guest.log_in("Ada", "a guess").status for _ in range(11)][-1] == 429
    code = ada.account["recovery_code"]
    guest.post(
        "/recover", {"username": "Ada", "recovery_code": code, "password": NEW_PASSWORD}
    ).ok()
    arcade.guest().log_in("Ada", NEW_PASSWORD).ok()


@pytest.mark.parametrize(("command", "status"), [("reset-password", 401), ("ban", 403)])
def test_a_log_in_does_not_survive_what_happens_while_it_is_verified(
    arcade, ada, guest, monkeypatch, command, status
):
    verify = passwords.verify_password

    def verify_slowly(*arguments):
        arcade.command("user", command, "Ada")
        return verify(*arguments)

    monkeypatch.setattr(passwords, "verify_password", verify_slowly)
    assert (guest.log_in("Ada").status, name_of(guest)) == (status, None)


@pytest.mark.parametrize("moment", ["before it arrives", "while it is dealt"])
def test_a_deal_that_crosses_a_log_in_goes_to_the_account(arcade, ada, guest, monkeypatch, moment):
    guest.deal("simon")
    tab, deal = another_tab(arcade, guest), starting.fresh_deal

    def deal_slowly(*arguments, **options):
        monkeypatch.setattr(starting, "fresh_deal", deal)
        arcade.in_other_thread(lambda: guest.log_in("Ada").ok())
        return deal(*arguments, **options)

    if moment == "before it arrives":
        guest.log_in("Ada").ok()
    else:
        monkeypatch.setattr(starting, "fresh_deal", deal_slowly)
    answer = tab.post("/plays", {"game": "4096"})
    assert "Set-Cookie" not in answer.headers
    assert ada.read(answer.ok(201))["game"] == "4096"
    assert name_of(tab) is None


@pytest.mark.parametrize("first_cookie", ["tagged", "as release 1.0 set it"])
def test_two_sites_on_one_host_keep_their_own_players(open_arcade, first_cookie):
    first, second = open_arcade().guest(), open_arcade().guest()
    second.web._cookies = first.web._cookies
    first.origin, second.origin = "http://localhost:8000", "http://localhost:8001"
    plays = [first.deal("4096")]
    if first_cookie != "tagged":
        first.web.set_cookie("afterglow", first.web.get_cookie("afterglow").value.split(".")[0])
    plays.append(second.deal("4096"))
    assert first.read(plays[0]) == plays[0]
    assert second.sign_up("Bo").read(plays[1])["view"] == plays[1]["view"]
    second.post("/logout")
    assert first.read(plays[0]) == plays[0]
    second.log_in("Bo").ok()
    first.sign_up("Ada").post("/logout")
    assert (name_of(first), name_of(second)) == (None, "Bo")


def test_logging_in_presumes_no_answer_and_asks_about_an_opened_daily(guest):
    guest.deal("pipes", daily=True)
    page = guest.web.get("/login").text
    assert "1 game of Pipelines" in page
    assert (page.count('name="claim"'), " checked" in page) == (2, False)
