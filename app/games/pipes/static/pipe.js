/**
 * Draws one cell's pipe and its water, in SVG. A pipe is drawn as it was dealt, and then turned.
 */

import { DIRECTIONS, OPPOSITE, STEPS } from "#puzzles/grid.js";
import { animate, createElement } from "#shared/dom.js";
import { openings } from "./predict.js";

/** @import {Direction} from "#puzzles/grid.js" */

export const FILL_MS = 70;

/** @param {string} tag @param {Record<string, string>} attributes */
function svgElement(tag, attributes) {
  const created = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) created.setAttribute(name, value);
  return created;
}

/** @param {Direction} side */
const edgePoint = (side) => STEPS[side].map((step) => step * 50).join(" ");

/** @param {Direction} side */
const armPath = (side) => `M${edgePoint(side)}L0 0`;

/**
 * Returns an SVG path from `entry` to each other opening.
 *
 * @param {Direction[]} sides @param {Direction} entry
 */
function branchPaths(sides, entry) {
  const isElbow = sides.length === 2 && sides[0] !== OPPOSITE[sides[1]];
  const exits = sides.filter((side) => side !== entry);
  if (!exits.length) return [armPath(entry)];
  return exits.map(
    (exit) => `M${edgePoint(entry)}${isElbow ? "Q0 0 " : "L0 0 "}${edgePoint(exit)}`,
  );
}

export class Pipe {
  quarters = 0;
  /** @type {Direction | null} */
  #entry = null;
  #mark = svgElement("path", { class: "mark" });
  #loop = svgElement("path", { class: "loop" });

  /** @param {number} bits @param {"start" | "end" | ""} role */
  constructor(bits, role) {
    this.sides = openings(bits);
    const d = branchPaths(this.sides, this.sides[0]).join("");
    this.water = svgElement("g", { class: "water" });
    this.drawing = svgElement("svg", { viewBox: "-50 -50 100 100", "aria-hidden": "true" });
    const collars = this.sides.map((side) => {
      return `M${STEPS[side].map((step) => step * 42).join(" ")}L${edgePoint(side)}`;
    });
    this.drawing.append(
      svgElement("path", { class: "wall", d }),
      svgElement("path", { class: "collar", d: collars.join("") }),
      svgElement("path", { class: "bore", d }),
      this.water,
      this.#loop,
    );
    if (role) {
      const mark =
        role === "start" ? "M0-17Q22 14 0 15-22 14 0-17z" : "M-11 16v-32h26l-7 9 7 9H-6v14z";
      this.#mark.setAttribute("d", mark);
      this.drawing.append(svgElement("circle", { r: "32" }), this.#mark);
    } else if (this.sides.length === 1) {
      const corner = { x: "-23", y: "-23", rx: "13" };
      this.drawing.append(svgElement("rect", { ...corner, width: "46", height: "46" }));
    }
    this.button = createElement(
      "button",
      { type: "button", class: `cell ${role}`, tabindex: "-1" },
      this.drawing,
    );
  }

  /** @param {number} quarters */
  turnBy(quarters) {
    this.quarters += quarters;
    this.drawing.style.rotate = `${90 * this.quarters}deg`;
    // A net's source turns too, and its drop stays upright.
    this.#mark.style.rotate = `${-90 * this.quarters}deg`;
  }

  /** Returns the side of the drawing that now lies on a side of the cell. @param {Direction} side */
  #drawnSide(side) {
    return DIRECTIONS[(DIRECTIONS.indexOf(side) - this.quarters) & 3];
  }

  /** Stripes the part of the pipe that lies in a loop. @param {Direction[]} sides On the board. */
  setLoop(sides) {
    const drawn = sides.map((side) => this.#drawnSide(side));
    const isPlain = this.sides.length === 2;
    const paths = isPlain && drawn.length ? branchPaths(drawn, drawn[0]) : drawn.map(armPath);
    this.#loop.setAttribute("d", paths.join(""));
    this.button.classList.toggle("looped", sides.length > 0);
  }

  /**
   * Fills or empties the pipe, and returns whether water newly entered it.
   *
   * @param {Direction | null} side Where on the board the water comes from, or null if dry.
   * @param {number | null} delayMs Null fills it at once.
   */
  setWater(side, delayMs) {
    const entry = side && this.#drawnSide(side);
    const isNew = entry !== null && entry !== this.#entry;
    this.#entry = entry;
    this.button.classList.toggle("wet", entry !== null);
    if (!isNew) return false;
    const streams = branchPaths(this.sides, entry).map((d) =>
      svgElement("path", { d, pathLength: "1" }),
    );
    this.water.replaceChildren(...streams);
    this.button.style.setProperty("--arrival", `${delayMs ?? 0}ms`);
    if (delayMs !== null) {
      animate(
        this.water,
        { strokeDashoffset: [1, 0] },
        { duration: FILL_MS, delay: delayMs, fill: "backwards" },
      );
    }
    return true;
  }
}
