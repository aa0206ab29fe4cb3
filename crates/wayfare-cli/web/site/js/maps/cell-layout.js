// The positions of a grid's cells: squares, or hexes in offset coordinates. Neighbours are 1 apart.

/** @import { MapPoint, Vec2 } from "../engine/types.js" */

const ROW = Math.sqrt(3) / 2;

export class CellLayout {
  /** The axis along which every other line of hexes is shifted, or -1 for squares. */
  #axis;
  #shiftedParity;

  /** @param {string} moves */
  constructor(moves) {
    this.isHex = moves.startsWith("hex");
    this.#axis = this.isHex ? (moves.endsWith("r") ? 0 : 1) : -1;
    this.#shiftedParity = moves.includes("odd") ? 1 : 0;
    /** The distance between columns, and between rows. */
    this.pitch = [this.#axis === 1 ? ROW : 1, this.#axis === 0 ? ROW : 1];
    const [sides, turn] = this.isHex ? [6, this.#axis === 0 ? 0.5 : 0] : [4, 0.5];
    const radius = 0.5 / Math.cos(Math.PI / sides);
    this.corners = Array.from({ length: sides }, (_, corner) => {
      const angle = (2 * Math.PI * (corner + turn)) / sides;
      return [radius * Math.cos(angle), radius * Math.sin(angle)];
    });
  }

  /** @param {MapPoint} cell */
  centre(cell) {
    const position = [cell[0] * this.pitch[0], cell[1] * this.pitch[1]];
    if (this.isHex && (cell[1 - this.#axis] & 1) === this.#shiftedParity) position[this.#axis] += 0.5;
    return position;
  }

  /** @param {MapPoint} cell @param {number} share The size of the outline, as a share of the cell's. */
  outline(cell, share = 1) {
    const [x, y] = this.centre(cell);
    return this.corners.map(([u, v]) => [x + u * share, y + v * share]);
  }

  /** The cell with the nearest centre. @param {Vec2} position */
  cellAt(position) {
    const [column, row] = position.map((at, axis) => Math.round(at / this.pitch[axis]) + 0);
    const distance = (/** @type {MapPoint} */ cell) => Math.hypot(...this.centre(cell).map((at, axis) => at - position[axis]));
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
