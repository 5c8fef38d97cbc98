/** The dialog that learns each player's mat, one arrow at a time. */

import { find, findAll } from "../shared/dom.js";
import { t } from "../shared/i18n.js";
import { toast } from "../shared/messages.js";
import { isActive, isDiagonal, isHatRest } from "./arrows.js";
import { DIRECTION_NAMES, DIRECTIONS } from "./directions.js";
import { assignMat, connectedGamepads, indexAmongSameId } from "./mats.js";

/** @import {Direction} from "./directions.js" */
/** @import {Arrows, MatInput} from "./arrows.js" */

const POLL_MS = 10;
const SETTLE_MS = 60;
const AXIS_MOVED = 0.5;

/**
 * Returns the input that was released between two readings, if any. Browsers show a device only
 * once it is pressed, so its resting state is known only after the release.
 *
 * @param {Gamepad} before @param {Gamepad} after @returns {MatInput | null}
 */
function releasedInput(before, after) {
  const button = before.buttons.findIndex(
    (each, index) => each.pressed && !after.buttons[index]?.pressed,
  );
  if (button >= 0) return { button };
  const axis = before.axes.findIndex((value, index) => {
    const rest = after.axes[index];
    // Some browsers report 0 for a hat until it first moves, and that change is no step.
    const wasUnread = value === 0;
    const isRest = isHatRest(rest) || Math.abs(rest) < AXIS_MOVED;
    const wasStep = !isHatRest(value) && (isHatRest(rest) || Math.abs(value) > AXIS_MOVED);
    return isRest && wasStep && !wasUnread;
  });
  return axis < 0 ? null : { axis, value: before.axes[axis], rest: after.axes[axis] };
}

/**
 * Copies a gamepad's state, since some browsers change it in place.
 *
 * @param {Gamepad} pad @returns {Gamepad}
 */
const copyGamepad = ({ id, index, axes, buttons }) =>
  /** @type {any} */ ({
    id,
    index,
    axes: [...axes],
    buttons: buttons.map(({ pressed }) => ({ pressed })),
  });

/** Returns a text that changes when any input does. @param {Gamepad} pad */
const stateKey = ({ axes, buttons }) =>
  `${axes.map((value) => Math.round(value * 4))} ${buttons.map(({ pressed }) => Number(pressed))}`;

/** Connects the dialog and the buttons that open it. */
export function setUpMatDialog() {
  const dialog = /** @type {HTMLDialogElement} */ (find("#mat-setup"));
  /**
   * Each device's last steady state, and the one that may become it.
   *
   * @type {Map<number, {steady: Gamepad, next: string, since: number}>}
   */
  const devices = new Map();
  /** @type {MatInput[]} */
  let inputs = [];
  /** @type {number[]} */
  let deviceIndexes = [];
  let side = 1;
  let timer = 0;

  function prompt(problem = "") {
    const arrow = DIRECTION_NAMES[DIRECTIONS[inputs.length]];
    find("[role=status]", dialog).textContent =
      `${problem} ${t("Player {number}: step on {arrow}, and off again.", { number: side, arrow })}`.trim();
    for (const mark of findAll("[data-arrow]", dialog)) {
      const index = DIRECTIONS.indexOf(/** @type {Direction} */ (mark.dataset.arrow));
      mark.className = index < inputs.length ? "learnt" : index === inputs.length ? "wanted" : "";
    }
  }

  /**
   * Takes an input as the arrow that was asked for.
   *
   * @param {Gamepad} pressed @param {MatInput} input
   */
  function learn(pressed, input) {
    if (side === 2 && pressed.index === deviceIndexes[0])
      return prompt(t("That is player 1’s mat."));
    if (inputs.length && pressed.index !== deviceIndexes[side - 1]) return;
    if (inputs.some((known) => isActive(pressed, known))) return prompt(t("That arrow is taken."));
    if (isDiagonal(input)) return prompt(t("That was two arrows at once."));
    deviceIndexes[side - 1] = pressed.index;
    inputs.push(input);
    if (inputs.length === DIRECTIONS.length) {
      const arrows = /** @type {Arrows} */ (
        Object.fromEntries(DIRECTIONS.map((way, index) => [way, inputs[index]]))
      );
      assignMat(side, { id: pressed.id, twin: indexAmongSameId(pressed), arrows });
      inputs = [];
      if (++side > 2) {
        dialog.close();
        return toast(t("Both mats are set up."));
      }
    }
    prompt(side === 2 && !inputs.length ? t("Player 1 is set up.") : "");
  }

  function poll() {
    for (const pad of connectedGamepads().map(copyGamepad)) {
      const device = devices.get(pad.index) ?? { steady: pad, next: stateKey(pad), since: 0 };
      devices.set(pad.index, device);
      if (stateKey(pad) !== device.next)
        Object.assign(device, { next: stateKey(pad), since: performance.now() });
      if (performance.now() - device.since < SETTLE_MS) continue;
      const input = releasedInput(device.steady, pad);
      if (input && dialog.open) learn(device.steady, input);
      device.steady = pad;
    }
  }

  for (const button of findAll("[data-set-up-mats]")) {
    button.onclick = () => {
      [inputs, deviceIndexes, side] = [[], [], 1];
      devices.clear();
      prompt();
      dialog.showModal();
      timer = setInterval(poll, POLL_MS);
    };
  }
  dialog.addEventListener("close", () => clearInterval(timer));
}
