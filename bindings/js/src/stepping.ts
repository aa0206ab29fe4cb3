// Searches that keep their state between calls.

import { Answer } from "./answer.js";
import { integer } from "./arrays.js";
import { check, Handle, isTrue, native, out, output, take, u32, u64, WayfareError } from "./engine.js";
import type { Goal, WayfareMap } from "./map.js";
import { layout } from "./native.js";
import { type Cancellable, entries, forSteps } from "./options.js";
import type { PointCodec } from "./points.js";
import type { Options } from "./types.js";

/** Where `wayfare_scheduler_poll` writes the key, which is its second output. */
const keyAddress = (): number => out + 8;

/** @internal */
export const long = (value: number, name: string): bigint => BigInt(integer(value, name));

/** @internal */
export function takePoints<P>(codec: PointCodec<P>, code: number): P[] {
  return take(code, (at) => codec.read(u32(at + layout.points.points), u32(at + layout.points.length)));
}

/** Keeps the plan of "dstar-lite" from one query of a unit to the next. */
export class Searcher extends Handle {
  constructor() {
    super(output(native.wayfare_searcher_new(out)));
  }

  /** Finds the cheapest path, as `map.path` does. */
  path<P>(map: WayfareMap<P>, from: P, to: Goal<P>, options?: Options<P> & Cancellable): Answer<P> {
    return map.find(this.pointer, from, to, options);
  }
}

/** A query in progress, on the map as it was when the query began. Stepping never changes its answer. */
export class Search<P> extends Handle {
  readonly #codec: PointCodec<P>;
  #millis = 0;

  /** @internal */
  constructor(codec: PointCodec<P>, pointer: number) {
    super(pointer);
    this.#codec = codec;
  }

  /** Expands at most this many nodes, and says whether the search has ended. */
  step(work: number): boolean {
    const began = performance.now();
    check(native.wayfare_search_step(this.pointer, long(work, "work"), out));
    this.#millis += performance.now() - began;
    return isTrue(out);
  }

  /** The answer so far. It is incomplete until the search has ended. */
  answer(): Answer<P> {
    return new Answer(this.#codec, output(native.wayfare_search_answer(this.pointer, out)), this.#millis * 1000);
  }

  /** A legal path from the start toward the goal, so that a unit can start to move. */
  pathSoFar(): P[] {
    return takePoints(this.#codec, native.wayfare_search_path_so_far(this.pointer, out));
  }
}

/** Shares a budget of work for each frame among requests. Each request has an integer key, such as its unit's id. */
export class Scheduler<P> extends Handle {
  readonly #map: WayfareMap<P>;
  readonly #ready = new Map<number, Answer<P>>();

  /** @internal */
  constructor(map: WayfareMap<P>) {
    super(output(native.wayfare_scheduler_new(map.pointer, out)));
    this.#map = map;
  }

  /** Adds a request, which replaces any with the same key. A higher priority goes first. */
  submit(key: number, from: P, to: Goal<P>, options: Options<P> & { priority?: number } = {}): void {
    const { priority = 0, ...rest } = Object.fromEntries(entries(options, "options"));
    const [id, rank] = [long(key, "key"), integer(priority, "priority", 2 ** 31 - 1, -(2 ** 31))];
    this.#map.withQuery(from, to, forSteps(rest), (...query) => check(native.wayfare_scheduler_submit(this.pointer, id, ...query, rank)));
    this.#ready.delete(key);
  }

  /** Drops a key's request, its answer and its planner. */
  cancel(key: number): void {
    check(native.wayfare_scheduler_cancel(this.pointer, long(key, "key")));
    this.#ready.delete(key);
  }

  /** Does about this much work. One unit of work is one expansion of A*. */
  tick(work: number): void {
    check(native.wayfare_scheduler_tick(this.pointer, long(work, "work")));
  }

  /**
   * Removes the answers that are ready, and returns them with their keys.
   * An invalid request throws an error with its `key`. The next call then returns the other answers.
   */
  poll(): [number, Answer<P>][] {
    for (let at = this.#take(); at !== 0; at = this.#take()) this.#ready.set(u64(keyAddress()), new Answer(this.#map.codec, at, 0));
    const ready = [...this.#ready];
    this.#ready.clear();
    return ready;
  }

  /** The number of requests that are not yet answered. */
  get pending(): number {
    return output(native.wayfare_scheduler_pending(this.pointer, out));
  }

  /** Whether a key has a request that is not yet answered. */
  isPending(key: number): boolean {
    check(native.wayfare_scheduler_is_pending(this.pointer, long(key, "key"), out));
    return isTrue(out);
  }

  /** A legal path toward the goal of a pending request. It is empty until the request's first turn. */
  pathSoFar(key: number): P[] {
    return takePoints(this.#map.codec, native.wayfare_scheduler_path_so_far(this.pointer, long(key, "key"), out));
  }

  #take(): number {
    try {
      return output(native.wayfare_scheduler_poll(this.pointer, keyAddress(), out));
    } catch (error) {
      if (!(error instanceof WayfareError)) throw error;
      const key = u64(keyAddress());
      throw Object.assign(error, { key, message: `request ${key}: ${error.message}` });
    }
  }
}
