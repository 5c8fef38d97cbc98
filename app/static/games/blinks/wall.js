/** A wall's own page. Anyone may watch it. With the key it takes mats, and shows the join code. */

import "../../shared/mute.js";
import { createPlay, get, isApiError, request } from "../../shared/api.js";
import { find, findAll } from "../../shared/dom.js";
import { setStatus, toast, toastError } from "../../shared/messages.js";
import { readStored, writeStored } from "../../shared/storage.js";
import { createLampDisplay } from "./lamp-display.js";
import { setUpMatDialog } from "./mat-setup.js";
import { Match } from "./match.js";
import { comment } from "./match-status.js";
import { watchMats } from "./mats.js";
import { showQrLink } from "./qr-link.js";
import { keepAwake, seatFor, watchSteps } from "./steps.js";
import { watchWall } from "./wall-stream.js";

const ASK_EVERY_MS = 2000;
const name = String(find("main").dataset.wall);
const lamps = createLampDisplay(find(".stage"));
const given = new URLSearchParams(location.hash.slice(1)).get("key");
// It leaves the address bar, since this screen may be a public one.
if (given) history.replaceState(null, "", location.pathname);
/** @type {string | null} */
const key = given ?? readStored(`wall:${name}`);
const headers = { Authorization: `Bearer ${encodeURIComponent(key ?? "")}` };

/** @type {{game: string | null, play: string | null, open_seats: number[], waiting: number} | null} */
let status = null;
/** @type {Match | null} */
let match = null;
/** The last match that was looked at for a seat of ours. */
let lookedAt = "";
let isSeating = false;

/** @param {import("../../shared/types.js").Play | null} play */
function sitAt(play) {
  if (play && play.id === match?.play.id) return match.update(play);
  match?.close();
  match =
    play &&
    new Match(
      play,
      () => {},
      () => sitAt(null),
    );
}

async function askStatus() {
  const latest = await request("GET", `/walls/${encodeURIComponent(name)}`, undefined, { headers });
  status = latest;
  showQrLink(find("#invitation"), latest.join);
  if (isSeating || (latest.play ?? "") === lookedAt) return;
  lookedAt = latest.play ?? "";
  sitAt(latest.game === "blinks" ? await get(`/plays/${latest.play}`).catch(() => null) : null);
}

function draw() {
  const view = match?.play.view;
  find(".duel").dataset.phase = match ? "playing" : "lobby";
  if (!status) return;
  const queue = status.waiting ? ` ${status.waiting} in the queue.` : "";
  if (match && view?.phase === "waiting" && match.now() >= Number(view.house_offer_at_ms)) {
    setStatus("Still alone? Step again to play against the house.");
  } else if (match) comment(match);
  else if (!status.play) setStatus("Scan the code or step on a mat to play.");
  else
    setStatus(
      status.open_seats.length
        ? "One seat is free. Scan the code to take it."
        : `A game is on.${queue}`,
    );
  if (!match) find("#stats").replaceChildren();
}

/** A step from a side that has no seat takes one, or starts a match. @param {number} side */
async function takeSeat(side) {
  const seatIn = (/** @type {string} */ id, /** @type {number} */ seat) =>
    request("POST", `/plays/${id}/seats`, { invite: key, seat });
  if (status?.play) {
    return seatIn(status.play, status.open_seats.includes(side) ? side : status.open_seats[0]);
  }
  const play = await createPlay({ game: "blinks", wall: key, wait: true });
  if (side === 1) return play;
  await seatIn(play.id, 2);
  return request("DELETE", `/plays/${play.id}/seats/1`);
}

/** @param {() => Promise<import("../../shared/types.js").Play>} change */
async function changeSeats(change) {
  if (isSeating) return;
  isSeating = true;
  try {
    const play = await change();
    lookedAt = play.id;
    sitAt(play);
    await askStatus();
  } catch (error) {
    if (!isApiError(error, 409, 422)) toastError(error);
  }
  isSeating = false;
}

/** @type {import("./steps.js").OnStep} */
function step(side, direction) {
  if (!status) return false;
  const current = match;
  const seats = current?.play.seats ?? [];
  if (!seats.includes(side) && (!status.play || status.open_seats.length))
    changeSeats(() => takeSeat(side));
  else if (
    current &&
    current.now() >= (current.play.view.house_offer_at_ms ?? Number.POSITIVE_INFINITY)
  ) {
    changeSeats(() => request("POST", `/plays/${current.play.id}/house`));
  } else if (current?.step(seatFor(seats, side), direction)) {
    lamps.echo(seatFor(seats, side), direction);
    return true;
  }
  return false;
}

/** @returns {Promise<boolean>} False if the key is wrong. */
async function checkKey() {
  if (!key) return false;
  const isWrong = await askStatus().then(
    () => false,
    (error) => isApiError(error, 403),
  );
  if (isWrong) toast("That is not this wall’s key, so you can only watch.");
  else writeStored(`wall:${name}`, key);
  return !isWrong;
}

find("#full-screen").onclick = () => {
  if (document.fullscreenElement) document.exitFullscreen();
  else document.documentElement.requestFullscreen?.().catch(toastError);
};
keepAwake();
find(".stage").setAttribute("aria-busy", "false");
if (await checkKey()) {
  const refresh = () => askStatus().catch(() => {});
  for (const part of findAll("[data-with-key]")) part.hidden = false;
  watchWall(name, lamps, {
    headers,
    isAudible: () => status?.game === "blinks",
    onEvent: refresh,
  });
  watchSteps(step);
  watchMats(step);
  setUpMatDialog();
  setInterval(refresh, ASK_EVERY_MS);
  setInterval(draw, 100);
} else {
  watchWall(name, lamps);
  setStatus("You are watching this wall live.");
}
