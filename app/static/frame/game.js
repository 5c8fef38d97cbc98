/** The frame of a game for one: which play is open, and the controls that every game has. */

import "../shared/mute.js";
import { createPlay, get, isApiError, request, retry } from "../shared/api.js";
import { find, findAll } from "../shared/dom.js";
import { ask, toast, toastError } from "../shared/messages.js";
import { deliverLeftovers } from "../shared/outbox.js";
import { readStored, writeStored } from "../shared/storage.js";
import { card, fillResult, openResult } from "./result.js";
import { findSave, isLoggedIn, load, save } from "./saves.js";
import { Session } from "./session.js";
import { showPlayLabel, showStats } from "./stats.js";

/** @import {Move, Play, Predict} from "../shared/types.js" */

/**
 * @template V
 * @typedef {object} GameParts
 * @property {Predict<V>} predict
 * @property {(play: Play<V>) => Record<string, string | number>} stats
 * @property {(play: Play<V>, move?: Move) => void} onChange With no move, a play was opened.
 * @property {(play: Play<V>) => import("./result.js").Summary} summary For the result card.
 * @property {(play: Play<V>) => void} [onJump] In place of `onChange`, when the play has gone on
 *   elsewhere. It must make no move, or two open pages would answer each other for ever.
 * @property {(play: Play<V>) => void} [onStored] The server may have added to the view.
 * @property {() => Record<string, unknown>} [dealFields] More fields for `POST /plays`.
 * @property {(play: Play<V>) => boolean} [goesOn] Whether the next game starts by itself, so
 *   that the result card must leave the focus alone.
 * @property {() => void} [onAgain] In place of `start`, for New Game and Play again.
 * @property {boolean} [manualStart] It deals only when told to, and starts again without a question.
 */

const RESULT_DELAY_MS = 1100;
const REFRESH_MS = 3000;

/** @template V */
export class Game {
  /** @type {Session<V> | null} */
  #session = null;
  #id = String(find("main").dataset.game);
  #query = new URLSearchParams(location.search);
  #isBusy = true;
  #lastMoveAt = 0;
  #resultTimer = 0;
  /** The save that the player has agreed to give up. */
  #forsaken = "";

  /** @param {GameParts<V>} parts */
  constructor(parts) {
    this.parts = parts;
    const modes = String(find("main").dataset.modes).split(" ");
    const wanted = [this.#query.get("mode"), readStored(`mode:${this.#id}`)];
    /** @type {string} */
    this.mode = wanted.find((mode) => modes.includes(mode)) ?? modes[0];
    this.#wireControls();
    this.#openFirst()
      .catch(toastError)
      .finally(() => this.#setBusy(false));
  }

  get play() {
    return this.#session?.play ?? null;
  }

  /** False if the move was not made. @param {Move} move */
  move(move) {
    this.#lastMoveAt = performance.now();
    return this.#session?.move(move) ?? false;
  }

  /** Starts a new game, unless the player thinks better of it. @param {string} [mode] */
  async start(mode = this.mode) {
    if (this.#isBusy) return false;
    this.#setBusy(true);
    try {
      await this.#session?.drained;
      const saved = await findSave(this.#id);
      if (!(await this.#mayStart(saved))) return false;
      const abandoned = this.play;
      this.#open(await this.#deal({ mode }));
      if (abandoned?.status === "playing" && abandoned.id !== saved?.id && !abandoned.daily) {
        retry(() => request("POST", `/plays/${abandoned.id}/leave`)).catch(() => {});
      }
      return true;
    } catch (error) {
      toastError(error);
      return false;
    } finally {
      this.#setBusy(false);
    }
  }

  /** Puts the play aside, unfinished. */
  close() {
    this.#session?.close();
    this.#session = null;
    clearTimeout(this.#resultTimer);
    card.close();
    showPlayLabel(null);
    this.#setAddress(null);
  }

  async #openFirst() {
    await deliverLeftovers();
    const query = this.#query;
    const special = query.has("rival") ? { rival: query.get("rival") } : { daily: true };
    let play = query.has("play") ? await this.#find(query.get("play")) : null;
    if (query.has("rival") || query.has("daily"))
      play ??= await this.#deal(special).catch(toastError);
    if (query.get("then") === "load") play = (await load(this.#id)) ?? play;
    if (!play && !this.parts.manualStart)
      play = (await this.#unfinished()) ?? (await this.#deal({ mode: this.mode }));
    if (play) this.#open(play);
    if (query.get("then") === "save") await save(play);
  }

  /** The game that this browser was in, or else the save: a fresh deal would soon displace it. */
  async #unfinished() {
    const last = await this.#find(readStored(`play:${this.#id}`));
    const isWanted = !this.#query.has("mode") || last?.mode === this.mode;
    const local = last?.status === "playing" && isWanted ? last : null;
    const saved = local?.turn ? null : await findSave(this.#id);
    if (saved && saved.id !== local?.id) toast("Your saved game is loaded.");
    return saved ?? local;
  }

  /** @param {string | null} id @returns {Promise<Play<V> | null>} */
  async #find(id) {
    const play = id ? await get(`/plays/${encodeURIComponent(id)}`).catch(() => null) : null;
    return play?.game === this.#id ? play : null;
  }

  /** @param {Record<string, unknown>} fields @returns {Promise<any>} */
  async #deal(fields) {
    const wall = readStored(`wall:${this.#query.get("wall")}`);
    const wanted = { game: this.#id, ...fields, ...(wall && { wall }) };
    try {
      return await createPlay({ ...wanted, ...this.parts.dealFields?.() });
    } catch (error) {
      // A picture that was chosen long ago may have expired.
      if (isApiError(error, 422) && error.code === "no_such_picture") return createPlay(wanted);
      throw error;
    }
  }

  /** @param {Play | null} saved */
  async #mayStart(saved) {
    if (saved && saved.id !== this.#forsaken) {
      const detail = "Your saved game is unfinished. The new one replaces it at its third move.";
      if (!(await ask("Start a new game?", detail, "New game"))) return false;
      this.#forsaken = saved.id;
      return true;
    }
    const play = this.play;
    if (this.parts.manualStart || play?.status !== "playing" || !play.turn) return true;
    const detail = play.daily
      ? "The challenge will wait on the home page."
      : "This game will end here.";
    return ask("Start a new game?", detail, "New game");
  }

  /** @param {Play<V>} play */
  #open(play) {
    this.close();
    this.#session = new Session(play, this.parts.predict, {
      onChange: (changed, move) => this.#show(changed, move, !move),
      onStored: (stored) => {
        this.#showStrip(stored);
        this.parts.onStored?.(stored);
      },
    });
    this.mode = play.mode;
    if (!play.daily && !play.rival) {
      writeStored(`mode:${this.#id}`, play.mode);
      writeStored(`play:${this.#id}`, play.id);
    }
    for (const button of findAll("[data-mode]")) {
      button.setAttribute("aria-pressed", String(button.dataset.mode === play.mode));
    }
    this.#setAddress(play.id);
    this.#show(play);
  }

  /** @param {Play<V>} play @param {Move} [move] */
  #show(play, move, isJump = false) {
    if (isJump && this.parts.onJump) this.parts.onJump(play);
    else this.parts.onChange(play, move);
    this.#showStrip(play);
    clearTimeout(this.#resultTimer);
    if (play.status === "playing") return card.close();
    fillResult(play, this.parts.summary(play), Promise.resolve(this.#session?.drained));
    const takeFocus = !(move && this.parts.goesOn?.(play));
    this.#resultTimer = setTimeout(() => openResult(takeFocus), move ? RESULT_DELAY_MS : 0);
  }

  /** @param {Play<V>} play */
  #showStrip(play) {
    showStats(this.parts.stats(play));
    showPlayLabel(play);
  }

  /** The address names the play, so that a reload, or a log-in, comes back to it. @param {string | null} id */
  #setAddress(id) {
    const wall = this.#query.get("wall");
    const query = String(new URLSearchParams({ ...(id && { play: id }), ...(wall && { wall }) }));
    const here = location.pathname + (query && `?${query}`);
    history.replaceState(null, "", here);
    document
      .querySelector("#log-in")
      ?.setAttribute("href", `/login?next=${encodeURIComponent(here)}`);
  }

  /** @param {boolean} isBusy */
  #setBusy(isBusy) {
    this.#isBusy = isBusy;
    find(".stage").setAttribute("aria-busy", String(isBusy));
  }

  async #load() {
    await this.#session?.drained;
    const saved = await load(this.#id);
    this.#forsaken = "";
    if (saved) this.#open(saved);
  }

  #wireControls() {
    for (const button of findAll("[data-new-game]"))
      button.onclick = this.parts.onAgain ?? (() => this.start());
    for (const button of findAll("[data-mode]"))
      button.onclick = () => this.start(button.dataset.mode);
    find("#save").onclick = () => save(this.play);
    find("#load").onclick = () => this.#load();
    // A button that kept the focus after a click would take the game's Space and Enter.
    find(".controls").addEventListener(
      "click",
      ({ detail, target }) => {
        if (detail && target instanceof Element) target.closest("button")?.blur();
      },
      { capture: true },
    );

    const refresh = () => {
      const isIdle = performance.now() - this.#lastMoveAt > REFRESH_MS / 2;
      if (isIdle && !document.hidden && this.play?.status === "playing") this.#session?.refresh();
    };
    addEventListener("focus", refresh);
    if (isLoggedIn) setInterval(refresh, REFRESH_MS);
  }
}
