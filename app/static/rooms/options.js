/** Reads and fills a room's options, on the page that opens it and in the big screen's dialog. */

import { find, findAll } from "../shared/dom.js";
import { isComparable, readPlan, showPlan } from "./plan-fields.js";

/** @import {Plan, Room} from "./types.js" */

/** @param {string} id @returns {HTMLInputElement} */
const input = (id) => find(`#${id}`);

const rounds = () => findAll("#lineup > li");

export class RoomOptions {
  #currentPlan;
  #hasPoints = false;

  /** @param {() => Plan} currentPlan Gives the round that the line-up follows. */
  constructor(currentPlan) {
    this.#currentPlan = currentPlan;
    find("#add-round").onclick = () => {
      const last = rounds().at(-1);
      find("select", this.#addRound(last ? readPlan(last) : currentPlan())).focus();
    };
    input("title").form?.addEventListener("change", () => this.#update());
  }

  /** Returns the fields for `POST /rooms`, or for a change. */
  read() {
    return {
      title: input("title").value,
      teams: Number(input("team-count").value),
      scoring: input("points").checked ? "points" : "score",
      keep: input("keep").checked,
      lineup: rounds().map(readPlan),
    };
  }

  /** @param {Room} room */
  show({ title, teams, scoring, keep, lineup }) {
    input("title").value = title;
    input("team-count").value = String(teams.length);
    input("keep").checked = keep;
    input("points").checked = this.#hasPoints = scoring === "points";
    find("#lineup").replaceChildren();
    for (const plan of lineup) this.#addRound(plan);
    this.#update();
  }

  /** @param {Plan} plan */
  #addRound(plan) {
    const template = /** @type {HTMLTemplateElement} */ (find("#lineup-round"));
    const row = find("#lineup").appendChild(
      document.importNode(find("li", template.content), true),
    );
    showPlan(row, plan);
    find("button", row).onclick = () => {
      row.remove();
      this.#update();
      find("#add-round").focus();
    };
    this.#update();
    return row;
  }

  /** Turns points on where the rounds need them. */
  #update() {
    const isMixed = rounds().some((row) => !isComparable(readPlan(row), this.#currentPlan()));
    input("points").disabled = isMixed || this.#hasPoints;
    input("points").checked ||= isMixed;
    input("add-round").disabled = rounds().length >= Number(find("#lineup").dataset.most);
  }
}
