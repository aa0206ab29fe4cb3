// Where the cells of a grid lie: as squares, or as hexes in offset coordinates. Neighbours are 1 apart.

/** @import { Place, Point } from "./types.js" */

const ROW = Math.sqrt(3) / 2;

export class Lattice {
  /** The axis along which every other line of hexes is shifted, or -1 for squares. */
  #axis;
  #shiftedParity;

  /** @param {string} moves */
  constructor(moves) {
    this.isHex = moves.startsWith("hex");
    this.#axis = this.isHex ? (moves.endsWith("r") ? 0 : 1) : -1;
    this.#shiftedParity = moves.includes("odd") ? 1 : 0;
    /** From one column to the next, and one row to the next. */
    this.pitch = [this.#axis === 1 ? ROW : 1, this.#axis === 0 ? ROW : 1];
    const [sides, turn] = this.isHex ? [6, this.#axis === 0 ? 0.5 : 0] : [4, 0.5];
    const radius = 0.5 / Math.cos(Math.PI / sides);
    this.corners = Array.from({ length: sides }, (_, corner) => {
      const angle = (2 * Math.PI * (corner + turn)) / sides;
      return [radius * Math.cos(angle), radius * Math.sin(angle)];
    });
  }

  /** @param {Place} cell */
  centre(cell) {
    const point = [cell[0] * this.pitch[0], cell[1] * this.pitch[1]];
    if (this.isHex && (cell[1 - this.#axis] & 1) === this.#shiftedParity) point[this.#axis] += 0.5;
    return point;
  }

  /** @param {Place} cell @param {number} share Of the cell's full size. */
  outline(cell, share = 1) {
    const [x, y] = this.centre(cell);
    return this.corners.map(([u, v]) => [x + u * share, y + v * share]);
  }

  /** The cell with the nearest centre. @param {Point} point */
  cellAt(point) {
    const [column, row] = point.map((at, axis) => Math.round(at / this.pitch[axis]) + 0);
    const distance = (/** @type {Place} */ cell) => Math.hypot(...this.centre(cell).map((at, axis) => at - point[axis]));
    return [0, -1, 1]
      .flatMap((across) => [0, -1, 1].map((down) => [column + across, row + down]))
      .reduce((best, cell) => (distance(cell) < distance(best) ? cell : best));
  }

  /** @param {number} width @param {number} height */
  bounds(width, height) {
    const ends = [width, height].map((cells, axis) => (cells - 1) * this.pitch[axis] + (axis === this.#axis ? 0.5 : 0));
    const reach = [0, 1].map((axis) => Math.max(...this.corners.map((corner) => corner[axis])));
    return [-reach[0], -reach[1], ends[0] + reach[0], ends[1] + reach[1]];
  }
}
