/** The dialog that lists the songs, with the player's best on each. */

import { request } from "#shared/api.js";
import { createElement, find } from "#shared/dom.js";
import { formatNumber, t, tc } from "#shared/i18n.js";
import { pageData } from "#shared/page.js";
import { listSongs } from "./library.js";

/** @import {Level, SongEntry} from "./types.js" */

const MAX_DIFFICULTY = 5;

/** Returns a song's composer, style and length. @param {Partial<SongEntry>} song */
export function describeSong({ composer, style, seconds = 0 }) {
  const length = seconds && `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
  return [composer, style, length].filter(Boolean).join(" · ");
}

/** @param {string} chosenId @param {Level} level @param {(id: string) => void} onChoose */
export async function openPicker(chosenId, level, onChoose) {
  const dialog = /** @type {HTMLDialogElement} */ (find("#songs"));
  const asked = request("GET", `/games/${pageData().game}/bests`).catch(() => null);
  const [songs, bests] = await Promise.all([listSongs(), asked]);

  /** @param {SongEntry} song */
  function createRow(song) {
    const best = bests?.variants?.song?.[`${song.id}/${level}`];
    const dots = "●".repeat(song.difficulty ?? 0).padEnd(MAX_DIFFICULTY, "○");
    const label = t("Difficulty {number} of {most}", {
      number: song.difficulty ?? 0,
      most: MAX_DIFFICULTY,
    });
    const button = createElement(
      "button",
      { type: "button", "aria-current": String(song.id === chosenId) },
      createElement("bdi", {}, song.title),
      createElement("b", {}, best ? formatNumber(best) : ""),
      createElement("small", {}, describeSong(song.composer ? { ...song, seconds: 0 } : song)),
      song.difficulty
        ? createElement("i", { role: "img", "aria-label": label }, dots)
        : createElement("i", {}, tc("song", "Yours")),
    );
    button.onclick = () => {
      dialog.close();
      onChoose(song.id);
    };
    return createElement("li", {}, button);
  }

  find("ul", dialog).replaceChildren(...songs.map(createRow));
  if (!dialog.open) dialog.showModal();
  dialog.querySelector("[aria-current=true]")?.scrollIntoView({ block: "nearest" });
}
