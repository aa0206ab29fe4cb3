// The viewpoint in 3D. It circles a target, and both panes share it.

/** @import { Vec2 } from "../engine/types.js" */

import { clamp, distance } from "../util/maths.js";

const PIXELS_A_RADIAN = 160;
/** A drag of this many pixels pans by the distance to the target. */
const PAN_PIXELS = 700;

export class Orbit {
  /** Counts the changes, so that a view knows when to redraw. */
  version = 0;
  target = [0, 0, 0];
  /** The diagonal of the level. */
  size = 1;
  /** The middle of the level. */
  centre = [0, 0, 0];
  #yaw = 0.45;
  #pitch = 0.8;
  #zoom = 1;

  /** Shows the whole of a mesh. @param {Float64Array} vertices */
  fit(vertices) {
    const axes = [0, 1, 2].map((axis) => vertices.filter((_, at) => at % 3 === axis));
    const [low, high] = [Math.min, Math.max].map((pick) => axes.map((numbers) => numbers.reduce((a, b) => pick(a, b))));
    this.centre = low.map((at, axis) => (at + high[axis]) / 2);
    this.size = distance(low, high) || 1;
    this.move(0);
  }

  get eye() {
    const across = Math.cos(this.#pitch);
    const direction = [across * Math.sin(this.#yaw), Math.sin(this.#pitch), across * Math.cos(this.#yaw)];
    return this.target.map((at, axis) => at + direction[axis] * this.#distance);
  }

  get #distance() {
    return (1.36 * this.size) / this.#zoom;
  }

  /** Turns round the target. @param {Vec2} from @param {Vec2} to */
  drag(from, to) {
    this.#yaw -= (to[0] - from[0]) / PIXELS_A_RADIAN;
    this.#pitch = clamp(this.#pitch + (to[1] - from[1]) / PIXELS_A_RADIAN, 0.05, 1.55);
    this.version++;
  }

  /** Zooms, and pans along the ground. A factor of 0 shows the whole level. @param {number} factor @param {Vec2} from @param {Vec2} to */
  move(factor, from = [0, 0], to = from) {
    this.#zoom = factor === 0 ? 1 : clamp(this.#zoom * factor, 0.5, 100);
    const [right, back] = to.map((at, axis) => ((from[axis] - at) * this.#distance) / PAN_PIXELS);
    const [sin, cos] = [Math.sin(this.#yaw), Math.cos(this.#yaw)];
    const shift = [right * cos + back * sin, 0, back * cos - right * sin];
    const reach = factor === 0 ? 0 : this.size / 2;
    this.target = this.centre.map((middle, axis) => clamp(this.target[axis] + shift[axis], middle - reach, middle + reach));
    this.version++;
  }
}
