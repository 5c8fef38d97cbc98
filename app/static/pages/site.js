/** Starts what every page of the site does: it follows its player, and sends kept moves. */

import { sendGivenUp } from "../offline/given-up.js";
import { setUpOffline } from "../offline/setup.js";
import { find } from "../shared/dom.js";
import { t } from "../shared/i18n.js";
import { ignoreComposingEnter } from "../shared/keyboard.js";
import { LeftoverSender } from "../shared/leftovers.js";
import { toast } from "../shared/messages.js";
import { pageData, siteUrl } from "../shared/page.js";
import { keepsCookies, watchPlayer } from "../shared/player.js";
import { refreshLists } from "./refreshing.js";

/** @import {Game} from "../frame/game.js" */

/** Settles once all kept moves have been tried. @param {Game<any>} [game] */
export function setUpSite(game) {
  setUpOffline(game);
  watchPlayer();
  // A leaderboard or a big screen in another site's frame gets no cookies, and needs none.
  find("#no-cookies").hidden = (!game && self !== top) || keepsCookies();
  guardDoubleClicks();
  ignoreComposingEnter();
  awaitGamepad(game);
  // A form's message, when that form led back to a game.
  if (pageData().notice) toast(pageData().notice);
  const refresh = () => (game ? game.refresh() : refreshLists());
  const sender = new LeftoverSender({
    onStored: refresh,
    onConflict({ key }, play) {
      if (game?.takeConflict(key, play)) return;
      const href = siteUrl(`/play/${play.game}`, { play: play.id });
      toast(t("One of your games went two ways."), { href, label: t("Choose a board") });
    },
  });
  return Promise.all([sender.start(), sendGivenUp().then((count) => count && refresh())]);
}

/** Loads the gamepads' code once one appears. @param {Game<any>} [game] */
function awaitGamepad(game) {
  function start() {
    removeEventListener("gamepadconnected", start);
    import("../mats/gamepads.js").then(({ startGamepads }) => startGamepads(game));
  }
  addEventListener("gamepadconnected", start);
  try {
    if (navigator.getGamepads().some(Boolean)) start();
  } catch {
    // Some browsers offer none over plain HTTP.
  }
}

/**
 * Keeps the second half of a double click from a button that has just come under the pointer.
 * Quick taps on two neighbouring buttons are a double click too, but there nothing has moved.
 */
function guardDoubleClicks() {
  /** @param {Element | null} element */
  const targetOf = (element) => element?.closest?.(".button") ?? element;
  /** @type {{target: Element | null, x: number, y: number} | undefined} */
  let last;
  const isLastInPlace = () =>
    last && last.target === targetOf(document.elementFromPoint(last.x, last.y));
  /** @param {MouseEvent} event */
  function check(event) {
    const clicked = /** @type {Element} */ (event.target);
    const button = clicked.closest?.(".button");
    if (event.detail > 1 && button && button !== last?.target && !isLastInPlace()) {
      event.preventDefault();
      event.stopPropagation();
    } else last = { target: targetOf(clicked), x: event.clientX, y: event.clientY };
  }
  addEventListener("click", check, { capture: true });
}
