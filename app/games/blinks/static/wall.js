/**
 * The entry script of a wall's page. Anyone may watch. With the key it takes mats, and shows the
 * join code.
 */

import { setBusy } from "#frame/display.js";
import { watchMats } from "#mats/mats.js";
import { setUpMatDialog } from "#mats/setup-dialog.js";
import { watchSteps } from "#mats/steps.js";
import { setUpPage } from "#pages/setup.js";
import { isApiError } from "#shared/api.js";
import { isMuted, runningContext } from "#shared/audio.js";
import { find } from "#shared/dom.js";
import { t } from "#shared/i18n.js";
import { setStatus, toastError } from "#shared/messages.js";
import { pageData } from "#shared/page.js";
import { WallScreen } from "#walls/screen.js";
import { WallSeats } from "#walls/wall-seats.js";
import { WallWatcher } from "#walls/wall-stream.js";
import { createLampDisplay } from "./lamp-display.js";
import { MatchController } from "./match-controller.js";
import { describeEvening, drawScreen } from "./screen.js";
import { matchOf } from "./wall-match.js";

/** @import {WallStatus} from "#walls/wall-seats.js" */

// A page that may play sound has begun to by then.
const SILENCE_NOTED_AFTER_MS = 1500;

const name = pageData().wall;
const lamps = createLampDisplay(find(".stage"));
const controller = new MatchController({ lamps, draw, showsWall: true });
const watcher = new WallWatcher(
  name,
  lamps,
  (evening) => matchOf(evening)?.view.phase === "playing",
);
const screen = new WallScreen(name, watcher, { onEvening, onStatus, onKeyChange });
const seats = new WallSeats();
/** The id of the last play that was checked for a seat of this page's. @type {string | null} */
let checkedPlay = null;
let isChangingSeats = false;
/** The sides that have stepped for a seat, and have not been served yet. @type {Set<number>} */
const sidesToSeat = new Set();
let isWatchingSteps = false;
/** Tells apart the changes to the wall's seats. */
let seating = "";

/** Opens the wall's match if this page has a seat in it. @param {WallStatus} status */
function onStatus({ game, play }) {
  if (isChangingSeats || play === checkedPlay) return;
  checkedPlay = play;
  controller.load(game === "blinks" ? play : null);
}

/** Drops the match of the key that was in use. @param {boolean} hasKey */
function onKeyChange(hasKey) {
  checkedPlay = null;
  controller.open(null);
  if (!hasKey || isWatchingSteps) return;
  isWatchingSteps = true;
  watchSteps(step);
  watchMats(step);
}

/** @param {import("#walls/wall-stream.js").Evening} evening */
function onEvening(evening) {
  draw();
  const { play } = evening;
  const latest = `${play?.started_ms} ${play?.view.phase} ${play?.view.occupants} ${play?.names}`;
  if (latest !== seating) screen.refresh();
  seating = latest;
}

function draw() {
  const [{ evening }, { notice, status }] = [watcher, screen];
  seats.update(controller.play?.seats ?? []);
  screen.draw();
  const isLocked = !runningContext() && performance.now() > SILENCE_NOTED_AFTER_MS;
  find("#silent").hidden = !isLocked || isMuted();
  if (controller.isHouseOffered) setStatus(t("Still alone? Step again to play against the house."));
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
    checkedPlay = controller.play?.id ?? null;
    screen.outdateStatus();
  } catch (error) {
    if (!isApiError(error, 409, 422)) toastError(error);
  }
  // The next step must see this change, or it would start a second match.
  await screen.refresh();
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
  if (!screen.status) return false;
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
  await screen.refresh();
  const { status, key } = screen;
  if (controller.play?.seats.includes(seats.seatOf(side))) return;
  if (status && key && (!status.play || status.open_seats.length)) {
    controller.open(await seats.take(side, status, key));
  }
}

setUpPage();
setUpMatDialog();
controller.start();
setBusy(false);
screen.start();
