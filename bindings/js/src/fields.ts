// Ranges and flow fields.

import { check, f64, Handle, heap, native, out, take, u32 } from "./engine.js";
import type { Space } from "./points.js";

/** The points that are reached from an origin: the start of a range, or the goals of a flow field. */
export interface Field<P> {
  points: P[];
  /** The cost between each and the origin. */
  costs: Float64Array;
  /** The neighbour of each on the way to the origin. At an origin, that point itself. */
  toward: P[];
}

/** @internal */
export function takeField<P>(space: Space<P>, code: number): Field<P> {
  return take(code, (at) => {
    const length = u32(at + 12);
    const costs = new Float64Array(heap().buffer, u32(at + 4), length).slice();
    return { points: space.read(u32(at), length), costs, toward: space.read(u32(at + 8), length) };
  });
}

/** The cost and the next step to the nearest goal, from everywhere. */
export class Flow<P> extends Handle {
  readonly #space: Space<P>;

  /** @internal */
  constructor(space: Space<P>, pointer: number) {
    super(pointer);
    this.#space = space;
  }

  /** To the nearest goal, or Infinity. */
  cost(from: P): number {
    check(native.wayfare_flow_at(this.pointer, this.#space.write(from), out));
    return f64(out);
  }

  /** The next step, or undefined at a goal and where none can be reached. */
  next(from: P): P | undefined {
    this.cost(from);
    const here = this.#space.write(from);
    const stays = [0, 8, 16].every((axis) => f64(here + axis) === f64(out + 8 + axis));
    return stays ? undefined : this.#space.read(out + 8, 1)[0];
  }

  /** Every point that can reach a goal. */
  field(): Field<P> {
    return takeField(this.#space, native.wayfare_flow_field(this.pointer, out));
  }

  /** Repairs it after edits to its map. */
  update(): void {
    check(native.wayfare_flow_update(this.pointer));
  }
}
