/** The scripts and styles keep to what the oldest supported browsers have. */

import { deepEqual, ok, throws } from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { checkScript, checkStyles, namesDefinedIn, OLDEST } from "./compatibility.js";
import { FILES } from "./sources.js";

const read = (name) =>
  readFileSync(FILES.get(name) ?? new URL(`../../${name}`, import.meta.url), "utf8");
const paths = [...FILES.keys()];

/** What some browsers lack, and what happens there. A script must look before it uses one. */
const OPTIONAL = {
  ".format": "It is that of `Intl`, which all have, and not that of a video frame.",
  ".imageSmoothingQuality": "A photo is scaled down a little less smoothly.",
  ".outputLatency": "Lights do not wait for a slow speaker.",
  ".released": "It is part of `navigator.wakeLock`.",
  "@page": "The poster prints with the browser's own margins.",
  "forced-color-adjust": "Safari forces no colours.",
  "grid-template-rows: subgrid": "The conflict dialog's two sides may not line up.",
  "navigator.keyboard": "Labels are learnt from the keys that are pressed.",
  ".getLayoutMap": "It is part of `navigator.keyboard`.",
  "navigator.requestMIDIAccess": "The MIDI dialog says that this browser has none.",
  ".sysexEnabled": "It is part of `navigator.requestMIDIAccess`.",
  "navigator.share": "The link is copied.",
  "navigator.vibrate": "No haptics.",
  "navigator.wakeLock": "The screen may dim.",
  resize: "iOS has no handle to hide.",
  "word-break: auto-phrase": "A Japanese line may break inside a phrase.",
  "text-wrap": "Lines are not balanced.",
};

function unexpected(suffix, check) {
  return paths
    .filter((path) => path.endsWith(suffix))
    .flatMap((path) =>
      [...check(read(path))]
        .filter(([name]) => !(name in OPTIONAL))
        .map(([name, browsers]) => `${path}: ${name} (${browsers})`),
    );
}

test("the scripts use nothing that a supported browser lacks", () => {
  const own = new Set(
    paths
      .filter((path) => path.endsWith(".js"))
      .map(read)
      .flatMap(namesDefinedIn),
  );
  deepEqual(
    unexpected(".js", (source) => checkScript(source, own)),
    [],
  );
});

test("the styles use nothing that a supported browser lacks", () => {
  deepEqual(unexpected(".css", checkStyles), []);
});

test("the check finds newer scripts", () => {
  const source = `Object.groupBy([].toSorted(), Promise.withResolvers); AbortSignal.any([]);
    requestIdleCallback(() => document.body.showPopover()); new Set().union(new Set());`;
  deepEqual([...checkScript(source).keys()].sort(), [
    ".showPopover",
    ".union",
    "AbortSignal.any",
    "Object.groupBy",
    "Promise.withResolvers",
    "requestIdleCallback",
  ]);
  throws(() => checkScript("/[a--b]/v"), SyntaxError);
});

test("the check finds newer styles, and a nested rule that starts with a tag", () => {
  const source = `.a { & b, .c { gap: 1cap } @media (width > 1px) { .d, p { color: light-dark(red, blue) } } }
    @starting-style { a:popover-open { field-sizing: content; grid-template-rows: subgrid } }`;
  deepEqual([...checkStyles(source).keys()].sort(), [
    ":popover-open",
    "@starting-style",
    "cap",
    "field-sizing",
    "grid-template-rows: subgrid",
    "light-dark()",
    "nested p",
  ]);
});

test("the manual and the message for older browsers name the versions that are checked", () => {
  for (const path of ["docs/offline.md", "app/templates/base.html"]) {
    for (const name of ["Safari", "Chrome", "Firefox"]) {
      ok(read(path).includes(`${name} ${OLDEST[name.toLowerCase()]}`), `${path}: ${name}`);
    }
  }
});
