/** Small helpers for finding and making elements. Text always goes in as text. */

import { readStored, writeStored } from "./storage.js";

/**
 * @template {Element} [T=HTMLElement]
 * @param {string} selector @param {ParentNode} [root] @returns {T}
 */
export function find(selector, root = document) {
  const found = root.querySelector(selector);
  if (!found) throw new Error(`The page has no ${selector}`);
  return /** @type {T} */ (found);
}

/**
 * @template {Element} [T=HTMLElement]
 * @param {string} selector @param {ParentNode} [root] @returns {T[]}
 */
export function findAll(selector, root = document) {
  return /** @type {T[]} */ ([...root.querySelectorAll(selector)]);
}

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag @param {Record<string, string>} [attributes] @param {...(Node | string)} children
 */
export function createElement(tag, attributes = {}, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

const prefersReducedMotion = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

/** Plays an animation, unless the player has asked for less motion. @param {Element} target
 * @param {Keyframe[] | PropertyIndexedKeyframes} keyframes @param {number | KeyframeAnimationOptions} timing */
export function animate(target, keyframes, timing) {
  if (!prefersReducedMotion()) target.animate(keyframes, timing);
}

/** @param {number} value */
export const formatNumber = (value) => value.toLocaleString("en");

/** @param {number} count @param {string} plural */
export const formatCount = (count, plural) =>
  `${formatNumber(count)} ${count === 1 ? plural.replace(/s$/, "") : plural}`;

/**
 * A checkbox that keeps its state between visits. `onChange` is also called at once.
 *
 * @param {string} selector @param {string} key @param {boolean} initial
 * @param {(isOn: boolean) => void} [onChange]
 */
export function bindStoredSwitch(selector, key, initial, onChange) {
  const box = /** @type {HTMLInputElement} */ (find(selector));
  box.checked = readStored(key, initial);
  box.onchange = () => {
    writeStored(key, box.checked);
    onChange?.(box.checked);
  };
  onChange?.(box.checked);
  return box;
}

/** Leaves equal text alone, so that it is neither laid out nor read aloud again. @param {Element} target @param {string} text */
export function setText(target, text) {
  if (target.textContent !== text) target.textContent = text;
}
