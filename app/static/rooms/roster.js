/** Reads a list of nicknames as a teacher pastes it. No DOM. */

const BULLET = /^(\d+[.)]|\d+(?=\t)|[-–•*])\s+/;

/**
 * Takes a nickname from each line, or from between the commas, semicolons or tabs of a single line.
 * A list's numbers and bullets, and a spreadsheet's quotes, are dropped.
 *
 * @param {string} text
 */
export function readNicknames(text) {
  const lines = text.split(/[\r\n\u2028]+/).filter((line) => line.trim());
  return (
    lines.length === 1
      ? lines[0]
          .trim()
          .replace(BULLET, "")
          .split(/[,;\t、，،]/)
      : lines
  )
    .map((line) => line.trim().replace(BULLET, ""))
    .map((line) => line.replace(/\s+/g, " ").replace(/ ?[,;]$/, ""))
    .map((line) => line.replace(/^"(.*)"$/, "$1").trim())
    .filter(Boolean);
}
