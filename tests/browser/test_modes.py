"""The mode's name beside a game's title, and the list that it opens."""

import pytest
from playwright.sync_api import expect

from tests.support import playing
from tests.support.rooms import Contest
from tests.support.visitor import PHONE

pytestmark = pytest.mark.slow


def test_the_name_follows_the_open_play_and_choosing_it_again_replaces_nothing(visit):
    visitor = visit(size=PHONE).open("/play/keybeats?mode=rhythm")
    expect(visitor.open("/play/keybeats")("#mode")).to_have_text("Rhythm")
    expect(visitor.open("/play/keybeats?daily")("#mode")).to_have_text("Lives")
    daily, dealt = visitor.play_id, []
    visitor.page.on("request", lambda each: each.url.endswith("/plays") and dealt.append(each))
    visitor.choose_mode("Lives")
    visitor("#mode").click()
    expect(visitor.button("Single")).to_have_accessible_description(
        "Repeat the growing tune with one life."
    )
    assert visitor.play_id == daily
    visitor.button("Single").click()
    expect(visitor("#mode")).to_have_text("Single")
    assert [each.post_data_json["mode"] for each in dealt] == ["single"]
    visitor.choose_mode("Song")
    expect(visitor("#mode")).to_have_text("Song")
    visitor.choose_mode("Rhythm")
    expect(visitor("#status")).to_contain_text("repeat the tune in time")
    expect(visitor("#mode")).to_have_text("Rhythm")


def test_a_replay_and_a_duel_name_how_they_are_played(visitor):
    play = playing.tiles(visitor.api)
    expect(visitor.open(f"/replay/tiles/{play['id']}")("p#mode")).to_have_text("Easy")
    visitor.open("/play/blinks").button("Play the house").click()
    expect(visitor("p#mode")).to_have_text("Against the house")


def test_a_room_names_its_mode_offers_no_other_and_waits_for_no_lesson(visitor, server):
    contest = Contest(server.client(), server.client, "keybeats", "rhythm")
    contest.try_join(visitor.api, "Otter").ok(201)
    contest.do("start")
    visitor.open(f"/play/keybeats?room={contest.code}").in_phase("listening")
    expect(visitor("p#mode")).to_be_visible()
    expect(visitor("p#mode")).to_have_text("Rhythm")
    expect(visitor("#open-lesson")).to_be_hidden()
