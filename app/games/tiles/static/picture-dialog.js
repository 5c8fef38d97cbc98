/** The dialog that chooses the next game's picture. */

import { readAddress } from "#frame/address.js";
import { createElement, find } from "#shared/dom.js";
import { t } from "#shared/i18n.js";
import { toast, toastError } from "#shared/messages.js";
import { BUILT_IN, builtInUrl, choosePicture, chosenBuiltIn, chosenPhoto } from "./pictures.js";
import { upload } from "./upload.js";

/** @typedef {import("./pictures.js").Photo | string} Picture A photo, or a built-in's name. */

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
  let candidate = "";
  let latestChoice = 0;
  const thumbnails = Object.entries(BUILT_IN).map(([name, description]) => {
    const button = createElement("button", { type: "button", "aria-label": description });
    button.dataset.name = name;
    button.style.backgroundImage = `url("${builtInUrl(name)}")`;
    button.onclick = () => show(name);
    return button;
  });

  /** @param {Picture} picture */
  function show(picture) {
    latestChoice += 1;
    candidate = picture;
    address.value = "";
    preview.src = typeof picture === "string" ? builtInUrl(picture) : picture.url;
    preview.alt = typeof picture === "string" ? BUILT_IN[picture] : t("Your picture");
    for (const button of thumbnails) {
      button.setAttribute("aria-pressed", String(button.dataset.name === picture));
    }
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
    show(chosenPhoto() ?? chosenBuiltIn());
    dialog.showModal();
  }

  /**
   * Uploads a file or URL, and previews it. Returns false if that failed or is no longer wanted.
   *
   * @param {File | string} source
   */
  async function choose(source) {
    open();
    const choice = ++latestChoice;
    setBusy(true);
    try {
      const picture = await upload(source, (fraction) => {
        if (fraction < 1) progress.value = fraction;
        else progress.removeAttribute("value");
      });
      if (choice !== latestChoice || !dialog.open) return false;
      show(picture);
      return true;
    } catch (error) {
      if (choice !== latestChoice || !dialog.open) return false;
      setBusy(false);
      toastError(error);
      return false;
    }
  }

  /** Takes a dropped or pasted picture. @param {Event} event @param {DataTransfer | null} data */
  function receive(event, data) {
    const link = event.target === address ? "" : data?.getData("text/plain").trim();
    const source = data?.files[0] ?? (link && /^https?:/.test(link) ? link : null);
    if (source || event.type === "drop") event.preventDefault();
    if (readAddress().room) return; // A room deals its own games.
    if (source && find("#from-url").hidden) toast(t("This site takes no pictures."));
    else if (source) choose(source);
    else if (event.type === "drop") toast(t("That is not a picture."));
  }

  find(".built-in", dialog).append(...thumbnails);
  // A photo may have expired, or belong to another player.
  preview.onerror = () => typeof candidate === "string" || show(chosenBuiltIn());
  picker.onchange = () => {
    if (picker.files?.[0]) choose(picker.files[0]);
    picker.value = "";
  };
  find("#pick-file").onclick = () => picker.click();
  find("#from-url").onsubmit = (event) => {
    event.preventDefault();
    choose(address.value);
  };
  find("#use-original").onclick = () => show(Object.keys(BUILT_IN)[0]);
  find("#use-picture").onclick = async () => {
    if (address.value.trim() && !(await choose(address.value))) return;
    choosePicture(candidate);
    dialog.close();
    startGame();
  };
  find("#choose-picture").onclick = open;
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => receive(event, event.dataTransfer));
  addEventListener("paste", (event) => receive(event, event.clipboardData));
}
