import html
import json
import re

import pytest

from tests.support import playing
from tests.support.arcade import HOUR_MS
from tests.support.clients import PASSWORD, submit


def test_a_refused_form_keeps_the_name_drops_the_password_and_marks_the_field(guest):
    page = submit(guest, "/signup", username='"><b>Ada', password="password1")
    assert page.status_code == 422
    assert 'value="&#34;&gt;&lt;b&gt;Ada"' in page.text
    assert "password1" not in page.text
    assert re.search(
        r'aria-invalid[^>]*id="password"[^>]*>\s*<p[^>]*>That password is too common', page.text
    )


@pytest.mark.parametrize("path", ["/signup", "/login", "/recover"])
@pytest.mark.parametrize("text", ["", "a\0b", "x" * 5000])
def test_odd_text_in_a_form_is_refused_on_the_form(guest, path, text):
    page = submit(guest, path, username=text, password=text, recovery_code=text)
    assert page.status_code in (401, 422)
    assert 'aria-invalid="true"' in page.text


def test_a_form_needs_its_token(ada, guest):
    page = guest.web.post("/login", data={"username": "Ada", "password": PASSWORD})
    assert (page.status_code, guest.get("/me").ok()["username"]) == (400, None)


@pytest.mark.parametrize(
    ("wanted", "reached"),
    [
        ("/play/simon?play=abc", "/play/simon?play=abc"),
        *(
            (away, "/")
            for away in (
                "https://other.example",
                "//other.example",
                "/\\other.example",
                "/\t/other.example",
                "javascript:x",
                "/a\r\nb: c",
            )
        ),
    ],
)
def test_next_leads_only_to_this_site(ada, guest, wanted, reached):
    assert (
        submit(guest, "/login", username="Ada", password=PASSWORD, next=wanted).location == reached
    )


def test_the_recovery_code_is_shown_until_its_player_goes_on_and_can_be_reissued(arcade, guest):
    def code_after(response):
        found = re.search(r"<code[^>]*>([^<]+)", guest.web.get(response.location).text)[1]
        reloaded = guest.web.get(response.location).text
        assert found in reloaded
        guest.web.get(html.unescape(re.search(r'href="([^"]+)">Continue', reloaded)[1]))
        assert guest.web.get(response.location).status_code == 303
        return found

    first = code_after(submit(guest, "/signup", username="Ada", password=PASSWORD))
    second = code_after(submit(guest, "/account", action="recovery_code", password=PASSWORD))
    tries = [
        submit(arcade.guest(), "/recover", username="Ada", recovery_code=code, password=PASSWORD)
        for code in (first, second)
    ]
    assert [each.status_code for each in tries] == [401, 303]


def test_changing_the_password_needs_the_old_one_and_logs_out_other_browsers(ada, guest):
    guest.log_in("Ada").ok()
    change = {"action": "password", "new_password": "a kettle on the stove"}
    assert "not your current password" in submit(ada, "/account", password="a guess", **change).text
    assert submit(ada, "/account", password=PASSWORD, **change).status_code == 303
    assert [each.get("/me").ok()["username"] for each in (ada, guest)] == ["Ada", None]
    guest.log_in("Ada", "a kettle on the stove").ok()


def test_a_player_removes_only_their_own_score(arcade, ada):
    play = ada.score_in_simon(1)
    assert (
        submit(arcade.member("Bo"), "/account", action="remove_score", play=play["id"]).status_code
        == 404
    )
    assert ada.ranking("simon", "mode=strict") == [("Ada", 1)]
    submit(ada, "/account", action="remove_score", play=play["id"])
    assert ada.ranking("simon", "mode=strict") == []


def test_deleting_the_account_needs_the_password_and_frees_the_name(ada, guest):
    assert submit(ada, "/account", action="delete", password="a guess").status_code == 401
    assert submit(ada, "/account", action="delete", password=PASSWORD).status_code == 303
    assert ada.web.get("/account").location == "/login?next=/account"
    guest.sign_up("Ada")


def test_the_export_has_every_play_move_score_and_save_and_no_secret(ada):
    lost, saved = ada.score_in_simon(2), ada.slide(ada.deal("4096"), 3)
    text = ada.web.get("/account/export").text
    exported = json.loads(text)
    assert {play["id"]: len(play["moves"]) for play in exported["plays"]} == {
        lost["id"]: 4,
        saved["id"]: 3,
    }
    assert (exported["saves"], exported["scores"][0]["score"]) == ({"4096": saved["id"]}, 2)
    assert not re.search("argon2|secret|hash", text)


def test_a_name_stays_text_on_every_page(arcade):
    player = arcade.member('<i id="x">../&')
    play = playing.tiles(player)
    for path in (
        "/",
        "/leaderboard",
        "/profile",
        f"/replay/tiles/{play['id']}",
        f"/beat/tiles/{play['id']}",
    ):
        page = player.web.get(path)
        assert "&lt;i id=&#34;x&#34;&gt;../&amp;" in page.text
        assert '<i id="x">' not in page.text
        assert "script-src 'self';" in page.headers["Content-Security-Policy"]
    link = re.search(r'href="(/profile\?[^"]+)"', player.web.get("/leaderboard").text)[1]
    assert arcade.guest().web.get(link).status_code == 200


def test_the_leaderboard_opens_on_the_last_game_played_or_else_on_tiles(guest):
    assert "<title>Sliding Tiles leaderboard" in guest.web.get("/leaderboard").text
    guest.deal("pipes", mode="large")
    page = guest.web.get("/leaderboard").text
    assert "<title>Pipelines leaderboard" in page
    assert 'aria-current="page">Large' in page


def test_the_leaderboard_shows_ones_own_row_however_far_down(arcade, ada):
    ada.score_in_simon(1)
    arcade.member("Bo").score_in_simon(2)
    rows = re.findall(
        r"<bdi translate=\"no\">(\w+)</bdi></a>",
        ada.web.get("/leaderboard?per_page=1").text.split("<tbody>")[1],
    )
    assert rows == ["Bo", "Ada"]


def test_a_profile_lists_unfinished_unranked_and_todays_plays_to_its_owner_alone(ada, guest):
    public, todays = ada.score_in_simon(1), ada.score_in_simon(1, daily=True)
    plays = [
        public,
        todays,
        ada.score_in_simon(1, rival=public["id"]),
        ada.slide(ada.deal("4096"), 1),
    ]

    def listed(client):
        page = client.web.get("/profile?name=ada").text
        return [play["id"] in page for play in plays]

    assert (listed(ada), listed(guest)) == ([True] * 4, [True, False, False, False])
    guest.wait(13 * HOUR_MS)
    assert listed(guest) == [True, True, False, False]


def test_the_home_page_offers_what_is_unfinished(ada):
    play = ada.slide(ada.deal("4096"), 1)
    assert f"/play/4096?play={play['id']}" in ada.web.get("/").text


@pytest.mark.parametrize(
    "path",
    [
        "/play/chess",
        "/keybeats/nothing",
        "/simon",
        "/profile?name=%00",
        "/leaderboard?game=chess",
        "/walls/none",
        "/static/x/../factory.py",
    ],
)
def test_an_unknown_page_is_a_friendly_404(guest, path):
    page = guest.web.get(path)
    assert (page.status_code, "Back to the arcade" in page.text) == (404, True)


def test_static_files_are_compressed_and_kept_for_good_under_their_digest_alone(guest):
    url = re.search(r'src="(/static/[^"]+main.js[^"]*)"', guest.web.get("/play/simon").text)[1]
    headers = guest.web.get(url, headers={"Accept-Encoding": "gzip"}).headers
    assert ("immutable" in headers["Cache-Control"], headers["Content-Encoding"]) == (True, "gzip")
    plain, again = guest.web.get(url), guest.web.get(url)
    assert "Content-Encoding" not in plain.headers
    assert (again.data, list(again.headers)) == (plain.data, list(plain.headers))
    assert guest.web.get("/static/older/games/simon/main.js").headers["Cache-Control"] == "no-cache"


def test_search_engines_are_kept_from_wherever_a_name_shows(ada, guest):
    play_id = ada.score_in_simon(1)["id"]
    named = ["/profile?name=Ada", "/leaderboard", "/leaderboard.csv", "/api/v1/leaderboards/simon"]
    named += [f"/replay/simon/{play_id}", f"/beat/simon/{play_id}", "/join"]
    for path in named:
        assert guest.web.get(path, buffered=True).headers["X-Robots-Tag"] == "noindex"
    for path in ("/", "/play/simon", "/keybeats"):
        page = guest.web.get(path)
        assert ("X-Robots-Tag" in page.headers, "Ada" in page.text) == (False, False)


def test_the_headers_leaderboard_is_that_of_the_daily_just_played(ada):
    ada.score_in_simon(3, daily=True)
    ada.deal("simon")
    for page in ("/", "/play/simon"):
        link = re.search(r'href="([^"]+)">Leaderboard', ada.web.get(page).text)[1]
        assert "Ada" in ada.web.get(link.replace("&amp;", "&")).text.partition("<main")[2]
    assert "Ada" not in ada.web.get("/leaderboard?game=simon").text.partition("<main")[2]
