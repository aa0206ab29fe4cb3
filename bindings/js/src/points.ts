// Points, as a program has them and as the engine does: three doubles.

import { isList, number } from "./arrays.js";
import { heap, room, WayfareError } from "./engine.js";

/** The numbers of some points, one point after another. */
export type Coordinates = Int32Array | Float64Array;

export const POINT = 24;

/** How the points of one map cross to the engine and back. It outlives the map. */
export class Space<P> {
  constructor(
    readonly dimensions: number,
    readonly isWhole: boolean,
  ) {}

  write(point: P): number {
    return this.put(point, room(POINT));
  }

  writeAll(points: readonly P[]): number {
    if (!Array.isArray(points)) throw new TypeError(`give an array of points, not ${JSON.stringify(points)}`);
    const first = room(POINT * points.length);
    for (let at = 0; at < points.length; at++) this.put(points[at], first + POINT * at);
    return first;
  }

  copy(first: number, length: number, isWhole = this.isWhole): Coordinates {
    const { dimensions } = this;
    const [view, copy] = [heap(), new (isWhole ? Int32Array : Float64Array)(length * dimensions)];
    for (let at = 0; at < length; at++) {
      for (let axis = 0; axis < dimensions; axis++) {
        copy[at * dimensions + axis] = view.getFloat64(first + POINT * at + 8 * axis, true);
      }
    }
    return copy;
  }

  read(first: number, length: number): P[] {
    return this.points(this.copy(first, length));
  }

  points(all: Coordinates): P[] {
    const points = new Array<number[]>(all.length / this.dimensions);
    for (let at = 0, from = 0; at < points.length; at++, from += this.dimensions) {
      points[at] = this.dimensions === 2 ? [all[from], all[from + 1]] : [all[from], all[from + 1], all[from + 2]];
    }
    return points as P[];
  }

  protected put(point: P, at: number): number {
    if (!isList(point) || point.length !== this.dimensions) {
      const message = `a point on this map is ${this.dimensions === 2 ? "[x, y]" : "[x, y, z]"}, not ${JSON.stringify(point)}`;
      throw isList(point) ? new WayfareError(message) : new TypeError(message);
    }
    return place(at, number(point[0], "x"), number(point[1], "y"), number(point[2] ?? 0, "z"));
  }
}

export function place(at: number, x: number, y: number, z: number): number {
  const view = heap();
  view.setFloat64(at, x, true);
  view.setFloat64(at + 8, y, true);
  view.setFloat64(at + 16, z, true);
  return at;
}
