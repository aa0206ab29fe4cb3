// What every kind of map can do.

import { Answer, type Explanation, readExplanation } from "./answer.js";
import { number } from "./arrays.js";
import { check, Handle, isTrue, made, native, out, take, takeBytes, takeJson, u32, u64 } from "./engine.js";
import { type Field, Flow, takeField } from "./fields.js";
import { type Options, withOptions } from "./options.js";
import { Space } from "./points.js";
import { Scheduler, Search } from "./stepping.js";

/** A point, or whichever of several is cheapest. */
export type Goal<P> = P | { readonly toAny: readonly P[] };

function goals<P>(to: Goal<P>): readonly P[] {
  return typeof to === "object" && to !== null && "toAny" in to ? to.toAny : [to];
}

/** Proves that a constructor was given a map by this package. @internal */
export class Made {
  constructor(readonly pointer: number) {}
}

/** A Grid, Voxels, a Graph or a NavMesh, whose points are P. */
export abstract class WayfareMap<P> extends Handle {
  /** @internal */
  space: Space<P>;
  /** @internal */
  readonly sides: number[];

  /** @internal */
  constructor(map: Made) {
    if (!(map instanceof Made)) throw new TypeError(`make a ${new.target.name} with read(), or one of its from methods`);
    super(map.pointer);
    check(native.wayfare_map_shape(map.pointer, out));
    this.space = new Space(u32(out + 4), isTrue(out + 20));
    this.sides = [u32(out + 8), u32(out + 12), u32(out + 16)];
  }

  /** The cheapest path. */
  path(from: P, to: Goal<P>, options?: Options<P>): Answer<P> {
    return this.find(0, from, to, options);
  }

  /** Begins a query that runs in steps. */
  search(from: P, to: Goal<P>, options?: Options<P>): Search<P> {
    const code = this.ask(from, to, options, (...asked) => native.wayfare_search_new(this.pointer, ...asked, out));
    return new Search(this.space, made(code));
  }

  /** A scheduler that follows this map through its edits. */
  scheduler(): Scheduler<P> {
    return new Scheduler(this);
  }

  /** What is within a cost of a cell or a node, from the cheapest. */
  range(from: P, maxCost: number, options?: Options<P>): Field<P> {
    const code = withOptions(this.space, options, (handle) =>
      native.wayfare_range(this.pointer, this.space.write(from), number(maxCost, "maxCost"), handle, out),
    );
    return takeField(this.space, code);
  }

  /** The flow field of a grid or a graph. */
  flow(to: Goal<P>, options?: Options<P>): Flow<P> {
    const code = withOptions(this.space, options, (handle) =>
      native.wayfare_flow_new(this.pointer, this.space.writeAll(goals(to)), goals(to).length, handle, out),
    );
    return new Flow(this.space, made(code));
  }

  /** Why this path, or why none; and what the best route through `via` costs. */
  explain(from: P, to: Goal<P>, { via, ...options }: Options<P> & { via?: P } = {}): Explanation<P> {
    const code = this.ask(from, to, options, (start, ends, count, handle) =>
      native.wayfare_explain(this.pointer, start, ends, count, via === undefined ? 0 : this.space.write(via), handle, out),
    );
    return take(code, (at) => readExplanation(this.space, at));
  }

  /** Sets a one-way link, such as a teleporter, or an arc of a graph. */
  link(from: P, to: P, cost: number): void {
    check(native.wayfare_map_link(this.pointer, this.space.write(from), this.space.write(to), number(cost, "cost")));
  }

  /** Removes one, if it is there. */
  unlink(from: P, to: P): void {
    check(native.wayfare_map_unlink(this.pointer, this.space.write(from), this.space.write(to)));
  }

  /** Builds indexes that make queries with these moves faster, until the next edit. */
  prepare(options?: Options<P>): void {
    check(withOptions(this.space, options, (handle) => native.wayfare_map_prepare(this.pointer, handle)));
  }

  /** The contents of a .wayfare file, with its edits and indexes, which `read` takes. */
  save(): Uint8Array<ArrayBuffer> {
    return takeBytes(native.wayfare_map_save(this.pointer, out));
  }

  /** A snapshot, which edits of this map leave alone. It shares what neither changes. */
  copy(): this {
    const Kind = this.constructor as new (map: Made) => this;
    return new Kind(new Made(made(native.wayfare_map_copy(this.pointer, out))));
  }

  /** The count of its edits. */
  get version(): number {
    check(native.wayfare_map_version(this.pointer, out));
    return u64(out);
  }

  /** The JSON of `wayfare info`, with the `warnings` from reading its file. */
  info(): Record<string, unknown> {
    return takeJson(native.wayfare_map_info(this.pointer, out));
  }

  /** @internal */
  find(searcher: number, from: P, to: Goal<P>, options?: Options<P>): Answer<P> {
    const began = performance.now();
    const code = this.ask(from, to, options, (start, ends, count, handle) =>
      native.wayfare_searcher_path(searcher, this.pointer, start, ends, count, handle, out),
    );
    return new Answer(this.space, made(code), (performance.now() - began) * 1000);
  }

  /** @internal */
  ask<T>(
    from: P,
    to: Goal<P>,
    options: Options<P> | undefined,
    call: (from: number, to: number, count: number, options: number) => T,
  ): T {
    const { space } = this;
    const ends = goals(to);
    return withOptions(space, options, (handle) => call(space.write(from), space.writeAll(ends), ends.length, handle));
  }
}
