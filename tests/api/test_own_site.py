"""A site's own name, words and games."""

import pytest

from app.core.setting_values import SetupError
from app.core.settings import read_settings
from tests.support.rooms import Contest


def test_the_name_and_words_are_shown_as_text(open_arcade):
    arcade = open_arcade(
        site_name="<b>Elm & Oak",
        welcome="Hello <i>5b",
        contact="it@elm.example",
        imprint=r"Elm <School>\n1 Road",
    )
    guest = arcade.guest()
    home = guest.web.get("/").text
    assert "<title>&lt;b&gt;Elm &amp; Oak</title>" in home
    assert "Hello &lt;i&gt;5b" in home
    assert "Afterglow" not in home
    assert guest.web.get("/manifest.webmanifest").json["name"] == "<b>Elm & Oak"
    assert guest.get("/daily").ok()["summary"].startswith("<b>Elm & Oak daily")
    assert "Elm &lt;School&gt;<br>1 Road" in guest.web.get("/imprint").text
    assert 'href="mailto:it@elm.example"' in guest.web.get("/privacy").text
    arcade.restart(guest, imprint="https://elm.example/imprint")
    assert guest.web.get("/imprint").location == "https://elm.example/imprint"
    arcade.restart(guest, imprint="")
    assert guest.web.get("/imprint").status_code == 404


def test_games_come_in_the_given_order_and_a_missing_one_is_named(open_arcade, caplog):
    guest = open_arcade(games="4096, Simon,chess").guest()
    assert [game["id"] for game in guest.get("/games").ok()["games"]] == ["4096", "simon"]
    assert "not installed: chess" in caplog.text
    assert guest.post("/plays", {"game": "tiles"}).refusal == (422, "unknown_game")
    with pytest.raises(SetupError, match="The ids are: simon, keybeats"):
        open_arcade(games="chess")


@pytest.mark.parametrize("left_on", ["pipes", "blinks"])
def test_no_page_breaks_for_want_of_a_game_and_its_scores_come_back(arcade, admin, left_on):
    arcade.add_wall()
    play = admin.score_in_simon(3)
    admin.slide(admin.deal("4096", daily=True), 3)
    admin.send("PUT", "/saves/4096", json={"play": admin.slide(admin.deal("4096"), 2)["id"]}).ok()
    contest = Contest(admin, arcade.guest, scoring="points")
    member = contest.join("Otter")
    contest.do("start")
    admin.wait(5_000)
    contest.score(member, 1)
    contest.next_round(game="pipes")
    arcade.restart(admin, games=left_on)
    values = {"code": contest.code, "name": "library", "player_id": 1, "play_id": play["id"]}
    values |= {"game": "simon", "game_id": "simon", "round_number": 1, "number": 1}
    urls = arcade.app.url_map.bind("localhost")
    for rule in arcade.app.url_map.iter_rules():
        if "GET" in rule.methods and rule.arguments <= values.keys() and "events" not in rule.rule:
            path = urls.build(rule.endpoint, {name: values[name] for name in rule.arguments}, "GET")
            with admin.web.get(path) as response:
                assert response.status_code < 500, path
                way_back = f'name="next" value="{path}"'.encode()  # The language picker's.
                assert b"/play/simon" not in response.data.replace(way_back, b""), path
    assert admin.web.get("/account/export").json["saves"].keys() == {"4096"}
    arcade.clock.advance(60 * 86_400_000)
    arcade.command("prune")
    arcade.restart(admin, games="")
    assert admin.ranking("simon", "mode=strict") == [("Head", 3)]
    assert admin.get("/saves/4096").ok()["turn"] == 2


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"SITE_NAME": "x" * 41}, "SITE_NAME must be one line of at most 40"),
        ({"ACCESS": "private"}, "ACCESS must be public or members"),
        ({"IDLE_ACCOUNT_DAYS": "1"}, "from 30"),
        ({"OIDC_ISSUER": "http://id.example.org", "OIDC_CLIENT_ID": "a"}, "Plain http"),
        ({"OIDC_ISSUER": "https://id.example.org"}, "needs AFTERGLOW_OIDC_CLIENT_ID"),
        ({"PASSWORDS": "off"}, "nobody could log in"),
    ],
)
def test_a_wrong_setting_names_its_fix(settings, cause):
    with pytest.raises(SetupError, match=cause):
        read_settings({f"AFTERGLOW_{name}": value for name, value in settings.items()})
