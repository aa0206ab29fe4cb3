// What a query gives. The offsets are those of the structs in wayfare.h.

import { f64, isTrue, native, readText, u32, u64 } from "./engine.js";
import type { Algorithm } from "./options.js";
import type { Coordinates, Space } from "./points.js";

/** The work that a query took. */
export interface Stats {
  expanded: number;
  generated: number;
  reopened: number;
  stale: number;
  peakOpen: number;
  /** It is 0 from a scheduler. */
  micros: number;
}

/** Why a query has its answer. */
export interface Explanation<P> {
  /** Sentences, one on each line. */
  text: string;
  /** The fewest walls whose removal would open a path, if there is none. */
  wallsToRemove: P[];
  /** The cost of the best route through `via`. */
  viaCost: number | undefined;
  /** The JSON of `wayfare explain`. */
  facts: Record<string, unknown>;
}

function names<T>(kind: string): (at: number) => T {
  const known: string[] = [];
  return (at) => ((known[u32(at)] ??= readText(native[`wayfare_${kind}_name`](u32(at)))) || undefined) as T;
}

const status = names<Answer<unknown>["status"]>("status");
const quality = names<Answer<unknown>["quality"]>("quality");
const reason = names<string | undefined>("reason");
const algorithm = names<Algorithm>("algorithm");

function optional(at: number): number | undefined {
  const value = f64(at);
  return Number.isNaN(value) ? undefined : value;
}

/** A path, and what is proven of it. */
export class Answer<P> {
  readonly status: "found" | "partial" | "no_path" | "incomplete";
  readonly quality: "exact" | "bounded" | "unproven" | undefined;
  /** Why the status is not found. */
  readonly reason: string | undefined;
  /** The one that ran. */
  readonly algorithm: Algorithm;
  readonly cost: number | undefined;
  /** No path is cheaper. */
  readonly lowerBound: number | undefined;
  /** The path costs at most this many times the cheapest. */
  readonly bound: number | undefined;
  /** The count of edits to the map that it is true of. */
  readonly version: number;
  readonly stats: Stats;
  /** The path as x, y, x, y and so on. On a graph, the place of each node in `graph.nodes`. */
  readonly coordinates: Coordinates;
  /** The straight legs of `smooth`. */
  readonly waypoints: P[] | undefined;
  /** The events of `trace`. */
  readonly trace: Record<string, unknown>[] | undefined;
  readonly #space: Space<P>;
  #path: P[] | undefined;

  /** @internal */
  constructor(space: Space<P>, at: number, micros: number) {
    const isWhole = isTrue(at + 116);
    this.#space = space;
    this.status = status(at);
    this.quality = quality(at + 4);
    this.reason = reason(at + 8);
    this.algorithm = algorithm(at + 12);
    this.cost = optional(at + 16);
    this.lowerBound = optional(at + 24);
    this.bound = optional(at + 32);
    this.version = u64(at + 40);
    this.stats = {
      expanded: u64(at + 48),
      generated: u64(at + 56),
      reopened: u64(at + 64),
      stale: u64(at + 72),
      peakOpen: u64(at + 80),
      micros,
    };
    this.coordinates = space.copy(u32(at + 96), u32(at + 100), isWhole);
    if (u32(at + 108) > 0) this.waypoints = space.points(space.copy(u32(at + 104), u32(at + 108), isWhole));
    if (u32(at + 112) > 0) this.trace = JSON.parse(`[${readText(u32(at + 112)).trim().replaceAll("\n", ",")}]`);
  }

  /** Whether the goal was reached. */
  get found(): boolean {
    return this.status === "found";
  }

  /** From the start to the goal, both included, or empty. */
  get path(): P[] {
    return (this.#path ??= this.#space.points(this.coordinates));
  }

  toJSON(): object {
    return { ...this, coordinates: undefined, path: this.path };
  }
}

/** @internal */
export function readExplanation<P>(space: Space<P>, at: number): Explanation<P> {
  return {
    text: readText(u32(at)),
    wallsToRemove: space.read(u32(at + 8), u32(at + 12)),
    viaCost: optional(at + 16),
    facts: JSON.parse(readText(u32(at + 4))),
  };
}
