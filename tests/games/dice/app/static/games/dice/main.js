import { Game } from "../../frame/game.js";
import { find } from "../../shared/dom.js";
import { createBoard } from "./board.js";

const board = createBoard(find(".stage"));
const summary = () => ({ title: "Five dice" });
const game = new Game({ summary, stats: board.stats, onChange: board.show });
find("#roll").onclick = () => game.move({ roll: true });
find("#discard").onclick = () => game.move({ discard: true });
