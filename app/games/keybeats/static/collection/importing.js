/** Takes MIDI files from the picker, or dropped anywhere on the page, and has songs made of them. */

import { createElement, find, setText } from "#shared/dom.js";
import { t, tn } from "#shared/i18n.js";
import { uploadSong } from "./requests.js";

/** @import {Song} from "../song/types.js" */

/** @param {(song: Song) => void} onAdded */
export function setUpImporting(onAdded) {
  const zone = find("#import");
  const picker = /** @type {HTMLInputElement} */ (find("input", zone));
  const bar = /** @type {HTMLProgressElement} */ (find("progress", zone));
  const [status, refusals] = [find("[role=status]", zone), find("[role=alert]", zone)];
  const [maxKb, maxFiles] = [Number(zone.dataset.maxKb), Number(zone.dataset.maxFiles)];
  /** The first is being sent. @type {File[]} */
  const queue = [];

  /** @param {string} reason @param {string} [name] */
  function refuse(reason, name) {
    const subject = name ? [createElement("bdi", {}, name)] : [];
    refusals.append(createElement("p", { class: "error" }, ...subject, reason));
    refusals.scrollIntoView({ block: "nearest" });
  }

  /** @param {File} file */
  async function send(file) {
    if (file.size > maxKb * 1024) {
      throw new Error(t("That file is too large: the limit is {most} kB.", { most: maxKb }));
    }
    // Sending a folder would fail as a broken connection does.
    await file.arrayBuffer().catch(() => {
      throw new Error(t("That cannot be read. It may be a folder."));
    });
    bar.value = 0;
    setText(status, t("Sending {name}…", { name: file.name }));
    return uploadSong(file, (fraction) => {
      bar.value = fraction;
      if (fraction < 1) return;
      bar.removeAttribute("value");
      setText(status, t("Finding the tune in {name}…", { name: file.name }));
    });
  }

  /** @param {File[]} files */
  async function add(files) {
    const isIdle = !queue.length;
    if (isIdle) refusals.replaceChildren();
    if (queue.length + files.length > maxFiles) {
      return refuse(
        tn("Add up to {count} file at a time.", "Add up to {count} files at a time.", maxFiles),
      );
    }
    queue.push(...files);
    if (!isIdle) return;
    bar.hidden = false;
    for (; queue.length; queue.shift()) {
      await send(queue[0]).then(onAdded, (error) => refuse(error.message, queue[0].name));
    }
    bar.hidden = true;
    setText(status, "");
  }

  find("button", zone).onclick = () => picker.click();
  picker.onchange = () => {
    add([...(picker.files ?? [])]);
    picker.value = ""; // Or the same file could not be chosen again.
  };

  /** How many elements the dragged file has entered and not left. */
  let depth = 0;
  /** @param {"dragenter" | "dragover" | "dragleave" | "drop"} type @param {(data: DataTransfer) => void} action */
  function onDrag(type, action) {
    addEventListener(type, (event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      action(event.dataTransfer);
      zone.classList.toggle("dropping", depth > 0);
    });
  }
  onDrag("dragenter", () => depth++);
  onDrag("dragleave", () => depth--);
  onDrag("dragover", (data) => Object.assign(data, { dropEffect: "copy" }));
  onDrag("drop", ({ files }) => {
    depth = 0;
    add([...files]);
  });
}
