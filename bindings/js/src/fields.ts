// Ranges and flow fields.

import { check, f64, Handle, heap, native, out, take, u32 } from "./engine.js";
import { layout } from "./native.js";
import type { PointCodec } from "./points.js";

/** A list of points with their costs. Its origin is the start of a range, or the goals of a flow field. */
export interface Field<P> {
  points: P[];
  /** The cost between each point and the origin. */
  costs: Float64Array;
  /** Each point's neighbour on the path to the origin. For an origin, it is that point itself. */
  toward: P[];
}

/** @internal */
export function takeField<P>(codec: PointCodec<P>, code: number): Field<P> {
  return take(code, (at) => {
    const length = u32(at + layout.field.length);
    const costs = new Float64Array(heap().buffer, u32(at + layout.field.costs), length).slice();
    const points = codec.read(u32(at + layout.field.points), length);
    return { points, costs, toward: codec.read(u32(at + layout.field.toward), length) };
  });
}

/** A flow field: the cost and the next step to the nearest goal, from every cell or node. */
export class Flow<P> extends Handle {
  readonly #codec: PointCodec<P>;

  /** @internal */
  constructor(codec: PointCodec<P>, pointer: number) {
    super(pointer);
    this.#codec = codec;
  }

  /** The cost to the nearest goal. Infinity if none can be reached. */
  cost(from: P): number {
    check(native.wayfare_flow_at(this.pointer, this.#codec.write(from), out));
    return f64(out + layout.move.cost);
  }

  /** The next step, or undefined if the point is a goal or cannot reach one. */
  next(from: P): P | undefined {
    this.cost(from);
    const here = this.#codec.write(from);
    const next = out + layout.move.next;
    const { x, y, z } = layout.point;
    const stays = [x, y, z].every((axis) => f64(here + axis) === f64(next + axis));
    return stays ? undefined : this.#codec.read(next, 1)[0];
  }

  /** Every point that can reach a goal. */
  field(): Field<P> {
    return takeField(this.#codec, native.wayfare_flow_field(this.pointer, out));
  }

  /** Repairs the field after edits to its map. */
  update(): void {
    check(native.wayfare_flow_update(this.pointer));
  }
}
