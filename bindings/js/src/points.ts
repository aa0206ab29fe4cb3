// Converts between a program's points and the engine's, which are three doubles.

import { isList, number } from "./arrays.js";
import { heap, reserve, WayfareError } from "./engine.js";
import { layout } from "./native.js";

/** The numbers of some points, one point after another. */
export type Coordinates = Int32Array | Float64Array;

const POINT = layout.point.sizeOf;

/** Writes the points of one map to the engine, and reads them back. It still works after the map is disposed. */
export class PointCodec<P> {
  constructor(
    readonly dimensions: number,
    readonly isWhole: boolean,
  ) {}

  write(point: P): number {
    return this.put(point, reserve(POINT));
  }

  writeAll(points: readonly P[]): number {
    if (!Array.isArray(points)) throw new TypeError(`give an array of points, not ${JSON.stringify(points)}`);
    const first = reserve(POINT * points.length);
    for (let at = 0; at < points.length; at++) this.put(points[at], first + POINT * at);
    return first;
  }

  /** Three coordinates for each point, as the engine takes them. */
  encode(points: readonly P[]): Float64Array {
    const first = this.writeAll(points);
    return new Float64Array(heap().buffer, first, 3 * points.length).slice();
  }

  copy(first: number, length: number, isWhole = this.isWhole): Coordinates {
    return this.copyInto(first, new (isWhole ? Int32Array : Float64Array)(length * this.dimensions));
  }

  /** Fills an array with as many points as it has room for. */
  copyInto<T extends Coordinates>(first: number, copy: T): T {
    const { dimensions } = this;
    const view = heap();
    for (let at = 0; at * dimensions < copy.length; at++) {
      for (let axis = 0; axis < dimensions; axis++) {
        copy[at * dimensions + axis] = view.getFloat64(first + POINT * at + Float64Array.BYTES_PER_ELEMENT * axis, true);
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
    return writePoint(at, number(point[0], "x"), number(point[1], "y"), number(point[2] ?? 0, "z"));
  }
}

export function writePoint(at: number, x: number, y: number, z: number): number {
  const view = heap();
  view.setFloat64(at + layout.point.x, x, true);
  view.setFloat64(at + layout.point.y, y, true);
  view.setFloat64(at + layout.point.z, z, true);
  return at;
}
