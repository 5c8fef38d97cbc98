/** The card that says which track is a song's tune, and lets the player hear and choose another. */

import { isMuted } from "#shared/audio.js";
import { find, formatDuration, setText } from "#shared/dom.js";
import { t, tc, tn } from "#shared/i18n.js";
import { toast, toastError } from "#shared/messages.js";
import { addSong, deleteUnshared, playUrl } from "./requests.js";
import { playSample } from "./sample.js";

/** @import {Song, Track} from "../song/types.js" */

/** General MIDI's families of eight instruments each. */
const FAMILIES = [
  tc("instrument", "Piano"),
  tc("instrument", "Bells"),
  tc("instrument", "Organ"),
  tc("instrument", "Guitar"),
  tc("instrument", "Bass"),
  tc("instrument", "Strings"),
  tc("instrument", "Ensemble"),
  tc("instrument", "Brass"),
  tc("instrument", "Reed"),
  tc("instrument", "Flute"),
  tc("instrument", "Synth lead"),
  tc("instrument", "Synth pad"),
  tc("instrument", "Synth effects"),
  tc("instrument", "Folk instrument"),
  tc("instrument", "Percussion"),
  tc("instrument", "Sound effects"),
];
/** The studio stores its tracks' names in English. */
const STUDIO_NAMES = new Map([
  ["Tune", tc("music", "Tune")],
  ["Drums", t("Drums")],
]);

/** @param {Track} track */
const familyOf = ({ is_drums, program }) => (is_drums ? t("Drums") : FAMILIES[program >> 3]);

/** @param {Track} track */
const nameOf = (track) => STUDIO_NAMES.get(track.name) || track.name || familyOf(track);

/** Returns a copy of a template's element. @param {string} selector */
export function fromTemplate(selector) {
  const { content } = /** @type {HTMLTemplateElement} */ (find(selector));
  return find("li", document.importNode(content, true));
}

export class TuneCard {
  #onChange;
  /** @type {{button: HTMLElement, stop: () => void} | null} */
  #sample = null;
  #isChoosing = false;
  /** The song that is shown. @type {Song | null} */
  song = null;

  /** @param {HTMLElement} root @param {() => Promise<import("../song/types.js").SongEntry[] | undefined>} onChange Lists the songs anew. */
  constructor(root, onChange) {
    this.root = root;
    this.#onChange = onChange;
  }

  /** @param {Song} song @param {boolean} [showsTracks] */
  show(song, showsTracks = false) {
    const { root } = this;
    this.stopSample();
    this.song = song;
    setText(find("h2", root), song.title);
    setText(find("[data-part=number]", root), String(song.tune + 1));
    setText(find("[data-part=count]", root), String(song.tracks.length));
    setText(find("[data-part=tune]", root), nameOf(song.tracks[song.tune]));
    find("[data-part=play]", root).setAttribute("href", playUrl(song));
    find("[data-part=kept]", root).hidden = true;
    Object.assign(find("details", root), { hidden: song.tracks.length < 2, open: showsTracks });
    find("ul", root).replaceChildren(
      ...song.tracks.map((_, index) => this.#createRow(song, index)),
    );
    root.hidden = false;
    find("[data-part=play]", root).focus();
  }

  hide() {
    this.stopSample();
    this.song = null;
    this.root.hidden = true;
  }

  stopSample() {
    this.#sample?.stop();
  }

  /** @param {Song} song @param {number} index */
  #createRow(song, index) {
    const [row, track] = [fromTemplate("#track-row"), song.tracks[index]];
    const about = [
      track.name && familyOf(track),
      tn("{count} note", "{count} notes", track.notes.length),
      track.notes[0][0] >= 5000 &&
        tc("when a track starts", "from {time}", { time: formatDuration(track.notes[0][0]) }),
    ];
    setText(find("[data-part=number]", row), String(index + 1));
    setText(find("bdi", row), nameOf(track));
    setText(find("small", row), about.filter(Boolean).join(" · "));
    const [hear, choose] = [find("[data-part=hear]", row), find("[data-part=choose]", row)];
    hear.setAttribute("aria-label", t("Hear track {number}", { number: index + 1 }));
    hear.onclick = () => this.#hear(track, hear);
    choose.setAttribute("aria-label", t("Choose track {number}", { number: index + 1 }));
    choose.onclick = () => this.#choose(song, index, choose);
    (index === song.tune ? choose : find("[data-part=chosen]", row)).remove();
    return row;
  }

  /** @param {Track} track @param {HTMLElement} button */
  #hear(track, button) {
    const wasPlaying = this.#sample?.button === button;
    this.stopSample();
    if (wasPlaying) return;
    if (isMuted()) return toast(t("The sound is muted."));
    button.setAttribute("aria-pressed", "true");
    const stop = playSample(track, () => {
      button.setAttribute("aria-pressed", "false");
      this.#sample = null;
    });
    this.#sample = { button, stop };
  }

  /** A song never changes, so a new one takes its place. @param {Song} old @param {number} tune @param {HTMLElement} button */
  async #choose(old, tune, button) {
    if (this.#isChoosing) return;
    this.#isChoosing = true;
    button.setAttribute("aria-disabled", "true");
    try {
      const song = await addSong({ source: old.id, tune });
      await deleteUnshared([old.id]).catch(toastError);
      const songs = await this.#onChange();
      this.show(song, true);
      const isKept = songs?.some(({ id, shared }) => id === old.id && shared);
      find("[data-part=kept]", this.root).hidden = !isKept;
    } catch (error) {
      toastError(error);
    }
    button.removeAttribute("aria-disabled");
    this.#isChoosing = false;
  }
}
