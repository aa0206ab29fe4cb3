// The methods that every kind of map has.

import { Answer, type Explanation, readExplanation } from "./answer.js";
import { number } from "./arrays.js";
import { check, Handle, isTrue, native, out, output, take, takeBytes, takeJson, u32, u64, WayfareError, writeText } from "./engine.js";
import { type Field, Flow, takeField } from "./fields.js";
import { writeContents } from "./load.js";
import { enums, layout } from "./native.js";
import { type Cancellable, forSteps, withOptions } from "./options.js";
import { PointCodec } from "./points.js";
import { Scheduler, Search } from "./stepping.js";
import type { Options } from "./types.js";
import { PathWatcher } from "./watcher.js";

/** One goal, or several of which the cheapest is wanted. */
export type Goal<P> = P | { readonly toAny: readonly P[] };

function goals<P>(to: Goal<P>): readonly P[] {
  return typeof to === "object" && to !== null && "toAny" in to ? to.toAny : [to];
}

/** The optional parts of a link. The arcs of a graph have no id or class. */
export interface LinkData {
  /** The name by which answers report it, and by which it is replaced or removed. */
  id?: string;
  /** One letter. A query's `cost` for it multiplies the link's cost, or blocks the link. */
  class?: string;
  /** Whether it also leads back. */
  bothWays?: boolean;
}

/** How `save` writes a file, where there is a disk. @internal */
export const disk: { write?: (file: string | URL, contents: Uint8Array) => void } = {};

/** The name of a class of maps. @internal */
export type Kind = keyof typeof enums.kind;

/** A map in the engine. Only this package can make one, so a constructor can check its argument. @internal */
export class MapPointer {
  constructor(readonly pointer: number) {}

  get kind(): Kind {
    check(native.wayfare_map_shape(this.pointer, out));
    return (Object.keys(enums.kind) as Kind[]).find((kind) => enums.kind[kind] === u32(out + layout.shape.kind))!;
  }
}

/** A Grid, Voxels, a Graph or a NavMesh, whose points are P. */
export abstract class WayfareMap<P> extends Handle {
  /** @internal */
  static readonly kind: Kind;
  /** @internal */
  codec: PointCodec<P>;
  /** @internal */
  readonly sides: number[];

  /** @internal */
  constructor(map: MapPointer) {
    if (!(map instanceof MapPointer)) throw new TypeError(`make a ${new.target.name} with read(), or one of its from methods`);
    super(map.pointer);
    check(native.wayfare_map_shape(map.pointer, out));
    const { shape } = layout;
    this.codec = new PointCodec(u32(out + shape.dimensions), isTrue(out + shape.isWhole));
    this.sides = [shape.width, shape.height, shape.depth].map((offset) => u32(out + offset));
  }

  /** Opens the contents of a .wayfare file that holds this kind of map. Unlike `read`, it needs no other format's reader. */
  static fromSaved<T>(this: { prototype: T }, contents: ArrayBuffer | Uint8Array): T {
    const Class = this as unknown as { kind: Kind; new (map: MapPointer): T };
    const map = new MapPointer(output(native.wayfare_map_from_saved(...writeContents(contents), out)));
    const { kind } = map;
    if (kind === Class.kind) return new Class(map);
    native.wayfare_free(map.pointer);
    throw new WayfareError(`the file holds another kind of map; open it with ${kind}.fromSaved`);
  }

  /** Finds the cheapest path. */
  path(from: P, to: Goal<P>, options?: Options<P> & Cancellable): Answer<P> {
    return this.find(0, from, to, options);
  }

  /** Says whether a path exists. It needs no search where the map's connected components can tell. */
  reachable(from: P, to: Goal<P>, options?: Options<P> & Cancellable): boolean {
    check(this.withQuery(from, to, options, (...query) => native.wayfare_reachable(this.pointer, ...query, out)));
    return isTrue(out);
  }

  /** Begins a query that runs in steps. */
  search(from: P, to: Goal<P>, options?: Options<P>): Search<P> {
    const code = this.withQuery(from, to, forSteps(options), (...query) => native.wayfare_search_new(this.pointer, ...query, out));
    return new Search(this.codec, output(code));
  }

  /** Makes a scheduler for this map. It sees the map's later edits. */
  scheduler(): Scheduler<P> {
    return new Scheduler(this);
  }

  /** Makes a watcher of paths for this map. It sees the map's later edits. */
  watcher(): PathWatcher<P> {
    return new PathWatcher(this.codec, this.pointer);
  }

  /** Lists the cells or nodes that can be reached for at most a cost, cheapest first. */
  range(from: P, maxCost: number, options?: Options<P> & Cancellable): Field<P> {
    return takeField(this.codec, this.findRange(from, maxCost, options));
  }

  /** @internal */
  protected findRange(from: P, maxCost: number, options?: Options<P> & Cancellable): number {
    return withOptions(this.codec, options, (handle) =>
      native.wayfare_range(this.pointer, this.codec.write(from), number(maxCost, "maxCost"), handle, out),
    );
  }

  /** Makes a flow field of a map of any kind. */
  flow(to: Goal<P>, options?: Options<P> & Cancellable): Flow<P> {
    return this.#flow(native.wayfare_flow_new, to, options);
  }

  /** Makes a flow field with no point settled yet. Its `tick` builds it outward from the goal, a little in each frame. */
  startFlow(to: Goal<P>, options?: Options<P>): Flow<P> {
    return this.#flow(native.wayfare_flow_start, to, forSteps(options));
  }

  #flow(make: typeof native.wayfare_flow_new, to: Goal<P>, options?: Options<P> & Cancellable): Flow<P> {
    const code = withOptions(this.codec, options, (handle) => make(this.pointer, this.codec.writeAll(goals(to)), goals(to).length, handle, out));
    return new Flow(this.codec, output(code));
  }

  /** Explains a query's path, or why it has none. With `via`, it also finds the best route through that point. */
  explain(from: P, to: Goal<P>, { via, ...options }: Options<P> & Cancellable & { via?: P } = {}): Explanation<P> {
    const code = this.withQuery(from, to, options, (start, ends, count, handle) =>
      native.wayfare_explain(this.pointer, start, ends, count, via === undefined ? 0 : this.codec.write(via), handle, out),
    );
    return take(code, (at) => readExplanation(this.codec, at));
  }

  /** Adds a link, such as a teleporter, or an arc of a graph. It replaces the link that has its id. */
  link(from: P, to: P, cost: number, { id, class: linkClass, bothWays = false, ...rest }: LinkData = {}): void {
    for (const key in rest) throw new TypeError(`a link has no ${key}; use id, class or bothWays`);
    if (typeof bothWays !== "boolean") throw new TypeError(`bothWays must be true or false, not ${String(bothWays)}`);
    const [start, end] = [this.codec.write(from), this.codec.write(to)];
    const [name, letter] = [id, linkClass].map((text) => (text === undefined ? 0 : writeText(text)));
    check(native.wayfare_map_add_link(this.pointer, start, end, number(cost, "cost"), name, letter, Number(bothWays)));
  }

  /** Removes the link that has this id, if it exists. */
  removeLink(id: string): void {
    check(native.wayfare_map_remove_link(this.pointer, writeText(id)));
  }

  /** Removes the links or the arc from one point to another, if there are any. */
  unlink(from: P, to: P): void {
    check(native.wayfare_map_unlink(this.pointer, this.codec.write(from), this.codec.write(to)));
  }

  /** Builds indexes that make queries with these moves faster. If it is cancelled, the map stays as it was. */
  prepare(options?: Options<P> & Cancellable): void {
    check(withOptions(this.codec, options, (handle) => native.wayfare_map_prepare(this.pointer, handle)));
  }

  /**
   * Returns the contents of a .wayfare file, with the map's edits and indexes. `fromSaved` and `read` take them.
   *
   * In Node it also writes them to `file`, whole or not at all. A file that is replaced keeps its permissions, and a
   * symbolic link is followed. A name with the ending of another format, such as .png, is refused.
   */
  save(file?: string | URL): Uint8Array<ArrayBuffer> {
    if (file !== undefined && !disk.write) throw new TypeError("a browser cannot write a file; call save() for its contents");
    const contents = takeBytes(native.wayfare_map_save(this.pointer, out));
    if (file !== undefined) disk.write?.(file, contents);
    return contents;
  }

  /** Makes a copy. Edits to either map do not affect the other, and they share the memory that neither changes. */
  copy(): this {
    const Class = this.constructor as new (map: MapPointer) => this;
    return new Class(new MapPointer(output(native.wayfare_map_copy(this.pointer, out))));
  }

  /** The number of edits that the map has had. */
  get version(): number {
    check(native.wayfare_map_version(this.pointer, out));
    return u64(out);
  }

  /** The JSON of `wayfare info`, with the `warnings` from reading its file. */
  info(): Record<string, unknown> {
    return takeJson(native.wayfare_map_info(this.pointer, out));
  }

  /** @internal */
  find(searcher: number, from: P, to: Goal<P>, options?: Options<P> & Cancellable): Answer<P> {
    const began = performance.now();
    const code = this.withQuery(from, to, options, (start, ends, count, handle) =>
      native.wayfare_searcher_path(searcher, this.pointer, start, ends, count, handle, out),
    );
    return new Answer(this.codec, output(code), (performance.now() - began) * 1000);
  }

  /** @internal */
  withQuery<T>(
    from: P,
    to: Goal<P>,
    options: Options<P> | undefined,
    call: (from: number, to: number, count: number, options: number) => T,
  ): T {
    const { codec } = this;
    const ends = goals(to);
    return withOptions(codec, options, (handle) => call(codec.write(from), codec.writeAll(ends), ends.length, handle));
  }
}
