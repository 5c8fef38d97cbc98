/** Helpers for finding and creating elements. */

import { readStored, writeStored } from "./storage.js";

/** Names, codes and key letters stay as they are when a browser translates the page. */
const UNTRANSLATED_TAGS = ["bdi", "code", "kbd"];

/**
 * Returns the first matching element, and throws if there is none.
 *
 * @template {Element} [T=HTMLElement]
 * @param {string} selector @param {ParentNode} [root] @returns {T}
 */
export function find(selector, root = document) {
  const found = root.querySelector(selector);
  if (!found) throw new Error(`The page has no ${selector}`);
  return /** @type {T} */ (found);
}

/**
 * Returns all matching elements, as an array.
 *
 * @template {Element} [T=HTMLElement]
 * @param {string} selector @param {ParentNode} [root] @returns {T[]}
 */
export function findAll(selector, root = document) {
  return /** @type {T[]} */ ([...root.querySelectorAll(selector)]);
}

/**
 * Creates an element. Strings among the children become text, never markup.
 *
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag @param {Record<string, string>} [attributes] @param {...(Node | string)} children
 */
export function createElement(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  if (UNTRANSLATED_TAGS.includes(tag)) element.translate = false;
  element.append(...children);
  return element;
}

export const prefersReducedMotion = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

/**
 * Plays an animation, unless the player has asked for less motion.
 *
 * @param {Element} target @param {Keyframe[] | PropertyIndexedKeyframes} keyframes
 * @param {number | KeyframeAnimationOptions} timing
 */
export function animate(target, keyframes, timing) {
  if (!prefersReducedMotion()) target.animate(keyframes, timing);
}

/**
 * Makes a checkbox keep its state between visits, and returns it. `onChange` is also called at
 * once.
 *
 * @param {string} selector @param {string} key @param {boolean} initial
 * @param {(isOn: boolean) => void} [onChange]
 */
export function bindStoredSwitch(selector, key, initial, onChange) {
  const box = /** @type {HTMLInputElement} */ (find(selector));
  function show() {
    box.checked = readStored(key, initial);
    onChange?.(box.checked);
  }
  box.onchange = () => {
    writeStored(key, box.checked);
    onChange?.(box.checked);
  };
  // After Back, a browser puts the box as it was, although another page may have changed it since.
  box.autocomplete = "off";
  addEventListener("pageshow", show);
  addEventListener("storage", (event) => event.key?.endsWith(key) && show());
  show();
  return box;
}

/**
 * Sets an element's text if it differs, so that equal text is not laid out or read aloud again.
 *
 * @param {Element} target @param {string} text
 */
export function setText(target, text) {
  if (target.textContent !== text) target.textContent = text;
}

/** Formats a duration: "0:07", "12:40" or "1:02:05". @param {number} ms */
export function formatDuration(ms) {
  const seconds = Math.floor(ms / 1000);
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  const padded = (/** @type {number} */ value) => String(value).padStart(2, "0");
  return `${hours ? `${hours}:${padded(minutes)}` : minutes}:${padded(seconds % 60)}`;
}
