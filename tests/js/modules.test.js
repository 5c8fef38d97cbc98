/** Rules for every module of the pages. */

import { deepEqual, doesNotMatch, match, ok } from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { posix, sep } from "node:path";
import { test } from "node:test";

const ROOT = new URL("../../app/static/", import.meta.url);
const ENTRY_SCRIPT =
  /^(frame\/replay|pages\/challenge|rooms\/(new|screen))\.js$|\/(start|main|join|wall|playground|service-worker|poster|worker)\.js$/;
const IMPORT = /^import \{[^}]+\} from "(\.[^"]+\.js)";$/gm;
const BROWSER_GLOBALS = `addEventListener AudioContext document fetch history localStorage location
  matchMedia navigator requestAnimationFrame setInterval setTimeout window`.split(/\s+/);

const names = readdirSync(ROOT, { recursive: true })
  .filter((name) => name.endsWith(".js"))
  .map((name) => name.replaceAll(sep, "/"));
const read = (name) => readFileSync(new URL(name, ROOT), "utf8");
const importsOf = (name) =>
  [...read(name).matchAll(IMPORT)].map(([, path]) => posix.join(posix.dirname(name), path));

test("importing a module, or making a Game, touches nothing of the browser", async () => {
  const touched = [];
  const originals = Object.getOwnPropertyDescriptors(globalThis);
  for (const name of BROWSER_GLOBALS) {
    const get = () => {
      touched.push(name);
    };
    Object.defineProperty(globalThis, name, { get, configurable: true });
  }
  try {
    for (const name of names) if (!ENTRY_SCRIPT.test(name)) await import(new URL(name, ROOT));
    const { Game } = await import(new URL("frame/game.js", ROOT));
    new Game({});
    const { Match } = await import(new URL("games/blinks/match.js", ROOT));
    new Match({});
  } finally {
    for (const name of BROWSER_GLOBALS) {
      if (originals[name]) Object.defineProperty(globalThis, name, originals[name]);
      else delete globalThis[name];
    }
  }
  deepEqual(touched, []);
});

test("modules have only named imports and exports, so that they can be joined", () => {
  for (const name of names) {
    const source = read(name).replace(IMPORT, "");
    doesNotMatch(source, /^import\b|import\.meta|^(?!.*=>)(?!\s).*\bawait\b/m, name);
    for (const [line] of source.matchAll(/^export\b.*/gm)) {
      match(line, /^export (function\*?|async function|class|const) \w/, name);
    }
  }
});

test("no module imports an entry script, or itself by way of others", () => {
  const visit = (name, path) => {
    for (const imported of importsOf(name)) {
      ok(!ENTRY_SCRIPT.test(imported) && !path.includes(imported), [...path, imported].join(" → "));
      visit(imported, [...path, imported]);
    }
  };
  for (const name of names) visit(name, [name]);
});
