/** Starts and stops Simon's games: Power, Play, Strict, End game, and a change of mode. */

import { readAddress, writeAddress } from "#frame/address.js";
import { showMode, showStats } from "#frame/display.js";
import { isResultInUse, showResult } from "#frame/result.js";
import { findPlay } from "#frame/saves.js";
import { isBoardCovered } from "#memory/interruptions.js";
import { WAITING } from "#memory/rounds.js";
import { find } from "#shared/dom.js";
import { t } from "#shared/i18n.js";
import { setStatus, toast, toastError } from "#shared/messages.js";
import { forgetOfflineCopy } from "#shared/offline.js";
import { ask } from "#shared/questions.js";
import { showBestTry } from "./best-try.js";
import { NO_STATS } from "./toy.js";
import { summary } from "./words.js";

/** @import {Game} from "#frame/game.js" */
/** @import {RoundMachine} from "#memory/rounds.js" */
/** @typedef {import("#shared/types.js").Play<import("./predict.js").SimonView>} Play */

const CARD_DELAY_MS = 100;
/** How long the card of a game stays before the one that was chosen in its place begins. */
const REPLACE_MS = 2500;

/** Tells whether anybody has pressed a pad in a play, or had a round repeated. @param {Play} play */
const isBegun = ({ turn, view }) => turn > 0 && view.sequence.length > 0;

export class Controls {
  isOn = false;
  isDealing = false;
  #game;
  #rounds;
  #toy;
  /** The mode that the page's link or the player has asked for, until a game opens. */
  #wanted = readAddress().mode === "strict" ? "strict" : "";
  /** The game that was stopped, and can go on. @type {Play | null} */
  #stopped = null;
  /** Settles when the server has that game's moves. @type {Promise<unknown> | undefined} */
  #stored;

  /**
   * @param {Game<Play["view"]>} game @param {RoundMachine<Play["view"]>} rounds
   * @param {ReturnType<typeof import("./toy.js").createToy>} toy
   */
  constructor(game, rounds, toy) {
    this.#game = game;
    this.#rounds = rounds;
    this.#toy = toy;
  }

  /** The mode that Play starts. Strict has a button of its own. */
  get playMode() {
    return this.#wanted || (this.#game.mode === "strict" ? "standard" : this.#game.mode);
  }

  /** Takes note that a play has opened. */
  onOpened() {
    this.isOn = true;
    this.#wanted = "";
    this.#stopped = null;
  }

  /** Corrects the card of the stopped game, if that is the one given up. @param {string} id */
  onGivenUp(id) {
    if (id !== this.#stopped?.id) return;
    this.#showCard({ ...this.#stopped, status: "over" }, false);
    this.#stopped = null;
  }

  pressPower() {
    if (this.isOn) this.switchOff();
    else this.#switchOn();
  }

  pressPlay() {
    if (this.#isWaiting()) this.#rounds.requestShow();
    else this.choose(this.playMode);
  }

  pressStrict() {
    if (this.#isWaiting() && this.#game.mode === "strict") this.#rounds.requestShow();
    else this.choose("strict");
  }

  playAgain() {
    this.#start(this.#wanted || this.#game.mode);
  }

  /** Starts a game, but asks first if another is under way. @param {string} mode */
  choose(mode) {
    const { contest, play } = this.#game;
    const isPlaying = play?.status === "playing";
    // A room has one attempt open at a time, and goes on with that.
    if (contest && isPlaying) return this.#rounds.requestShow();
    if (mode === this.#wanted || !(this.#stopped || (isPlaying && isBegun(play)))) {
      return void this.#start(mode);
    }
    const dialog = /** @type {HTMLDialogElement} */ (find("#replace"));
    find("[data-part=go-on]", dialog).onclick = () => this.goOn();
    find("[data-part=new]", dialog).onclick = () => this.#replace(mode);
    dialog.showModal();
  }

  /** Goes on with the stopped game, if there is one. */
  async goOn() {
    if (!this.#stopped) return;
    const { id } = this.#stopped;
    this.#rounds.cancel();
    this.#wanted = "";
    this.#switchOn();
    setStatus(WAITING);
    await this.#stored;
    const play = await findPlay(id);
    if (!this.isOn || this.#game.play || this.isDealing) return;
    if (play) this.#game.open(play);
    else this.#switchOn();
  }

  /** Ends the open game for good, once the player has confirmed it. */
  askToEnd() {
    ask("#end-question", () => this.#end());
  }

  /** Starts the next strict game, once the player is back and has left the result card. */
  restart() {
    if (isBoardCovered() || isResultInUse()) {
      return this.#rounds.setTimer(500, () => this.restart());
    }
    if (this.#game.play) showBestTry(this.#game.play);
    this.#start("strict");
  }

  /** Switches the toy off. What a game has reached stays in view. */
  switchOff() {
    const { play } = this.#game;
    this.isOn = false;
    if (play?.status !== "playing") this.#rounds.close();
    else if (isBegun(play)) this.#stop(play, true);
    else {
      this.#game.close();
      showStats(NO_STATS);
    }
    this.#toy.reset();
    this.#toy.display(null);
    showMode(this.playMode);
    setStatus(t("Press Play to switch it on and start."));
  }

  #switchOn() {
    this.isOn = true;
    this.#toy.showPhase("idle", true);
    this.#toy.display(0);
    showMode(this.playMode);
    setStatus(
      this.playMode === "strict"
        ? t("Press Play for a strict game.")
        : t("Press Play, or Strict for one chance only."),
    );
  }

  /** Tells whether the game waits, for Play or for the server. */
  #isWaiting() {
    const [{ phase }, view] = [this.#rounds, this.#game.play?.view];
    if (phase === "between") return view?.position === view?.sequence.length;
    return phase === "ready" || phase === "paused";
  }

  /** @param {string} mode */
  async #start(mode) {
    if (!this.isOn) this.#switchOn();
    if (this.isDealing) return;
    const stopped = this.#stopped;
    this.#rounds.pause();
    this.#rounds.cancel();
    this.isDealing = true;
    await this.#game.newGame(mode);
    this.isDealing = false;
    // An offline deal in another mode has a toast of its own.
    if (stopped && this.#game.play?.mode === mode)
      toast(t("Your last game is kept under Load Game."));
    this.#rounds.resume();
  }

  /** Shows what the open game has reached, and then starts another. @param {string} mode */
  #replace(mode) {
    const { play } = this.#game;
    if (play?.status !== "playing") return void this.#start(mode);
    this.#stop(play, false);
    this.#wanted = mode;
    this.#toy.display(0, mode);
    showMode(mode);
    this.#rounds.setTimer(REPLACE_MS, () => this.#start(mode));
  }

  /** Closes a game that can go on, and shows its card. @param {Play} play @param {boolean} takeFocus */
  #stop(play, takeFocus) {
    this.#stopped = play;
    this.#stored = this.#game.drained;
    this.#game.close();
    this.#toy.reset();
    this.#showCard(play, takeFocus);
  }

  #end() {
    const { play, drained } = this.#game;
    if (play?.status !== "playing") return;
    this.#game.close();
    this.#toy.reset();
    this.#toy.display(play.view.sequence.length, play.mode);
    writeAddress(play.id);
    setStatus(t("Press Play or Strict for a new game."));
    this.#stored = this.#giveUpOnceStored(play.id, drained).catch(toastError);
    this.#showCard({ ...play, status: "over" }, true);
  }

  /**
   * Gives a game up after its moves are stored, since giving up drops the unsent ones.
   *
   * @param {string} id @param {Promise<unknown>} [drained]
   */
  async #giveUpOnceStored(id, drained) {
    await drained;
    if (this.#game.play?.id === id) return; // It was loaded again during an outage.
    await this.#game.giveUp(id);
    forgetOfflineCopy(id);
  }

  /** @param {Play} play @param {boolean} takeFocus */
  #showCard(play, takeFocus) {
    showResult(play, summary(play), { delayMs: CARD_DELAY_MS, takeFocus, stored: this.#stored });
  }
}
