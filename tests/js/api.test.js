import { deepEqual, equal, rejects } from "node:assert/strict";
import { test } from "node:test";
import { onPlayerChange, PLAYER_HEADER, request } from "#shared/api.js";
import { installBrowser } from "./fake-browser.js";

test("a page with no player adopts the first that an answer names, and no later one", async () => {
  const [browser, sent] = [installBrowser(), []];
  for (const named of ["none", "1-guest", "2-other", "2-other"]) {
    request("GET", "/me");
    sent.push(browser.requests[0].headers[PLAYER_HEADER]);
    await browser.answer({}, 200, { [PLAYER_HEADER]: named });
  }
  deepEqual(sent, ["none", "none", "1-guest", "1-guest"]);
});

test("only a 409 that says so is a change of player", async () => {
  const browser = installBrowser();
  let changes = 0;
  onPlayerChange(() => changes++);
  for (const code of ["stale_turn", "player_changed"]) {
    const refused = rejects(request("GET", "/me"), { code });
    await browser.answer({ code }, 409);
    await refused;
  }
  equal(changes, 1);
});
