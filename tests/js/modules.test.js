/** Rules for every module of the pages. */

import { deepEqual } from "node:assert/strict";
import { readFileSync } from "node:fs";
import { posix } from "node:path";
import { test } from "node:test";
import { parse } from "acorn";
import { simple } from "acorn-walk";
import { FILES } from "./sources.js";

/** A folder imports only from those before it. Folders in one list do not import each other. */
const LAYERS = [
  ["shared"],
  ["frame"],
  ["memory", "puzzles"],
  ["coach", "offline", "mats"],
  ["rooms", "walls"],
  ["pages"],
  ["games", "entry"],
];
const ENTRY_SCRIPT = /^entry\/|^games\/[\w/]+\/(main|join|wall|playground)\.js$/;
const TYPE_IMPORT = /(?:@import [^"]+|import\()"([^"]+)"/g;
const BROWSER_GLOBALS = `addEventListener AudioContext document fetch history localStorage location
  matchMedia navigator requestAnimationFrame setInterval setTimeout window`.split(/\s+/);

const names = [...FILES.keys()].filter((name) => name.endsWith(".js"));
const sources = new Map(names.map((name) => [name, readFileSync(FILES.get(name), "utf8")]));

/** Returns the files that a script imports, at once or later, and those whose types it names. */
function importsOf(name, source) {
  const [specifiers, comments] = [[], []];
  const note = (node) => node.source?.value && specifiers.push(node.source.value);
  simple(parse(source, { ecmaVersion: "latest", sourceType: "module", onComment: comments }), {
    ImportDeclaration: note,
    ImportExpression: note,
    ExportNamedDeclaration: note,
    ExportAllDeclaration: note,
  });
  const types = comments.flatMap(({ value }) => [...value.matchAll(TYPE_IMPORT)]);
  const resolve = (path) => (path[0] === "#" ? path.slice(1) : posix.join(name, "..", path));
  return { code: specifiers.map(resolve), types: types.map(([, path]) => resolve(path)) };
}

const folderOf = (name) => name.match(/^games\/[^/]+|^[^/]+/)[0];
const layerOf = (name) => LAYERS.findIndex((folders) => folders.includes(name.split("/")[0]));

/** Describes each import that goes the wrong way. */
function findFaults(scripts) {
  const imports = new Map([...scripts].map(([name, source]) => [name, importsOf(name, source)]));
  const [faults, checked] = [[], new Set()];
  for (const [name, { code, types }] of imports) {
    if (layerOf(name) < 0) faults.push(`${name} is in no layer`);
    for (const file of [...code, ...types]) {
      const isBelow = folderOf(file) === folderOf(name) || layerOf(file) < layerOf(name);
      if (!scripts.has(file)) faults.push(`${name} → ${file}, which is missing`);
      else if (!isBelow || ENTRY_SCRIPT.test(file)) faults.push(`${name} → ${file}`);
    }
  }
  function visit(name, path) {
    if (path.includes(name)) faults.push([...path, name].join(" → "));
    else if (!checked.has(name)) {
      for (const file of imports.get(name)?.code ?? []) visit(file, [...path, name]);
      checked.add(name);
    }
  }
  for (const name of imports.keys()) visit(name, []);
  return faults;
}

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
    for (const name of names) if (!ENTRY_SCRIPT.test(name)) await import(FILES.get(name));
    const { Game } = await import("#frame/game.js");
    new Game({});
    const { Match } = await import(FILES.get("games/blinks/match.js"));
    new Match({});
  } finally {
    for (const name of BROWSER_GLOBALS) {
      if (originals[name]) Object.defineProperty(globalThis, name, originals[name]);
      else delete globalThis[name];
    }
  }
  deepEqual(touched, []);
});

test("scripts import one way, by file and by folder", () => {
  deepEqual(findFaults(sources), []);
});

test("each kind of wrong import is found", () => {
  const scripts = {
    "shared/a.js": 'export const load = () => import("../offline/b.js");',
    "offline/b.js": '/** @import {C} from "../coach/c.js" */',
    "coach/c.js": 'export { d } from "./d.js";',
    "coach/d.js": 'export const d = () => import("./c.js");',
    "games/one/board.js": 'import "../two/board.js"; import "./main.js"; import "#shared/a.js";',
    "games/one/main.js": "",
    "games/two/board.js": "",
    "new/e.js": "",
  };
  deepEqual(findFaults(new Map(Object.entries(scripts))), [
    "shared/a.js → offline/b.js",
    "offline/b.js → coach/c.js",
    "games/one/board.js → games/two/board.js",
    "games/one/board.js → games/one/main.js",
    "new/e.js is in no layer",
    "coach/c.js → coach/d.js → coach/c.js",
  ]);
});
