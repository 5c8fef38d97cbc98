/** The dialog that chooses a tempo and some bars to practise. */

import { find, findAll, setText } from "#shared/dom.js";
import { t } from "#shared/i18n.js";

/** @typedef {{rate: number, fromMs: number, toMs: number}} Part */

/**
 * @param {import("./types.js").Song} song @param {import("./types.js").ChartNote[]} notes
 * @param {(part: Part) => void} onStart
 */
export function openPracticeDialog({ id, beats_ms, bars }, notes, onStart) {
  const dialog = /** @type {HTMLDialogElement} */ (find("#practice"));
  const sliders = /** @type {HTMLInputElement[]} */ (findAll("input", dialog));
  const [rate, from, to] = sliders;
  const starts = bars
    .map((beat) => Math.round(beats_ms[beat]))
    .filter((at) => at <= notes[notes.length - 1].at_ms);
  from.max = to.max = String(starts.length);
  if (dialog.dataset.song !== id) [from.value, to.value, dialog.dataset.song] = ["1", to.max, id];

  /** @param {EventTarget | null} moved */
  function show(moved) {
    if (from.valueAsNumber > to.valueAsNumber) {
      if (moved === from) to.value = from.value;
      else from.value = to.value;
    }
    for (const slider of sliders) {
      setText(
        /** @type {Element} */ (slider.nextElementSibling),
        slider === rate ? t("{number}%", { number: rate.valueAsNumber }) : slider.value,
      );
    }
  }

  dialog.oninput = (event) => show(event.target);
  find("[data-part=start]", dialog).onclick = () => {
    // A note on a bar's first beat may lie a little before it.
    const [fromMs, toMs] = [
      starts[from.valueAsNumber - 1] - 2,
      (starts[to.valueAsNumber] ?? Infinity) - 2,
    ];
    onStart({ rate: rate.valueAsNumber / 100, fromMs, toMs });
  };
  show(null);
  dialog.showModal();
}
