import { Game } from "#frame/game.js";
import { find } from "#shared/dom.js";
import { createBoard } from "./board.js";

const board = createBoard(find(".stage"));
const summary = () => ({ title: "Five dice" });
// The game has no prediction of its own, but a test may give it one.
const predict = window.predictDice;
const game = new Game({ predict, summary, stats: board.stats, onChange: board.show });
find("#roll").onclick = () => game.move({ roll: true });
find("#discard").onclick = () => game.move({ discard: true });
