/** A knockout on the big screen: its bracket, one match live, and the host's say over each. */

import { send } from "../shared/api.js";
import { find, findAll, setText } from "../shared/dom.js";
import { t } from "../shared/i18n.js";
import { toastError } from "../shared/messages.js";
import { pageData } from "../shared/page.js";
import { ask } from "../shared/questions.js";
import { subscribe } from "../shared/stream.js";
import { BracketView } from "./bracket.js";
import { isLive, nameAt, namesOf, pairingOf } from "./bracket-words.js";

/** @import {Match, Room} from "./types.js" */

export class KnockoutScreen {
  #view = new BracketView(find("#bracket"), (match) => this.#choose(match));
  #fitsTree = matchMedia("(orientation: landscape) and (min-height: 560px)");
  /** Only the host has it. @type {HTMLDialogElement | null} */
  #dialog = document.querySelector("#match-actions");
  /** The play that somebody chose to watch. @type {string | null} */
  #chosenPlay = null;
  /** @type {string | null} */
  #shownPlay = null;
  #stopWatching = () => {};
  /** @type {import("../shared/types.js").Board<any> | undefined} */
  #board;

  /** Call it often, since it counts the waits down. @param {Room} room @param {boolean} isShown */
  show(room, isShown) {
    find("#knockout").hidden = !isShown;
    const matches = isShown ? (room.bracket ?? []).flat() : [];
    const final = matches.at(-1);
    const chosen = matches.find((match) => isLive(match) && match.play === this.#chosenPlay);
    // The final stays up until the results follow.
    const isFinalOn = final && !room.is_final && (isLive(final) || final.ending === "played");
    this.#watch(isFinalOn ? final : chosen);
    if (!isShown) return;
    const mayChoose = (/** @type {Match} */ match) =>
      this.#dialog ? match.players.every(Boolean) : isLive(match);
    this.#view.show(room, { isWhole: !this.#fitsTree.matches, mayChoose });
    setText(find("#knockout-note"), this.#describe(room, matches));
  }

  /** @param {Room} room @param {Match[]} matches */
  #describe({ paused, status }, matches) {
    if (paused) return t("Paused. Matches under way go on, and no new one starts.");
    if (status === "ended") return "";
    if (matches.some(({ forfeit_ms }) => forfeit_ms))
      return t("A player who is not here when their time is up forfeits.");
    return this.#dialog
      ? t("Press a match to watch, award or replay it.")
      : t("Press a live match to watch it.");
  }

  /** Shows a match on the game's board, or none. @param {Match} [match] */
  async #watch(match) {
    const play = match?.play ?? null;
    if (play === this.#shownPlay) return;
    this.#shownPlay = play;
    this.#stopWatching();
    const figure = find("#live-match");
    figure.hidden = true;
    const module = match && (await import(pageData().board).catch(toastError));
    if (!match || !module || play !== this.#shownPlay) return;
    this.#board ??= module.createBoard(find(".stage", figure));
    this.#board?.setNames?.(namesOf(match));
    setText(find("figcaption", figure), pairingOf(match));
    let latest = /** @type {any} */ (null);
    const unsubscribe = subscribe(`/plays/${play}/events?room=${pageData().code}`, (shown) => {
      figure.hidden = false;
      this.#board?.show(shown, { event: "resume" });
      latest = shown;
    });
    this.#stopWatching = () => {
      unsubscribe();
      if (latest) this.#board?.show(latest);
    };
  }

  /** @param {Match} match */
  #choose(match) {
    const dialog = this.#dialog;
    const isWatched = match.play === this.#shownPlay;
    const toggleWatching = () => {
      this.#chosenPlay = isWatched ? null : match.play;
    };
    if (!dialog) return toggleWatching();
    /** @param {string} action @param {object} body */
    const tell = (action, body) =>
      send("POST", `/rooms/${pageData().code}/matches/${match.id}/${action}`, body).catch(
        toastError,
      );
    setText(find("h2", dialog), pairingOf(match));
    const watch = find("[data-part=watch]", dialog);
    watch.hidden = !isLive(match) || (isWatched && this.#chosenPlay !== match.play);
    setText(watch, isWatched ? t("Stop watching") : t("Watch it here"));
    watch.onclick = toggleWatching;
    for (const [at, button] of findAll("[data-part=award]", dialog).entries()) {
      const winner = match.players[at];
      button.hidden = winner === match.winner || !match.names[at];
      setText(button, t("Award it to {name}", { name: nameAt(match, at) }));
      button.onclick = () =>
        ask("#award-question", () => tell("award", { winner }), nameAt(match, at));
    }
    find("[data-part=replay]", dialog).onclick = () =>
      ask("#replay-question", () => tell("replay", { attempt: match.attempt }), pairingOf(match));
    dialog.showModal();
  }
}
