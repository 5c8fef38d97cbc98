/** The entry script of a room's big screen. */

import { setUpPage } from "../pages/setup.js";
import { formatTimeLeft, LAST_SECONDS, RoomClock, TICK_MS } from "../rooms/clock.js";
import { showHostControls } from "../rooms/host-controls.js";
import { openMemberDialog } from "../rooms/member-dialog.js";
import { showPodium } from "../rooms/podium.js";
import { showNames, showStandings } from "../rooms/standings.js";
import { showWinningPlay } from "../rooms/winning-play.js";
import { fanfare, melody, playSound, tone } from "../shared/audio.js";
import { animate, bindStoredSwitch, find, formatCount, setText } from "../shared/dom.js";
import { pageData, siteUrl } from "../shared/page.js";
import { subscribe } from "../shared/stream.js";

/** @import {Room} from "../rooms/types.js" */

/** @type {Record<string, import("../shared/audio.js").Sound>} */
const SOUNDS = { running: tone(880), bell: melody([988, 784, 988, 784]), final: fanfare };

const main = find("main");
const isHost = Boolean(document.querySelector("#players"));
/** @type {HTMLElement | null} */
const backToGame = document.querySelector("#back-to-game");
const clock = new RoomClock();
/** @type {Room | undefined} */
let latest;
let showsAll = false;

/** @param {Room} room */
function onRoom(room) {
  latest = room;
  clock.set(room);
  show(room);
  main.setAttribute("aria-busy", "false");
}

/** @param {Room} room */
function show(room) {
  const { phase } = clock;
  const before = main.dataset.roomPhase;
  if (before && before !== phase && SOUNDS[phase]) playSound(SOUNDS[phase], 0.9);
  // A member who came for the results must not miss the next round.
  if (before === "final" && phase !== "final") backToGame?.click();
  main.dataset.roomPhase = phase;
  showsAll &&= phase === "final";
  const best = phase === "final" ? room.standings.slice(0, 3).filter(({ score }) => score) : [];
  const hasPodium = best.length > 0 && !showsAll;
  find("#lobby").hidden = phase !== "lobby";
  find("#countdown").hidden = phase !== "countdown";
  find("#live").hidden = phase === "lobby" || phase === "countdown" || hasPodium;
  find("#ending").hidden = !hasPodium;
  find("#all-results").hidden = !best.length;
  setText(find("#all-results"), showsAll ? "Podium" : "All results");
  setText(find("#round"), room.round > 1 ? `round ${room.round} · ` : "");
  const headcount = room.members ? formatCount(room.members, "players") : "Waiting for players";
  setText(find("#headcount"), headcount + (room.locked ? " · locked" : ""));
  if (phase === "lobby") showNames(room);
  else showStandings(room);
  showPodium(find("#podium"), best);
  setText(find("figcaption"), best.length ? `How ${best[0].nickname} did it` : "");
  showWinningPlay(hasPodium ? room.winning_play : null);
  if (isHost) showHostControls(room, phase);
  showTime(room);
}

/** @param {Room} room */
function showTime({ seconds, extra_seconds }) {
  const { phase, secondsToStart } = clock;
  const left = Math.min(clock.secondsLeft, seconds + extra_seconds);
  setText(find("#clock"), phase === "bell" || phase === "final" ? "Time!" : formatTimeLeft(left));
  find("#clock").classList.toggle("urgent", phase === "running" && left <= LAST_SECONDS);
  const countdown = find("#countdown");
  if (phase !== "countdown" || countdown.textContent === String(secondsToStart)) return;
  countdown.textContent = String(secondsToStart);
  animate(countdown, { scale: [0.6, 1] }, { duration: 350, easing: "ease-out" });
  playSound(tone(440), 0.15);
}

function tick() {
  if (!latest) return;
  if (clock.phase === main.dataset.roomPhase) showTime(latest);
  else show(latest);
}

/** @param {MouseEvent} event */
function onClick({ target }) {
  const clicked = target instanceof Element && target.closest("#players, [data-id]");
  if (clicked && latest) openMemberDialog(latest, clicked.getAttribute("data-id") ?? undefined);
}

setUpPage();
bindStoredSwitch("#bright", "bright-room", false, (isOn) => {
  document.body.classList.toggle("bright-room", isOn);
});
find("#full-screen").hidden = !document.fullscreenEnabled;
find("#full-screen").onclick = () =>
  document.fullscreenElement
    ? document.exitFullscreen()
    : document.documentElement.requestFullscreen();
find("#all-results").onclick = () => {
  showsAll = !showsAll;
  if (latest) show(latest);
};
if (isHost) main.addEventListener("click", onClick);
subscribe(`/rooms/${pageData().code}/events`, onRoom, {
  onRefused: () => location.replace(siteUrl("/")),
});
setInterval(tick, TICK_MS);
