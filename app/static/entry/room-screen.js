/** The entry script of a room's big screen. */

import { setUpPage } from "../pages/setup.js";
import { namesOf } from "../rooms/bracket-words.js";
import { formatTimeLeft, LAST_SECONDS, RoomClock, TICK_MS } from "../rooms/clock.js";
import { showHostControls } from "../rooms/host-controls.js";
import { KnockoutScreen } from "../rooms/knockout-screen.js";
import { openMemberDialog } from "../rooms/member-dialog.js";
import { podiumOf, showPodium } from "../rooms/podium.js";
import { ResultsView, viewsOf } from "../rooms/results-view.js";
import { showNames, showStandings } from "../rooms/standings.js";
import { showTeams } from "../rooms/teams.js";
import { showWinningPlay } from "../rooms/winning-play.js";
import { fanfare, melody, playSound, tone } from "../shared/audio.js";
import { animate, bindStoredSwitch, find, findAll, setText } from "../shared/dom.js";
import { t, tn } from "../shared/i18n.js";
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
const results = new ResultsView();
const knockout = document.querySelector("#knockout") ? new KnockoutScreen() : null;

/** @param {Room} room */
function onRoom(room) {
  // The page has one game's board and rules.
  if (pageData().plan !== `${room.game} ${room.mode} ${room.variant ?? ""}`)
    return backToGame ? backToGame.click() : location.reload();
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
  if (phase !== "final") results.reset();
  const view = currentView(room);
  main.dataset.view = view;
  find("#lobby").hidden = phase !== "lobby";
  find("#countdown").hidden = phase !== "countdown";
  find("#live").hidden =
    phase === "lobby" || phase === "countdown" || ["podium", "bracket"].includes(view);
  find("#ending").hidden = view !== "podium";
  showWords(room, view);
  showViewButtons(phase === "final" ? viewsOf(room) : [], view);
  for (const list of findAll(".teams")) showTeams(list, room.teams);
  if (phase === "lobby") showNames(room);
  else showStandings(room, view === "round");
  showPodium(find("#podium"), view === "podium" ? podiumOf(room.standings, room.teams) : []);
  const won = room.bracket?.flat().find(({ play }) => play === room.winning_play);
  showWinningPlay(view === "podium" ? room.winning_play : null, won && namesOf(won));
  if (isHost) showHostControls(room, phase);
  showTime();
}

/** @param {Room} room */
function currentView(room) {
  if (clock.phase === "final") return results.current(room);
  if (room.bracket?.length && clock.phase !== "countdown") return "bracket";
  return room.scoring === "points" || room.warm_up ? "round" : "totals";
}

/** @param {Room} room @param {string} view */
function showWords({ title, round, warm_up, scoring, standings, locked, paused, is_final }, view) {
  const hasPoints = scoring === "points";
  find("#room-title").hidden = !title;
  setText(find("#room-title bdi"), title);
  setText(
    find("#round"),
    warm_up
      ? ` · ${t("warm-up")}`
      : round > 1
        ? ` · ${t("round {number}", { number: round })}`
        : "",
  );
  const present = standings.filter(({ is_present }) => is_present).length;
  const headcount = present
    ? tn("{count} player", "{count} players", present)
    : t("Waiting for players");
  setText(find("#headcount"), headcount + (locked ? ` · ${t("locked")}` : ""));
  find("#points-rule").hidden = !hasPoints;
  let heading = "";
  if (paused) heading = t("Paused");
  else if (warm_up) heading = t("Warm-up: nothing counts yet");
  else if (is_final && hasPoints)
    heading =
      view === "round"
        ? t("Round {number}", { number: round })
        : t("Points after round {round}", { round });
  setText(find("#view-title"), heading);
  find("#view-title").hidden = !heading;
  const winner = standings.find(
    (each) => (hasPoints ? each.round_rank : each.rank) === 1,
  )?.nickname;
  const caption = hasPoints
    ? t("How {winner} won this round", { winner: winner ?? "" })
    : t("How {winner} did it", { winner: winner ?? "" });
  setText(find("#winning-play figcaption"), winner ? caption : "");
}

/** @param {string[]} views @param {string} current */
function showViewButtons(views, current) {
  find("#views").hidden = views.length < 2;
  for (const button of findAll("#views button")) {
    button.hidden = !views.includes(button.dataset.view ?? "");
    button.setAttribute("aria-pressed", String(button.dataset.view === current));
  }
}

function showTime() {
  if (latest) knockout?.show(latest, main.dataset.view === "bracket");
  const { phase, secondsToStart, secondsLeft: left } = clock;
  setText(
    find("#clock"),
    phase === "bell" || phase === "final" ? t("Time!") : formatTimeLeft(left),
  );
  find("#clock").classList.toggle("urgent", phase === "running" && left <= LAST_SECONDS);
  const countdown = find("#countdown");
  if (phase !== "countdown" || countdown.textContent === String(secondsToStart)) return;
  countdown.textContent = String(secondsToStart);
  animate(countdown, { scale: [0.6, 1] }, { duration: 350, easing: "ease-out" });
  playSound(tone(440), 0.15);
}

function tick() {
  if (!latest) return;
  if (clock.phase !== "final") results.reset();
  const { roomPhase, view } = main.dataset;
  if (clock.phase === roomPhase && currentView(latest) === view) showTime();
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
for (const button of findAll("#views button")) {
  button.onclick = () => {
    results.choose(/** @type {import("../rooms/results-view.js").View} */ (button.dataset.view));
    if (latest) show(latest);
  };
}
if (isHost) main.addEventListener("click", onClick);
subscribe(`/rooms/${pageData().code}/events`, onRoom, {
  onRefused: () => location.replace(siteUrl("/")),
});
setInterval(tick, TICK_MS);
