/** Reads and fills the fields of the `plan_fields` macro: a round's game, mode and length. */

import { createElement, find, findAll } from "../shared/dom.js";
import { formatTimeLeft } from "./clock.js";

/** @import {Plan} from "./types.js" */

/** @param {ParentNode} root @param {string} name @returns {HTMLSelectElement} */
const field = (root, name) => find(`[data-part=${name}]`, root);

/** @param {ParentNode} root @returns {HTMLSelectElement[]} */
const variantFields = (root) => findAll("[data-variants]:not([hidden]) select", root);

/** @param {ParentNode} root @returns {Plan} */
export function readPlan(root) {
  const [game, mode] = field(root, "choice").value.split(" ");
  const variant = variantFields(root).map(({ value }) => value);
  const seconds = Number(field(root, "seconds").value);
  return { game, mode, variant: variant.join("/") || null, seconds };
}

/** @param {ParentNode} root @param {Plan} plan */
export function showPlan(root, { game, mode, variant, seconds }) {
  const [choice, length] = [field(root, "choice"), field(root, "seconds")];
  choice.onchange = () => {
    length.hidden = Boolean(choice.querySelector("[data-knockout]:checked"));
    for (const group of findAll("[data-variants]", root)) {
      group.hidden = group.dataset.variants !== choice.value;
    }
  };
  choice.value = `${game} ${mode}`;
  choice.dispatchEvent(new Event("change"));
  for (const [at, value] of variant?.split("/").entries() ?? [])
    variantFields(root)[at].value = value;
  // A program may have chosen a length that the list lacks.
  if (![...length.options].some(({ value }) => Number(value) === seconds))
    length.append(createElement("option", { value: String(seconds) }, formatTimeLeft(seconds)));
  length.value = String(seconds);
}

/** Tells whether two rounds' scores could be added up. @param {Plan} one @param {Plan} other */
export const isComparable = (one, other) => one.game === other.game && one.mode === other.mode;
