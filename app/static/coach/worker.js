/** The entry script of the worker in which the solvers run. */

import { findHint, followHints } from "./solving.js";

addEventListener("message", ({ data: { question, play }, ports: [reply] }) => {
  reply.postMessage(question === "hint" ? findHint(play) : [...followHints(play)]);
});
