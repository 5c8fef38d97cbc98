import { deepEqual, equal, ok } from "node:assert/strict";
import { test } from "node:test";
import { READY_BEATS } from "../../app/games/keybeats/static/studio/choices.js";
import * as drafts from "../../app/games/keybeats/static/studio/draft.js";
import {
  commit,
  MAX_UNDOS,
  redo,
  startHistory,
  undo,
} from "../../app/games/keybeats/static/studio/history.js";
import { DraftStore } from "../../app/games/keybeats/static/studio/store.js";
import { Take } from "../../app/games/keybeats/static/studio/take.js";
import { installBrowser } from "./fake-browser.js";

const { putNote, removeNote, setBars, setBeat, setTempo, setTitle, toSong } = drafts;
const blank = drafts.blankDraft("one");
const withTune = (...notes) => notes.reduce((draft, note) => putNote(draft, "tune", note), blank);
const adding = (note) => (draft) => putNote(draft, "tune", note);
const newStore = () => new DraftStore(() => {});

function become(player, username) {
  document.body.dataset = { player, username };
  return newStore();
}

test("a note ends at the next one on its pad, and at the last bar", () => {
  deepEqual(withTune([0, 24, 1], [12, 6, 1], [6, 99, 1], [0, 999, 2]).tune, [
    [0, 6, 1],
    [0, 192, 2],
    [6, 6, 1],
    [12, 6, 1],
  ]);
  equal(withTune([192, 6, 0], [-6, 6, 0]), blank);
});

test("a song has the draft's pitches and times, and plays the drums if there is no tune", () => {
  const song = toSong({ ...withTune([12, 6, 3]), bpm: 120, scale: "major", program: 73 });
  deepEqual(song.tracks[0], {
    name: "Tune",
    program: 73,
    is_drums: false,
    notes: [[500, 250, 65, 100]],
  });
  deepEqual([song.tune, toSong(setBeat(blank, "rock")).tune], [0, 1]);
});

test("fewer bars hide notes and lose none, and a ready beat fills new bars", () => {
  const short = setBars(withTune([42, 12, 0], [96, 6, 0]), 1);
  deepEqual(drafts.notesOf(short, "tune"), [[42, 6, 0]]);
  equal(drafts.notesOf(setBars(short, 4), "tune").length, 2);
  for (const name of Object.keys(READY_BEATS)) {
    const beat = setBeat(blank, name);
    const { drums } = setBars(beat, drafts.MAX_BARS);
    equal(drums.length, 8 * beat.drums.length);
    ok(drums.length <= drafts.MAX_NOTES);
    const edited = removeNote(beat, "drums", beat.drums[0]);
    deepEqual(setBars(edited, 8).drums, edited.drums);
  }
});

test("settings keep to their limits", () => {
  deepEqual(
    [0, 99.6, 1e9, Number.NaN].map((bpm) => setTempo(blank, bpm).bpm),
    [60, 100, 200, 100],
  );
  deepEqual(
    [-1, 2.4, 99, Number.NaN].map((bars) => setBars(blank, bars).bars),
    [1, 2, 32, 4],
  );
  equal(setTitle(blank, `a\0${"b".repeat(57)}🎵`).title, `a ${"b".repeat(57)} `);
});

test("random edits never overlap notes, and the fullest draft fits in a request", () => {
  let seed = 7;
  const below = (limit) => {
    seed = (seed * 48_271) % 2_147_483_647;
    return seed % limit;
  };
  let draft = setTitle(setTempo(setBars(blank, 99), 0), "語".repeat(99));
  for (let edit = 0; edit < 3200; edit++) {
    draft = putNote(draft, edit % 2 ? "tune" : "drums", [below(1536), 1 + below(200), below(6)]);
  }
  deepEqual([draft.tune.length, draft.drums.length], [drafts.MAX_NOTES, drafts.MAX_NOTES]);
  const ends = Array(6).fill(0);
  for (const [tick, length, pad] of draft.tune) {
    ok(tick >= ends[pad] && length >= 1);
    ends[pad] = tick + length;
  }
  const song = toSong(draft);
  for (const track of song.tracks) track.notes.fill([127_917, 128_000, 72, 100]);
  ok(Buffer.byteLength(JSON.stringify(song)) < 64 * 1024);
});

test("a take snaps to the nearest line, and leaves out the count-in", () => {
  // A beat is 600 ms.
  const take = new Take("tune", 6, 0);
  let draft = take.release(take.press(blank, 0, -600), 0, -500);
  equal(draft, blank);
  draft = take.release(take.press(draft, 1, -140), 1, -100);
  draft = take.release(take.press(draft, 2, 740), 2, 1600);
  deepEqual(take.press(draft, 3, 760).tune, [
    [0, 6, 1],
    [12, 18, 2],
    [18, 6, 3],
  ]);
  deepEqual(new Take("tune", 4, 0).press(blank, 0, 390).tune, [[8, 4, 0]]);
});

test("undo takes a group back at once, and an edit that does nothing is no step", () => {
  const [first, second, third] = [61, 62, 63].map((bpm) => setTempo(blank, bpm));
  const history = commit(commit(commit(startHistory(blank), first), second, "take"), third, "take");
  equal(commit(history, { ...third }), history);
  deepEqual([undo(history).draft, undo(undo(undo(history))).draft], [first, blank]);
  deepEqual(redo(redo(undo(history))).draft, third);
  deepEqual(commit(undo(history), second).future, []);
});

test("the steps that are kept are limited in number and in size", () => {
  const after = (draft) => {
    let history = startHistory(draft);
    for (let bpm = 60; bpm < 200; bpm++) history = commit(history, setTempo(draft, bpm));
    return history;
  };
  equal(after(blank).past.length, MAX_UNDOS);
  const long = after(setBeat(setBars(blank, 32), "latin"));
  ok(long.past.length > 10 && JSON.stringify(long).length < 300_000);
});

test("two tabs add to one draft, and the browser's first guest keeps it", () => {
  installBrowser();
  const [one, other] = [newStore(), newStore()];
  one.edit(adding([0, 6, 0]));
  other.edit(adding([6, 6, 1]));
  document.body.dataset.player = "guest-1";
  one.edit(adding([12, 6, 2]));
  equal(other.draft.tune.length, 3);
  deepEqual([become("guest-2").draft.tune, become("none").draft.tune], [[], []]);
});

test("a draft goes to the account that is made from it, and never from one account to the next", () => {
  installBrowser();
  newStore().edit(adding([0, 6, 0]));
  const older = become("1", "Ada");
  const key = older.claimFromGuests([], Date.now() - 60_000);
  deepEqual([key, older.draft.tune], ["keybeats:draft:none", []]);
  older.decline(key);
  equal(older.claimFromGuests([], 0), undefined);
  const fresh = become("2", "Mei");
  equal(fresh.claimFromGuests([], Date.now() + 1000), undefined);
  equal(fresh.draft.tune.length, 1);
  const next = become("3", "Kim");
  deepEqual([next.claimFromGuests([], Date.now() + 1000), next.draft.tune], [undefined, []]);
});

test("a guest's draft follows its song, and undo brings back the account's own", () => {
  installBrowser();
  become("1", "Ada").edit(adding([0, 6, 0]));
  const guest = become("guest");
  guest.edit(adding([6, 6, 5]));
  guest.changeCopies(guest.draft.id, () => ["song"]);
  const stranger = become("2", "Mei");
  stranger.claimFromGuests(["another"], Date.now() + 1000);
  deepEqual(stranger.draft.tune, []);
  const account = become("1", "Ada");
  account.claimFromGuests(["song"], 0);
  deepEqual(account.draft.tune, [[6, 6, 5]]);
  account.step(undo);
  deepEqual(account.draft.tune, [[0, 6, 0]]);
});
