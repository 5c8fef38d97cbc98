/**
 * The entry script of Simon Blinks' page: two on one screen, with a friend, or against the house.
 */

import { readAddress, writeAddress } from "#frame/address.js";
import { setBusy } from "#frame/display.js";
import { hideResult, setUpResult, showResult } from "#frame/result.js";
import { watchMats } from "#mats/mats.js";
import { setUpMatDialog } from "#mats/setup-dialog.js";
import { watchSteps } from "#mats/steps.js";
import { setUpPage } from "#pages/setup.js";
import { createPlay, get, isApiError, request, send, waitBriefly } from "#shared/api.js";
import { melody, playSound } from "#shared/audio.js";
import { copyText } from "#shared/clipboard.js";
import { find, findAll, setText } from "#shared/dom.js";
import { t } from "#shared/i18n.js";
import { setStatus, toast, toastError } from "#shared/messages.js";
import { ask } from "#shared/questions.js";
import { isPresent, onPresenceChange, untilPresent } from "#shared/visibility.js";
import { keepAwake } from "#shared/wake-lock.js";
import { setUpNicknameForm } from "#walls/nickname-form.js";
import { clearQrLink, showQrLink } from "#walls/qr-link.js";
import { celebrate } from "./celebration.js";
import { Contestants, hasNickname } from "./contestants.js";
import { createLampDisplay } from "./lamp-display.js";
import { MatchController } from "./match-controller.js";
import { describeEnding } from "./match-status.js";
import { isOpponentIn, reportPresence } from "./presence.js";

/** @import {Play} from "#shared/types.js" */
/** @import {BlinksView} from "./lamps.js" */

const RESULT_DELAY_MS = 1800;
// After this long, a rematch that was due is no longer on its way.
const REMATCH_OVERDUE_MS = 3000;
const HIDDEN_POLL_MS = 1000;
const OPPONENT_CAME = melody([523, 784, 1047], "triangle", 0.3);
const LOBBY_FRAMES = [{ at_ms: 0, rows: [0x5a, 0xbd, 0x5a] }];

const lamps = createLampDisplay(find(".stage"));
const invitation = find("#invitation");
const controller = new MatchController({ lamps, draw, onOpen, onChange });
const contestants = new Contestants();
const namingDialog = /** @type {HTMLDialogElement} */ (find("#naming"));
/** The tasks that were done for this match. @type {Set<string>} */
const done = new Set();

/** Returns true the first time that it is asked about a task in a match. @param {string} task */
const once = (task) => !done.has(task) && done.add(task);

/** Makes the page ready for a match, or with null the lobby. @param {Play | null} play */
function onOpen(play) {
  done.clear();
  hideResult();
  writeAddress(play?.id ?? null);
  setBusy(false);
  clearQrLink(invitation);
  if (!play || play.id !== controller.play?.next_play) contestants.clear();
  if (play) return;
  lamps.play(LOBBY_FRAMES, () => 0, false);
  setStatus(t("Two players, one sequence, three lives each."));
}

/** @param {import("./match.js").Match} match */
function onChange({ play }) {
  controller.showStatus();
  const named = play.room ? Promise.resolve() : contestants.update(play);
  const { phase, winner } = play.view;
  if (isPresent()) reportPresence(play);
  if (phase === "playing") done.add("seen running");
  const isOwnWin = winner && play.seats.includes(winner);
  if (isOwnWin && done.has("seen running") && once("celebration")) celebrate(winner);
  if (play.view.phase === "waiting" && play.invite && once("invite")) showInvite(play.id);
  if (play.room) return;
  if (play.status === "over" && once("result")) waitBriefly(named).then(() => showEnding(play));
}

/** @param {Play<BlinksView>} play */
function showEnding(play) {
  if (play.id !== controller.play?.id) return;
  const detail = isRematchComing() ? t("The next match starts in a moment.") : "";
  const summary = { title: describeEnding(play, contestants.names), detail };
  showResult(play, summary, { delayMs: RESULT_DELAY_MS, takeFocus: false });
}

/** Fetches a match's invite, and shows it if that match is still open. @param {string} id */
async function showInvite(id) {
  try {
    const link = await get(`/plays/${id}/invite`);
    if (id === controller.play?.id) showQrLink(invitation, link);
  } catch (error) {
    if (id === controller.play?.id) toastError(error);
  }
}

function isRematchComing() {
  const dueAt = controller.play?.view.rematch_at_ms;
  return Boolean(dueAt && Number(controller.match?.now()) < dueAt + REMATCH_OVERDUE_MS);
}

/** Chimes for a player who is in another tab, sending the invite, when it is taken up. */
async function checkForOpponent() {
  const { match } = controller;
  if (isPresent() || match?.play.view.phase !== "waiting") return;
  const play = await request("GET", `/plays/${match.play.id}`).catch(() => null);
  if (!play || match.play.view.phase !== "waiting") return;
  if ((isOpponentIn(play) || play.next_play) && once("chime")) playSound(OPPONENT_CAME, 0.6);
  match.update(play);
}

/** Names the way in which a match is played, for one of its players. @param {Play<BlinksView>} play */
function describeWay({ seats, view, room }) {
  if (room) return t("Knockout");
  if (!seats.length) return "";
  if (view.occupants.includes("house")) return t("Against the house");
  return seats.length > 1 ? t("Two on this screen") : t("On two screens");
}

function draw() {
  const phase = controller.play?.view.phase ?? "lobby";
  const isInMatch = phase === "waiting" || phase === "playing";
  const { names, wins } = contestants;
  controller.names = names;
  controller.showStatus();
  setText(find(".tally"), wins.some(Boolean) ? t("Wins {tally}", { tally: wins.join(" : ") }) : "");
  const way = controller.play ? describeWay(controller.play) : "";
  setText(find("#mode [data-part=name]"), way);
  find("#mode").hidden = !way;
  find("#rename").hidden = !controller.play || !hasNickname(controller.play);
  find(".duel").dataset.phase = phase;
  find("#lobby").hidden = isInMatch;
  find("#in-match").hidden = !isInMatch;
  invitation.hidden = find("#copy-invite").hidden =
    phase !== "waiting" || Boolean(controller.play?.room);
  find("#offer-house").hidden = !controller.isHouseOffered;
  if (phase !== "over") find("#last-result").hidden = true;
  else if (!isRematchComing()) setText(find("#result [data-part=detail]"), "");
}

/** @param {string | undefined} opponent "here", "invite" or "house". */
async function newMatch(opponent) {
  const play = await createPlay({ game: "blinks", wait: opponent !== "here" });
  controller.open(opponent === "house" ? await send("POST", `/plays/${play.id}/house`) : play);
}

/** Asks for a rematch. A match with neither an invite nor a wall has none, so it starts anew. */
function playAgain() {
  const { play } = controller;
  return play?.invite || play?.on_wall ? controller.request("rematch") : newMatch("here");
}

/** Ends the match if this browser has both seats, or else frees its seat. */
async function leave() {
  const { play } = controller;
  controller.open(null);
  if (play?.status !== "playing") return;
  const path = `/plays/${play.id}`;
  if (play.seats.length > 1) await send("POST", `${path}/leave`);
  else await send("DELETE", `${path}/seats/${play.seats[0]}`).catch(() => {});
}

/** Returns the id of a match that goes on without this player, who left its page, or null. */
async function findRunningMatch() {
  const query = "game=blinks&status=playing&per_page=1";
  const play = (await request("GET", `/plays?${query}`).catch(() => null))?.plays[0];
  return play?.view.phase === "playing" && !play.on_wall && !play.room ? play.id : null;
}

/** @param {Play<BlinksView> | null} play @param {string[]} names */
function openInRoom(play, names) {
  controller.open(play);
  contestants.names = names;
}

/** Opens the match that the address names, and takes a seat in it if invited. */
async function openFromAddress() {
  const { play: id, invite, room } = readAddress();
  if (room) return (await import("#rooms/knockout-member.js")).startKnockout(room, openInRoom);
  if (!id || !invite) return controller.load(id ?? (await findRunningMatch()));
  await untilPresent();
  try {
    const play = await send("POST", `/plays/${encodeURIComponent(id)}/seats`, { invite });
    controller.open(play.game === "blinks" ? play : null);
  } catch (error) {
    controller.open(null);
    const isFull = isApiError(error, 409);
    toast(
      isFull ? t("Both seats of that match are taken.") : t("That match is over. Start your own."),
    );
  }
}

/**
 * Runs `action` on a click, with the button disabled meanwhile.
 *
 * @param {HTMLElement} button @param {() => Promise<unknown>} action
 */
function onClick(button, action) {
  button.onclick = () => {
    button.toggleAttribute("disabled", true);
    action()
      .catch(toastError)
      .finally(() => button.removeAttribute("disabled"));
  };
}

setUpPage();
setUpResult();
for (const button of findAll("[data-start]")) onClick(button, () => newMatch(button.dataset.start));
onClick(find("[data-new-game]"), playAgain);
onClick(find("#offer-house"), () => controller.request("house"));
onClick(find("#leave"), async () => {
  if (controller.play?.view.phase !== "playing") return leave();
  ask("#leave-question", () => leave().catch(toastError));
});
find("#copy-invite").onclick = () =>
  copyText(invitation.dataset.url ?? "", t("Link copied."), find("#copy-invite"));
const nicknameField = setUpNicknameForm(async (nickname) => {
  if (controller.play) await contestants.rename(controller.play, nickname);
  namingDialog.close();
});
find("#rename").onclick = () => {
  nicknameField.value = contestants.names[Number(controller.play?.seats[0]) - 1] ?? "";
  namingDialog.showModal();
};
watchSteps(controller.step);
watchMats(controller.step);
setUpMatDialog();
onPresenceChange(() => controller.play && reportPresence(controller.play));
setInterval(checkForOpponent, HIDDEN_POLL_MS);
keepAwake();
controller.start();
openFromAddress();
