/** The entry script of the studio: connects the pads, the grid and the buttons to the draft. */

import { watchPads } from "#memory/input.js";
import { createPads } from "#memory/pads.js";
import { setUpPage } from "#pages/setup.js";
import { randomId } from "#shared/api.js";
import { isMuted } from "#shared/audio.js";
import { find, findAll, setText } from "#shared/dom.js";
import { t, tc, tn } from "#shared/i18n.js";
import {
  blurAfterClicks,
  hasModifier,
  isForBoard,
  isTyping,
  shortcutOf,
} from "#shared/keyboard.js";
import { announce, toast } from "#shared/messages.js";
import { isLoggedIn } from "#shared/page.js";
import { checkPlayer } from "#shared/player.js";
import { readStored, writeStored } from "#shared/storage.js";
import { listOwnSongs } from "../collection/requests.js";
import { setUpKeys, setUpMidi } from "../settings.js";
import { blankDraft, MAX_NOTES, padsOf, TICKS_PER_BAR, TICKS_PER_BEAT } from "./draft.js";
import { editByKeyboard, editByPointer } from "./editing.js";
import { setUpFields } from "./fields.js";
import { setUpFinishing } from "./finishing.js";
import { Grid } from "./grid.js";
import { redo, undo } from "./history.js";
import { DRAFT_KEY, DraftStore } from "./store.js";
import { Take } from "./take.js";
import { padSound, Transport } from "./transport.js";

/** @import {Layer} from "./draft.js" */

const CELL_KEY = "keybeats:grid";
const FULL = tn(
  "A layer holds {count} note. Remove some to add others.",
  "A layer holds {count} notes. Remove some to add others.",
  MAX_NOTES,
);

setUpPage();
const view = {
  layer: /** @type {Layer} */ ("tune"),
  cell: /** @type {number} */ (readStored(CELL_KEY, TICKS_PER_BEAT / 2)),
  startBar: 0,
};
const store = new DraftStore(draw);
const transport = new Transport(store, showTransport);
const grid = new Grid(find(".roll"));
const element = find(".instrument");
/** A pad's sound must not wait for the storage. */
let shown = store.draft;
const pads = createPads(element, (pad) => padSound(shown, view.layer, pad));
const keys = setUpKeys(pads.buttons);
const showFields = setUpFields(store);
const noteEdit = setUpFinishing(store, () => transport.stop());
let frame = 0;

/** @param {string} selector @param {boolean} isOn */
const enable = (selector, isOn) => find(selector).setAttribute("aria-disabled", String(!isOn));

function draw() {
  const { draft, past, future } = store.read().history;
  shown = draft;
  transport.follow(draft);
  noteEdit(draft);
  if (view.startBar >= draft.bars) view.startBar = 0;
  grid.draw(draft, view.layer, view.cell, view.startBar);
  showFields(draft);
  enable("#undo", past.length > 0);
  enable("#redo", future.length > 0);
  enable("#clear", draft[view.layer].length > 0);
  setText(find("#clear"), view.layer === "tune" ? t("Clear the tune") : t("Clear the drums"));
  setText(find("#full"), draft[view.layer].length < MAX_NOTES ? "" : FULL);
  for (const button of findAll("button[data-layer]")) {
    button.setAttribute("aria-pressed", String(button.dataset.layer === view.layer));
  }
  for (const part of findAll("[data-for-layer]"))
    part.hidden = part.dataset.forLayer !== view.layer;
  for (const [pad, [name]] of padsOf(draft, view.layer).entries()) {
    pads.buttons[pad].dataset.name = name;
    setText(find("small", pads.buttons[pad]), name);
  }
  keys.relabel();
}

/** Shows whether the draft is playing, and keeps the playhead moving while it is. */
function showTransport() {
  const { state, tick } = transport;
  const startTick = view.startBar * TICKS_PER_BAR;
  const beatsToGo = state === "recording" ? Math.ceil((startTick - tick) / TICKS_PER_BEAT) : 0;
  find(".desk").dataset.state = state;
  setText(
    find("#record span"),
    state === "recording" ? tc("studio", "Stop") : tc("studio", "Record"),
  );
  setText(
    find("#hear span"),
    state === "listening" ? tc("studio", "Stop") : tc("studio", "Listen"),
  );
  setText(find(".count-in"), beatsToGo > 0 ? String(Math.min(beatsToGo, 4)) : "");
  grid.showPlayhead(state === "stopped" ? null : Math.max(tick, startTick));
  cancelAnimationFrame(frame);
  if (state !== "stopped") frame = requestAnimationFrame(showTransport);
}

/** Starts to record or to listen, or stops that. @param {"recording" | "listening"} state */
function toggle(state) {
  if (transport.state === state) return transport.stop();
  if (isMuted()) toast(t("The sound is muted."));
  const from = view.startBar * TICKS_PER_BAR;
  transport.start(from, state === "recording" ? new Take(view.layer, view.cell, from) : undefined);
}

/** Ends a recording first, since its take belongs to one layer and grid. @param {() => void} action */
function afterRecording(action) {
  return () => {
    if (transport.state === "recording") transport.stop();
    action();
  };
}

/** @param {number} pad */
function tap(pad) {
  pads.press(pad);
  pads.release(pad);
}

/** @param {number} bar */
function chooseBar(bar) {
  const wasListening = transport.state === "listening";
  transport.stop();
  view.startBar = bar;
  draw();
  announce(t("Listening and recording start at bar {bar}.", { bar: bar + 1 }));
  if (wasListening) toggle("listening");
}

/** Brings along what the player made as a guest, or asks whether they did. */
async function claimDraft() {
  const ids = (await listOwnSongs()).map(({ id }) => id);
  const offer = find("#guest-draft");
  const key = store.claimFromGuests(ids, Number(offer.dataset.signedUp));
  if (!key) return;
  offer.hidden = false;
  for (const answer of /** @type {const} */ (["accept", "decline"])) {
    find(`[data-part=${answer}]`, offer).onclick = () => {
      store[answer](key);
      offer.hidden = true;
    };
  }
}

const input = watchPads(
  pads.buttons,
  keys.codes,
  (pad, time) => {
    pads.press(pad);
    transport.note("press", pad, time);
    return true;
  },
  (pad, time) => {
    pads.release(pad);
    transport.note("release", pad, time);
  },
);
setUpMidi({
  instrument: { element, buttons: pads.buttons, tap },
  input,
  onStart: () => transport.state === "stopped" && toggle("listening"),
});
const editor = { grid, store, view, onAdd: tap, onChooseBar: chooseBar };
editByPointer(editor);
editByKeyboard(editor);
blurAfterClicks(find("main"));

find("#record").onclick = () => toggle("recording");
find("#hear").onclick = () => toggle("listening");
find("#undo").onclick = afterRecording(() => store.step(undo));
find("#redo").onclick = afterRecording(() => store.step(redo));
find("#clear").onclick = afterRecording(() => store.edit((old) => ({ ...old, [view.layer]: [] })));
find("#afresh").onclick = afterRecording(() => {
  // One that is blank already stays, so that a second press is no second step to undo.
  const isBlank = JSON.stringify(store.draft) === JSON.stringify(blankDraft(store.draft.id));
  if (isBlank) return;
  store.edit(() => blankDraft(randomId()));
  toast(t("This is a new draft. Undo brings back the last one."));
});
for (const button of findAll("button[data-layer]")) {
  button.onclick = afterRecording(() => {
    view.layer = /** @type {Layer} */ (button.dataset.layer);
    draw();
  });
}
const cell = /** @type {HTMLSelectElement} */ (find("#cell"));
cell.value = String(view.cell);
cell.onchange = afterRecording(() => {
  view.cell = Number(cell.value);
  writeStored(CELL_KEY, view.cell);
  draw();
});

addEventListener("keydown", (event) => {
  const key = shortcutOf(event);
  const isOnList = event.target instanceof HTMLSelectElement;
  if ((event.ctrlKey || event.metaKey) && ["z", "y"].includes(key)) {
    if (isTyping(event) && !isOnList) return;
    find(key === "y" || event.shiftKey ? "#redo" : "#undo").click();
  } else if (event.repeat || hasModifier(event) || !isForBoard(event)) return;
  else if (key === "Escape") transport.stop();
  else if (key === "r") toggle("recording");
  else if (key === " " && !(event.target instanceof HTMLButtonElement)) {
    if (transport.state === "stopped") toggle("listening");
    else transport.stop();
  } else return;
  event.preventDefault();
});
addEventListener("storage", async ({ key, newValue }) => {
  if (!key?.includes(DRAFT_KEY)) return;
  // A draft moves when another tab has made this browser a guest.
  if (newValue === null) await checkPlayer();
  draw();
});
addEventListener("pageshow", draw);
document.addEventListener("visibilitychange", () => document.hidden && transport.stop());

draw();
showTransport();
// With no connection, the guest's draft stays where it is until the next visit.
(isLoggedIn() ? claimDraft().catch(() => {}) : Promise.resolve()).then(() =>
  find(".desk").removeAttribute("aria-busy"),
);
