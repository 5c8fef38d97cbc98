/**
 * Lets gamepads work a page. It is imported once a gamepad appears.
 *
 * A gamepad plays the board, if there is one. In a dialog, on other pages, and after Start, it moves
 * among the controls instead.
 */

import { createElement, find, findAll } from "../shared/dom.js";
import { t } from "../shared/i18n.js";
import { toast } from "../shared/messages.js";
import { readStored, writeStored } from "../shared/storage.js";
import {
  adjust,
  controlsIn,
  dismiss,
  findNeighbour,
  focusedAmong,
  focusOn,
  isUsable,
  scrollOn,
} from "./focus.js";
import {
  findBound,
  hasCursor,
  holdDown,
  isDirection,
  labelPads,
  pressOnBoard,
  startAnew,
} from "./gamepad-board.js";
import { areMatsWatched, connectedGamepads, isSetUpAsMat, lendCrosses, POLL_MS } from "./mats.js";
import { StandardPad } from "./standard-pad.js";

/** @import {Game} from "../frame/game.js" */
/** @import {ButtonName} from "./standard-pad.js" */
/** @typedef {{repeatsAt: number, release?: () => void}} Held */

const FIRST_REPEAT_MS = 400;
const REPEAT_MS = 130;
/** Where the focus lands first, from the best place to the worst. */
const FIRST_CONTROLS = [
  "dialog[open] .primary",
  "dialog[open] :not(.close)",
  "[data-gamepad-first]",
  "main .primary",
  "main *",
  "*",
];
const HELP = {
  pads: t(
    "Gamepad: each pad shows its button, and A plays. Select starts anew, and Start leads to the other buttons.",
  ),
  board: t(
    "Gamepad: the cross moves, A acts and B undoes. Select starts anew, and Start leads to the other buttons.",
  ),
};
const HELP_SEEN_KEY = "gamepad-help-seen";

/** Whether Start has led away from the board. */
let hasLeftBoard = false;

/** The last is taken to be on top. @returns {HTMLDialogElement | undefined} */
const topDialog = () =>
  /** @type {HTMLDialogElement[]} */ ([...findAll("dialog[open]"), ...findAll("dialog:modal")]).at(
    -1,
  );

const hasBoard = () => areMatsWatched() || Boolean(document.querySelector(".play > .stage"));

const isOnBoard = () =>
  hasBoard() && !hasLeftBoard && !topDialog() && !findAll("[data-gamepad-menu]").some(isUsable);

function listControls() {
  const modal = document.activeElement?.closest(":modal") ?? findAll("dialog:modal").at(-1);
  const isCell = (/** @type {Element} */ each) =>
    each.matches(".stage *") && !each.matches(".button, .segments *");
  return controlsIn(modal ?? document).filter((each) => modal || !isCell(each));
}

/** @param {HTMLElement[]} controls */
function focusFirst(controls) {
  const found = FIRST_CONTROLS.map((selector) => controls.find((each) => each.matches(selector)));
  focusOn(found.find(Boolean));
}

function returnToBoard() {
  hasLeftBoard = false;
  /** @type {HTMLElement | null} */ (document.activeElement)?.blur();
}

/** @param {ButtonName} name @param {Game<any>} [game] */
function pressOnControls(name, game) {
  const [controls, dialog] = [listControls(), topDialog()];
  const focused = focusedAmong(controls);
  if (name === "b" || name === "start") {
    if (dialog) dismiss(dialog);
    else if (hasLeftBoard) returnToBoard();
    else if (name === "b" && !hasBoard()) history.back();
  } else if (name === "select" || name === "y") {
    if (game && !dialog?.matches(":modal")) {
      returnToBoard();
      startAnew(game);
    }
  } else if (!focused) focusFirst(controls);
  else if (name === "a") activate(focused);
  else if (isDirection(name)) {
    const steps = { left: -1, right: 1, up: 0, down: 0 }[name];
    if (steps && adjust(focused, steps)) return;
    const next = findNeighbour(focused, name, controls);
    if (next) focusOn(next);
    else scrollOn(focused.closest(":modal"), name);
  }
}

/** Presses a control. After a button, the game goes on. @param {HTMLElement} control */
function activate(control) {
  if (control.matches("select")) return void adjust(control, 1);
  if (hasLeftBoard && control.matches("button:not(.segments *)")) returnToBoard();
  control.click();
}

/** Acts on a press, and returns what is to happen while it is held. @param {ButtonName} name @param {Game<any>} [game] @returns {Held} */
function press(name, game) {
  const never = Number.POSITIVE_INFINITY;
  const repeatsAt = isDirection(name) ? performance.now() + FIRST_REPEAT_MS : never;
  // The device may be a mat whose arrows are being learnt.
  if (document.querySelector("#mat-setup[open]") && name !== "start") return { repeatsAt: never };
  if (!isOnBoard()) {
    pressOnControls(name, game);
    return { repeatsAt };
  }
  const bound = findBound(name);
  if (bound) return { repeatsAt: never, release: holdDown(bound) };
  if (name === "start") {
    hasLeftBoard = true;
    focusFirst(listControls());
  } else pressOnBoard(name, game);
  return { repeatsAt: hasCursor() ? repeatsAt : never };
}

/** One gamepad, and the buttons that are down on it. */
class Device {
  #reader = new StandardPad();
  /** @type {Map<ButtonName, Held>} */
  #held = new Map();
  #game;

  /** @param {Gamepad} pad @param {Game<any>} [game] */
  constructor(pad, game) {
    this.#game = game;
    this.#reader.presses(pad); // The press that woke the pad, or led to this page, is spent.
  }

  /** @param {Gamepad} pad */
  poll(pad) {
    const presses = this.#reader.presses(pad);
    this.release((name) => presses.includes(name) || !this.#reader.isDown(name));
    for (const [name, { repeatsAt }] of this.#held) {
      if (performance.now() < repeatsAt) continue;
      const held = press(name, this.#game);
      this.#held.set(name, { ...held, repeatsAt: held.repeatsAt - FIRST_REPEAT_MS + REPEAT_MS });
    }
    for (const name of presses) {
      document.documentElement.classList.add("with-gamepad");
      this.#held.set(name, press(name, this.#game));
    }
  }

  /** @param {(name: ButtonName) => boolean} isUp */
  release(isUp) {
    for (const [name, { release }] of this.#held) {
      if (isUp(name) && this.#held.delete(name)) release?.();
    }
  }
}

/** Polls every standard gamepad that is not set up as a mat. @param {Game<any>} [game] */
export function startGamepads(game) {
  /** @type {Map<number, Device>} */
  const devices = new Map();
  let isIntroduced = false;
  lendCrosses(() => !isOnBoard());
  for (const type of ["pointerdown", "keydown"]) {
    addEventListener(type, ({ isTrusted }) => {
      if (!isTrusted) return;
      document.documentElement.classList.remove("with-gamepad");
      hasLeftBoard = false;
    });
  }
  setInterval(() => {
    const isOwn = (/** @type {Gamepad} */ pad) => pad.mapping === "standard" && !isSetUpAsMat(pad);
    const pads = document.hidden ? [] : connectedGamepads().filter(isOwn);
    for (const [index, device] of devices) {
      if (!pads.some((pad) => pad.index === index) && devices.delete(index))
        device.release(() => true);
    }
    for (const pad of pads) {
      if (!isIntroduced) introduce(game);
      isIntroduced = true;
      if (!devices.has(pad.index)) devices.set(pad.index, new Device(pad, game));
      devices.get(pad.index)?.poll(pad);
    }
  }, POLL_MS);
}

/** Shows where the gamepad is, and says once what its buttons do. @param {Game<any>} [game] */
function introduce(game) {
  document.documentElement.classList.add("with-gamepad");
  labelPads();
  if (!isOnBoard() && document.activeElement === document.body) focusFirst(listControls());
  if (!game) return;
  const help = document.querySelector(".gamepad-key") ? HELP.pads : HELP.board;
  find(".how").append(createElement("p", {}, help));
  if (!readStored(HELP_SEEN_KEY)) toast(help);
  writeStored(HELP_SEEN_KEY, true);
}
