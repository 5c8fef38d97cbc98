/** The coach on the replay page: "Try from here", and a deal's best solution. */

import { get } from "../shared/api.js";
import { t, tn } from "../shared/i18n.js";
import { setStatus, toastError } from "../shared/messages.js";
import { pageData, siteUrl } from "../shared/page.js";
import { confirmPractice, forkAt, isAtStake } from "./forking.js";
import { hasBestSolution } from "./offers.js";
import { askSolution } from "./solver.js";

/** @import {Frame} from "../frame/replay-frames.js" */

const SOLUTION_PAUSE_MS = 600;
const WORDS = { reason: t("Trying from here is practice."), accept: t("Go on as practice") };

let isOpening = false;

/**
 * Returns the frames of a solution, from a replay's first frame. It is a shortest one, unless the
 * page takes any.
 *
 * @param {Frame} opening @returns {Promise<Frame[]>}
 */
export async function solutionFrames(opening) {
  const { play } = opening;
  const isShortest = await hasBestSolution(play);
  if (!isShortest && pageData().solution !== "any")
    throw new Error(t("The coach knows no best solution of this game."));
  const steps = await askSolution(play);
  setStatus(
    isShortest
      ? tn(
          "{count} move, and none fewer will do.",
          "{count} moves, and none fewer will do.",
          steps.length,
        )
      : tn("{count} move. Fewer may do.", "{count} moves. Fewer may do.", steps.length),
  );
  const frames = steps.map((step, index) => ({ ...step, at_ms: (index + 1) * SOLUTION_PAUSE_MS }));
  return [opening, ...frames];
}

/**
 * Opens practice from a turn of the replayed play, which is the player's own.
 *
 * @param {number} turn
 */
export async function tryFrom(turn) {
  if (isOpening) return;
  isOpening = true;
  await openPractice(turn).catch(toastError);
  isOpening = false;
}

/** @param {number} turn */
async function openPractice(turn) {
  const source = await get(`/plays/${pageData().play}`);
  async function open() {
    const { game, id } = await forkAt(source, turn);
    location.assign(siteUrl(`/play/${game}`, { play: id }));
  }
  await (isAtStake(source) ? confirmPractice(source, WORDS, open) : open());
}
