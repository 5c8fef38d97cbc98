/** The entry script of a room's report. */

import { hasBestSolution } from "../coach/offers.js";
import { askSolution } from "../coach/solver.js";
import { dealsOf, hardestOf } from "../rooms/report-figures.js";
import {
  dealUrl,
  isNamed,
  reportData,
  showAttempt,
  showTable,
  titleOf,
} from "../rooms/report-table.js";
import { get } from "../shared/api.js";
import { createElement, find } from "../shared/dom.js";
import { formatScore, t } from "../shared/i18n.js";
import { pageData, siteUrl } from "../shared/page.js";

/** @import {Deal, Member} from "../rooms/report-figures.js" */

const HARDEST_SHOWN = 3;
const DEALS_PER_PAGE = 20;

const { code, round, mode, kind, unit } = reportData();
const select = (/** @type {string} */ id) => /** @type {HTMLSelectElement} */ (find(id));

/** @param {string} number The round's. */
const reportUrl = (number) =>
  siteUrl(`/rooms/${code}/report`, { round: number, ...(isNamed() && { named: "1" }) });

/** @param {Deal} deal */
function createCard({ number, tried, solved, meanScore }) {
  const mean = formatScore(Math.round(10 * meanScore) / 10, unit);
  const line =
    kind === "puzzles"
      ? t("{tried} tried it, and {solved} solved it.", { tried, solved })
      : t("{tried} played it, for {mean} on average.", { tried, mean });
  const label = pageData().solver ? t("Show the solution") : t("Show the best attempt");
  return createElement(
    "li",
    { class: "card" },
    createElement("h3", {}, titleOf(number)),
    createElement("p", {}, line),
    createElement("a", { class: "button primary", href: dealUrl(number) }, label),
  );
}

/** @param {Member[]} members @param {Deal[]} deals */
function show(members, deals) {
  const hardest = kind === "matches" ? [] : hardestOf(deals, kind).slice(0, HARDEST_SHOWN);
  find("#hardest").hidden = !hardest.length;
  find("#hardest ol").replaceChildren(...hardest.map(createCard));
  const first = Number(select("#deals").value);
  const numbers = deals.slice(first, first + DEALS_PER_PAGE).map(({ number }) => number);
  showTable(members, numbers);
}

/** Offers the columns a page at a time, since a long round has hundreds. @param {Deal[]} deals */
function offerPages(deals) {
  for (let first = 0; first < deals.length; first += DEALS_PER_PAGE) {
    const page = deals.slice(first, first + DEALS_PER_PAGE);
    select("#deals").add(new Option(`${page[0].number}–${page.at(-1)?.number}`, String(first)));
  }
  select("#deals").hidden = deals.length <= DEALS_PER_PAGE;
}

/** Has the solver say how far from solved each puzzle was left. @param {Member[]} members */
async function measureUnsolved(members) {
  /** @type {any} */
  const play = { mode, status: "playing", turn: 0, score: 0 };
  const isFewest = await hasBestSolution(play);
  for (const attempt of members.flatMap(({ attempts }) => attempts)) {
    if (!attempt.view) continue;
    const steps = await askSolution({ ...play, view: attempt.view });
    if (steps.at(-1)?.play.status === "won") attempt.left = { moves: steps.length, isFewest };
    showAttempt(attempt);
  }
}

async function start() {
  const hasSolver = Boolean(pageData().solver);
  /** @type {{members: Member[]}} */
  const { members } = await get(`/rooms/${code}/report?round=${round}&positions=${hasSolver}`);
  const deals = dealsOf(members);
  find("#report-state").textContent = deals.length
    ? ""
    : t("This round has no attempts on record.");
  if (!deals.length) return;
  offerPages(deals);
  select("#deals").onchange = () => show(members, deals);
  find("#named").onchange = () => {
    history.replaceState(null, "", reportUrl(round));
    show(members, deals);
  };
  show(members, deals);
  find("#attempts").hidden = false;
  if (hasSolver) await measureUnsolved(members);
}

// The address decides, so that a fresh visit never puts the names on a projector.
const named = /** @type {HTMLInputElement} */ (find("#named"));
named.autocomplete = "off";
named.checked = new URLSearchParams(location.search).has("named");
select("#round").onchange = () => location.assign(reportUrl(select("#round").value));
start()
  .catch((error) => {
    find("#report-state").textContent = error.message;
  })
  .finally(() => find("main").setAttribute("aria-busy", "false"));
