// The pan and zoom of the map. Both panes share one camera.

/** @import { Vec2 } from "../engine/types.js" */

const MARGIN = 12;
/** The width of a cell in pixels at the highest zoom. */
const MAX_CELL_PIXELS = 140;

export class Camera {
  width = 1;
  height = 1;
  /** Counts the changes, so that a view knows when to redraw the terrain. */
  version = 0;
  /** Pixels per map unit. */
  scale = 1;
  #bounds = [0, 0, 1, 1];
  #cellSize = 1;
  #zoom = 1;
  #centre = [0, 0];

  /** Shows the whole map. @param {{bounds: number[], cellSize: number}} map */
  fit({ bounds, cellSize }) {
    [this.#bounds, this.#cellSize, this.#zoom] = [bounds, cellSize, 1];
    this.#update();
  }

  /** @param {number} width @param {number} height */
  resize(width, height) {
    [this.width, this.height] = [width, height];
    this.#update();
  }

  /** @param {Vec2} position */
  toScreen([x, y]) {
    return [(x - this.#centre[0]) * this.scale + this.width / 2, (y - this.#centre[1]) * this.scale + this.height / 2];
  }

  /** @param {Vec2} pixel */
  toMap([x, y]) {
    return [(x - this.width / 2) / this.scale + this.#centre[0], (y - this.height / 2) / this.scale + this.#centre[1]];
  }

  /** @param {Vec2} pixel @param {number} margin */
  isVisible([x, y], margin) {
    return x > -margin && y > -margin && x < this.width + margin && y < this.height + margin;
  }

  /** Zooms, and pans so that the position under the pixel `from` is under `to`. @param {number} factor @param {Vec2} from @param {Vec2} to */
  move(factor, from = [this.width / 2, this.height / 2], to = from) {
    const before = this.toMap(from);
    const maxZoom = (this.#zoom * MAX_CELL_PIXELS) / (this.scale * this.#cellSize);
    this.#zoom = Math.max(1, Math.min(this.#zoom * factor, maxZoom));
    this.#update();
    const after = this.toMap(to);
    this.#centre = this.#centre.map((at, axis) => at + before[axis] - after[axis]);
    this.#update();
  }

  /** What a drag with no tool does. @param {Vec2} from @param {Vec2} to */
  drag(from, to) {
    this.move(1, from, to);
  }

  /** Pans just enough to show a position. @param {Vec2} position */
  reveal(position) {
    const pixel = this.toScreen(position);
    if (this.isVisible(pixel, -30)) return;
    this.move(1, pixel, [this.width, this.height].map((side, axis) => Math.min(Math.max(pixel[axis], 30), side - 30)));
  }

  /** Computes the scale, and keeps the map on the screen. */
  #update() {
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

/** The bounding box of a flat list x, y, x, y. @param {ArrayLike<number>} coordinates */
export function boundsOf(coordinates) {
  const bounds = [Infinity, Infinity, -Infinity, -Infinity];
  for (let at = 0; at < coordinates.length; at++) {
    bounds[at % 2] = Math.min(bounds[at % 2], coordinates[at]);
    bounds[2 + (at % 2)] = Math.max(bounds[2 + (at % 2)], coordinates[at]);
  }
  return bounds;
}
