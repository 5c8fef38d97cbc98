/**
 * The entry script of a wall's page. Anyone may watch. With the key it takes mats, and shows the
 * join code.
 */

import { setBusy } from "#frame/display.js";
import { watchMats } from "#mats/mats.js";
import { setUpMatDialog } from "#mats/setup-dialog.js";
import { watchSteps } from "#mats/steps.js";
import { setUpPage } from "#pages/setup.js";
import { isApiError, request, send } from "#shared/api.js";
import { isMuted, runningContext } from "#shared/audio.js";
import { find, findAll, setText } from "#shared/dom.js";
import { setStatus, toast, toastError } from "#shared/messages.js";
import { pageData } from "#shared/page.js";
import { readStored, writeStored } from "#shared/storage.js";
import { keepAwake } from "#shared/wake-lock.js";
import { showBest, showQueue } from "#walls/evening.js";
import { clearQrLink, showQrLink } from "#walls/qr-link.js";
import { WallSeats } from "#walls/wall-seats.js";
import { WALL_REMOVED, WallWatcher, wallPath } from "#walls/wall-stream.js";
import { createLampDisplay } from "./lamp-display.js";
import { MatchController } from "./match-controller.js";
import { describeEvening, drawScreen } from "./screen.js";
import { matchOf } from "./wall-match.js";

/** @import {WallStatus} from "#walls/wall-seats.js" */

const POLL_MS = 2000;
// A page that may play sound has begun to by then.
const SILENCE_NOTED_AFTER_MS = 1500;
const KEY_REPLACED = "This wall has a new key. Open its new link here to show the code again.";

const name = pageData().wall;
const storageKey = `wall:${name}`;
const lamps = createLampDisplay(find(".stage"));
const controller = new MatchController({ lamps, draw, showsWall: true });
const watcher = new WallWatcher(
  name,
  lamps,
  (evening) => matchOf(evening)?.view.phase === "playing",
);
const seats = new WallSeats();
/** Null while the page only watches. @type {string | null} */
let key = null;
/** @type {WallStatus | null} */
let status = null;
/** A status that was asked for before this time is outdated. */
let statusSince = 0;
/** The id of the last play that was checked for a seat of this page's. @type {string | null} */
let checkedPlay = null;
let isChangingSeats = false;
/** The sides that have stepped for a seat, and have not been served yet. @type {Set<number>} */
const sidesToSeat = new Set();
let isWatchingSteps = false;
/** What the page says in place of the evening's line, if anything. */
let notice = "";
/** Tells apart the changes to the wall's seats. */
let seating = "";

/** @param {string} token */
const bearer = (token) => ({ Authorization: `Bearer ${encodeURIComponent(token)}` });

/** Fetches the wall's status, and opens its match if this page has a seat in it. */
async function refresh() {
  if (!key) return;
  const askedAt = performance.now();
  try {
    const latest = await request("GET", wallPath(name), undefined, { headers: bearer(key) });
    if (askedAt < statusSince) return;
    [status, statusSince] = [latest, askedAt];
    showQrLink(find("#invitation"), latest.join);
    if (isChangingSeats || latest.play === checkedPlay) return;
    checkedPlay = latest.play;
    controller.load(latest.game === "blinks" ? latest.play : null);
  } catch (error) {
    if (askedAt < statusSince || !isApiError(error, 403, 404)) return;
    if (readStored(storageKey) === key) writeStored(storageKey, null);
    watchOnly(error.status === 403 ? KEY_REPLACED : WALL_REMOVED);
  }
}

/** @param {import("#walls/wall-stream.js").Evening} evening */
function onEvening(evening) {
  showQueue(evening);
  showBest(evening);
  draw();
  const { play } = evening;
  const latest = `${play?.started_ms} ${play?.view.phase} ${play?.view.occupants} ${play?.names}`;
  if (latest !== seating) refresh();
  seating = latest;
}

function draw() {
  const { evening } = watcher;
  seats.update(controller.play?.seats ?? []);
  for (const part of findAll("[data-with-key]")) part.hidden = !status;
  setText(find("#bridge"), status?.bridge_connected ? "Bridge connected" : "No bridge");
  find("#bridge").dataset.connected = String(status?.bridge_connected);
  const isLocked = !runningContext() && performance.now() > SILENCE_NOTED_AFTER_MS;
  find("#silent").hidden = !isLocked || isMuted();
  if (controller.isHouseOffered) setStatus("Still alone? Step again to play against the house.");
  else if (controller.play?.view.phase === "playing") controller.showCue();
  else if (notice) setStatus(notice);
  else if (evening) setStatus(describeEvening(evening, watcher.now(), Boolean(status)));
  drawScreen(evening, watcher.now());
}

/**
 * Runs one change of seats at a time.
 *
 * @param {() => Promise<unknown>} change It opens the match that results.
 */
async function changeSeats(change) {
  if (isChangingSeats) return;
  isChangingSeats = true;
  try {
    await change();
    [checkedPlay, statusSince] = [controller.play?.id ?? null, performance.now()];
  } catch (error) {
    if (!isApiError(error, 409, 422)) toastError(error);
  }
  // The next step must see this change, or it would start a second match.
  await refresh();
  isChangingSeats = false;
  seatNextSide();
}

/** Two people often step at once, so the second waits for the first to be seated. */
function seatNextSide() {
  const [side] = sidesToSeat;
  if (side) changeSeats(() => takeSeat(side).finally(() => sidesToSeat.delete(side)));
}

/**
 * Takes a free seat, accepts the house's offer, or else steps. A side with no seat does nothing.
 *
 * @type {import("#mats/steps.js").OnStep}
 */
function step(side, direction) {
  const seat = seats.seatOf(side);
  if (!status) return false;
  if (controller.play?.seats.includes(seat)) {
    if (!controller.isHouseOffered) return controller.step(seat, direction);
    changeSeats(() => controller.request("house"));
  } else if (hasRoom()) {
    sidesToSeat.add(side);
    seatNextSide();
  }
  return false;
}

function hasRoom() {
  const { evening } = watcher;
  const isOpenSeat = (/** @type {string} */ occupant) => occupant !== "person";
  const hasSeat = !evening?.play || matchOf(evening)?.view.occupants.some(isOpenSeat);
  return evening?.state === "open" && hasSeat;
}

/** @param {number} side */
async function takeSeat(side) {
  // Going by an older status, a step would deal a new match over one that a phone has just begun.
  await refresh();
  if (controller.play?.seats.includes(seats.seatOf(side))) return;
  if (status && key && (!status.play || status.open_seats.length)) {
    controller.open(await seats.take(side, status, key));
  }
}

/** Drops the key in use, with its code, its match and its stream. */
function reset() {
  key = status = checkedPlay = null;
  statusSince = performance.now();
  notice = "";
  clearQrLink(find("#invitation"));
  controller.open(null);
}

/** @param {string} newKey */
function useKey(newKey) {
  reset();
  key = newKey;
  writeStored(storageKey, key);
  watcher.start({ headers: bearer(key), onEvening, onRefused: refresh });
  refresh();
  if (isWatchingSteps) return;
  isWatchingSteps = true;
  watchSteps(step);
  watchMats(step);
}

/** Shows the lamps with no key. @param {string} [reason] */
function watchOnly(reason = "") {
  reset();
  notice = reason;
  const onRefused = () => {
    notice = WALL_REMOVED;
  };
  watcher.start({ onEvening, onRefused });
}

/** Uses the key in the address, if there is one and it is right. Returns whether it was. */
async function useKeyFromAddress() {
  const offered = new URLSearchParams(location.hash.slice(1)).get("key");
  if (!offered) return false;
  history.replaceState(null, "", location.pathname); // This screen may be public.
  try {
    await send("GET", wallPath(name), undefined, { headers: bearer(offered) });
  } catch (error) {
    if (isApiError(error, 403)) toast("That is not this wall’s key.");
    else toastError(error);
    return false;
  }
  useKey(offered);
  return true;
}

async function openControls() {
  const { openOperatorPanel } = await import("#walls/operator-panel.js");
  if (key) await openOperatorPanel(wallPath(name), bearer(key));
}

async function start() {
  if (await useKeyFromAddress()) return;
  const stored = readStored(storageKey);
  if (stored) useKey(stored);
  else watchOnly();
}

setUpPage();
find("#open-operator").onclick = () => openControls().catch(toastError);
find("#full-screen").hidden = !document.fullscreenEnabled;
find("#full-screen").onclick = () => {
  if (document.fullscreenElement) document.exitFullscreen();
  else document.documentElement.requestFullscreen().catch(toastError);
};
addEventListener("hashchange", useKeyFromAddress);
setUpMatDialog();
setInterval(refresh, POLL_MS);
keepAwake();
controller.start();
setBusy(false);
start();
