/**
 * The entry script of a wall's page. Anyone may watch. With the key it takes mats, and shows the
 * join code.
 */

import { setBusy } from "../../frame/display.js";
import { createPlay, get, isApiError, request } from "../../shared/api.js";
import { find, findAll } from "../../shared/dom.js";
import { setStatus, toast, toastError } from "../../shared/messages.js";
import { pageData } from "../../shared/page.js";
import { setUpPage } from "../../shared/setup.js";
import { readStored, writeStored } from "../../shared/storage.js";
import { createLampDisplay } from "./lamp-display.js";
import { setUpMatDialog } from "./mat-setup.js";
import { MatchController } from "./match-controller.js";
import { watchMats } from "./mats.js";
import { showQrLink } from "./qr-link.js";
import { keepAwake, watchSteps } from "./steps.js";
import { watchWall } from "./wall-stream.js";

/**
 * @typedef {{game: string | null, play: string | null, open_seats: number[], waiting: number}}
 *   WallStatus
 */

const POLL_MS = 2000;

const name = pageData().wall;
const key = takeKeyFromAddress() ?? readStored(`wall:${name}`);
const headers = { Authorization: `Bearer ${encodeURIComponent(key ?? "")}` };
const lamps = createLampDisplay(find(".stage"));
const controller = new MatchController({ lamps, draw, showsWall: true });
/** @type {WallStatus | null} */
let status = null;
/** The id of the last play that was checked for a seat of this page's. */
let checkedPlay = "";
let isChangingSeats = false;

/** Returns the key in the address, and removes it from there, since this screen may be public. */
function takeKeyFromAddress() {
  const found = new URLSearchParams(location.hash.slice(1)).get("key");
  if (found) history.replaceState(null, "", location.pathname);
  return found;
}

/** Fetches the wall's status, and opens its match if this page has a seat in it. */
async function fetchStatus() {
  const latest = await request("GET", `/walls/${encodeURIComponent(name)}`, undefined, { headers });
  status = latest;
  showQrLink(find("#invitation"), latest.join);
  if (isChangingSeats || (latest.play ?? "") === checkedPlay) return;
  checkedPlay = latest.play ?? "";
  const isMatch = latest.game === "blinks";
  controller.open(isMatch ? await get(`/plays/${latest.play}`).catch(() => null) : null);
}

function draw() {
  find(".duel").dataset.phase = controller.play ? "playing" : "lobby";
  if (controller.isHouseOffered) setStatus("Still alone? Step again to play against the house.");
  else if (controller.play) controller.showStatus();
  else if (status) {
    setStatus(describeWall(status));
    find("#stats").replaceChildren();
  }
}

/** @param {WallStatus} wall */
function describeWall({ play, open_seats, waiting }) {
  if (!play) return "Scan the code or step on a mat to play.";
  if (open_seats.length) return "One seat is free. Scan the code to take it.";
  return waiting ? `A game is on. ${waiting} in the queue.` : "A game is on.";
}

/** Takes a side's seat, in a new match if none is on. @param {number} side */
async function takeSeat(side) {
  /** @param {string} id @param {number} seat */
  const sit = (id, seat) => request("POST", `/plays/${id}/seats`, { invite: key, seat });
  if (status?.play) {
    return sit(status.play, status.open_seats.includes(side) ? side : status.open_seats[0]);
  }
  const play = await createPlay({ game: "blinks", wall: key, wait: true });
  if (side === 1) return play;
  await sit(play.id, 2);
  return request("DELETE", `/plays/${play.id}/seats/1`);
}

/**
 * Runs one change of seats at a time, and opens the match that results.
 *
 * @param {() => Promise<import("../../shared/types.js").Play>} change
 */
async function changeSeats(change) {
  if (isChangingSeats) return;
  isChangingSeats = true;
  try {
    const play = await change();
    checkedPlay = play.id;
    controller.open(play);
    await fetchStatus();
  } catch (error) {
    if (!isApiError(error, 409, 422)) toastError(error);
  }
  isChangingSeats = false;
}

/**
 * Takes a free seat, accepts the house's offer, or else steps.
 *
 * @type {import("./steps.js").OnStep}
 */
function step(side, direction) {
  if (!status) return false;
  const { play } = controller;
  if (!play?.seats.includes(side) && (!status.play || status.open_seats.length)) {
    changeSeats(() => takeSeat(side));
  } else if (controller.isHouseOffered) {
    changeSeats(() => request("POST", `/plays/${play?.id}/house`));
  } else return controller.step(side, direction);
  return false;
}

/** Tries the key, and stores it unless the server refuses it. @returns {Promise<boolean>} */
async function checkKey() {
  if (!key) return false;
  const isWrong = await fetchStatus().then(
    () => false,
    (error) => isApiError(error, 403),
  );
  if (isWrong) toast("That is not this wall’s key, so you can only watch.");
  else writeStored(`wall:${name}`, key);
  return !isWrong;
}

function startWithKey() {
  const refresh = () => fetchStatus().catch(() => {});
  for (const part of findAll("[data-with-key]")) part.hidden = false;
  watchWall(name, lamps, { headers, isAudible: () => status?.game === "blinks", onEvent: refresh });
  watchSteps(step);
  watchMats(step);
  setUpMatDialog();
  setInterval(refresh, POLL_MS);
  controller.start();
}

function startWatching() {
  watchWall(name, lamps);
  setStatus("You are watching this wall live.");
}

setUpPage();
find("#full-screen").onclick = () => {
  if (document.fullscreenElement) document.exitFullscreen();
  else document.documentElement.requestFullscreen?.().catch(toastError);
};
keepAwake();
setBusy(false);
checkKey().then((hasKey) => (hasKey ? startWithKey() : startWatching()));
