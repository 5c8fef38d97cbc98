/**
 * Keeps each player's draft in the browser. Every edit starts from what is stored, and is stored at
 * once, so all tabs work on one draft and a reload loses nothing.
 */

import { randomId, serverNow } from "#shared/api.js";
import { isLoggedIn, playerTag } from "#shared/page.js";
import { readStored, storedKeys, writeStored } from "#shared/storage.js";
import { blankDraft } from "./draft.js";
import { commit, startHistory } from "./history.js";

/** @import {Draft} from "./draft.js" */
/** @import {History} from "./history.js" */

/**
 * @typedef {object} Work
 * @property {History} history
 * @property {Record<string, string[]>} copies The songs that were made of each draft, by its id.
 * @property {boolean} isGuests
 * @property {number} editedMs By the server's clock.
 * @property {string[]} [declinedBy] The accounts that said that it is not theirs.
 */

export const DRAFT_KEY = "keybeats:draft:";
/** Where the draft lies of a browser that has no player yet. */
const NOBODYS_KEY = `${DRAFT_KEY}none`;
/** An account that is made this soon after a draft's last edit is taken to be its maker's. */
const SIGN_UP_MS = 30 * 60_000;
const OFFER_MS = 24 * 3_600_000;

const ownKey = () => DRAFT_KEY + playerTag();

export class DraftStore {
  #blank = startHistory(blankDraft(randomId()));
  #onChange;

  /** @param {() => void} onChange */
  constructor(onChange) {
    this.#onChange = onChange;
  }

  /** @returns {Work} */
  read() {
    // The guest whom a browser's first song or game made is nobody new.
    if (!isLoggedIn() && ownKey() !== NOBODYS_KEY) this.#take(NOBODYS_KEY);
    const blank = { history: this.#blank, copies: {}, isGuests: !isLoggedIn(), editedMs: 0 };
    return readStored(ownKey(), blank);
  }

  get draft() {
    return this.read().history.draft;
  }

  /** Applies `undo`, `redo` or the like. @param {(history: History) => History} change */
  step(change) {
    const work = this.read();
    const history = change(work.history);
    if (history !== work.history) {
      writeStored(ownKey(), { ...work, history, editedMs: serverNow() });
    }
    this.#onChange();
  }

  /** @param {(draft: Draft) => Draft} change @param {string} [group] */
  edit(change, group) {
    this.step((history) => commit(history, change(history.draft), group));
  }

  /** @param {string} draftId @param {(songIds: string[]) => string[]} change */
  changeCopies(draftId, change) {
    const work = this.read();
    const { draft, past, future } = work.history;
    const live = new Set([draft, ...past, ...future].map(({ id }) => id));
    const all = Object.entries({ ...work.copies, [draftId]: change(work.copies[draftId] ?? []) });
    const copies = Object.fromEntries(all.filter(([id]) => live.has(id)));
    writeStored(ownKey(), { ...work, copies });
  }

  /**
   * Gives an account the drafts that it made as a guest: those whose song came along with it, and
   * the one that it signed up from.
   *
   * @param {string[]} ownSongIds @param {number} signedUpMs
   * @returns {string | undefined} The key of a draft that only the player can tell is theirs.
   */
  claimFromGuests(ownSongIds, signedUpMs) {
    let doubtful;
    for (const key of storedKeys(DRAFT_KEY)) {
      const { isGuests, copies, editedMs, declinedBy } = /** @type {Work} */ (readStored(key));
      if (!isGuests || declinedBy?.includes(playerTag())) continue;
      const cameAlong = Object.values(copies).some((ids) =>
        ids.some((id) => ownSongIds.includes(id)),
      );
      // A guest with a tag may have been asked at sign-up, and have said that they are somebody else.
      const isMaker =
        key === NOBODYS_KEY && signedUpMs > editedMs && signedUpMs < editedMs + SIGN_UP_MS;
      if (cameAlong || isMaker) this.accept(key);
      else if (serverNow() < editedMs + OFFER_MS) doubtful = key;
    }
    return doubtful;
  }

  /** Makes a guest's draft the player's. Undo brings back the one that they had. @param {string} key */
  accept(key) {
    this.#take(key);
    this.#onChange();
  }

  /** Leaves a guest's draft where it is, and asks this player no more. @param {string} key */
  decline(key) {
    const work = readStored(key);
    if (work) writeStored(key, { ...work, declinedBy: [...(work.declinedBy ?? []), playerTag()] });
  }

  /** @param {string} key */
  #take(key) {
    /** @type {(Work | null)[]} */
    const [taken, own] = [readStored(key), readStored(ownKey())];
    if (!taken) return;
    const history = own ? commit(own.history, taken.history.draft) : taken.history;
    const copies = { ...own?.copies, ...taken.copies };
    writeStored(ownKey(), { history, copies, isGuests: !isLoggedIn(), editedMs: taken.editedMs });
    writeStored(key, null);
  }
}
