/** The entry script of a phone at a wall: it queues for a seat, and then is the controller. */

import { setBusy } from "../../frame/display.js";
import { get, isApiError, request, send, sleep } from "../../shared/api.js";
import { find } from "../../shared/dom.js";
import { setStatus, toastError } from "../../shared/messages.js";
import { pageData } from "../../shared/page.js";
import { setUpPage } from "../../shared/setup.js";
import { createLampDisplay } from "./lamp-display.js";
import { MatchController } from "./match-controller.js";
import { keepAwake, watchSteps } from "./steps.js";
import { QUEUE_POLL_MS, watchWall } from "./wall-stream.js";

const SEATED_VIBRATION = [120, 80, 120];

const { wall, code } = pageData();
const queuePath = `/walls/${encodeURIComponent(wall)}/queue`;
const lamps = createLampDisplay(find(".stage"));
const controller = new MatchController({ lamps, draw, onLost: () => open(null) });
/** @type {(() => void) | null} */
let stopWatchingWall = null;
let hasJoined = false;

/**
 * Shows this phone's match, or with null the wall.
 *
 * @param {import("../../shared/types.js").Play | null} play
 */
function open(play) {
  controller.open(play);
  if (play) {
    stopWatchingWall?.();
    stopWatchingWall = null;
    // Browsers refuse, with an error, to vibrate for a page that has not been touched.
    if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.(SEATED_VIBRATION);
  } else stopWatchingWall ??= watchWall(wall, lamps);
}

function draw() {
  const { play } = controller;
  if (play) controller.showStatus();
  else find("#stats").replaceChildren();
  find(".duel").dataset.phase = play ? "playing" : "lobby";
  find("#occasion").textContent = play
    ? `You play on the ${play.seats[0] === 1 ? "left" : "right"}`
    : wall;
  find("#place").hidden = Boolean(play) || !hasJoined;
  find("#offer-house").hidden = !controller.isHouseOffered;
  find("#leave").hidden = !hasJoined;
  find("#join").hidden = hasJoined;
}

/** Joins the queue, and polls it for this phone's place or match until the player leaves. */
async function join() {
  hasJoined = true;
  // Only the first request has the code, or a phone that lies idle would rejoin for ever.
  for (let isFirst = true; hasJoined; isFirst = false) {
    try {
      const { play, place } = await send("POST", queuePath, { code: isFirst ? code : "" });
      if (!hasJoined) return;
      if (play !== (controller.play?.id ?? null)) {
        open(play && (await get(`/plays/${play}`).catch(() => null)));
      }
      find("#place b").textContent = place ?? "";
      if (place) setStatus(place === 1 ? "You are next." : `You are number ${place} in the queue.`);
    } catch (error) {
      const wasDropped = isApiError(error, 403) && !isFirst;
      return stop(wasDropped ? "You were away, so your place went to others." : error);
    }
    await sleep(QUEUE_POLL_MS);
  }
}

/** Goes back to watching the wall, and says why. @param {unknown} reason */
function stop(reason) {
  hasJoined = false;
  open(null);
  setStatus(reason instanceof Error ? reason.message : String(reason));
}

setUpPage();
find("#join").onclick = join;
find("#leave").onclick = () => {
  stop("Thanks for playing.");
  request("DELETE", queuePath).catch(toastError);
};
find("#offer-house").onclick = () => controller.request("house").catch(toastError);
watchSteps(controller.step);
keepAwake();
controller.start();
open(null);
setBusy(false);
join();
