/**
 * A gamepad on a game's board. It names no game: it sends the keys and taps that a board has anyway.
 *
 * An element with `data-gamepad="a"` is held down for as long as that button is. Otherwise a direction
 * is an arrow key, and if the game has no use for that, it moves among the board's own buttons.
 */

import { createElement, find, findAll } from "../shared/dom.js";
import { t } from "../shared/i18n.js";
import { DIRECTIONS } from "./directions.js";
import { controlsIn, findNeighbour, focusedAmong, focusOn, isUsable } from "./focus.js";
import { areMatsWatched } from "./mats.js";

/** @import {Game} from "../frame/game.js" */
/** @import {Direction} from "./directions.js" */
/** @import {ButtonName} from "./standard-pad.js" */

/** @type {Record<string, string>} */
const SIGNS = { up: "↑", left: "←", down: "↓", right: "→" };
const ARROW_KEYS = { up: "ArrowUp", left: "ArrowLeft", down: "ArrowDown", right: "ArrowRight" };
/** Far from the ids of real pointers. */
let pointerId = 1_000_000;

/** @param {ButtonName} name @returns {name is Direction} */
export const isDirection = (name) => DIRECTIONS.some((each) => each === name);

/** Returns the element that a button presses. A control comes before a pad. @param {ButtonName} name */
export function findBound(name) {
  const bound = findAll(`main [data-gamepad~=${name}]`).filter(isUsable);
  const isControl = (/** @type {Element} */ each) => !each.matches(".pad, [aria-disabled=true]");
  return bound.find(isControl) ?? bound[0];
}

/** Puts a finger on an element, and returns the function that lifts it. @param {HTMLElement} element */
export function holdDown(element) {
  const options = { bubbles: true, pointerId: ++pointerId, pointerType: "gamepad", detail: 1 };
  element.dispatchEvent(new PointerEvent("pointerdown", options));
  return () => {
    element.dispatchEvent(new PointerEvent("pointerup", options));
    element.dispatchEvent(new PointerEvent("click", { ...options, cancelable: true }));
  };
}

/** Writes each pad's button where its key is written. */
export function labelPads() {
  for (const pad of findAll("[data-gamepad]")) {
    const [name] = String(pad.dataset.gamepad).split(" ");
    const attributes = { class: "gamepad-key", "data-sign": SIGNS[name] ?? name.toUpperCase() };
    pad.querySelector("kbd")?.after(createElement("kbd", attributes));
  }
}

/** Tells whether the board has a cursor, which a held direction keeps moving. */
export const hasCursor = () => find(".stage").matches(":focus-within");

/** @param {ButtonName} name @param {Game<any>} [game] */
export function pressOnBoard(name, game) {
  const cells = controlsIn(find(".stage"));
  const cursor = focusedAmong(cells);
  const showCursor = () => focusOn(cells.find((each) => each.tabIndex >= 0));
  // A game with buttons of its own, or with mats, has no cursor.
  const mayPoint = !areMatsWatched() && !document.querySelector(".stage [data-gamepad]");
  if (isDirection(name)) {
    if (sendKey(ARROW_KEYS[name]) || !mayPoint) return;
    if (cursor) focusOn(findNeighbour(cursor, name, cells));
    else showCursor();
  } else if ((name === "a" || name === "x") && mayPoint) {
    const click = { bubbles: true, cancelable: true, shiftKey: name === "x" };
    if (cursor) cursor.dispatchEvent(new MouseEvent("click", click));
    else showCursor();
  } else if (name === "b") {
    // The button may lie behind Menu.
    findAll("#undo:not([hidden])")[0]?.click();
  } else if ((name === "select" || name === "y") && game) startAnew(game);
}

/** Returns whether the game took the key. With no `code`, it is no sign of a keyboard. @param {string} key */
function sendKey(key) {
  const event = new KeyboardEvent("keydown", { key, bubbles: true, cancelable: true });
  return !(document.activeElement ?? document.body).dispatchEvent(event);
}

/** Deals a new game, but asks first if this one is under way. @param {Game<any>} game */
export function startAnew({ play, contest }) {
  const isPlaying = play?.status === "playing";
  if (contest && isPlaying) return;
  const own = isPlaying && document.querySelector("#menu-items [data-new-game]");
  const deal = () => /** @type {HTMLElement} */ (own || find("#result [data-new-game]")).click();
  if (!isPlaying || !play.turn) return deal();
  const yes = createElement("button", { class: "button", value: "new" }, t("New game"));
  const no = createElement("button", { class: "button primary", autofocus: "" }, t("Go on"));
  const dialog = createElement(
    "dialog",
    { "aria-labelledby": "anew-title" },
    createElement("h2", { id: "anew-title" }, t("Start a new game?")),
    createElement("form", { method: "dialog", class: "row" }, no, yes),
  );
  dialog.onclose = () => {
    dialog.remove();
    if (dialog.returnValue === "new") deal();
  };
  find("main").append(dialog);
  dialog.showModal();
}
