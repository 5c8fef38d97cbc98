/**
 * The entry script of a phone at a wall with a choice of games. It picks one and queues. When its
 * turn comes, the game's own page takes over.
 */

import { setUpPage } from "../pages/setup.js";
import { find, findAll, setText } from "../shared/dom.js";
import { t } from "../shared/i18n.js";
import { setStatus, toastError } from "../shared/messages.js";
import { pageData, siteUrl } from "../shared/page.js";
import { ask } from "../shared/questions.js";
import { isPresent, onPresenceChange } from "../shared/visibility.js";
import { keepAwake } from "../shared/wake-lock.js";
import { callToSeat, signalNext } from "../walls/call.js";
import { adviseWaiting, describeBreak, describeTurn, showBest } from "../walls/evening.js";
import { rememberCode } from "../walls/join-link.js";
import { setUpNicknameForm } from "../walls/nickname-form.js";
import { isWrongCode, QueuePlace } from "../walls/queue-place.js";
import { CODE_EXPIRED, NO_LAMPS, WALL_REMOVED, WallWatcher } from "../walls/wall-stream.js";

/** @import {Place} from "../walls/queue-place.js" */

const DRAW_MS = 500;
/** Long enough for the call to be heard, since it ends with this page. */
const CALL_MS = 900;

const { wall, code, codeLastsMs, hasJoined } = pageData();
/** By the date, since the page's own clock stands still while a phone sleeps. */
let codeExpiresAt = Date.now() + Number(codeLastsMs ?? Number.POSITIVE_INFINITY);
const watcher = new WallWatcher(wall, NO_LAMPS);
const queue = new QueuePlace(wall, {
  onPlace,
  onDropped(isPosterGone) {
    if (isPosterGone) codeExpiresAt = 0;
    stop(isPosterGone ? t("The wall’s poster has changed.") : t("Your place went to others."));
  },
  onRefused(error) {
    if (isWrongCode(error)) codeExpiresAt = 0;
    stop(isWrongCode(error) || !(error instanceof Error) ? "" : error.message);
  },
});
/** @type {Place | null} */
let place = null;
/** Whether the player came back to this page on purpose, so that it does not send them away. */
let isBrowsing = Boolean(hasJoined);
/** Why this phone is out of the queue, if it was in it. */
let reason = "";
let isRemoved = false;

/** @returns {HTMLInputElement[]} */
const choices = () => findAll("#games input");
const chosen = () => choices().find((each) => each.checked);

/** @param {Place} latest */
function onPlace(latest) {
  const [before, isDuel] = [place, isDuelPlace(latest)];
  place = latest;
  if (latest.place === 1 && Number(before?.place) > 1) signalNext();
  // While a turn goes on, or before one, the player may point at another game.
  if (latest.place && latest.game !== before?.game) {
    for (const each of choices()) each.checked = each.value === latest.game;
  }
  const isNewTurn = latest.play && (!isBrowsing || (before && !before.play));
  if (isNewTurn || (isDuel && !isBrowsing)) goToGame(latest, Boolean(before?.place));
  draw();
}

/** @param {Place} latest */
const isDuelPlace = ({ game }) =>
  !game || choices().some(({ value, dataset }) => value === game && "isDuel" in dataset);

/** @param {Place} latest @param {boolean} hasWaited */
function goToGame(latest, hasWaited) {
  queue.handOver();
  if (isDuelPlace(latest)) return location.replace(`${location.pathname}?duel`);
  const url = siteUrl(`/play/${latest.game}`, { play: String(latest.play), turn: wall });
  if (hasWaited) callToSeat(t("Your phone is the controller"));
  setTimeout(() => location.assign(url), hasWaited ? CALL_MS : 0);
}

function pick() {
  isBrowsing = false;
  return queue.pick(chosen()?.value ?? "").catch(toastError);
}

/** @param {import("../walls/wall-stream.js").Evening} evening */
function onEvening(evening) {
  const isSameOffer =
    String(evening.games.map(({ id }) => id)) === String(choices().map(({ value }) => value));
  if (!isSameOffer) {
    queue.handOver();
    return location.reload();
  }
  showBest(evening, place ? field.value : null);
  // The stream is quicker than the next poll.
  if (place?.place && evening.play?.names.includes(field.value)) queue.askNow();
  draw();
}

function draw() {
  const obstacle = describeObstacle();
  setStatus(place ? describePlace(place) : obstacle || reason || describeWall());
  find("#place").hidden = !place?.place;
  setText(find("#place b"), String(place?.place ?? ""));
  setText(find("#place bdi"), field.value);
  setText(find("#advice"), adviseWaiting());
  find("#nickname-form").hidden = Boolean(place || obstacle || (isBrowsing && queue.hasJoined));
  find("#games").hidden = !place && Boolean(obstacle);
  find("#leave").hidden = !place;
  find("#play").hidden = !place || Boolean(place.place);
  const isOwnGame = place?.play && place.game === chosen()?.value;
  setText(find("#play"), isOwnGame ? t("Back to your game") : t("Play"));
}

/** Says why this phone cannot join, or returns "" if it can. */
function describeObstacle() {
  if (isRemoved) return WALL_REMOVED;
  if (watcher.evening?.state === "closed") return describeBreak(watcher.evening);
  if (!choices().length) return t("This wall offers no game just now.");
  return Date.now() >= codeExpiresAt ? `${reason} ${CODE_EXPIRED}`.trim() : "";
}

function describeWall() {
  const { evening } = watcher;
  if (!evening) return "";
  if (evening.state !== "open") return describeBreak(evening);
  if (!evening.play) return t("Pick a game. Your phone is the controller.");
  return describeTurn(evening.play, watcher.now());
}

/** @param {Place} own */
function describePlace({ play, place: number, waiting }) {
  if (number) return describeWall();
  if (!play) return t("Thanks for playing. Pick a game for another turn.");
  return waiting
    ? t("It is your turn. If you pick another game, you queue for it.")
    : t("It is your turn. You can pick another game, and this one is kept.");
}

/** Goes back to watching the wall, and says why. @param {string} why */
function stop(why) {
  [place, reason] = [null, why];
  draw();
}

/** @param {boolean} isGone Whether the wall was removed. If not, the code no longer opens it. */
function onShutOut(isGone) {
  [isRemoved, codeExpiresAt] = [isGone, 0];
  stop("");
}

setUpPage();
rememberCode(code);
const field = setUpNicknameForm(async (typed) => {
  field.value = typed.trim().normalize();
  isBrowsing = false;
  await queue.join(code, typed, chosen()?.value);
});
find("#games").onchange = () => (place?.place ? pick() : draw());
find("#play").onclick = pick;
find("#leave").onclick = () =>
  ask("#leave-question", () => {
    queue.leave().catch(toastError);
    stop(t("Thanks for playing."));
  });
onPresenceChange(() => !isPresent() && place?.place && queue.reportAway());
// This page had handed its place over when it was left.
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
keepAwake();
watcher.start({ onEvening, onRefused: onShutOut });
if (hasJoined) queue.join("");
setInterval(draw, DRAW_MS);
draw();
find("main").removeAttribute("aria-busy");
