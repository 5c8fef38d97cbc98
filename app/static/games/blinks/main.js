/** Simon Blinks' own page: on one screen, with a friend's browser, or against the house. */

import "../../shared/mute.js";
import { card, fillResult, openResult } from "../../frame/result.js";
import { createPlay, get, request, retry } from "../../shared/api.js";
import { copyText } from "../../shared/clipboard.js";
import { find, findAll } from "../../shared/dom.js";
import { setStatus, toast, toastError } from "../../shared/messages.js";
import { createLampDisplay } from "./lamp-display.js";
import { setUpMatDialog } from "./mat-setup.js";
import { Match } from "./match.js";
import { comment } from "./match-status.js";
import { watchMats } from "./mats.js";
import { showQrLink } from "./qr-link.js";
import { keepAwake, seatFor, watchSteps } from "./steps.js";

/** @import {Play} from "../../shared/types.js" */
/** @import {BlinksView} from "./lamps.js" */

const COMMENT_MS = 100;
const RESULT_DELAY_MS = 1800;
const lamps = createLampDisplay(find(".stage"));
const invitation = find("#invitation");
/** @type {Match | null} */
let match = null;
let resultTimer = 0;
/** What has been done once for this match already. @type {Set<string>} */
const done = new Set();

/** @param {string} task */
const once = (task) => !done.has(task) && done.add(task);

/** @param {string} method @param {string} path @param {unknown} [body] */
const send = (method, path, body) => retry(() => request(method, path, body));

/** @param {Play<BlinksView> | null} play */
function open(play) {
  match?.close();
  match = null;
  done.clear();
  clearTimeout(resultTimer);
  card.close();
  history.replaceState(null, "", location.pathname + (play ? `?play=${play.id}` : ""));
  find(".stage").setAttribute("aria-busy", "false");
  if (play) match = new Match(play, onChange, () => open(null));
  else {
    lamps.play([{ at_ms: 0, rows: [0x5a, 0xbd, 0x5a] }], () => 0, false);
    setStatus("Two players, one sequence, three lives each.");
  }
  layOut();
}

/** @param {Match} changed */
function onChange(changed) {
  const { play, now } = changed;
  lamps.play(play.view.frames, now, done.has("drawn"));
  once("drawn");
  const line = comment(changed);
  if (play.view.phase === "waiting" && play.invite && once("invite")) {
    get(`/plays/${play.id}/invite`).then((link) => showQrLink(invitation, link), toastError);
  }
  if (play.status === "over" && once("result")) {
    const detail = play.view.rematch_at_ms ? "The next match starts in a moment." : "";
    fillResult(play, { title: line, detail }, Promise.resolve());
    resultTimer = setTimeout(() => openResult(false), RESULT_DELAY_MS);
  }
  if (play.next_play && once("next")) get(`/plays/${play.next_play}`).then(open, () => open(null));
}

function layOut() {
  const view = match?.play.view;
  const isWaiting = view?.phase === "waiting";
  if (match) comment(match);
  find(".duel").dataset.phase = view?.phase ?? "lobby";
  find("#lobby").hidden = Boolean(view) && view?.phase !== "over";
  find("#in-match").hidden = !find("#lobby").hidden;
  invitation.hidden = !isWaiting;
  find("#copy-invite").hidden = !isWaiting;
  find("#offer-house").hidden =
    !isWaiting || Number(match?.now()) < Number(view?.house_offer_at_ms);
}

/** @type {import("./steps.js").OnStep} */
function step(side, direction) {
  const seat = seatFor(match?.play.seats ?? [], side);
  if (!match?.step(seat, direction)) return false;
  lamps.echo(seat, direction);
  return true;
}

/** @param {"here" | "invite" | "house"} way */
async function start(way) {
  const play = await createPlay({ game: "blinks", wait: way !== "here" });
  open(way === "house" ? await send("POST", `/plays/${play.id}/house`) : play);
}

/** With a friend in the other seat, the match waits for somebody else. */
async function leave() {
  const play = match?.play;
  open(null);
  if (play?.status !== "playing") return;
  const path = `/plays/${play.id}`;
  if (play.seats.length > 1) await send("POST", `${path}/leave`);
  else await send("DELETE", `${path}/seats/${play.seats[0]}`).catch(() => {});
}

async function openFromAddress() {
  const query = new URLSearchParams(location.search);
  const path = `/plays/${encodeURIComponent(query.get("play") ?? "")}`;
  const invite = query.get("invite");
  if (!query.get("play")) return open(null);
  try {
    const play = await (invite ? send("POST", `${path}/seats`, { invite }) : get(path));
    open(play.game === "blinks" ? play : null);
  } catch (error) {
    open(null);
    const isFull = /** @type {any} */ (error).status === 409;
    if (invite)
      toast(isFull ? "Both seats of that match are taken." : "That match is over. Start your own.");
  }
}

/** @param {HTMLElement} button @param {() => Promise<unknown>} action */
function onPress(button, action) {
  button.onclick = () => {
    button.toggleAttribute("disabled", true);
    action()
      .catch(toastError)
      .finally(() => button.removeAttribute("disabled"));
  };
}

/** @param {string} action */
const amend = async (action) =>
  match?.update(await send("POST", `/plays/${match.play.id}/${action}`));

for (const button of findAll("[data-start]")) {
  onPress(button, () => start(/** @type {"here"} */ (button.dataset.start)));
}
// A match that has lost its wall has no invite, and no rematch.
const hasRematch = () => match?.play.invite || match?.play.on_wall;
onPress(find("[data-new-game]"), () => (hasRematch() ? amend("rematch") : start("here")));
onPress(find("#offer-house"), () => amend("house"));
onPress(find("#leave"), leave);
find("#copy-invite").onclick = () =>
  copyText(invitation.dataset.url ?? "", "Link copied.", find("#copy-invite"));
watchSteps(step);
watchMats(step);
setUpMatDialog();
keepAwake();
setInterval(layOut, COMMENT_MS);
openFromAddress();
