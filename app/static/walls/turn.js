/** A game's page as a wall's controller: keeps the player's turn, and says when it is over. */

import { writeAddress } from "../frame/address.js";
import { isApiError } from "../shared/api.js";
import { find, findAll, formatDuration, setText } from "../shared/dom.js";
import { t } from "../shared/i18n.js";
import { toastError } from "../shared/messages.js";
import { pageData } from "../shared/page.js";
import { keepAwake } from "../shared/wake-lock.js";
import { signalNext } from "./call.js";
import { joinUrl } from "./join-link.js";
import { QueuePlace } from "./queue-place.js";

const TICK_MS = 250;
const ENDING_MS = 10_000;
const STILL_YOURS = t("Your games are still yours to continue on this phone.");

/** Returns a title and a sentence for each way in which a turn ends. */
function endings() {
  // A mode with a page of its own, such as a song, lasts only as long as that page.
  const kept = pageData().pageMode
    ? t("This game cannot go on in another turn. You can finish it now on this phone.")
    : t("Your game is kept. It goes on in your next turn at the wall, or now on this phone.");
  return {
    time_up: [t("Time is up"), kept],
    away: [t("You were away"), kept],
    idle: [t("The wall went on without you"), kept],
    interrupted: [t("The operator stopped your turn"), kept],
    dropped: [t("You have left the wall"), STILL_YOURS],
    taken: [t("Others are at the wall"), t("Queue for another turn, or play on this phone.")],
  };
}

/** @param {string} href */
function withoutTurn(href) {
  const url = new URL(href);
  url.searchParams.delete("turn");
  return url.href;
}

/** @param {import("../frame/game.js").Game<any>} game @param {string} wall */
export function followTurn(game, wall) {
  const dialog = /** @type {HTMLDialogElement} */ (find("#turn-over"));
  const queue = new QueuePlace(wall, {
    onPlace,
    onDropped: () => onOut(endings().dropped),
    // The wall has closed, or was removed.
    onRefused: (error) =>
      onOut(error instanceof Error ? [error.message, STILL_YOURS] : endings().dropped),
  });
  const modeLinks = /** @type {HTMLAnchorElement[]} */ (findAll("#modes a"));
  const drawing = setInterval(draw, TICK_MS);
  let hasTurn = true;
  /** The play that the wall shows in this turn. @type {string | null} */
  let shownId = null;
  /** When the turn's time is up, by the page's clock, or 0 while nobody waits. */
  let endsAt = 0;

  /** @param {import("./queue-place.js").Place} place */
  function onPlace({ play, game: picked, unseated, ends_in_ms }) {
    if (ends_in_ms && !endsAt) signalNext();
    endsAt = ends_in_ms === undefined ? 0 : performance.now() + ends_in_ms;
    // Another tab has picked another game.
    if (picked && picked !== pageData().game) return goToWall();
    if (play && !hasTurn && dialog.open) {
      if (play !== game.play?.id) return goToWall();
      dialog.close();
    }
    if (!play && hasTurn && unseated !== "finished") showEnding(endings()[unseated ?? "taken"]);
    [hasTurn, shownId] = [Boolean(play), play];
  }

  /** With no place in the queue, an earlier ending's next turn will not come. @param {string[]} ending */
  function onOut(ending) {
    if (hasTurn || dialog.open) showEnding(ending);
    [hasTurn, endsAt] = [false, 0];
  }

  /** @param {string[]} ending */
  function showEnding([heading, detail]) {
    setText(find("h2", dialog), heading);
    setText(find("p", dialog), detail);
    if (!dialog.open) dialog.showModal();
  }

  function draw() {
    const leftMs = endsAt - performance.now();
    const line = endsAt
      ? t("{time} left", { time: formatDuration(Math.max(0, leftMs) + 999) })
      : t("Your turn");
    // Load Game may have opened another.
    const isElsewhere = Boolean(
      game.play && shownId && game.play.id !== shownId && !game.play.on_wall,
    );
    setText(
      find("#turn p"),
      hasTurn ? (isElsewhere ? t("Not on the wall") : line) : t("Your turn is over"),
    );
    find("#turn").classList.toggle("ending", endsAt > 0 && leftMs < ENDING_MS);
  }

  function goToWall() {
    queue.handOver();
    location.assign(joinUrl(wall));
  }

  /** Leaves the wall, and makes this an ordinary page of the game. A reload would end a song. */
  function goOnAlone() {
    queue.leave().catch(toastError);
    clearInterval(drawing);
    find("#turn").remove();
    history.replaceState(null, "", withoutTurn(location.href));
    if (game.play) writeAddress(game.play.id); // For the link to log in.
    for (const link of modeLinks) link.href = withoutTurn(link.href);
  }

  game.options.onDealRefused = (error) => {
    if (isApiError(error, 409) && error.code === "not_your_turn") showEnding(endings().taken);
  };
  find("#turn button").onclick = goToWall;
  find("[data-part=queue]", dialog).onclick = () =>
    queue.pick(pageData().game).then(goToWall, goToWall);
  find("[data-part=go-on]", dialog).onclick = goOnAlone;
  // A mode with a page of its own is part of the turn too.
  for (const link of modeLinks) link.search += `&${new URLSearchParams({ turn: wall })}`;
  addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
  keepAwake();
  draw();
  queue.join("");
}
