/** The entry script of the song page: connects its controls and inputs to the player. */

import { readAddress } from "#frame/address.js";
import { Game } from "#frame/game.js";
import { watchPads } from "#memory/input.js";
import { isBoardCovered } from "#memory/interruptions.js";
import { isApiError } from "#shared/api.js";
import { createElement, find, findAll } from "#shared/dom.js";
import { t } from "#shared/i18n.js";
import { hasModifier, isForBoard, shortcutOf } from "#shared/keyboard.js";
import { toast, toastError } from "#shared/messages.js";
import { readStored, writeStored } from "#shared/storage.js";
import { LessonOffer } from "../lesson/offer.js";
import { setUpKeys, setUpMidi } from "../settings.js";
import { createHighway, SPEED_KEY, USUAL_SPEED } from "./highway.js";
import { openingView, predict } from "./judge.js";
import { keepForOffline, listSongs } from "./library.js";
import { openPicker } from "./picker.js";
import { CHOICE_KEY, SongPlayer, stats } from "./player.js";
import { summary } from "./summary.js";

/** @import {Level, Song, SongView} from "./types.js" */

const LEVELS = /** @type {Level[]} */ (findAll("[data-level]").map(({ dataset }) => dataset.level));
const KEEP_AFTER_MS = 3000;

const address = /** @type {Record<string, string | undefined>} */ (readAddress());
/** The song that a link asks for. It goes before a run that was left unfinished. */
const linked = address.variant ?? (address.song && `${address.song}/${address.level ?? ""}`);
const highway = createHighway(find(".stage"));
const openDelay = () => import("./delay.js").then((module) => module.openDelayDialog(), toastError);
const lesson = new LessonOffer("song", async () =>
  (await import("../lesson/song.js")).teachOn(highway),
);

/** @type {Game<SongView>} */
const game = new Game({
  predict,
  stats,
  summary,
  constantFields: ["notes"],
  gapMs: 500,
  manualStart: true,
  newPlayFields: () => ({ variant: game.variant }),
  openingView: () => (player.song ? openingView(player.song, player.level) : undefined),
  onChange(play, move) {
    if (!move) player.open(play);
    else if (move.finish) player.showEnd(play);
  },
  onJump(play) {
    lesson.close();
    player.open(play, true);
  },
  onClose() {
    lesson.close();
    player.close();
  },
  onPause: (isPaused) => (isPaused ? player.pause() : player.start()),
  onNewGame: () => player.restart(),
  onStarted() {
    if (!game.contest && (linked || !game.play)) chooseFirst().catch(toastError);
    setTimeout(keepForOffline, KEEP_AFTER_MS);
  },
});
const player = new SongPlayer(game, highway, openDelay);

/** Shows the song that the link names, or else the last one, or else the first. */
async function chooseFirst() {
  // An unfinished run is closed and not given up, since another tab may have it open.
  game.close();
  const [id, wantedLevel] = (linked || readStored(CHOICE_KEY, "")).split("/");
  const level = LEVELS.find((each) => each === wantedLevel) ?? LEVELS[0];
  try {
    if (id) return await player.choose(id, level);
  } catch (error) {
    if (!isApiError(error, 401, 404)) throw error;
    toast(t("That song was deleted, or is no longer shared."));
  }
  await player.choose((await listSongs())[0].id, level);
}

/** Starts the song or goes on with it. A player's first one comes after the lesson. */
function start() {
  const isWaiting = !player.run && !find("#cover").hidden && !isBoardCovered();
  lesson.start(() => player.start(), isWaiting && !game.contest && !game.play?.turn);
}

/** Tells whether the pads are being played, so that a device's key starts nothing. */
const arePadsInUse = () => Boolean(player.run) || lesson.current?.isPassed === false;

/** @param {number} pad @param {number} time */
function press(pad, time) {
  lesson.current?.press(pad, time);
  player.run?.press(pad, time);
  highway.light(pad, true);
  return true;
}

/** @param {number} pad @param {number} time */
function release(pad, time) {
  lesson.current?.release(pad, time);
  player.run?.release(pad, time);
  highway.light(pad, false);
}

// Before the pads hear of it, or a held note would count as let go.
addEventListener("blur", () => player.pause());
const input = watchPads(highway.buttons, setUpKeys(highway.buttons).codes, press, release);
/** Starts a song, but leaves a result card to be read. */
const startFromDevice = () => (find("#cover").hidden && !lesson.current) || start();
setUpMidi({
  instrument: highway,
  input: { ...input, press: (...how) => input.press(...how) && arePadsInUse() },
  onStart: startFromDevice,
});

/** @type {Promise<void> | undefined} */
let matsStarted;
function startMats() {
  matsStarted ??= import("./mat.js").then((module) =>
    module.startMats(
      input,
      (pads) => (arePadsInUse() ? (player.run?.likeliest(pads) ?? pads[0]) : undefined),
      start,
    ),
  );
  return matsStarted;
}
addEventListener("gamepadconnected", startMats);
find("#mat-button").onclick = () =>
  startMats().then(() => find("[data-set-up-mats]").click(), toastError);

find("#cover [data-part=start]").onclick = start;
find("#cover [data-part=stop]").onclick = () => player.stop();
find("#result").addEventListener("close", () => player.showCoverAfterResult());
find("#last-result").addEventListener("click", () => find("#cover").setAttribute("hidden", ""));
find("#pause").onclick = () => player.pause();
find("#open-lesson").onclick = () => {
  player.pause();
  lesson.open();
};
find("#open-delay").onclick = openDelay;
// A room's lobby covers the menu, and is the one quiet moment to set the delay.
const inLobby = createElement("button", { type: "button", class: "button" }, t("Set the delay"));
inLobby.onclick = openDelay;
document.querySelector("#contest [data-part=rules]")?.append(inLobby);
find("#choose-song").onclick = () => {
  /** @param {string} id */
  const choose = (id) => player.choose(id, player.level).catch(toastError);
  player.pause();
  openPicker(player.song?.id ?? "", player.level, choose).catch(toastError);
};
find("#open-practice").onclick = async () => {
  const { song, level } = player;
  if (!song) return toast(t("Choose a song first."));
  const module = await import("./practice.js").catch(toastError);
  module?.openPracticeDialog(song, song.charts[level], (part) => player.practise(part));
};
for (const [index, button] of findAll("[data-level]").entries()) {
  button.onclick = () => player.choose(/** @type {Song} */ (player.song).id, LEVELS[index]);
}

const speed = /** @type {HTMLInputElement} */ (find("#fall-speed"));
speed.value = readStored(SPEED_KEY, USUAL_SPEED);
speed.oninput = () => {
  writeStored(SPEED_KEY, speed.valueAsNumber);
  highway.setSpeed(speed.valueAsNumber);
};
// With the focus on it, the lanes' keys would count as typing.
speed.onpointerup = () => speed.blur();

// A song waits for whatever takes the player's eyes or hands away.
new MutationObserver(() => document.querySelector(":modal") && player.pause()).observe(
  document.body,
  {
    subtree: true,
    attributeFilter: ["open"],
  },
);
document.addEventListener("visibilitychange", () => document.hidden && player.pause());
addEventListener("pagehide", () => player.pause());
addEventListener("keydown", (event) => {
  if (event.repeat || hasModifier(event) || !isForBoard(event)) return;
  const isOnControl = event.target instanceof Element && event.target.matches("a, summary, button");
  if (shortcutOf(event) === "Escape" && player.run) player.pause();
  else if (shortcutOf(event) === "Backspace") player.restart();
  else if (shortcutOf(event) === "Enter" && !isOnControl) start();
  else if (shortcutOf(event) !== " " || !player.run) return;
  event.preventDefault();
});
