/** What any wall's big screen does: follows the wall, and with its key shows the code and controls. */

import { isApiError, request, send } from "../shared/api.js";
import { find, findAll, setText } from "../shared/dom.js";
import { t } from "../shared/i18n.js";
import { toast, toastError } from "../shared/messages.js";
import { readStored, writeStored } from "../shared/storage.js";
import { keepAwake } from "../shared/wake-lock.js";
import { showBest, showQueue } from "./evening.js";
import { MatrixPreview } from "./matrix-preview.js";
import { clearQrLink, showQrLink } from "./qr-link.js";
import { WALL_REMOVED, wallPath } from "./wall-stream.js";

/** @import {WallStatus} from "./wall-seats.js" */
/** @import {Evening, WallWatcher} from "./wall-stream.js" */

/**
 * @typedef {object} ScreenListener
 * @property {(evening: Evening) => void} onEvening
 * @property {(status: WallStatus) => void} [onStatus] Only with the key.
 * @property {(hasKey: boolean) => void} [onKeyChange]
 */

const POLL_MS = 2000;
const KEY_REPLACED = t("This wall has a new key. Open its new link here to show the code again.");
const FOR_MEMBERS = t("This wall is for members, and for whoever has its key or its code.");

/** @param {string} key */
const bearer = (key) => ({ Authorization: `Bearer ${encodeURIComponent(key)}` });

export class WallScreen {
  /** Null while the page only watches. @type {string | null} */
  key = null;
  /** @type {WallStatus | null} */
  status = null;
  /** What the page says in place of the evening's line, if anything. */
  notice = "";
  /** A status that was asked for before this time is outdated. */
  #statusSince = 0;
  #name;
  #watcher;
  #listener;
  #matrix;

  /** @param {string} name @param {WallWatcher} watcher @param {ScreenListener} listener */
  constructor(name, watcher, listener) {
    this.#name = name;
    this.#watcher = watcher;
    this.#listener = listener;
    this.#matrix = new MatrixPreview(watcher);
  }

  async start() {
    find("#open-operator").onclick = () => this.#openControls().catch(toastError);
    find("#full-screen").hidden = !document.fullscreenEnabled;
    find("#full-screen").onclick = () => {
      if (document.fullscreenElement) document.exitFullscreen();
      else document.documentElement.requestFullscreen().catch(toastError);
    };
    addEventListener("hashchange", () => this.#useKeyFromAddress());
    setInterval(() => this.refresh(), POLL_MS);
    keepAwake();
    this.#matrix.start(this.#name);
    if (!(await this.#useKeyFromAddress())) this.#use(readStored(this.#storageKey));
  }

  /** Fetches the wall's status, if the page has the key. */
  async refresh() {
    const [{ key }, askedAt] = [this, performance.now()];
    if (!key) return;
    try {
      const status = await request("GET", wallPath(this.#name), undefined, {
        headers: bearer(key),
      });
      if (askedAt < this.#statusSince) return;
      [this.status, this.#statusSince] = [status, askedAt];
      showQrLink(find("#invitation"), status.join);
      this.#listener.onStatus?.(status);
    } catch (error) {
      if (askedAt < this.#statusSince || !isApiError(error, 401, 403, 404)) return;
      if (readStored(this.#storageKey) === key) writeStored(this.#storageKey, null);
      this.#use(null, error.status === 404 ? WALL_REMOVED : KEY_REPLACED);
    }
  }

  /** Has the answers that are on their way ignored, after a change that they would not show. */
  outdateStatus() {
    this.#statusSince = performance.now();
  }

  /** Shows the parts that need the key. */
  draw() {
    const isConnected = this.status?.bridge_connected;
    for (const part of findAll("[data-with-key]")) part.hidden = !this.status;
    setText(find("#bridge"), isConnected ? t("Bridge connected") : t("No bridge"));
    find("#bridge").dataset.connected = String(isConnected);
  }

  get #storageKey() {
    return `wall:${this.#name}`;
  }

  /** Follows the wall with a key, or with none. @param {string | null} key */
  #use(key, notice = "") {
    [this.key, this.status, this.notice] = [key, null, notice];
    this.outdateStatus();
    clearQrLink(find("#invitation"));
    if (key) writeStored(this.#storageKey, key);
    this.#listener.onKeyChange?.(Boolean(key));
    this.#watcher.start({
      headers: key ? bearer(key) : undefined,
      wantsScenes: true,
      onEvening: (evening) => this.#showEvening(evening),
      onRefused: (isRemoved) => {
        if (key) this.refresh();
        else this.notice = isRemoved ? WALL_REMOVED : notice || FOR_MEMBERS;
      },
    });
    this.refresh();
  }

  /** @param {Evening} evening */
  #showEvening(evening) {
    // The page is made for the games on offer. The operator's dialog is not closed for that.
    const isSameOffer = evening.games.map(({ id }) => id).join(" ") === find("main").dataset.offer;
    const dialog = /** @type {HTMLDialogElement} */ (find("#operator"));
    dialog.onclose = isSameOffer ? null : () => location.reload();
    if (!isSameOffer && !dialog.open && !evening.play) return location.reload();
    showQueue(evening);
    showBest(evening);
    this.#matrix.draw();
    this.#listener.onEvening(evening);
  }

  /** Uses the key in the address, if there is one and it is right. Returns whether it was. */
  async #useKeyFromAddress() {
    const offered = new URLSearchParams(location.hash.slice(1)).get("key");
    if (!offered) return false;
    history.replaceState(null, "", location.pathname); // This screen may be public.
    try {
      await send("GET", wallPath(this.#name), undefined, { headers: bearer(offered) });
    } catch (error) {
      if (isApiError(error, 401, 403)) toast(t("That is not this wall’s key."));
      else toastError(error);
      return false;
    }
    this.#use(offered);
    return true;
  }

  async #openControls() {
    const { openOperatorPanel } = await import("./operator-panel.js");
    if (this.key) await openOperatorPanel(wallPath(this.#name), bearer(this.key));
  }
}
