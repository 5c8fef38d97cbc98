/** The buttons that make a song of the draft, and then play, share or download it. */

import { find, findAll, setText } from "#shared/dom.js";
import { t } from "#shared/i18n.js";
import { downloadSong, playUrl, shareSong } from "../collection/requests.js";
import { hasNotes } from "./draft.js";
import { saveDraft } from "./saving.js";

/** @import {Song} from "../song/types.js" */

const SHARED = t(
  "Anybody who has the link can play, download and copy the song as it is now. You can stop that in Your songs.",
);

/**
 * @param {import("./store.js").DraftStore} store @param {() => void} onStart
 * @returns {(draft: import("./draft.js").Draft) => void} To be told of each edit.
 */
export function setUpFinishing(store, onStart) {
  const [card, status] = [find("#finish"), find("#finish [role=status]")];
  let isSaving = false;
  let lastDraft = "";

  /** @param {string} text @param {boolean} [isError] */
  function say(text, isError = false) {
    setText(status, text);
    status.classList.toggle("error", isError);
  }

  function clear() {
    say("");
    for (const link of findAll("textarea", card)) link.remove();
  }

  /** @param {string} selector @param {(song: Song, button: HTMLElement) => Promise<string>} action */
  function connect(selector, action) {
    const button = find(selector);
    button.onclick = async () => {
      if (isSaving) return;
      onStart();
      clear();
      if (!hasNotes(store.draft)) return say(t("Record or add some notes first."), true);
      isSaving = true;
      say(t("Making the song…"));
      try {
        say(await action(await saveDraft(store), button));
      } catch (error) {
        say(/** @type {Error} */ (error).message, true);
      }
      isSaving = false;
    };
  }

  connect("#play", async (song) => {
    location.assign(playUrl(song));
    return "";
  });
  connect("#share", (song, button) => shareSong(song, button).then(() => SHARED));
  connect("#download", (song) => downloadSong(song).then(() => ""));

  // A link or a message is about the version before.
  return (draft) => {
    const text = JSON.stringify(draft);
    if (text !== lastDraft && !isSaving) clear();
    lastDraft = text;
  };
}
