"""The song page, played against the audio clock."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.mats import DEVICES, Mat
from tests.support.midi import FAKE_MIDI
from tests.support.song_page import LISTEN, open_song, play_by_ear
from tests.support.songs import perfect_presses, run_song
from tests.support.visitor import DESKTOP, NOTHING_KEPT, PHONE

pytestmark = pytest.mark.slow
PITCHES = (60, 62, 64, 65, 67, 69, 67, 65, 64, 62, 60, 62)
TUNE = [[300 * index, 200, pitch, 90] for index, pitch in enumerate(PITCHES)] + [
    [3600, 1000, 72, 90]
]
SHORT = {
    "title": "<b>Short</b>",
    "bpm": 150,
    "tracks": [{"notes": TUNE}, {"notes": [[0, 4000, 36, 80]]}],
}


def open_short_song(visitor, fields=SHORT):
    song = visitor.open("/join").api.post("/songs", fields).ok(201)
    open_song(visitor, f"song={song['id']}&level=hard")
    expect(visitor("#cover h2")).to_have_text("<b>Short</b>")
    return song["charts"]["hard"]


def heard(visitor, pitch):
    hertz = round(440 * 2 ** ((pitch - 69) / 12))
    return any(each["hertz"] == hertz for each in visitor.page.evaluate("heard"))


@pytest.mark.parametrize("device", ["keys", "fingers"])
def test_a_perfect_run_scores_ten_thousand_on_the_page_and_the_server(visit, device):
    visitor = visit(size=PHONE)
    notes = open_short_song(visitor)
    visitor.button("Start").click()
    play_by_ear(visitor, perfect_presses(notes), device=device)
    expect(visitor("#result")).to_contain_text("Accuracy 100% · Best combo 13 · Missed 0")
    assert visitor.stored_play()["score"] == 10_000
    assert all(heard(visitor, pitch) for pitch in (*PITCHES, 72, 36))


def test_a_private_songs_card_offers_no_challenge_and_closes_on_the_levels(visitor):
    song = visitor.open("/join").api.post("/songs", SHORT).ok(201)
    play = visitor.api.deal("keybeats", mode="song", song=song["id"])
    visitor.knowing_holds().open_play(run_song(visitor.api, play, waits=False))
    expect(visitor.link("Replay")).to_be_visible()
    expect(visitor.button("Beat this")).to_be_hidden()
    visitor.api.send("PATCH", f"/songs/{song['id']}", json={"shared": True}).ok(204)
    visitor.page.reload()
    expect(visitor.button("Beat this")).to_be_visible()
    visitor.press("Escape")
    visitor.button("Hard").click()
    visitor.button("Start").click()
    expect(visitor("#pause")).to_be_enabled()
    assert visitor.stored_play()["variant"] == f"{song['id']}/hard"


def test_a_midi_keyboard_is_learnt_starts_the_song_and_plays_it(visit):
    visitor = visit(host="127.0.0.1", size=DESKTOP)
    visitor.context.add_init_script(FAKE_MIDI.replace("NAME", "Piano"))
    notes = open_short_song(visitor)
    visitor.button("MIDI").click()
    expect(visitor("#midi")).to_contain_text("pad 1 of 6")
    visitor.page.evaluate("strike([60, 61, 62, 63, 64, 65])")
    visitor.button("Done").click()
    visitor.page.evaluate("strike([60])")
    play_by_ear(visitor, perfect_presses(notes), device="midi")
    expect(visitor("#result")).to_contain_text("Accuracy 100%")


def test_four_arrows_of_a_mat_reach_all_six_lanes_and_hold_a_note(visitor):
    visitor.context.add_init_script(DEVICES)
    # A mat's steps have no time of their own, so the notes are far apart.
    slow = [[2 * at_ms, *rest] for at_ms, *rest in TUNE]
    notes = open_short_song(visitor, SHORT | {"tracks": [{"notes": slow}]})
    assert {note["pad"] for note in notes} == set(range(6))
    visitor.page.evaluate("dispatchEvent(new Event('gamepadconnected'))")
    Mat(visitor.page, 0, "standard").perform(([], 1))
    visitor.button("Start").click()
    play_by_ear(visitor, perfect_presses(notes), device="mat")
    expect(visitor("#result")).to_be_visible()
    marks = visitor.stored_play()["view"]["marks"]
    hit = {note["pad"] for note, mark in zip(notes, marks, strict=True) if mark != "."}
    assert (hit, marks[-1].isupper()) == (set(range(6)), True)


def test_a_miss_leaves_a_gap_and_steady_lateness_leads_to_the_delay(visitor):
    notes = open_short_song(visitor)
    visitor.press("Enter")
    play_by_ear(visitor, perfect_presses(notes[:-1], late_ms=75))
    expect(visitor("#result .miss-map .missed")).to_have_count(1)
    assert (heard(visitor, 60), heard(visitor, 72)) == (True, False)
    visitor.page.get_by_role("button", name=re.compile(r"You were \d\d ms late")).click()
    visitor.button("Start the clicks").click()
    visitor.page.evaluate("""async () => {
      const until = async (isDue) => { while (!isDue()) await new Promise((go) => setTimeout(go, 2)); };
      heard.length = 0;
      for (let taps = 0; taps < 10; taps++) {
        const due = () => [...clicks, ...heard].at(-1);
        const before = due();
        await until(() => due() !== before);
        const event = new PointerEvent("pointerdown");
        const value = performance.now() + (due().when + audio.outputLatency - audio.currentTime) * 1000 + 300;
        document.querySelector(".tap-pad").dispatchEvent(Object.defineProperty(event, "timeStamp", { value }));
      }
    }""")
    assert 270 <= int(visitor("#delay input").input_value()) <= 330
    visitor.button("Done").click()
    visitor.wait_for("!document.querySelector(':modal')")
    visitor.page.evaluate("clicks.length = 0")
    visitor.button("Play again").click()
    play_by_ear(visitor, perfect_presses(notes, late_ms=300))
    expect(visitor("#result")).to_contain_text("Missed 0")


def test_a_hidden_tab_pauses_and_an_outage_or_a_reload_loses_no_press(visitor):
    notes = open_short_song(visitor)
    visitor.button("Start").click()
    expect(visitor("#pause")).to_be_enabled()
    visitor.page.route("**/moves", lambda route: route.abort())
    play_by_ear(visitor, perfect_presses(notes[:4]))
    assert "pitch" not in visitor.page.evaluate("JSON.stringify(localStorage)")
    visitor.set_hidden(True)
    visitor.set_hidden(False)
    expect(visitor.button("Go on")).to_be_visible()
    visitor.page.reload()
    visitor.page.unroute("**/moves")
    visitor.button("Go on").click()
    resumed_ms = max(visitor.stored_play()["view"]["pressed_ms"]) + 1
    play_by_ear(visitor, perfect_presses(notes[4:]), from_ms=resumed_ms)
    expect(visitor("#result")).to_contain_text("Best combo 13")
    assert visitor.stored_play()["turn"] == 14


def test_starting_again_is_one_key_and_leaves_no_unfinished_run(visitor):
    notes = open_short_song(visitor)
    visitor.press("Enter")
    play_by_ear(visitor, perfect_presses(notes[:2]))
    first = visitor.stored_play()
    with visitor.page.expect_response("**/leave"):
        visitor.press("Backspace")
    expect(visitor.stat("Score")).to_have_text("0")
    expect(visitor("#pause")).to_be_enabled()
    assert visitor.api.read(first)["status"] == "over"


def test_practice_loops_a_slow_part_and_stores_nothing(visit):
    visitor = visit(size=DESKTOP)
    notes = open_short_song(visitor)
    visitor.button("Practice").click()
    for name, value in (("rate", "50"), ("from", "2"), ("to", "2")):
        visitor(f"#practice [name={name}]").fill(value)
    visitor.button("Practise").click()
    part = [note for note in notes if 1600 <= note["at_ms"] < 3200]
    play_by_ear(visitor, perfect_presses(part[1:]), from_ms=1598, rate=0.5)
    expect(visitor("#status")).to_have_text("Last time round: 80%")
    expect(visitor("#pause")).to_be_enabled()
    assert visitor.api.get("/plays").ok()["plays"] == []


def test_a_song_is_chosen_from_the_memory_games_page_and_remembered(visit):
    visitor = visit(size=PHONE).knowing_holds().open("/play/keybeats")
    visitor.choose_mode("Song")
    expect(visitor("#cover h2")).to_have_text("Ode to Joy")
    visitor.button("Songs").click()
    visitor.page.get_by_role("button", name="Greensleeves").click()
    expect(visitor("#cover h2")).to_have_text("Greensleeves")
    visitor.button("Hard").click()
    expect(visitor.button("Hard")).to_have_attribute("aria-pressed", "true")
    visitor.page.reload()
    visitor.button("Start").click()
    expect(visitor("#pause")).to_be_enabled()
    play = visitor.stored_play()
    assert (play["variant"], play["ranked"]) == ("greensleeves/hard", True)
    visitor.open(f"/play/keybeats?play={play['id']}")
    expect(visitor("#cover h2")).to_have_text("Greensleeves")


def test_beat_this_and_the_replay_have_the_song(visitor, server):
    friend = server.client()
    song = friend.post("/songs", SHORT).ok(201)
    friend.send("PATCH", f"/songs/{song['id']}", json={"shared": True}).ok(204)
    sent = run_song(
        friend, friend.deal("keybeats", mode="song", song=song["id"], level="hard"), waits=False
    )
    visitor.context.add_init_script(LISTEN)
    visitor.knowing_holds().open(f"/replay/keybeats/{sent['id']}").button("Play").click()
    expect(visitor.stat("Score")).to_have_text("10,000")
    assert heard(visitor, 72)
    visitor.link("Beat this").click()
    visitor.link("Take the challenge").click()
    visitor.button("Start").click()
    play_by_ear(visitor, perfect_presses(song["charts"]["hard"][:3]))
    expect(visitor("#result dl")).to_contain_text("10,000")


def test_a_host_picks_a_song_and_it_starts_with_the_round(visit):
    host, pupil = visit(size=DESKTOP).open("/rooms/new"), visit(size=PHONE)
    host.page.get_by_label("KeyBeats").check()
    host.page.get_by_role("radio", name="Song").check()
    host.page.get_by_role("combobox", name="Level").select_option("hard")
    host.button("Open the room").click()
    code = host(".room-code").text_content()
    expect(host(".screen-title")).to_contain_text("Ode to Joy · Hard")
    pupil.context.add_init_script(LISTEN)
    pupil.open(f"/join?code={code}")("#nickname").fill("Otter")
    pupil.button("Join").click()
    pupil.button("Set the delay").click()
    pupil.button("Done").click()
    host.api.post(f"/rooms/{code.replace(' ', '')}/start").ok()
    play_by_ear(
        pupil, perfect_presses(pupil.api.get("/songs/ode-to-joy").ok()["charts"]["hard"][:3])
    )
    expect(host("#standings li")).to_contain_text("319")
    host.api.post(f"/rooms/{code.replace(' ', '')}/end").ok()
    expect(host("#winning-play .grade")).to_have_text("Perfect")


def test_any_built_in_song_plays_with_no_network_and_is_stored_later(visit):
    visitor = open_song(visit(host="127.0.0.1", service_workers="allow"))
    visitor.wait_for("navigator.serviceWorker.controller !== null")
    visitor.page.reload()
    visitor.wait_for("caches.match('/api/v1/songs?language=en').then(Boolean)")
    visitor.wait_for("localStorage['afterglow:offline:/:deals:keybeats']?.includes('ode-to-joy')")
    notes = visitor.api.get("/songs/can-can").ok()["charts"]["easy"]
    visitor.context.set_offline(True)
    visitor.page.reload()
    visitor.button("Songs").click()
    visitor.page.get_by_role("button", name="Can-Can").click()
    expect(visitor("#cover h2")).to_have_text("Can-Can")
    visitor.button("Start").click()
    play_by_ear(visitor, perfect_presses(notes[:2]))
    visitor.press("Escape")
    visitor.context.set_offline(False)
    play = visitor.stored_play()
    assert (play["variant"], play["view"]["marks"][:3]) == ("can-can/easy", "PP.")


def test_a_link_to_a_song_outlasts_a_reload_and_ends_no_run_in_another_tab(visitor):
    notes = open_short_song(visitor)
    visitor.page.reload()
    expect(visitor("#cover h2")).to_have_text("<b>Short</b>")
    visitor.press("Enter")
    play_by_ear(visitor, perfect_presses(notes[:1]))
    visitor.press("Escape")
    paused = visitor.stored_play()
    tab = visitor.new_tab().open("/play/keybeats?mode=song&song=can-can")
    expect(tab("#cover h2")).to_have_text("Can-Can")
    assert visitor.api.read(paused)["status"] == "playing"


def test_a_pause_gives_no_second_chance_and_a_retry_after_the_last_note_keeps_the_run(visitor):
    tune = [[0, 200, 60, 90], [600, 200, 62, 90], [5000, 200, 64, 90]]
    coda = [[8900, 200, 36, 80]]
    notes = open_short_song(visitor, SHORT | {"tracks": [{"notes": tune}, {"notes": coda}]})
    visitor.press("Enter")
    # The stray press marks the place for a reload, just after the second note was missed.
    stray = {"press": (notes[1]["pad"] + 1) % 6, "at_ms": 900, "held_ms": 50}
    play_by_ear(visitor, [*perfect_presses(notes[:1]), stray])
    play = visitor.stored_play()
    visitor.page.reload()
    visitor.button("Go on").click()
    resumed_ms = max(play["view"]["pressed_ms"]) + 1
    after_the_end = stray | {"at_ms": 5600}
    play_by_ear(visitor, [*perfect_presses(notes[1:]), after_the_end], from_ms=resumed_ms)
    with visitor.page.expect_request(lambda request: "finish" in (request.post_data or "")):
        visitor.press("Backspace")
    visitor.wait_for(NOTHING_KEPT)
    ended = visitor.api.read(play)
    assert (ended["status"], [mark == "." for mark in ended["view"]["marks"]]) == (
        "won",
        [False, True, False],
    )
