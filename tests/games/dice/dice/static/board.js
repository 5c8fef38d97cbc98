import { find } from "#shared/dom.js";

export const createBoard = (root) => ({
  stats: ({ score, view }) => ({ Score: score, Rolls: view.rolls }),
  show({ view }) {
    find(".dice", root).textContent = view.dice.join(" ");
  },
});
