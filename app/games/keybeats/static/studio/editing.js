/** Edits the grid by mouse, touch and keyboard. */

import { randomId } from "#shared/api.js";
import { t } from "#shared/i18n.js";
import { hasModifier, shortcutOf } from "#shared/keyboard.js";
import { announce } from "#shared/messages.js";
import {
  clamp,
  padsOf,
  putNote,
  removeNote,
  roomFor,
  TICKS_PER_BAR,
  TICKS_PER_BEAT,
} from "./draft.js";
import { RULER } from "./grid.js";

/** @import {GridNote, Layer} from "./draft.js" */
/** @import {Grid, Place} from "./grid.js" */

/**
 * @typedef {object} Editor
 * @property {Grid} grid
 * @property {import("./store.js").DraftStore} store
 * @property {{layer: Layer, cell: number}} view
 * @property {(pad: number) => void} onAdd
 * @property {(bar: number) => void} onChooseBar
 */

const DRAG_PX = 8;

/** @param {number} tick @param {number} cell */
const cellStart = (tick, cell) => tick - (tick % cell);

/**
 * Adds a note, removes the one that is there, or on the ruler chooses the bar to start from.
 *
 * @param {Editor} editor @param {Place} place @param {string} [group]
 */
function toggle({ grid, store, view: { layer, cell }, onAdd, onChooseBar }, place, group) {
  const { tick, pad } = place;
  if (pad === RULER) return onChooseBar(Math.floor(tick / TICKS_PER_BAR));
  const note = grid.noteAt(place, cell);
  if (note) return store.edit((draft) => removeNote(draft, layer, note));
  store.edit((draft) => putNote(draft, layer, [cellStart(tick, cell), cell, pad]), group);
  onAdd(pad);
}

/** A tap adds or removes a note, and a drag sets its length. @param {Editor} editor */
export function editByPointer(editor) {
  const { grid, store, view } = editor;
  /**
   * @type {{id: number, x: number, place: Place, note: GridNote | undefined, isNew: boolean,
   *   hasMoved: boolean, group: string} | null}
   */
  let drag = null;

  /** @param {GridNote} note @param {PointerEvent} event */
  function lengthTo(note, event) {
    const tick = Math.max(grid.placeOf(event).tick, note[0]);
    const wanted = cellStart(tick, view.cell) + view.cell - note[0];
    return Math.min(wanted, roomFor(store.draft, view.layer, note));
  }

  grid.sheet.onpointerdown = (event) => {
    if (event.button !== 0 || !event.isPrimary) return;
    const [place, group] = [grid.placeOf(event), randomId()];
    // A finger on an empty cell may be about to scroll, so its note waits for the release.
    const isNew = event.pointerType === "mouse" && !grid.noteAt(place, view.cell);
    if (isNew) toggle(editor, place, group);
    const note = view.layer === "tune" ? grid.noteAt(place, view.cell) : undefined;
    drag = { id: event.pointerId, x: event.clientX, place, note, isNew, hasMoved: false, group };
    grid.sheet.setPointerCapture(event.pointerId);
  };
  grid.sheet.onpointermove = (event) => {
    if (drag?.id !== event.pointerId) return;
    drag.hasMoved ||= Math.abs(event.clientX - drag.x) > DRAG_PX;
    if (drag.hasMoved && drag.note) grid.stretch(drag.note, lengthTo(drag.note, event));
  };
  grid.sheet.onpointerup = (event) => {
    if (drag?.id !== event.pointerId) return;
    const { place, note, isNew, hasMoved, group } = drag;
    drag = null;
    if (hasMoved && note) {
      const length = lengthTo(note, event);
      grid.stretch(note, note[1]);
      store.edit((draft) => putNote(draft, view.layer, [note[0], length, note[2]]), group);
    } else if (!hasMoved && !isNew) toggle(editor, place);
  };
  grid.sheet.onpointercancel = () => {
    if (drag?.note) grid.stretch(drag.note, drag.note[1]);
    drag = null;
  };
  // A click takes the focus off a field, so that the pads' keys work, but shows no cursor.
  grid.sheet.onmousedown = (event) => {
    event.preventDefault();
    /** @type {HTMLElement | null} */ (document.activeElement)?.blur();
  };
}

/** Arrows move a cursor, Enter adds or removes, and Shift with an arrow sets a length. @param {Editor} editor */
export function editByKeyboard(editor) {
  const { grid, store, view } = editor;
  const cursor = { tick: 0, pad: 0 };

  /** @param {number} ticks @param {number} rows */
  function move(ticks, rows) {
    cursor.tick = cellStart(clamp(cursor.tick + ticks, 0, grid.ticks - 1), view.cell);
    cursor.pad = clamp(cursor.pad + rows, 0, RULER);
    grid.showCursor(cursor);
  }

  /** @param {number} ticks */
  function lengthen(ticks) {
    const note = grid.noteAt(cursor, view.cell);
    if (!note || note[1] + ticks <= 0) return;
    store.edit((draft) => putNote(draft, view.layer, [note[0], note[1] + ticks, note[2]]));
    move(note[0] - cursor.tick, 0);
  }

  function describe() {
    const bar = Math.floor(cursor.tick / TICKS_PER_BAR) + 1;
    if (cursor.pad === RULER) return t("Bar {bar}. Enter makes it the start.", { bar });
    const inBeats = (/** @type {number} */ ticks) => Number((ticks / TICKS_PER_BEAT).toFixed(2));
    const [name] = padsOf(store.draft, view.layer)[cursor.pad];
    const beat = inBeats(cursor.tick % TICKS_PER_BAR) + 1;
    const note = grid.noteAt(cursor, view.cell);
    return note
      ? t("{name}, bar {bar}, beat {beat}: a note. Length in beats: {length}.", {
          name,
          bar,
          beat,
          length: inBeats(note[1]),
        })
      : t("{name}, bar {bar}, beat {beat}: empty.", { name, bar, beat });
  }

  const remove = () => grid.noteAt(cursor, view.cell) && toggle(editor, cursor);
  const stride = () => (cursor.pad === RULER ? TICKS_PER_BAR : view.cell);
  /** @type {Record<string, (event: KeyboardEvent) => unknown>} */
  const actions = {
    ArrowLeft: ({ shiftKey }) => (shiftKey ? lengthen(-view.cell) : move(-stride(), 0)),
    ArrowRight: ({ shiftKey }) => (shiftKey ? lengthen(view.cell) : move(stride(), 0)),
    ArrowUp: () => move(0, 1),
    ArrowDown: () => move(0, -1),
    PageUp: () => move(-TICKS_PER_BAR, 0),
    PageDown: () => move(TICKS_PER_BAR, 0),
    Home: () => move(-grid.ticks, 0),
    End: () => move(grid.ticks, 0),
    Enter: ({ repeat }) => repeat || toggle(editor, cursor),
    Delete: remove,
    Backspace: remove,
  };

  grid.scroller.onfocus = () => {
    move(0, 0);
    grid.reveal(cursor.tick, view.cell);
  };
  grid.scroller.onkeydown = (event) => {
    if (hasModifier(event) || !Object.hasOwn(actions, shortcutOf(event))) return;
    event.preventDefault();
    // The bars or the grid may have changed under the cursor.
    move(0, 0);
    actions[shortcutOf(event)](event);
    grid.reveal(cursor.tick, view.cell);
    announce(describe());
  };
}
