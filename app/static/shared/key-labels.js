/** Tells what is printed on the key at a position of the player's keyboard. */

import { tc } from "./i18n.js";
import { hasModifier, isTyping } from "./keyboard.js";
import { readStored, writeStored } from "./storage.js";

const STORAGE_KEY = "key-labels";
/** The positions whose label depends on the layout. */
const WRITING_KEY =
  /^(Key|Digit|Intl|Bracket)|^(Backquote|Backslash|Comma|Equal|Minus|Period|Quote|Semicolon|Slash)$/;

/** Short labels for a US keyboard, where the code is not one. @type {Record<string, string>} */
const US_LABELS = {
  Add: "+",
  Backquote: "`",
  Backslash: "\\",
  Backspace: "⌫",
  BracketLeft: "[",
  BracketRight: "]",
  Comma: ",",
  ContextMenu: tc("key", "Menu"),
  Decimal: ".",
  Delete: tc("key", "Del"),
  Divide: "/",
  Down: "↓",
  Equal: "=",
  Insert: tc("key", "Ins"),
  Left: "←",
  Minus: "-",
  Multiply: "*",
  PageDown: tc("key", "PgDn"),
  PageUp: tc("key", "PgUp"),
  Period: ".",
  Quote: "'",
  Right: "→",
  Semicolon: ";",
  Slash: "/",
  Space: tc("key", "Space"),
  Subtract: "-",
  Up: "↑",
};

/**
 * Keys that have changed places in a common layout. One of them gives the others away, so that no
 * two keys show the same letter meanwhile.
 *
 * @type {Record<string, string>[]}
 */
const SWAPS = [
  { KeyQ: "A", KeyW: "Z", KeyA: "Q", KeyZ: "W", Semicolon: "M" },
  { KeyY: "Z", KeyZ: "Y" },
];

/** Returns a character's capital, unless that is two, as for ß. @param {string} character */
const capital = (character) =>
  character.toUpperCase().length === 1 ? character.toUpperCase() : character;

/** @param {string} code */
function usLabel(code) {
  const name = code.replace(/^(Key|Digit|Arrow|Numpad|Intl)/, "");
  const key = US_LABELS[name] ?? name;
  return code.startsWith("Numpad") ? tc("key", "Num {key}", { key }) : key;
}

/**
 * Returns a key's label: from the browser, or else as learnt, or else that of a US keyboard.
 *
 * @param {string} code @returns {Promise<string>}
 */
export async function keyLabel(code) {
  const keyboard = /** @type {any} */ (navigator).keyboard;
  const layout = await keyboard?.getLayoutMap?.().catch(() => null);
  const printed = layout?.get(code)?.trim();
  return printed ? capital(printed) : (readStored(STORAGE_KEY, {})[code] ?? usLabel(code));
}

/**
 * Remembers the character that a key gave, and tells whether that was news.
 *
 * @param {KeyboardEvent} event
 */
export function learnKeyLabel(event) {
  const { code, key } = event;
  if (!WRITING_KEY.test(code) || key.trim().length !== 1 || isTyping(event)) return false;
  if (event.shiftKey || hasModifier(event) || event.getModifierState("AltGraph")) return false;
  const label = capital(key);
  const known = readStored(STORAGE_KEY, {});
  if (known[code] === label) return false;
  // A key that has changed means another layout, of which nothing else is known.
  const kept = code in known ? {} : known;
  const swapped = SWAPS.find((swap) => swap[code] === label);
  writeStored(STORAGE_KEY, { ...swapped, ...kept, [code]: label });
  return true;
}
