/** Shows the winner's replay beside the podium. A long one is sped up, unless it is music. */

import { framesOf } from "../frame/replay-frames.js";
import { get } from "../shared/api.js";
import { find } from "../shared/dom.js";
import { pageData, siteUrl } from "../shared/page.js";

const LENGTH_MS = 25_000;
const MAX_STEP_MS = 450;
const MIN_STEP_MS = 60;
const LEAD_MS = 2000;

/** @type {import("../shared/types.js").Board<any> | undefined} */
let board;
/** @type {string | null} */
let shownId = null;
let timer = 0;
/** Stops a board that runs by itself. */
let halt = () => {};

/** Starts a play's replay, unless it is running. Null stops it. @param {string | null} playId @param {string[]} [names] */
export async function showWinningPlay(playId, names = []) {
  if (playId === shownId) return;
  shownId = playId;
  clearTimeout(timer);
  halt();
  const figure = find("#winning-play");
  figure.hidden = true;
  if (!playId) return;
  // The winner may have deleted their account, and the podium does without the replay then.
  const path = `/plays/${playId}/replay?room=${pageData().code}`;
  const wanted = Promise.all([get(path), import(pageData().board)]);
  const [replay, module] = await wanted.catch(() => []);
  if (!module || playId !== shownId) return;
  const viewer = siteUrl(`/rooms/${pageData().code}/attempts/${playId}`, { named: "winner" });
  find("a", figure).setAttribute("href", viewer);
  figure.hidden = false;
  board ??= module.createBoard(find(".stage", figure));
  board?.setNames?.(names);
  const frames = framesOf(replay);
  if (!board?.msUntil) return play(frames, 0);
  halt = () => board?.show(frames[0].play);
  halt();
  timer = setTimeout(playInTime, LEAD_MS, frames, 0);
}

/**
 * Does as `play` does, on a board that keeps its own time.
 *
 * @param {import("../frame/replay-frames.js").Frame[]} frames @param {number} index
 */
function playInTime(frames, index) {
  const [{ play: position, move }, next] = [frames[index], frames[index + 1]];
  board?.show(position, index ? move : { event: "resume" });
  if (next) timer = setTimeout(playInTime, board?.msUntil?.(next.move ?? {}), frames, index + 1);
  else board?.show(position);
}

/**
 * Shows one frame, and sets the timer for the next.
 *
 * @param {import("../frame/replay-frames.js").Frame[]} frames @param {number} index
 */
function play(frames, index) {
  const last = frames.length - 1;
  const stride = Math.ceil((MIN_STEP_MS * last) / LENGTH_MS);
  const stepMs = Math.min(MAX_STEP_MS, (LENGTH_MS * stride) / last);
  const { play: position, move } = frames[index];
  board?.show(position, stride === 1 && !move?.event ? move : undefined);
  if (index === last) return;
  timer = setTimeout(play, index ? stepMs : LEAD_MS, frames, Math.min(last, index + stride));
}
