/** The pages' scripts and styles, named as in the source tree: `frame/game.js`, `games/x/main.js`. */

import { existsSync, readdirSync } from "node:fs";
import { sep } from "node:path";

const APP = new URL("../../app/", import.meta.url);
const gameFolders = readdirSync(new URL("games", APP))
  .map((folder) => [`games/${folder}/`, new URL(`games/${folder}/static/`, APP)])
  .filter(([, url]) => existsSync(url));

/** Each file's URL, by its name. */
export const FILES = new Map(
  [["", new URL("static/", APP)], ...gameFolders].flatMap(([prefix, root]) =>
    readdirSync(root, { recursive: true })
      .filter((path) => /\.(js|css)$/.test(path))
      .map((path) => [prefix + path.replaceAll(sep, "/"), new URL(path, root)]),
  ),
);
