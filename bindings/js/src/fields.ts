// Ranges and flow fields.

import { integer, number } from "./arrays.js";
import { check, f64, Handle, heap, isTrue, native, out, take, u32, u64 } from "./engine.js";
import { layout } from "./native.js";
import type { PointCodec } from "./points.js";
import { takePoints } from "./stepping.js";

/** A list of points with their costs. Its origin is the start of a range, or the goals of a flow field. */
export interface Field<P> {
  points: P[];
  /** The cost between each point and the origin. */
  costs: Float64Array;
  /** Each point's neighbour on the path to the origin. For an origin, it is that point itself. */
  toward: P[];
}

function readField<P>(codec: PointCodec<P>, at: number): Field<P> {
  const length = u32(at + layout.field.length);
  const costs = new Float64Array(heap().buffer, u32(at + layout.field.costs), length).slice();
  const points = codec.read(u32(at + layout.field.points), length);
  return { points, costs, toward: codec.read(u32(at + layout.field.toward), length) };
}

/** @internal */
export function takeField<P>(codec: PointCodec<P>, code: number): Field<P> {
  return take(code, (at) => readField(codec, at));
}

/**
 * A range on a navmesh. Its `points` are the start and the vertices of its outlines.
 * Every point in it can be reached for its cost, which is not proven to be the least.
 */
export class MeshRange<P> extends Handle implements Field<P> {
  readonly points: P[];
  readonly costs: Float64Array;
  readonly toward: P[];
  readonly #codec: PointCodec<P>;

  /** @internal */
  constructor(codec: PointCodec<P>, pointer: number) {
    super(pointer);
    this.#codec = codec;
    const { points, costs, toward } = readField(codec, pointer);
    this.points = points;
    this.costs = costs;
    this.toward = toward;
  }

  /** The most that the path to a point costs. Infinity if it is out of range. */
  cost(to: P): number {
    check(native.wayfare_mesh_range_cost(this.#range(), this.#codec.write(to), out));
    return f64(out);
  }

  /** A path from the start to a point. It is empty if the point is out of range. */
  pathTo(to: P): P[] {
    return takePoints(this.#codec, native.wayfare_mesh_range_path_to(this.#range(), this.#codec.write(to), out));
  }

  /** The ground in range that costs at most `maxCost`, as convex polygons that do not overlap. */
  outlines(maxCost = Infinity): P[][] {
    return take(native.wayfare_mesh_range_outlines(this.#range(), number(maxCost, "maxCost"), out), (at) => {
      const field = (name: keyof typeof layout.outlines): number => u32(at + layout.outlines[name]);
      const vertices = this.#codec.read(field("vertices"), field("verticesLength"));
      let end = 0;
      const sizes = new Uint32Array(heap().buffer, field("sizes"), field("length"));
      return Array.from(sizes, (size) => vertices.slice(end, (end += size)));
    });
  }

  #range(): number {
    return u32(this.pointer + layout.field.meshRange);
  }
}

/** A flow field: the cost and the next step to the nearest goal, from every point. */
export class Flow<P> extends Handle {
  readonly #codec: PointCodec<P>;

  /** @internal */
  constructor(codec: PointCodec<P>, pointer: number) {
    super(pointer);
    this.#codec = codec;
  }

  /** The cost to the nearest goal. Infinity if none can be reached, and NaN until the point is settled. */
  cost(from: P): number {
    check(native.wayfare_flow_at(this.pointer, this.#codec.write(from), out));
    return f64(out + layout.move.cost);
  }

  /** The next step, or undefined if the point is a goal, cannot reach one or is not settled yet. */
  next(from: P): P | undefined {
    this.cost(from);
    return this.#step(from, out + layout.move.next);
  }

  /** `next` or, from a point that is not settled, a legal move that may prove to be a detour. */
  nextSoFar(from: P): P | undefined {
    check(native.wayfare_flow_next_so_far(this.pointer, this.#codec.write(from), out));
    return this.#step(from, out);
  }

  /** Whether the field knows the cost of a point, or knows that it reaches no goal. */
  isSettled(point: P): boolean {
    return !Number.isNaN(this.cost(point));
  }

  /** Whether every point is settled, for the map as it was at the last tick or update. */
  get isFinished(): boolean {
    check(native.wayfare_flow_is_finished(this.pointer, out));
    return isTrue(out);
  }

  /** Builds the field, or repairs it after edits, for about this much work. Returns the work that it did. */
  tick(work: number): number {
    check(native.wayfare_flow_tick(this.pointer, BigInt(integer(work, "work")), out));
    return u64(out);
  }

  /** Ticks until the field is finished or `timeIsUp`, which is asked before every 1,024 units of work. */
  tickUntil(timeIsUp: () => boolean): number {
    let done = this.tick(0);
    while (!this.isFinished && !timeIsUp()) done += this.tick(1024);
    return done;
  }

  /** On a navmesh, whether the next step from a point is a link. */
  takesLink(from: P): boolean {
    check(native.wayfare_flow_takes_link(this.pointer, this.#codec.write(from), out));
    return isTrue(out);
  }

  /** Every settled point that can reach a goal. On a navmesh, the goals and the vertices. */
  field(): Field<P> {
    return takeField(this.#codec, native.wayfare_flow_field(this.pointer, out));
  }

  /** Finishes the field, or repairs it after edits to its map. */
  update(): void {
    check(native.wayfare_flow_update(this.pointer));
  }

  /** Reads the point at the address `next`, unless it is `from`. */
  #step(from: P, next: number): P | undefined {
    const here = this.#codec.write(from);
    const { x, y, z } = layout.point;
    const stays = [x, y, z].every((axis) => f64(here + axis) === f64(next + axis));
    return stays ? undefined : this.#codec.read(next, 1)[0];
  }
}
