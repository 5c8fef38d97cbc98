/**
 * Text, numbers and dates in the page's language.
 *
 * The server puts each text's translation in its place as it serves a script, so write the text
 * in the call itself, in double quotes: `t("{name} has won.", { name })`.
 */

/** @typedef {Record<string, string | number>} Values */

const PLACE = /\{(\w+)\}/g;
const RIGHT_TO_LEFT = /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]/;

/** Returns the page's language, such as `de`. A worker has no page, and gets `en`. */
export const language = () => globalThis.document?.documentElement?.lang || "en";

export const isRightToLeft = () => globalThis.document?.dir === "rtl";

/** Returns the locale for `Intl`. Digits are the same in every language, as on the boards. */
export const locale = () => `${language() === "en" ? "en-GB" : language()}-u-nu-latn`;

/** Making these is slow, and a score is written on every move. */
let /** @type {Intl.NumberFormat} */ numbers;
let /** @type {Intl.PluralRules} */ plurals;

/** @param {number} value */
export function formatNumber(value) {
  numbers ??= new Intl.NumberFormat(locale());
  return numbers.format(value);
}

/** Formats a day, such as "4 Mar". @param {string} day As `YYYY-MM-DD`. */
export const formatDay = (day) =>
  new Date(day).toLocaleDateString(locale(), { day: "numeric", month: "short", timeZone: "UTC" });

/** Formats a list, such as "Ada, Bo and Cy". @param {string[]} items */
export const formatList = (items) => new Intl.ListFormat(locale()).format(items.map(write));

/** Writes a number, or keeps a name in its place in a sentence that may run the other way. @param {string | number} value */
function write(value) {
  if (typeof value === "number") return formatNumber(value);
  return value && (isRightToLeft() || RIGHT_TO_LEFT.test(value)) ? `\u2068${value}\u2069` : value;
}

/** Translates a text, and fills its places. @param {string} text @param {Values} [values] */
export const t = (text, values = {}) =>
  text.replace(PLACE, (place, name) => (name in values ? write(values[name]) : place));

/**
 * Translates a text that means different things in different contexts, such as "Play".
 *
 * @param {string} _context @param {string} text @param {Values} [values]
 */
export const tc = (_context, text, values) => t(text, values);

/**
 * Translates a text whose wording depends on `{count}`.
 *
 * @param {string | Record<string, string>} one The server puts a language's other forms here.
 * @param {string} other @param {number} count @param {Values} [values]
 */
export function tn(one, other, count, values) {
  plurals ??= new Intl.PluralRules(language());
  const forms = typeof one === "string" ? { one } : one;
  return t(forms[plurals.select(count)] ?? other, { count, ...values });
}

/**
 * Translates a text whose places may hold elements. Returns its parts, for `append`.
 *
 * @param {string} text @param {Record<string, Node | string | number>} values
 */
export const tParts = (text, values) =>
  text.split(PLACE).map((part, index) => {
    const value = index % 2 ? (values[part] ?? "") : part;
    return index % 2 && typeof value !== "object"
      ? write(value)
      : /** @type {Node | string} */ (value);
  });

/**
 * Formats a score with its game's unit, such as "1 step" or "1,200 points".
 *
 * @param {number} score @param {string} unit An add-on's own unit is an English plural.
 */
export function formatScore(score, unit) {
  if (unit === "points") return tn("{count} point", "{count} points", score);
  if (unit === "steps") return tn("{count} step", "{count} steps", score);
  return `${formatNumber(score)} ${score === 1 ? unit.replace(/s$/, "") : unit}`;
}
