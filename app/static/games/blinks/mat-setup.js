/** The dialog in which each player steps on each arrow. */

import { find, findAll } from "../../shared/dom.js";
import { toast } from "../../shared/notices.js";
import { DIRECTIONS } from "./lamps.js";
import { assignMat, connectedPads, isActive, twinNumber } from "./mats.js";

/** @import {Direction} from "./lamps.js" */
/** @import {Mat, Signal} from "./mats.js" */

const POLL_MS = 10;
const SETTLE_MS = 60;
const AXIS_MOVED = 0.5;

/**
 * An arrow is learnt when the foot comes off it. Browsers show a device only once it is pressed,
 * so only then is it clear what was the step and what is the rest.
 *
 * @param {Gamepad} before @param {Gamepad} after @returns {Signal | null}
 */
function released(before, after) {
  const button = before.buttons.findIndex(
    (each, index) => each.pressed && !after.buttons[index]?.pressed,
  );
  if (button >= 0) return { button };
  const axis = before.axes.findIndex((value, index) => {
    const rest = after.axes[index];
    // Some browsers report 0 for a hat until it first moves, and that change is no step.
    const wasUnread = value === 0;
    const isRest = Math.abs(rest) > 1.1 || Math.abs(rest) < AXIS_MOVED;
    const wasStep =
      Math.abs(value) <= 1.1 && (Math.abs(rest) > 1.1 || Math.abs(value) > AXIS_MOVED);
    return isRest && wasStep && !wasUnread;
  });
  return axis < 0 ? null : { axis, value: before.axes[axis], rest: after.axes[axis] };
}

/** A copy, since some browsers change a `Gamepad` in place. @param {Gamepad} pad @returns {Gamepad} */
const snapshot = ({ id, index, axes, buttons }) =>
  /** @type {any} */ ({
    id,
    index,
    axes: [...axes],
    buttons: buttons.map(({ pressed }) => ({ pressed })),
  });

/** @param {Gamepad} pad */
const reading = ({ axes, buttons }) =>
  `${axes.map((value) => Math.round(value * 4))} ${buttons.map(({ pressed }) => Number(pressed))}`;

export function wireMatSetup() {
  const dialog = /** @type {HTMLDialogElement} */ (find("#mat-setup"));
  /** Each device's last steady state, and the one that may become it. @type {Map<number, {steady: Gamepad, next: string, since: number}>} */
  const devices = new Map();
  /** @type {Signal[]} */
  let learnt = [];
  /** @type {number[]} */
  let chosen = [];
  let side = 1;
  let timer = 0;

  function prompt(complaint = "") {
    const arrow = DIRECTIONS[learnt.length];
    find("[role=status]", dialog).textContent =
      `${complaint}Player ${side}: step on ${arrow}, and off again.`;
    for (const mark of findAll("[data-arrow]", dialog)) {
      const index = DIRECTIONS.indexOf(/** @type {Direction} */ (mark.dataset.arrow));
      mark.className = index < learnt.length ? "learnt" : index === learnt.length ? "wanted" : "";
    }
  }

  /** @param {Gamepad} pressed @param {Signal} signal */
  function learn(pressed, signal) {
    if (side === 2 && pressed.index === chosen[0]) return prompt("That is player 1’s mat. ");
    if (learnt.length && pressed.index !== chosen[side - 1]) return;
    if (learnt.some((known) => isActive(pressed, known))) return prompt("That arrow is taken. ");
    chosen[side - 1] = pressed.index;
    learnt.push(signal);
    if (learnt.length === DIRECTIONS.length) {
      const arrows = /** @type {Mat["arrows"]} */ (
        Object.fromEntries(DIRECTIONS.map((way, index) => [way, learnt[index]]))
      );
      assignMat(side, { id: pressed.id, twin: twinNumber(pressed), arrows });
      learnt = [];
      if (++side > 2) {
        dialog.close();
        return toast("Both mats are set up.");
      }
    }
    prompt(side === 2 && !learnt.length ? "Player 1 is set up. " : "");
  }

  function poll() {
    for (const pad of connectedPads().map(snapshot)) {
      const device = devices.get(pad.index) ?? { steady: pad, next: reading(pad), since: 0 };
      devices.set(pad.index, device);
      if (reading(pad) !== device.next)
        Object.assign(device, { next: reading(pad), since: performance.now() });
      if (performance.now() - device.since < SETTLE_MS) continue;
      const signal = released(device.steady, pad);
      if (signal && dialog.open) learn(device.steady, signal);
      device.steady = pad;
    }
  }

  for (const button of findAll("[data-set-up-mats]")) {
    button.onclick = () => {
      [learnt, chosen, side] = [[], [], 1];
      devices.clear();
      prompt();
      dialog.showModal();
      timer = setInterval(poll, POLL_MS);
    };
  }
  dialog.addEventListener("close", () => clearInterval(timer));
}
