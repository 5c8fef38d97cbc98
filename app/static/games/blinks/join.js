/** The entry script of a phone at a wall: it queues for a seat, and then is the controller. */

import { setBusy } from "../../frame/display.js";
import { isApiError } from "../../shared/api.js";
import { find, setText } from "../../shared/dom.js";
import { setStatus, toastError } from "../../shared/messages.js";
import { pageData } from "../../shared/page.js";
import { setUpPage } from "../../shared/setup.js";
import { createLampDisplay } from "./lamp-display.js";
import { MatchController } from "./match-controller.js";
import { isPresent, onPresenceChange } from "./presence.js";
import { QueuePlace } from "./queue-place.js";
import { keepAwake, watchSteps } from "./steps.js";
import { WALL_REMOVED, watchWall } from "./wall-stream.js";

const SEATED_VIBRATION = [120, 80, 120];

const { wall, code } = pageData();
const lamps = createLampDisplay(find(".stage"));
const controller = new MatchController({ lamps, draw, onOpen });
const queue = new QueuePlace(wall, {
  onPlace,
  onDropped: () => stop("You were away, so your place went to others."),
  onRefused(error) {
    if (isApiError(error, 404) && error.code === "no_such_wall") onRemoved();
    else stop(error instanceof Error ? error.message : String(error));
  },
});
/** @type {(() => void) | null} */
let stopWatchingWall = null;
/** This phone's number in the queue. @type {number | null} */
let number = null;
let isRemoved = false;

/**
 * Has the lamps show this phone's match, or with null the wall.
 *
 * @param {import("../../shared/types.js").Play | null} play
 */
function onOpen(play) {
  if (play) {
    stopWatchingWall?.();
    stopWatchingWall = null;
    // Browsers refuse, with an error, to vibrate for a page that has not been touched.
    if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.(SEATED_VIBRATION);
  } else stopWatchingWall ??= watchWall(wall, lamps, { onRefused: onRemoved });
}

/** @param {{play: string | null, place: number | null}} latest */
function onPlace({ play, place }) {
  number = place;
  if (play !== (controller.play?.id ?? null)) controller.load(play);
  if (place) setStatus(place === 1 ? "You are next." : `You are number ${place} in the queue.`);
}

function draw() {
  const { play } = controller;
  controller.showStatus();
  find(".duel").dataset.phase = play ? "playing" : "lobby";
  const side = play?.seats[0] === 1 ? "left" : "right";
  setText(find("#occasion"), play ? `You play on the ${side}` : wall);
  setText(find("#place b"), String(number ?? ""));
  find("#place").hidden = Boolean(play) || !number;
  find("#offer-house").hidden = !controller.isHouseOffered;
  find("#leave").hidden = !queue.hasJoined;
  find("#join").hidden = queue.hasJoined || isRemoved;
}

/** Goes back to watching the wall, and says why. @param {string} reason */
function stop(reason) {
  number = null;
  controller.open(null);
  setStatus(reason);
}

function onRemoved() {
  isRemoved = true;
  stop(WALL_REMOVED);
}

setUpPage();
find("#join").onclick = () => queue.join(code);
find("#leave").onclick = () => {
  queue.leave().catch(toastError);
  stop("Thanks for playing.");
};
find("#offer-house").onclick = () => controller.request("house").catch(toastError);
onPresenceChange(() => {
  // In a running match this would cost the seat, for no more than a glance at another app.
  if (!isPresent() && controller.play?.view.phase !== "playing") queue.reportAway();
});
watchSteps(controller.step);
keepAwake();
controller.start();
queue.join(code);
controller.open(null);
setBusy(false);
