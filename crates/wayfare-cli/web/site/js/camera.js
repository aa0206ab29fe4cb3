// Which part of the map is on the screen. Compared sides share one.

/** @import { Board, Point } from "./types.js" */

const MARGIN = 12;
/** The most pixels that zooming gives to a cell. */
const CLOSEST = 140;

export class Camera {
  width = 1;
  height = 1;
  /** Counts the changes, so that a view knows when its ground is out of date. */
  version = 0;
  /** Pixels to a unit of the map. */
  scale = 1;
  #bounds = [0, 0, 1, 1];
  #grain = 1;
  #zoom = 1;
  #centre = [0, 0];

  /** Shows all of a board. @param {Board} board */
  fit({ bounds, grain }) {
    [this.#bounds, this.#grain, this.#zoom] = [bounds, grain, 1];
    this.#settle();
  }

  /** @param {number} width @param {number} height */
  resize(width, height) {
    [this.width, this.height] = [width, height];
    this.#settle();
  }

  /** @param {Point} point */
  toScreen([x, y]) {
    return [(x - this.#centre[0]) * this.scale + this.width / 2, (y - this.#centre[1]) * this.scale + this.height / 2];
  }

  /** @param {Point} pixel */
  toMap([x, y]) {
    return [(x - this.width / 2) / this.scale + this.#centre[0], (y - this.height / 2) / this.scale + this.#centre[1]];
  }

  /** @param {Point} pixel @param {number} margin */
  sees([x, y], margin) {
    return x > -margin && y > -margin && x < this.width + margin && y < this.height + margin;
  }

  /** Zooms, and takes what was at one pixel to another. @param {number} factor @param {Point} from @param {Point} to */
  move(factor, from = [this.width / 2, this.height / 2], to = from) {
    const held = this.toMap(from);
    const closest = (this.#zoom * CLOSEST) / (this.scale * this.#grain);
    this.#zoom = Math.max(1, Math.min(this.#zoom * factor, closest));
    this.#settle();
    const under = this.toMap(to);
    this.#centre = this.#centre.map((at, axis) => at + held[axis] - under[axis]);
    this.#settle();
  }

  /** Pans just enough to show a point. @param {Point} point */
  reveal(point) {
    const pixel = this.toScreen(point);
    if (this.sees(pixel, -30)) return;
    this.move(1, pixel, [this.width, this.height].map((side, axis) => Math.min(Math.max(pixel[axis], 30), side - 30)));
  }

  /** Works out the scale, and keeps the map on the screen. */
  #settle() {
    const bounds = this.#bounds;
    const room = [this.width, this.height].map((side) => Math.max(side - 2 * MARGIN, 1));
    const spans = [bounds[2] - bounds[0], bounds[3] - bounds[1]];
    this.scale = Math.min(room[0] / spans[0], room[1] / spans[1]) * this.#zoom;
    this.#centre = this.#centre.map((at, axis) => {
      const half = Math.min(room[axis] / this.scale, spans[axis]) / 2;
      return Math.min(Math.max(at, bounds[axis] + half), bounds[axis + 2] - half);
    });
    this.version++;
  }
}

/** The box around points that are given as x, y, x, y. @param {ArrayLike<number>} coordinates */
export function boundsOf(coordinates) {
  const bounds = [Infinity, Infinity, -Infinity, -Infinity];
  for (let at = 0; at < coordinates.length; at++) {
    bounds[at % 2] = Math.min(bounds[at % 2], coordinates[at]);
    bounds[2 + (at % 2)] = Math.max(bounds[2 + (at % 2)], coordinates[at]);
  }
  return bounds;
}
