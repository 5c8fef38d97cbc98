"""Sounds rendered offline, and what a page asks of the audio clock."""

import itertools
import math

import pytest

from tests.support.audio import WATCH_TONES, in_page

pytestmark = pytest.mark.slow

# Loudness is measured above 200 Hz, where a laptop's speakers begin.
RENDER = """
async ([module, names, seconds, together]) => {
  const { createLimiter } = await load("shared/audio.js");
  const exported = await load(module);
  const sounds = names ? exported.KITS[names].map(({ sound }) => sound) : [0, 1, 2, 3].map(exported.soundOf);
  const rate = 44100;
  async function render(chosen, throughLaptop) {
    const context = new OfflineAudioContext(1, rate * 0.8, rate);
    const speaker = new BiquadFilterNode(context, { type: throughLaptop ? "highpass" : "peaking", frequency: 200 });
    speaker.connect(createLimiter(context));
    for (const sound of chosen) sound(context, speaker, 0.01, seconds);
    return (await context.startRendering()).getChannelData(0);
  }
  const peak = (samples) => samples.reduce((most, each) => Math.max(most, Math.abs(each)), 0);
  if (together) return peak(await render([...sounds, ...sounds], false));
  function strength(samples, hertz) {
    let [real, imaginary] = [0, 0];
    for (let at = 0; at < rate * 0.3; at++) {
      real += samples[at] * Math.cos((2 * Math.PI * hertz * at) / rate);
      imaginary += samples[at] * Math.sin((2 * Math.PI * hertz * at) / rate);
    }
    return real ** 2 + imaginary ** 2;
  }
  const pitches = Array.from({ length: 700 }, (_, step) => 100 * 2 ** (step / 100));
  return Promise.all(sounds.map(async (sound) => {
    const [heard, whole] = [await render([sound], true), await render([sound], false)];
    const spectrum = pitches.map((hertz) => strength(heard, hertz));
    const bands = Array.from({ length: 28 }, (_, band) =>
      spectrum.slice(25 * band, 25 * band + 25).reduce((sum, each, at) => sum + each * pitches[25 * band + at], 0));
    const power = heard.slice(0, rate * 0.3).reduce((sum, each) => sum + each ** 2, 0) / (rate * 0.3);
    const edge = (from) => peak(whole.slice(Math.round(from * rate), Math.round((from + 0.001) * rate)));
    return {
      bands,
      decibels: 10 * Math.log10(power),
      hertz: pitches[spectrum.indexOf(Math.max(...spectrum))],
      edges: [edge(0.01) / peak(whole), edge(seconds + 0.009) / peak(whole), edge(0.79)],
    };
  }));
}
"""


def likeness(first, second):
    return (
        sum(map(math.prod, zip(first, second, strict=True)))
        / math.hypot(*first)
        / math.hypot(*second)
    )


def test_simons_tones_have_their_pitches_and_no_clicks(visitor):
    tones = in_page(
        visitor.open("/play/simon").page, RENDER, ["games/simon/toy.js", None, 0.42, False]
    )
    assert [tone["hertz"] for tone in tones] == pytest.approx([415, 310, 252, 209], rel=0.01)
    assert max(edge for tone in tones for edge in tone["edges"]) < 0.15


@pytest.mark.parametrize("kit", ["keys", "drums"])
def test_a_kits_six_sounds_differ_match_in_loudness_and_never_clip(visitor, kit):
    page = visitor.open("/keybeats/how-to-play").page
    sounds = in_page(page, RENDER, ["games/keybeats/kits.js", kit, 0.32, False])
    decibels = [sound["decibels"] for sound in sounds]
    assert max(decibels) - min(decibels) < 2, decibels
    assert min(decibels) > -24
    pairs = itertools.combinations([sound["bands"] for sound in sounds], 2)
    alike = [round(likeness(*pair), 2) for pair in pairs]
    assert max(alike) < 0.7, alike
    assert max(sound["edges"][2] for sound in sounds) < 0.001
    assert 0.5 < in_page(page, RENDER, ["games/keybeats/kits.js", kit, 0.32, True]) < 1


def test_a_round_is_scheduled_whole_on_the_audio_clock_even_after_it_was_suspended(visitor):
    visitor.context.add_init_script(WATCH_TONES)
    visitor.open_play(visitor.api.repeat_rounds(visitor.api.deal("simon"), 2))
    visitor.press("Shift+X")
    visitor.wait_for("window.audio?.state === 'running'")
    visitor.set_hidden(True)
    visitor.page.evaluate("audio.suspend().then(() => { tones.length = 0; })")
    visitor.set_hidden(False)
    visitor.in_phase("listening")
    tones = visitor.page.evaluate("tones")
    sequence = visitor.stored_play()["view"]["sequence"]
    assert [tone["hertz"] for tone in tones] == [(415, 310, 252, 209)[pad] for pad in sequence]
    assert [tone["when"] - tones[0]["when"] for tone in tones] == pytest.approx([0, 0.52, 1.04])
    assert [tone["until"] - tone["when"] for tone in tones] == pytest.approx([0.42] * 3)


def test_of_the_sounds_made_while_suspended_only_a_fresh_last_one_plays(visitor):
    visitor.context.add_init_script(WATCH_TONES)
    page = visitor.open("/login").page
    in_page(page, 'async () => (await load("shared/audio.js")).initAudio()')
    visitor.press("x")
    visitor.wait_for("window.audio?.state === 'running'")
    play_suspended = """async (waitMs) => {
      const { playSound, tone } = await load("shared/audio.js");
      const change = (how) => new Promise((done) => {
        audio.addEventListener("statechange", done, { once: true });
        audio[how]();
      });
      await change("suspend");
      performance.now = () => 0;
      for (const hertz of [100, 200, 300]) playSound(tone(hertz));
      performance.now = () => waitMs;
      await change("resume");
      return tones.splice(0).map(({ hertz }) => hertz);
    }"""
    assert [in_page(page, play_suspended, ms) for ms in (0, 1000)] == [[300], []]


def test_an_iphone_on_silent_plays_unless_the_page_is_muted(visitor):
    visitor.context.add_init_script("navigator.audioSession = { type: 'auto' }")
    assert visitor.open("/play/simon").page.evaluate("navigator.audioSession.type") == "playback"
    visitor.button("Mute").click()
    assert visitor.page.evaluate("navigator.audioSession.type") == "ambient"


def test_a_rhythm_is_counted_in_and_its_notes_fall_on_the_pulse(visitor):
    play = visitor.api.deal("keybeats", mode="rhythm")
    visitor.context.add_init_script(WATCH_TONES.replace('this.type === "triangle"', "true"))
    visitor.knowing_holds().open_play(play).press("x")
    visitor.wait_for("window.audio?.state === 'running'")
    visitor.press("Enter")
    visitor.in_phase("listening")
    tones = visitor.page.evaluate("tones")
    ticks = [tone["when"] for tone in tones if tone["until"] - tone["when"] < 0.05]
    (note,) = {tone["when"] for tone in tones if tone["hertz"] < 200}
    assert [when - ticks[0] for when in ticks[:4]] == pytest.approx([0, 0.4, 0.8, 1.2])
    assert note == pytest.approx(ticks[2], abs=0.03)
