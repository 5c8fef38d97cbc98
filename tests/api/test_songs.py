"""Songs: importing, sharing and deleting them, and playing them for a rank."""

import json

import pytest
from sqlalchemy import select

from app.models import Song
from tests.support.clients import PASSWORD, submit
from tests.support.rooms import Contest
from tests.support.songs import SCALE, line, midi_file, perfect_presses, run_song, track, upload

STUDIO = {
    "title": "Mine",
    "bpm": 100,
    "tracks": [
        {"notes": [[600, 300, 62, 90], [0, 300, 60, 90]]},
        {"is_drums": True, "notes": [[0, 100, 36, 90]]},
    ],
}


def deal(client, **fields):
    return client.deal("keybeats", mode="song", **fields)


def test_the_default_is_the_first_song_on_easy_and_a_perfect_run_has_a_board_and_a_replay(
    arcade, ada, guest
):
    first = guest.get("/songs").ok()["songs"][0]["id"]
    play = deal(ada)
    assert play["view"]["notes"] == guest.get(f"/songs/{first}").ok()["charts"]["easy"]
    play = run_song(ada, play)
    assert (play["status"], play["score"], play["ranked"]) == ("won", 10_000, True)
    for query in ("", f"song={first}&level=easy", f"variant={first}/easy"):
        assert ada.ranking("keybeats", f"mode=song&{query}") == [("Ada", 10_000)]
    assert ada.ranking("keybeats", "mode=song&level=hard") == ada.ranking("keybeats") == []
    assert guest.get(f"/plays/{play['id']}/replay").ok()["moves"][-1]["score"] == 10_000
    assert guest.deal("keybeats", rival=play["id"])["view"]["notes"] == play["view"]["notes"]
    arcade.command("verify")


def test_the_profile_and_the_account_tell_songs_and_levels_apart(ada):
    run_song(ada, deal(ada))
    hard = deal(ada, song="can-can", level="hard")
    run_song(ada, hard, perfect_presses(hard["view"]["notes"], late_ms=80))
    profile = ada.web.get("/profile?name=Ada").text
    assert (profile.count("One game so far"), profile.count(">Rank 1<")) == (2, 2)
    assert "variant=can-can/hard" in profile
    for page in (profile.partition("Recent games")[0], ada.web.get("/account").text):
        assert "Can-Can · Hard" in page
        assert "Ode to Joy · Easy" in page


def test_each_variant_keeps_its_own_best_through_a_log_in_and_a_removal(arcade, guest):
    easy = run_song(guest, deal(guest))
    hard = deal(guest, level="hard")
    hard = run_song(guest, hard, perfect_presses(hard["view"]["notes"], late_ms=80))
    guest.sign_up("Ada")
    assert guest.get(f"/plays/{hard['id']}/standing").ok()["personal_best"]
    assert guest.get("/games/keybeats/bests").ok()["variants"] == {
        "song": {easy["variant"]: 10_000, hard["variant"]: 7_000}
    }
    arcade.command("score", "remove", "Ada", easy["id"])
    boards = [guest.ranking("keybeats", f"mode=song&level={level}") for level in ("easy", "hard")]
    assert boards == [[], [("Ada", 7_000)]]
    assert "7,000" in guest.web.get("/leaderboard").text


@pytest.mark.parametrize("ending", ["finish", "fork"])
def test_a_run_that_is_faster_than_its_song_is_unranked(ada, ending):
    play = deal(ada)
    ada.wait(5_000)
    if ending == "finish":
        run_song(ada, play, waits=False)
    else:
        ada.move(play, *perfect_presses(play["view"]["notes"][:50]))
        ada.deal("keybeats", fork={"play": play["id"], "turn": 0})
    assert (ada.read(play)["unranked_reason"], ada.ranking("keybeats", "mode=song")) == (
        "too_fast",
        [],
    )


def test_a_brief_answer_leaves_the_notes_out(guest):
    play = deal(guest)
    answer = guest.move(play, *perfect_presses(play["view"]["notes"][:1]), brief=True)
    assert answer["view"] | {"notes": play["view"]["notes"]} == guest.read(play)["view"]
    assert ("notes" in answer["view"], answer["view"]["marks"][:2]) == (False, "P.")


@pytest.mark.parametrize(
    ("fields", "code"),
    [
        ({"mode": "song", "song": "unheard"}, "no_such_song"),
        ({"mode": "song", "level": "insane"}, "unknown_level"),
        ({"mode": "lives", "level": "easy"}, "no_variants"),
    ],
)
def test_a_variant_that_does_not_exist_is_named(guest, fields, code):
    assert guest.post("/plays", {"game": "keybeats", **fields}).refusal == (422, code)


def test_a_room_plays_one_song_and_counts_a_run_as_it_stands_at_the_bell(arcade):
    contest = Contest(arcade.guest(), arcade.guest, "keybeats", "song", level="hard")
    member = contest.join("Otter")
    contest.do("start")
    play = contest.deal(member)
    member.wait(20_000)
    play = member.move(play, *perfect_presses(play["view"]["notes"][:10]))
    contest.do("end")
    member.wait(3_000)
    assert (member.read(play)["status"], play["view"]["level"]) == ("over", "hard")
    assert contest.standings("score") == [(10 * 10_000 // len(play["view"]["notes"]),)]


def test_one_offline_ticket_serves_for_any_song_and_level(guest):
    ticket = guest.get("/games/keybeats/offline-deals?modes=song").ok()["deals"][0]["ticket"]
    song = upload(guest).ok(201)
    play = guest.post("/offline-plays", {"ticket": ticket, "song": song["id"], "level": "hard"}).ok(
        201
    )
    assert play["view"]["notes"] == song["charts"]["hard"]
    assert run_song(guest, play, waits=False)["score"] == 10_000


def test_a_file_becomes_a_private_song_once_and_is_played_as_practice(arcade, ada, guest):
    song = upload(ada, name="tunes/<My>_tune.mid").ok(201)
    assert (song["title"], song["seconds"]) == ("<My> tune", 4)
    assert [note["pitch"] for note in song["charts"]["hard"]] == list(SCALE)
    assert upload(ada, name="<My> tune.MID").ok(201) == ada.get(f"/songs/{song['id']}").ok() == song
    play = run_song(ada, deal(ada, song=song["id"]))
    assert (play["score"], play["unranked_reason"]) == (10_000, "practice")
    paths = [f"/songs/{song['id']}", f"/songs/{song['id']}/midi", f"/plays/{play['id']}/replay"]

    def seen_by_others():
        dealt = [
            guest.post("/plays", {"game": "keybeats", "mode": "song", **each})
            for each in ({"song": song["id"]}, {"rival": play["id"]})
        ]
        return [guest.get(path).status for path in paths] + [each.status for each in dealt]

    for shared in (False, True, False):
        ada.send("PATCH", paths[0], json={"shared": shared}).ok(204)
        assert seen_by_others() == ([200] * 3 + [201] * 2 if shared else [404] * 3 + [422] * 2)
        assert song["id"] not in json.dumps(guest.get("/songs").ok())
        assert (
            guest.send("PATCH", paths[0], json={"shared": True}).status
            == guest.send("DELETE", paths[0]).status
            == 404
        )


def test_a_play_keeps_its_notes_when_its_song_is_deleted(arcade, ada):
    song = upload(ada).ok(201)
    play = deal(ada, song=song["id"])
    ada.send("DELETE", f"/songs/{song['id']}").ok(204)
    assert run_song(ada, play)["score"] == 10_000
    assert ada.get(f"/plays/{play['id']}/replay").ok()["opening"]["notes"] == song["charts"]["easy"]
    arcade.command("verify")


def test_another_track_can_be_the_tune_of_a_new_song(guest):
    song = upload(guest, midi_file(track(line(SCALE)), track(line([40, 43]), 1))).ok(201)
    other = guest.post("/songs", {"source": song["id"], "tune": 1}).ok(201)
    assert [note["pitch"] for note in other["charts"]["hard"]] == [40, 43]
    assert guest.get(f"/songs/{song['id']}").ok() == song
    assert guest.post("/songs", {"source": song["id"], "tune": 2}).status == 422


def test_the_studios_song_can_be_downloaded_and_imported_again(guest):
    song = guest.post("/songs", STUDIO).ok(201)
    file = guest.web.get(f"/api/v1/songs/{song['id']}/midi")
    assert file.headers["Content-Disposition"] == "attachment; filename=Mine.mid"
    assert upload(guest, file.data).ok(201)["charts"] == song["charts"]
    assert [note["at_ms"] for note in song["charts"]["hard"]] == [0, 600]


def test_songs_go_along_at_sign_up_into_the_export_and_with_the_account(arcade, guest):
    song = upload(guest).ok(201)
    assert "1 song" in guest.web.get("/login").text
    guest.sign_up("Ada")
    (exported,) = json.loads(guest.web.get("/account/export").text)["songs"]
    assert exported["tracks"] == song["tracks"]
    submit(guest, "/account", action="delete", password=PASSWORD)
    assert arcade.scalars(select(Song.id)) == []


def test_each_limit_is_named(open_arcade):
    guest = open_arcade(limits="MAX_SONGS_PER_OWNER=1").guest()
    assert upload(guest, b"MThd" + bytes(512 * 1024)).refusal == (413, "too_large")
    assert upload(guest, b"not music").refusal == (422, "not_midi")
    assert guest.post("/songs", {"tracks": [{"notes": []}]}).refusal == (422, "no_notes")
    upload(guest).ok(201)
    upload(guest).ok(201)
    assert guest.post("/songs", STUDIO).refusal == (429, "too_many_songs")
