/** A passer-by's phone: a place in a wall's queue, and then its controller. */

import "../../shared/mute.js";
import { get, isApiError, request, retry, sleep } from "../../shared/api.js";
import { find } from "../../shared/dom.js";
import { setStatus, toastError } from "../../shared/messages.js";
import { createLampDisplay } from "./lamp-display.js";
import { Match } from "./match.js";
import { comment } from "./match-status.js";
import { keepAwake, seatFor, watchSteps } from "./steps.js";
import { watchWall } from "./wall-stream.js";

const ASK_EVERY_MS = 1000;
const YOUR_TURN_BUZZ = [120, 80, 120];
const { wall = "", code } = find("main").dataset;
const queuePath = `/walls/${encodeURIComponent(wall)}/queue`;
const lamps = createLampDisplay(find(".stage"));
/** @type {Match | null} */
let match = null;
/** @type {(() => void) | null} */
let stopWatching = null;
let isVisiting = false;

/** @param {import("../../shared/types.js").Play | null} play */
function sitAt(play) {
  match?.close();
  match =
    play &&
    new Match(
      play,
      ({ play: { view }, now }) => lamps.play(view.frames, now),
      () => sitAt(null),
    );
  if (play) {
    stopWatching?.();
    stopWatching = null;
    // Browsers refuse, with an error, to vibrate for a page that has not been touched.
    if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.(YOUR_TURN_BUZZ);
  } else stopWatching ??= watchWall(wall, lamps);
  draw();
}

function draw() {
  const view = match?.play.view;
  if (match) comment(match);
  else find("#stats").replaceChildren();
  find(".stage").setAttribute("aria-busy", "false");
  find(".duel").dataset.phase = view ? "playing" : "lobby";
  find("#occasion").textContent = match
    ? `You play on the ${match.play.seats[0] === 1 ? "left" : "right"}`
    : wall;
  find("#place").hidden = Boolean(match) || !isVisiting;
  find("#offer-house").hidden =
    view?.phase !== "waiting" || Number(match?.now()) < Number(view.house_offer_at_ms);
  find("#leave").hidden = !isVisiting;
  find("#join").hidden = isVisiting;
}

async function visit() {
  isVisiting = true;
  // Only the first request has the code, or a phone that lies idle would rejoin for ever.
  for (let offered = code; isVisiting; offered = "") {
    try {
      const { play, place } = await retry(() => request("POST", queuePath, { code: offered }));
      if (!isVisiting) return;
      if (play !== (match?.play.id ?? null))
        sitAt(play && (await get(`/plays/${play}`).catch(() => null)));
      find("#place b").textContent = place ?? "";
      if (place) setStatus(place === 1 ? "You are next." : `You are number ${place} in the queue.`);
    } catch (error) {
      return stop(
        isApiError(error, 403) && !offered ? "You were away, so your place went to others." : error,
      );
    }
    await sleep(ASK_EVERY_MS);
  }
}

/** @param {unknown} reason */
function stop(reason) {
  isVisiting = false;
  sitAt(null);
  setStatus(reason instanceof Error ? reason.message : String(reason));
}

watchSteps((side, direction) => {
  const seat = seatFor(match?.play.seats ?? [], side);
  if (!match?.step(seat, direction)) return false;
  lamps.echo(seat, direction);
  return true;
});
find("#join").onclick = visit;
find("#leave").onclick = () => {
  stop("Thanks for playing.");
  request("DELETE", queuePath).catch(toastError);
};
find("#offer-house").onclick = () =>
  request("POST", `/plays/${match?.play.id}/house`).catch(toastError);
keepAwake();
setInterval(draw, 100);
sitAt(null);
visit();
