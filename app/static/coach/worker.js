/** The entry script of the worker in which the solvers run. */

import { findHint } from "./solving.js";

addEventListener("message", ({ data: play, ports: [reply] }) => reply.postMessage(findHint(play)));
