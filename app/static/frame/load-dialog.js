/** The dialog that lists a player's unfinished games, to open one or give one up. */

import { createElement, find, findAll } from "../shared/dom.js";
import { t } from "../shared/i18n.js";
import { announce, toastError } from "../shared/messages.js";
import { forgetOfflineCopy } from "../shared/offline.js";
import { isLoggedIn, pageData } from "../shared/page.js";
import { describePlay } from "./display.js";
import { createPreview, formatMoment } from "./preview.js";
import { listUnfinished, loginUrlFor, PLAYS_PER_PAGE } from "./saves.js";

/** @import {Play} from "../shared/types.js" */
/** @import {Game} from "./game.js" */
/** @typedef {Awaited<ReturnType<typeof listUnfinished>>} Page */

const dialog = () => /** @type {HTMLDialogElement} */ (find("#unfinished"));

/** @param {string} name @param {ParentNode} [root] */
const part = (name, root = dialog()) => find(`[data-part=${name}]`, root);

const listedIds = () => findAll("[data-play]", dialog()).map((row) => row.dataset.play);

/** @param {Game<any>} game @param {Page} firstPage */
export async function showLoadDialog(game, firstPage) {
  part("list").replaceChildren();
  await addPage(game, firstPage);
  part("more").onclick = () => showMore(game).catch(toastError);
  const logIn = dialog().querySelector("[data-part=log-in]");
  logIn?.setAttribute("href", loginUrlFor("load"));
  logIn?.parentElement?.toggleAttribute("hidden", isLoggedIn());
  dialog().onclose = () => dialog().open || part("list").replaceChildren();
  dialog().showModal();
  part("open").focus();
}

/** @param {Game<any>} game */
async function showMore(game) {
  const count = listedIds().length;
  // Giving a game up moves the later ones forward, so the page to fetch follows from the count.
  const page = String(Math.floor(count / PLAYS_PER_PAGE) + 1);
  await addPage(game, await listUnfinished({ page }));
  findAll("[data-part=open]", dialog())[count]?.focus();
}

/** @param {Game<any>} game @param {Page} page */
async function addPage(game, { plays, next_page }) {
  // The open play may have moves that the server has not.
  const latest = plays.map((play) => (play.id === game.play?.id ? game.play : play));
  const rows = await Promise.all(latest.map((play) => createRow(game, play)));
  part("list").append(...rows.filter((row) => !listedIds().includes(row.dataset.play)));
  part("more").hidden = !next_page;
}

/** @param {Game<any>} game @param {Play} play */
async function createRow(game, play) {
  const template = /** @type {HTMLTemplateElement} */ (find("template", dialog()));
  const row = find("li", document.importNode(template.content, true));
  const { picture, figures } = await createPreview(play);
  const isOpen = play.id === game.play?.id;
  // A game of one mode has no list of modes.
  const mode =
    document.querySelector(`[data-mode="${play.mode}"]`)?.textContent ?? pageData().title;
  row.dataset.play = play.id;
  part("open", row).prepend(picture);
  part("mode", row).textContent = mode;
  part("label", row).textContent = describePlay(play);
  part("figures", row).textContent = figures;
  part("when", row).textContent = isOpen ? t("On the screen") : formatMoment(play.updated_ms);
  row.toggleAttribute("data-current", isOpen);
  part("open", row).onclick = () => {
    if (play.id !== game.play?.id) game.open(play);
    dialog().close();
  };
  part("give-up", row).ariaLabel = t("Give up: {mode}, {figures}", { mode, figures });
  part("give-up", row).onclick = () => askToGiveUp(row, true);
  part("keep", row).onclick = () => askToGiveUp(row, false);
  part("confirm", row).onclick = () => giveUp(game, play, row).catch(toastError);
  if (play.daily && play.ranked) {
    part("warning", row).append(createElement("br"), t("It is your one ranked try of the day."));
  }
  // A game of rounds has its score ranked as it rises.
  if (play.ranked && play.score && play.repeats_left === null) {
    part("warning", row).append(createElement("br"), t("Its score will not be ranked."));
  }
  return row;
}

/** Shows or hides a row's question. @param {HTMLElement} row @param {boolean} isAsking */
function askToGiveUp(row, isAsking) {
  part("question", row).hidden = !isAsking;
  part("give-up", row).hidden = isAsking;
  part(isAsking ? "keep" : "give-up", row).focus();
}

/** @param {Game<any>} game @param {Play} play @param {HTMLElement} row */
async function giveUp(game, play, row) {
  await game.giveUp(play.id);
  forgetOfflineCopy(play.id);
  if (!row.isConnected) return;
  const neighbour = row.nextElementSibling ?? row.previousElementSibling;
  row.remove();
  if (neighbour) part("open", neighbour).focus();
  else if (!part("more").hidden) await showMore(game);
  else dialog().close();
  announce(t("The game is given up."));
}
