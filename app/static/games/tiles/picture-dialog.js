/** The dialog that chooses the next game's picture. */

import { find } from "../../shared/dom.js";
import { toast, toastError } from "../../shared/messages.js";
import { readStored, writeStored } from "../../shared/storage.js";
import { defaultPictureUrl } from "./board.js";
import { upload } from "./upload.js";

/** @typedef {{id: string, url: string} | null} Picture */

const KEY = "tiles:picture";

/** Returns the player's picture, or null for the built-in one. @returns {Picture} */
export const chosenPicture = () => readStored(KEY);

/**
 * Connects the dialog, and takes pictures dropped or pasted on the page.
 *
 * @param {() => unknown} startGame
 */
export function setUpPictureDialog(startGame) {
  const dialog = /** @type {HTMLDialogElement} */ (find("#chooser"));
  const preview = /** @type {HTMLImageElement} */ (find("img", dialog));
  const progress = /** @type {HTMLProgressElement} */ (find("progress", dialog));
  const picker = /** @type {HTMLInputElement} */ (find("[type=file]", dialog));
  const address = /** @type {HTMLInputElement} */ (find("#picture-url"));
  /** @type {Picture} */
  let candidate = null;
  let latestChoice = 0;

  /** @param {Picture} picture */
  function show(picture) {
    latestChoice += 1;
    candidate = picture;
    preview.src = picture?.url ?? defaultPictureUrl();
    preview.alt = picture ? "Your picture" : "The original picture: a harbour at dusk";
    setBusy(false);
  }

  /** @param {boolean} isBusy */
  function setBusy(isBusy) {
    progress.hidden = !isBusy;
    progress.removeAttribute("value");
    find("#use-picture").toggleAttribute("disabled", isBusy);
  }

  function open() {
    if (dialog.open) return;
    show(chosenPicture());
    dialog.showModal();
  }

  /** Uploads a file or URL, and previews the result. @param {File | string} source */
  async function choose(source) {
    open();
    const choice = ++latestChoice;
    setBusy(true);
    try {
      const picture = await upload(source, (fraction) => {
        if (fraction < 1) progress.value = fraction;
        else progress.removeAttribute("value");
      });
      if (choice === latestChoice) show(picture);
    } catch (error) {
      if (choice === latestChoice) setBusy(false);
      toastError(error);
    }
  }

  /** Takes a dropped or pasted picture. @param {Event} event @param {DataTransfer | null} data */
  function receive(event, data) {
    const link = event.target === address ? "" : data?.getData("text/plain").trim();
    const source = data?.files[0] ?? (link && /^https?:/.test(link) ? link : null);
    if (source || event.type === "drop") event.preventDefault();
    if (source) choose(source);
    else if (event.type === "drop") toast("That is not a picture.");
  }

  preview.onerror = () => candidate && show(null); // It has expired, or belongs to another player.
  picker.onchange = () => {
    if (picker.files?.[0]) choose(picker.files[0]);
    picker.value = "";
  };
  find("#pick-file").onclick = () => picker.click();
  find("#from-url").onsubmit = (event) => {
    event.preventDefault();
    choose(address.value);
  };
  find("#use-original").onclick = () => show(null);
  find("#use-picture").onclick = () => {
    writeStored(KEY, candidate);
    dialog.close();
    startGame();
  };
  find("#choose-picture").onclick = open;
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => receive(event, event.dataTransfer));
  addEventListener("paste", (event) => receive(event, event.clipboardData));
}
