"""The manifest, the service worker's release, and deals that are fetched ahead."""

import io
import json
import re

import pytest
from PIL import Image
from sqlalchemy import func, select

from app.db import db
from app.models import Play, Player
from tests.support.games import GAMES
from tests.support.javascript import call_each

SOLO = [game for game in GAMES.values() if game.is_solo]


def release_of(client, root=""):
    script = client.web.get(f"{root}/service-worker.js").text
    return json.loads(re.search(r"self\.release = (.*);", script)[1])


def spare(client, game, mode):
    return client.get(f"/games/{game}/offline-deals?modes={mode}").ok()["deals"][0]


def hand_in(client, deal, **fields):
    return client.post("/offline-plays", {"ticket": deal["ticket"], **fields})


def test_the_manifest_has_icons_of_the_sizes_that_it_names(guest):
    manifest = json.loads(guest.web.get("/manifest.webmanifest").text)
    assert (manifest["start_url"], manifest["display"]) == ("/", "standalone")
    assert {icon["sizes"] for icon in manifest["icons"]} == {"192x192", "512x512"}
    for icon in manifest["icons"]:
        width, height = Image.open(io.BytesIO(guest.web.get(icon["src"]).data)).size
        assert f"{width}x{height}" == icon["sizes"]


def test_the_worker_is_the_same_for_everybody_and_on_every_server(ada, open_arcade):
    release = release_of(ada)
    assert release == release_of(open_arcade().guest())
    assert set(release["games"]) == {
        "/play/keybeats?mode=song",
        *(f"/play/{game.id}" for game in SOLO),
    }
    assert all(
        'data-player="none"' in page for page in (release["home"], *release["games"].values())
    )
    for name in ("frame/load-dialog.js", "offline/play.js", "shared/street.svg"):
        assert any(url.endswith(name) for url in release["files"])
    tag = ada.web.get("/service-worker.js").headers["ETag"]
    assert ada.web.get("/service-worker.js", headers={"If-None-Match": tag}).status_code == 304


def test_a_class_behind_one_address_fetches_ahead_and_nothing_is_stored(arcade):
    pupil = arcade.guest()
    for _ in range(300 * len(SOLO)):
        answer = pupil.get("/games/simon/offline-deals?modes=strict")
        assert answer.status == 200
    assert "Set-Cookie" not in answer.headers
    with arcade.app.app_context():
        assert [db.session.scalar(select(func.count(each.id))) for each in (Play, Player)] == [0, 0]


@pytest.mark.parametrize("game", SOLO, ids=lambda game: game.id)
def test_a_ticket_stores_the_deal_that_came_with_it_once_and_for_one_player(
    arcade, guest, ada, game
):
    deal = spare(guest, game.id, game.modes[-1])
    arcade.clock.advance(100 * 86_400_000)
    play = hand_in(guest, deal).ok(201)
    assert (play["id"], play["view"]) == (deal["play"]["id"], deal["play"]["view"])
    assert play["unranked_reason"] == "practice"
    assert hand_in(guest, deal).ok(201) == play
    assert hand_in(ada, deal).refusal == (404, "no_such_play")


def test_bad_requests_name_their_cause(guest):
    assert guest.get("/games/blinks/offline-deals?modes=duel").status == 422
    assert guest.get("/games/tiles/offline-deals?modes=easy,").refusal == (422, "unknown_mode")
    assert (
        "at most 16"
        in guest.get(f"/games/tiles/offline-deals?modes={'easy,' * 16}easy").json["detail"]
    )
    ticket = spare(guest, "tiles", "easy")["ticket"]
    for forged in ("", "é", ticket[:20] + ticket[21:]):
        assert hand_in(guest, {"ticket": forged}).refusal == (422, "bad_ticket")


def test_practice_goes_on_from_a_ranked_position_which_ends_with_its_score(ada):
    ranked = ada.repeat_rounds(ada.deal("simon", mode="strict"), 2)
    deal, fork = spare(ada, "simon", "strict"), {"play": ranked["id"], "turn": ranked["turn"]}
    assert hand_in(ada, spare(ada, "simon", "classic"), fork=fork).status == 422
    view = hand_in(ada, deal, fork=fork).ok(201)["view"]
    assert view["sequence"] == ranked["view"]["sequence"]
    assert view["upcoming"] == deal["play"]["view"]["upcoming"][2:]
    assert ada.read(ranked)["status"] == "over"
    assert ada.ranking("simon", "mode=strict") == [("Ada", 2)]


def test_no_practice_goes_on_from_a_running_challenge_or_another_players_game(ada, guest):
    daily = ada.deal("simon", daily=True)
    for player in (ada, guest):
        fork = {"play": daily["id"], "turn": 0}
        assert hand_in(player, spare(player, "simon", "strict"), fork=fork).status == 422
    assert ada.read(daily)["status"] == "playing"


@pytest.mark.parametrize("mode", GAMES["keybeats"].rules.modes)
def test_keybeats_page_and_server_agree_on_the_level_that_practice_goes_on_with(guest, mode):
    def answer(play):
        view = play["view"]
        beats = view.get("beats") or [{}] * view["level"]
        return [{"press": pad, **beat} for pad, beat in zip(view["sequence"], beats, strict=True)]

    ranked = guest.deal("keybeats", mode=mode)
    for _ in range(5):
        guest.wait(10_000)
        ranked = guest.move(ranked, *answer(ranked))
    deal, fork = spare(guest, "keybeats", mode), {"play": ranked["id"], "turn": ranked["turn"]}
    stored = guest.move(hand_in(guest, deal, fork=fork).ok(201), *answer(ranked))
    [shown] = call_each(
        "games/keybeats/future.js", "continuedView", [[ranked, deal["play"]["view"]]]
    )
    # The tally is counted by `predict`, which has not run here.
    assert shown | {"tally": None} == stored["view"] | {"tally": None}
    assert shown.get("beats", [])[:6] == ranked["view"].get("beats", [])


def test_uploads_keep_to_the_cap_on_unplayed_practice(open_arcade):
    arcade = open_arcade(limits="MAX_UNPLAYED_PRACTICE_PER_GAME=2")
    guest = arcade.guest()
    played = guest.slide(hand_in(guest, spare(guest, "4096", "classic")).ok(201), 1)
    for _ in range(4):
        guest.wait(1)
        newest = hand_in(guest, spare(guest, "4096", "classic")).ok(201)
    kept = arcade.scalars(select(Play.id))
    assert (len(kept), played["id"] in kept, newest["id"] in kept) == (3, True, True)
