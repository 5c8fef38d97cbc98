/** Shows a member their rank: in the header during a round, and in a dialog around it. */

import { animate, find, findAll, formatCount, formatNumber, setText } from "../shared/dom.js";
import { pageData } from "../shared/page.js";
import { formatTimeLeft, LAST_SECONDS, ordinal } from "./clock.js";
import { showPodium } from "./podium.js";

/** @import {RoomClock} from "./clock.js" */
/** @import {Membership, Standing} from "./types.js" */

const dialog = () => /** @type {HTMLDialogElement} */ (find("#contest"));

/** @param {string} name */
const part = (name) => find(`:is(#contest, #contest-bar) [data-part=${name}]`);

export function setUpDisplay() {
  find(".top").prepend(find("#contest-bar"));
  const how = findAll(".how > p").map((paragraph) => paragraph.cloneNode(true));
  find("details", dialog()).append(...how);
  dialog().oncancel = (event) => event.preventDefault();
}

/** @param {Membership} room @param {RoomClock} clock */
export function showContest(room, clock) {
  if (!room.me) return;
  showBar(room, room.me, clock);
  const { phase } = clock;
  if (phase === "running") return dialog().close();
  const [title, figure, detail] = describe(room, room.me, clock);
  dialog().dataset.contestPhase = phase;
  setText(part("title"), title);
  setText(part("figure"), figure);
  setText(part("detail"), detail);
  showPodium(part("podium"), room.podium);
  part("rules").hidden = phase !== "lobby";
  part("links").hidden = phase !== "final";
  part("not-me").hidden = phase !== "lobby" && phase !== "final";
  if (dialog().open) return;
  for (const other of findAll("dialog[open]")) /** @type {HTMLDialogElement} */ (other).close();
  dialog().showModal();
}

/** @param {Membership} room @param {Standing} me @param {RoomClock} clock */
function showBar({ members, seconds, extra_seconds }, me, clock) {
  find("#contest-bar").hidden = false;
  setText(part("nickname"), me.nickname);
  setText(part("rank"), me.score ? `${ordinal(me.rank)} of ${members}` : "");
  const score = formatNumber(me.score);
  if (part("score").textContent !== score) animate(part("score"), { scale: [1.25, 1] }, 250);
  setText(part("score"), score);
  const left = Math.min(clock.secondsLeft, seconds + extra_seconds);
  setText(part("clock"), formatTimeLeft(left));
  part("clock").classList.toggle("urgent", clock.phase === "running" && left <= LAST_SECONDS);
}

/**
 * Returns the dialog's title, its large figure, and the line under that.
 *
 * @param {Membership} room @param {Standing} me @param {RoomClock} clock
 */
function describe({ members, round }, me, clock) {
  if (clock.phase === "countdown") return ["Get ready", String(clock.secondsToStart), ""];
  if (clock.phase === "bell") return ["Time!", "", "Counting the last moves…"];
  if (clock.phase === "lobby") {
    const title = round > 1 ? `Round ${round} is next` : `You’re in, ${me.nickname}`;
    return [title, "", `${formatCount(members, "players")} so far. The host will start soon.`];
  }
  if (!me.score) return ["Time!", "", "No score this time."];
  const score = formatCount(me.score, pageData().unit) + (round > 1 ? " in all" : "");
  const tie = me.tie_break ? ` Tie-break: ${me.tie_break}.` : "";
  const title = me.rank === 1 ? "You win!" : `Well played, ${me.nickname}`;
  return [title, `${ordinal(me.rank)} of ${members}`, `${score}.${tie}`];
}
