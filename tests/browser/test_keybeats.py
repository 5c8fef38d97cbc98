import re
import time

import pytest
from playwright.sync_api import expect

from tests.support.server import Server
from tests.support.visitor import PHONE

KEYS = "SDFJKL"
CODES = [f"Key{key}" for key in KEYS]


def listen(visitor):
    """Enter does nothing to a level that follows by itself."""
    visitor("[data-phase=ready], [data-phase=showing], [data-phase=listening]").wait_for()
    visitor.press("Enter")
    return visitor.announced_pads()


def prefer_to_wait(visitor):
    visitor.context.add_init_script("localStorage['afterglow:keybeats:wait'] = 'true'")
    return visitor


def strike(visitor, notes):
    """Real key events for (pad, down, up), stamped with those times so that load cannot bend them."""
    session, start = visitor.context.new_cdp_session(visitor.page), time.time()
    events = [(down, "keyDown", pad) for pad, down, _ in notes] + [
        (up, "keyUp", pad) for pad, _, up in notes
    ]
    for at_ms, kind, pad in sorted(events):
        visitor.page.wait_for_timeout(max(0, at_ms - (time.time() - start) * 1000) + 5)
        stamp = start + at_ms / 1000
        session.send(
            "Input.dispatchKeyEvent", {"type": kind, "code": CODES[pad], "timestamp": stamp}
        )


def play_phrase(visitor, late_ms=0, longer_ms=0):
    sequence, beats = listen(visitor), visitor.stored_play()["view"]["beats"]
    starts = [beat["at_ms"] + index * late_ms for index, beat in enumerate(beats)]
    strike(
        visitor,
        [
            (pad, at, at + beat["held_ms"] + longer_ms)
            for pad, at, beat in zip(sequence, starts, beats, strict=True)
        ],
    )


@pytest.mark.slow
@pytest.mark.parametrize(
    ("mode", "lives", "score"), [("lives", 3, 30), ("single", 1, 30), ("rhythm", 3, 75)]
)
def test_each_mode_is_played_to_a_loss_and_onto_the_leaderboard(visitor, name, mode, lives, score):
    visitor.api.sign_up(name)
    visitor.knowing_holds().open(f"/play/keybeats?mode={mode}")
    for _ in range(2):
        if mode == "rhythm":
            play_phrase(visitor)
        else:
            visitor.press(*(KEYS[pad] for pad in listen(visitor)))
    heard = []
    for left in reversed(range(lives)):
        heard.append(listen(visitor))
        visitor.press(KEYS[(heard[0][0] + 1) % 6])
        expect(visitor.stat("Lives")).to_have_text(str(left))
    assert heard == [heard[0]] * lives
    expect(visitor("#result")).to_contain_text("Game over at level 3")
    if mode == "rhythm":
        expect(visitor("#result")).to_contain_text("3 perfect")
    visitor("#result").get_by_role("link", name="Leaderboard").click()
    expect(visitor("tr.own .score")).to_have_accessible_name(f"{score} 0 lives lost")


@pytest.mark.slow
def test_a_phrase_in_time_outscores_a_loose_one_and_each_note_is_graded(visit):
    scores = []
    for late_ms, longer_ms, grade, hold, marks in (
        (0, 0, "perfect", "Held right +5", "✓✓"),
        (120, 120, "good, late", "A little long +2", "\u203a" * 2),
        (-70, -100, "great, early", "A little short +2", "\u2039" * 2),
    ):
        visitor = prefer_to_wait(visit()).knowing_holds().open("/play/keybeats?mode=rhythm")
        play_phrase(visitor)
        play_phrase(visitor, late_ms, longer_ms)
        expect(visitor(".grade")).to_have_text(grade)
        expect(visitor(".hold")).to_have_text(hold)
        expect(visitor(".notes")).to_have_text(marks)
        scores.append(visitor.stored_play()["score"])
        expect(visitor.stat("Score")).to_have_text(str(scores[-1]))
    assert scores == [15 + 2 * (15 + 15), 15 + 2 * (12 + 6), 15 + 2 * (12 + 9)]


@pytest.mark.slow
def test_notes_that_overlap_are_sent_in_the_order_in_which_they_began(visitor):
    while True:
        play = visitor.api.deal("keybeats", mode="rhythm")
        play = visitor.api.move(
            play, {"press": play["view"]["sequence"][0], "at_ms": 0, "held_ms": 200}
        )
        if len(set(play["view"]["sequence"])) == 2:
            break
    first, second = listen(visitor.open_play(play))
    at_ms = play["view"]["beats"][1]["at_ms"]
    strike(visitor, [(first, 0, at_ms + 300), (second, at_ms, at_ms + 100)])
    assert visitor.stored_play()["view"]["level"] == 3
    sent = [
        step["move"] for step in visitor.api.get(f"/plays/{play['id']}/replay").ok()["moves"][1:]
    ]
    assert [move["press"] for move in sent] == [first, second]
    assert [move["held_ms"] for move in sent] == pytest.approx([at_ms + 300, 100], abs=2)


def test_keys_count_only_after_the_one_playback_of_a_try(visitor):
    prefer_to_wait(visitor).open("/play/keybeats")
    visitor.press(*KEYS)
    visitor.button("Play the sequence").click()
    visitor.in_phase("listening")
    assert (visitor.stored_play()["turn"], len(visitor.take_lights())) == (0, 1)
    expect(visitor("#progress")).to_have_js_property("value", 1)
    (pad,) = visitor.announced_pads()
    visitor.press("Enter")
    # A playback would have changed the phase within the key's own event.
    assert visitor(".instrument").get_attribute("data-phase") == "listening"
    assert visitor.take_lights() == []
    visitor.press(KEYS[pad])
    visitor.in_phase("ready")
    play = visitor.stored_play()
    assert (play["turn"], play["view"]["level"], visitor.take_lights()) == (1, 2, [pad])


@pytest.mark.slow
def test_enter_starts_a_game_and_levels_tries_and_the_next_game_need_no_more(visitor):
    visitor.open("/play/keybeats?mode=single")
    visitor.button("Single").press("Enter")
    visitor.button("Lives").focus()
    visitor.press("Enter")
    expect(visitor.stat("Lives")).to_have_text("3")
    first = visitor.play_id
    visitor.press(KEYS[listen(visitor)[0]])
    for _ in range(3):
        sequence = visitor.announced_pads()
        assert (len(sequence), visitor.play_id) == (2, first)
        visitor.press(KEYS[(sequence[0] + 1) % 6])
    visitor("#result[open]").wait_for()
    visitor.press("Escape", "Enter")
    assert len(visitor.announced_pads()) == 1
    assert visitor.play_id != first


def test_a_reload_offers_the_try_again_and_counts_that(visitor):
    sequence = listen(visitor.open("/play/keybeats"))
    visitor.page.reload()
    assert listen(visitor) == sequence
    play = visitor.stored_play()
    assert (play["turn"], play["view"]["lives"]) == (1, 3)


@pytest.mark.slow
def test_a_dialog_stops_the_hearing_and_one_not_yet_begun_costs_no_repeat(visitor):
    visitor.open("/play/keybeats").page.evaluate(
        "for (const id of ['listen', 'rebind']) document.getElementById(id).click()"
    )
    visitor.page.wait_for_timeout(1200)
    assert visitor.take_lights() == []
    visitor.button("Cancel").click()
    visitor.button("Play the sequence").click()
    assert visitor.announced_pads() == visitor.take_lights()
    visitor.button("Keys").click()
    visitor.button("Cancel").click()
    assert visitor(".instrument").get_attribute("data-phase") == "listening"
    assert visitor.stored_play()["turn"] == 0


@pytest.mark.slow
def test_a_hearing_is_remembered_for_each_game_and_the_last_free_one_is_announced(visitor):
    first = visitor.api.move(visitor.api.deal("keybeats"), *[{"again": True}] * 2)
    listen(visitor.open_play(first))
    listen(visitor.open_play(visitor.api.deal("keybeats")))
    visitor.open_play(first).in_phase("ready")
    visitor.press("Enter", "Enter")
    expect(visitor("#repeat")).to_contain_text("Last free repeat")
    assert (visitor.take_lights(), visitor.stored_play()["repeats_left"]) == ([], 1)
    visitor.button("Repeat the round").click()
    visitor.in_phase("listening")
    assert (len(visitor.take_lights()), visitor.stored_play()["repeats_left"]) == (1, 0)


def test_by_ear_keeps_the_pads_dark(visitor):
    visitor.open("/play/keybeats")
    visitor.page.get_by_label("By ear").check()
    visitor.press("Enter")
    visitor.in_phase("listening")
    assert visitor.take_lights() == []


def test_the_playground_sounds_freely_on_keys_that_can_be_rebound_and_are_remembered(visitor):
    visitor.open("/keybeats")
    visitor.link("How to play").click()
    expect(visitor(".pad small").first).to_have_text("Bass")
    visitor.press("L", "S")
    assert visitor.take_lights() == [5, 0]
    visitor.button("Choose your keys").click()
    visitor.press(*"1123456")
    visitor.page.get_by_label("Drums").check()
    visitor.link("Play KeyBeats").click()
    expect(visitor(".pad").first).to_have_accessible_name("Kick 1")
    visitor.press(str(listen(visitor)[0] + 1))
    expect(visitor.stat("Level")).to_have_text("2")


@pytest.mark.slow
def test_space_and_the_number_pad_can_be_chosen_and_their_labels_stay_on_their_pads(visitor):
    visitor.open("/keybeats/how-to-play").button("Choose your keys").click()
    visitor.press("Numpad1", "Space", "NumpadSubtract", "NumpadMultiply", "PageDown", "Slash")
    expect(visitor(".pad kbd")).to_have_text(["Num 1", "Space", "Num -", "Num *", "PgDn", "/"])
    overhangs = "(pads) => pads.filter((pad) => pad.scrollWidth > pad.clientWidth).length"
    assert visitor(".pad, .pad kbd").evaluate_all(overhangs) == 0


@pytest.mark.slow
def test_the_drums_switch_is_right_after_back(visitor):
    visitor.open("/keybeats/how-to-play").page.get_by_label("Drums").check()
    visitor.open("/keybeats/how-to-play?again").page.get_by_label("Drums").uncheck()
    visitor.page.go_back()
    expect(visitor(".pad small").first).to_have_text("Bass")
    expect(visitor.page.get_by_label("Drums")).not_to_be_checked()


def test_keys_are_labelled_for_the_players_layout(visitor):
    dvorak = 'new Map(Object.entries({KeyS: "o", KeyD: "e", KeyF: "u", KeyJ: "h", KeyK: "t", KeyL: "n"}))'
    visitor.context.add_init_script(
        f"navigator.keyboard = {{ getLayoutMap: async () => {dvorak} }}"
    )
    expect(visitor.open("/play/keybeats")(".pad kbd")).to_have_text(list("OEUHTN"))


@pytest.mark.parametrize(
    ("motion", "animation"), [("no-preference", "game-keybeats-shake"), ("reduce", "none")]
)
def test_a_pad_shakes_unless_motion_is_reduced(visit, motion, animation):
    visitor = visit(reduced_motion=motion).open("/keybeats/how-to-play")
    visitor.page.keyboard.down("S")
    expect(visitor(".pad.lit")).to_have_css("animation-name", animation)


@pytest.mark.slow
def test_only_a_setting_makes_a_page_name_google_fonts(server, tmp_path):
    def fetch(site):
        return site.client().web.get(f"{site.url}/play/keybeats")

    assert "google" not in fetch(server).text + fetch(server).headers["Content-Security-Policy"]
    with Server(tmp_path, workers=1, google_fonts="on") as site:
        assert "family=Special+Elite&amp;family=Yesteryear" in fetch(site).text
        assert "fonts.gstatic.com" in fetch(site).headers["Content-Security-Policy"]


@pytest.mark.slow
def test_a_newcomer_on_a_phone_is_shown_the_first_move_and_no_keys(visit):
    visitor = visit(size=PHONE, has_touch=True, is_mobile=True).open("/play/keybeats")
    assert not re.search(r"Enter|Keys|\b[SDFJKL]\b", visitor("main").inner_text())
    visitor("#listen.first-move").tap()
    visitor(".pad.first-move").tap()
    assert len(visitor.announced_pads()) == 2
    expect(visitor(".first-move")).to_have_count(0)
