/** The entry script of the worker in which a game's solver runs. */

import { findHint, followHints } from "../coach/solving.js";

addEventListener("message", async ({ data: { url, question, play }, ports: [reply] }) => {
  try {
    const solver = await import(url);
    const answer = question === "hint" ? findHint(solver, play) : [...followHints(solver, play)];
    reply.postMessage({ answer });
  } catch (error) {
    reply.postMessage({ failure: String(error) });
  }
});
