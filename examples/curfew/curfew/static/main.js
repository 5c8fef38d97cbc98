import { Game } from "#frame/game.js";
import { find, findAll } from "#shared/dom.js";
import { t } from "#shared/i18n.js";
import { createBoard } from "./board.js";
import { predict } from "./predict.js";

const board = createBoard(find(".stage"));
const summary = () => ({ title: t("Good night") });
const game = new Game({ predict, summary, stats: board.stats, onChange: board.show });
for (const [cell, lamp] of findAll(".stage .street button").entries()) {
  lamp.onclick = () => game.move({ flip: cell });
}
