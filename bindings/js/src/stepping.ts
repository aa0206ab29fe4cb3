// Searches that keep their state between calls.

import { Answer } from "./answer.js";
import { whole } from "./arrays.js";
import { check, Handle, isTrue, made, native, out, take, u32, u64, WayfareError } from "./engine.js";
import type { Goal, WayfareMap } from "./map.js";
import { entries, type Options } from "./options.js";
import type { Space } from "./points.js";

const long = (value: number, name: string): bigint => BigInt(whole(value, name));

function takePoints<P>(space: Space<P>, code: number): P[] {
  return take(code, (at) => space.read(u32(at), u32(at + 4)));
}

/** Keeps the planner of "dstar-lite" between the queries of one unit. */
export class Searcher extends Handle {
  constructor() {
    super(made(native.wayfare_searcher_new(out)));
  }

  /** As `map.path`. */
  path<P>(map: WayfareMap<P>, from: P, to: Goal<P>, options?: Options<P>): Answer<P> {
    return map.find(this.pointer, from, to, options);
  }
}

/** A query in progress, on the map as it was when it began. Stepping never changes its answer. */
export class Search<P> extends Handle {
  readonly #space: Space<P>;
  #millis = 0;

  /** @internal */
  constructor(space: Space<P>, pointer: number) {
    super(pointer);
    this.#space = space;
  }

  /** Expands at most this many nodes, and says whether the search has ended. */
  step(work: number): boolean {
    const began = performance.now();
    check(native.wayfare_search_step(this.pointer, long(work, "work"), out));
    this.#millis += performance.now() - began;
    return isTrue(out);
  }

  /** The answer as it stands, which is incomplete until the search has ended. */
  answer(): Answer<P> {
    return new Answer(this.#space, made(native.wayfare_search_answer(this.pointer, out)), this.#millis * 1000);
  }

  /** A legal path from the start toward the goal, so that a unit can set out. */
  pathSoFar(): P[] {
    return takePoints(this.#space, native.wayfare_search_path_so_far(this.pointer, out));
  }
}

/** Shares a budget per frame among requests, each under a whole number such as its unit's id. */
export class Scheduler<P> extends Handle {
  readonly #map: WayfareMap<P>;
  readonly #ready = new Map<number, Answer<P>>();

  /** @internal */
  constructor(map: WayfareMap<P>) {
    super(made(native.wayfare_scheduler_new(map.pointer, out)));
    this.#map = map;
  }

  /** Adds a request, in place of any that its key has. A higher priority goes first. */
  submit(key: number, from: P, to: Goal<P>, options: Options<P> & { priority?: number } = {}): void {
    const { priority = 0, ...rest } = Object.fromEntries(entries(options, "options"));
    const [id, rank] = [long(key, "key"), whole(priority, "priority", 2 ** 31 - 1, -(2 ** 31))];
    this.#map.ask(from, to, rest, (...asked) => check(native.wayfare_scheduler_submit(this.pointer, id, ...asked, rank)));
    this.#ready.delete(key);
  }

  /** Drops a key's request, its answer and its planner. */
  cancel(key: number): void {
    check(native.wayfare_scheduler_cancel(this.pointer, long(key, "key")));
    this.#ready.delete(key);
  }

  /** Does about this much work. A unit of it is one plain expansion. */
  tick(work: number): void {
    check(native.wayfare_scheduler_tick(this.pointer, long(work, "work")));
  }

  /** Takes the answers that are ready, with their keys. A refused request throws an error with its `key`, and the answers wait. */
  poll(): [number, Answer<P>][] {
    for (let at = this.#take(); at !== 0; at = this.#take()) this.#ready.set(u64(out + 8), new Answer(this.#map.space, at, 0));
    const ready = [...this.#ready];
    this.#ready.clear();
    return ready;
  }

  /** The count of requests that are not yet answered. */
  get pending(): number {
    return made(native.wayfare_scheduler_pending(this.pointer, out));
  }

  /** Whether a key has one of those. */
  isPending(key: number): boolean {
    check(native.wayfare_scheduler_is_pending(this.pointer, long(key, "key"), out));
    return isTrue(out);
  }

  /** A legal path toward the goal of a pending request. It is empty until its first turn. */
  pathSoFar(key: number): P[] {
    return takePoints(this.#map.space, native.wayfare_scheduler_path_so_far(this.pointer, long(key, "key"), out));
  }

  #take(): number {
    try {
      return made(native.wayfare_scheduler_poll(this.pointer, out + 8, out));
    } catch (error) {
      if (!(error instanceof WayfareError)) throw error;
      const key = u64(out + 8);
      throw Object.assign(error, { key, message: `request ${key}: ${error.message}` });
    }
  }
}
