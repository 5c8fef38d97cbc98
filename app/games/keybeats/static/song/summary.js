/** What a run's figures and its result card say. */

import { createElement, find } from "#shared/dom.js";
import { t } from "#shared/i18n.js";
import { endOf, POINTS, pointsOf, UNPLAYED } from "./judge.js";

/** @import {Play} from "#shared/types.js" */
/** @import {SongView} from "./types.js" */

const STAR_SCORES = [5000, 7500, 9300];
const MAP_PARTS = 40;
const MIN_HITS_TO_TELL = 12;
const NOTICEABLE_MS = 25;
const STEADY_SHARE = 0.8;

/** Returns the share of these notes' worth that was earned, as text. @param {string} marks */
export const accuracyOf = (marks) =>
  t("{number}%", {
    number: marks ? Math.floor((1000 * pointsOf(marks)) / (POINTS.P * marks.length)) / 10 : 100,
  });

/** @param {Play<SongView>} play @returns {import("#frame/result.js").Summary} */
export function summary({ status, score, view: { marks, strays } }) {
  const combos = marks.split(UNPLAYED).map(({ length }) => length);
  const misses = combos.length - 1;
  const title = status !== "won" ? t("Stopped") : !misses ? t("Full combo!") : t("Song complete");
  const figures = [
    t("Accuracy {accuracy}", { accuracy: accuracyOf(marks) }),
    t("Best combo {number}", { number: Math.max(...combos) }),
    t("Missed {number}", { number: misses }),
  ];
  if (strays) figures.push(t("Stray presses {number}", { number: strays }));
  const stars = STAR_SCORES.filter((least) => score >= least).length;
  return {
    title,
    detail: figures.map((each) => each.replaceAll(" ", "\u00a0")).join(" · "),
    stars,
  };
}

/** @param {number[]} values */
export const median = (values) => [...values].sort((a, b) => a - b)[values.length >> 1];

/** Returns how early or late hits lay, if steadily so, or else 0. @param {number[]} errorsMs */
export function steadyErrorMs(errorsMs) {
  if (errorsMs.length < MIN_HITS_TO_TELL) return 0;
  const middle = median(errorsMs);
  const sameSide = errorsMs.filter((error) => error * middle > 0).length;
  return Math.abs(middle) >= NOTICEABLE_MS && sameSide >= STEADY_SHARE * errorsMs.length
    ? middle
    : 0;
}

/**
 * Adds to the result card where the misses were, and an offer to set the delay.
 *
 * @param {SongView} view @param {number[]} errorsMs @param {() => void} openDelay
 */
export function showDetails({ notes, marks }, errorsMs, openDelay) {
  const template = /** @type {HTMLTemplateElement} */ (find("#song-result"));
  document.querySelector("#result .song-result")?.remove();
  find("#result [data-part=standing]").before(template.content.cloneNode(true));
  const lengthMs = endOf(notes[notes.length - 1]);
  const parts = Array.from({ length: MAP_PARTS }, () => ({ notes: 0, missed: 0 }));
  for (const [index, { at_ms }] of notes.entries()) {
    const part = parts[Math.floor((at_ms / lengthMs) * MAP_PARTS)];
    part.notes += 1;
    part.missed += Number(marks[index] === UNPLAYED);
  }
  const bars = parts.map(({ notes, missed }) => {
    const bar = createElement("i", { class: missed ? "missed" : notes ? "played" : "" });
    if (missed) bar.style.height = `${40 + (60 * missed) / notes}%`;
    return bar;
  });
  const map = find("#result .miss-map");
  map.replaceChildren(...bars);
  const worst = parts.reduce((most, part) => (part.missed > most.missed ? part : most));
  const second = Math.round((parts.indexOf(worst) * lengthMs) / MAP_PARTS / 1000);
  map.title = worst.missed
    ? t(
        "Where you missed, from the song’s start to its end. The most was around second {number}.",
        { number: second },
      )
    : t("No note was missed.");
  map.setAttribute("aria-label", map.title);
  const [offer, errorMs] = [find("#result [data-part=delay]"), steadyErrorMs(errorsMs)];
  offer.hidden = !errorMs;
  offer.textContent =
    errorMs < 0
      ? t("You were {number} ms early. Set the delay", { number: -errorMs })
      : t("You were {number} ms late. Set the delay", { number: errorMs });
  offer.onclick = openDelay;
}
