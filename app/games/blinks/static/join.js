/** The entry script of a phone at a wall: it takes a name, queues, and then is the controller. */

import { setBusy } from "#frame/display.js";
import { watchSteps } from "#mats/steps.js";
import { setUpPage } from "#pages/setup.js";
import { isApiError } from "#shared/api.js";
import { find, findAll, setText } from "#shared/dom.js";
import { t, tn } from "#shared/i18n.js";
import { setStatus, toastError } from "#shared/messages.js";
import { pageData } from "#shared/page.js";
import { ask } from "#shared/questions.js";
import { isPresent, onPresenceChange } from "#shared/visibility.js";
import { keepAwake } from "#shared/wake-lock.js";
import { callToSeat, endCall, signalNext } from "#walls/call.js";
import { adviseWaiting, describeBreak, describeStreak, showBest } from "#walls/evening.js";
import { setUpNicknameForm } from "#walls/nickname-form.js";
import { isWrongCode, QueuePlace } from "#walls/queue-place.js";
import { CODE_EXPIRED, WALL_REMOVED, WallWatcher } from "#walls/wall-stream.js";
import { celebrate } from "./celebration.js";
import { createLampDisplay } from "./lamp-display.js";
import { MatchController } from "./match-controller.js";
import { describeEnding } from "./match-status.js";
import { matchOf, namesIn, showWallMatch } from "./wall-match.js";

/** @import {Play} from "#shared/types.js" */
/** @import {BlinksView} from "./lamps.js" */

const UNSEATED = {
  interrupted: [
    t("The operator stopped your match"),
    t("Nobody won or lost. You get your seat back afterwards."),
  ],
  away: [t("You were away"), t("The wall went on without you, and you are back in the queue.")],
};

const { game, wall, code, codeLastsMs, hasJoined } = pageData();
/** By the date, since the page's own clock stands still while a phone sleeps. */
let codeExpiresAt = Date.now() + Number(codeLastsMs ?? Number.POSITIVE_INFINITY);
const lamps = createLampDisplay(find(".stage"));
const controller = new MatchController({ lamps, draw, onOpen, onChange });
const watcher = new WallWatcher(wall, lamps);
const queue = new QueuePlace(wall, {
  onPlace,
  onDropped(isPosterGone) {
    if (isPosterGone) codeExpiresAt = 0;
    stop(isPosterGone ? t("The wall’s poster has changed.") : t("Your place went to others."));
  },
  onRefused(error) {
    const cause = isApiError(error, 404, 409) ? error.code : "";
    if (cause === "no_such_wall" || isWrongCode(error)) onShutOut(cause === "no_such_wall");
    // While the wall is closed, its stream says when it opens.
    else if (cause === "wall_closed") stop(t("Closing time emptied the queue."));
    else stop(error instanceof Error ? error.message : String(error));
  },
});
/** This phone's number in the queue. @type {number | null} */
let number = null;
/** The name under which this phone joined. @type {string | null} */
let nickname = null;
/** Why this phone is out of the queue, if it was in it. */
let reason = "";
let isRemoved = false;
/** The match whose result is shown, or why the seat was lost. It stays until the next match. */
let resultOf = "";

/** @param {Play<BlinksView>} play */
const describeSide = ({ seats }) =>
  seats[0] === 1 ? t("You play on the left") : t("You play on the right");

/** Has the lamps show this phone's match, or with null the wall. @param {Play<BlinksView> | null} play */
function onOpen(play) {
  watcher.lightLamps(!play);
  if (!play) return endCall();
  // After a reload in the middle of a match, the call would cover the arrows.
  const { phase, attempt, now_ms, opens_at_ms } = play.view;
  const isUnderWay = phase === "playing" && (attempt > 1 || now_ms >= opens_at_ms);
  if (!controller.play && !isUnderWay) callToSeat(describeSide(play));
  resultOf = "";
}

/** @param {import("./match.js").Match} match */
function onChange({ play }) {
  const { ending, winner, completed } = play.view;
  if (ending !== "lives" || resultOf === play.id) return;
  resultOf = play.id;
  const steps = completed[play.seats[0] - 1];
  const hasWon = winner === play.seats[0];
  find("#outcome").dataset.won = String(hasWon);
  find("#outcome").dataset.winner = String(winner ?? "");
  setText(find("#outcome h2"), describeEnding(play, controller.names));
  setText(
    find("#outcome p"),
    steps
      ? tn("You repeated {count} step.", "You repeated {count} steps.", steps)
      : hasWon
        ? ""
        : t("Better luck next time."),
  );
  setText(find("#outcome strong"), "");
  if (hasWon) celebrate(play.seats[0]);
}

/** Says why this phone lost its seat, in place of a result. @param {keyof typeof UNSEATED} why */
function showUnseated(why) {
  resultOf = why;
  Object.assign(find("#outcome").dataset, { won: "false", winner: "" });
  setText(find("#outcome h2"), UNSEATED[why][0]);
  setText(find("#outcome p"), UNSEATED[why][1]);
  setText(find("#outcome strong"), "");
}

/** @param {import("#walls/queue-place.js").Place} latest */
function onPlace({ play, place, unseated, game: picked = game }) {
  if (picked !== game) return showOtherGames();
  if (unseated === "interrupted" || unseated === "away") showUnseated(unseated);
  if (place === 1 && Number(number) > 1) signalNext();
  number = place;
  if (play !== (controller.play?.id ?? null)) controller.load(play);
}

/** Goes to the page on which a wall's games are picked. The place in the queue is kept. */
function showOtherGames() {
  queue.handOver();
  location.replace(location.pathname);
}

/** @param {import("#walls/wall-stream.js").Evening} evening */
function onEvening(evening) {
  showBest(evening, nickname);
  // The stream is quicker than the next poll, and a new match gives two seconds to get ready.
  if (!controller.play && nickname && matchOf(evening)?.names.includes(nickname)) queue.askNow();
}

function draw() {
  const { play } = controller;
  const match = matchOf(watcher.evening);
  const isInQueue = !play && queue.hasJoined;
  const main = find("main");
  main.dataset.scene = play?.view.phase ?? (isInQueue ? "queue" : "naming");
  main.dataset.side = String(play?.seats[0] ?? "");
  find(".duel").dataset.phase = play ? play.view.phase : match ? "watching" : "lobby";
  if (play?.on_wall && match) {
    controller.names = namesIn(match);
    const isOwnStreak = resultOf && match.streak_seat === play.seats[0];
    setText(find("#outcome strong"), isOwnStreak ? describeStreak(match) : "");
  }
  if (play) controller.showStatus();
  else {
    if (match) showWallMatch(match, watcher.now());
    setStatus(describePlace());
  }
  setText(find("#occasion"), play ? describeSide(play) : wall);
  setText(find("#place b"), String(number ?? ""));
  setText(find("#place bdi"), nickname ?? "");
  setText(find("#advice"), isInQueue ? adviseWaiting() : "");
  find("#place").hidden = !isInQueue || !number;
  find("#outcome").hidden = !resultOf;
  find("#nickname-form").hidden = Boolean(play) || queue.hasJoined || Boolean(describeObstacle());
  find("#offer-house").hidden = !controller.isHouseOffered;
  for (const button of findAll("#other-games")) button.hidden = play?.view.phase === "playing";
  find("#leave").hidden = !queue.hasJoined;
}

/** Says why this phone cannot join, or returns "" if it can. */
function describeObstacle() {
  if (isRemoved) return WALL_REMOVED;
  if (watcher.evening?.state === "closed") return describeBreak(watcher.evening);
  return Date.now() >= codeExpiresAt ? `${reason} ${CODE_EXPIRED}`.trim() : "";
}

function describePlace() {
  const notice = watcher.evening ? describeBreak(watcher.evening) : "";
  if (!queue.hasJoined) {
    return (
      describeObstacle() || reason || notice || t("Repeat the lights for longer than your rival.")
    );
  }
  if (!number) return t("Joining…");
  const other = matchOf(watcher.evening) ? null : watcher.evening?.play;
  if (other && !notice)
    return t("{game} is on the wall. The queue keeps its order.", { game: other.title });
  return (
    notice ||
    (number === 1 ? t("You are next.") : t("You are number {number} in the queue.", { number }))
  );
}

/** Goes back to watching the wall, and says why. @param {string} why */
function stop(why) {
  [number, reason] = [null, why];
  if (resultOf in UNSEATED) resultOf = "";
  setText(find("#nickname-form [type=submit]"), t("Join again"));
  controller.open(null);
}

/** @param {boolean} isGone Whether the wall was removed. If not, the code no longer opens it. */
function onShutOut(isGone) {
  [isRemoved, codeExpiresAt] = [isGone, 0];
  stop(isGone ? WALL_REMOVED : "");
}

setUpPage();
const field = setUpNicknameForm(async (typed) => {
  nickname = typed.trim().normalize();
  await queue.join(code, typed, "hasChoice" in pageData() ? game : undefined);
});
find("#leave").onclick = () =>
  ask("#leave-question", () => {
    queue.leave().catch(toastError);
    stop(t("Thanks for playing."));
  });
for (const button of findAll("#other-games")) button.onclick = showOtherGames;
find("#offer-house").onclick = () => controller.request("house").catch(toastError);
onPresenceChange(() => {
  // In a running match this would cost the seat, for no more than a glance at another app.
  if (!isPresent() && controller.play?.view.phase !== "playing") queue.reportAway();
});
watchSteps(controller.step);
keepAwake();
controller.start();
watcher.start({ onEvening, onRefused: onShutOut });
if (hasJoined) {
  nickname = field.value;
  queue.join("");
}
controller.open(null);
setBusy(false);
