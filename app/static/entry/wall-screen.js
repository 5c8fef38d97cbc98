/** The entry script of the big screen of a wall that offers no duel. */

import { setUpPage } from "../pages/setup.js";
import { stalledMs } from "../shared/api.js";
import { find, findAll } from "../shared/dom.js";
import { t } from "../shared/i18n.js";
import { setStatus } from "../shared/messages.js";
import { pageData } from "../shared/page.js";
import { describeBreak, describeTurn } from "../walls/evening.js";
import { WallScreen } from "../walls/screen.js";
import { NO_LAMPS, WallWatcher } from "../walls/wall-stream.js";

const DRAW_MS = 250;

const watcher = new WallWatcher(pageData().wall, NO_LAMPS);
const screen = new WallScreen(pageData().wall, watcher, { onEvening: draw });

function draw() {
  const { evening } = watcher;
  screen.draw();
  setStatus(screen.notice || (evening ? describe(evening) : ""));
  find("main").dataset.state = evening?.state ?? "open";
  for (const item of findAll("[data-offered]")) {
    item.classList.toggle("on", item.dataset.offered === evening?.play?.game);
  }
}

/** @param {import("../walls/wall-stream.js").Evening} evening */
function describe(evening) {
  if (stalledMs()) return t("Waiting for the connection…");
  if (evening.play) return describeTurn(evening.play, watcher.now());
  if (!evening.games.length)
    return t("No game is on offer. The operator picks them under Controls.");
  const line = screen.status ? t("Scan the code to play.") : t("You are watching this wall live.");
  return describeBreak(evening) || line;
}

setUpPage();
setInterval(draw, DRAW_MS);
screen.start();
