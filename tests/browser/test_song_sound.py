"""Each built-in song, rendered as a perfect run would sound."""

import pytest

from app.songs import built_in
from tests.support.audio import in_page

pytestmark = pytest.mark.slow

# Notes are made as their time comes, as on the page. Made all at once, each would be run throughout.
RENDER = """async (song) => {
  const { accompaniment, hitSound } = await load("games/keybeats/song/mix.js");
  const rate = 22050, chart = song.charts.easy;
  const hits = chart.map((note) => ({ atMs: note.at_ms, lengthMs: note.length_ms, sound: hitSound(song, note.pitch) }));
  const sounds = [...accompaniment(song, chart), ...hits];
  const context = new OfflineAudioContext(1, rate * song.seconds, rate);
  const buses = [];
  const add = (second) => {
    const bus = new GainNode(context);
    bus.connect(context.destination);
    buses.push(bus);
    buses[second - 5]?.disconnect();
    for (const { atMs, lengthMs, sound } of sounds) {
      if (Math.floor(atMs / 1000) === second) sound(context, bus, atMs / 1000, lengthMs / 1000);
    }
  };
  add(0);
  for (let second = 1; second < song.seconds; second++) {
    context.suspend(second - 0.1).then(() => (add(second), context.resume()));
  }
  const samples = (await context.startRendering()).getChannelData(0);
  const levels = Array.from({ length: song.seconds }, (_, second) => {
    const part = samples.subarray(second * rate, (second + 1) * rate);
    return Math.sqrt(part.reduce((sum, sample) => sum + sample * sample, 0) / rate);
  });
  return { peak: samples.reduce((most, sample) => Math.max(most, Math.abs(sample)), 0), levels };
}"""


@pytest.mark.parametrize("song_id", built_in.entries())
def test_a_song_neither_clips_nor_falls_silent(visitor, song_id):
    heard = in_page(visitor.open("/join").page, RENDER, built_in.load(song_id))
    assert 0.25 < heard["peak"] < 0.95
    assert min(heard["levels"][1:-1]) > 0.01
