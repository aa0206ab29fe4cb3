// Reads answers and explanations from the engine's memory.

import { f64, isTrue, native, readText, u32, u64 } from "./engine.js";
import { layout } from "./native.js";
import type { Coordinates, PointCodec } from "./points.js";
import type { Algorithm, Quality, Reason } from "./types.js";

/** The work that a query took. */
export interface Stats {
  expanded: number;
  generated: number;
  reopened: number;
  stale: number;
  peakOpen: number;
  /** The time, in microseconds. It is 0 in an answer from a scheduler. */
  micros: number;
}

/** A leg of a path that takes a link: from `path[index]` to `path[index + 1]`. */
export interface LinkTaken {
  index: number;
  id: string | undefined;
}

/** Why a query has its answer. */
export interface Explanation<P> {
  /** Sentences, one on each line. */
  text: string;
  /** If there is no path, the fewest walls whose removal would open one. */
  wallsToRemove: P[];
  /** The cost of the best route through `via`. */
  viaCost: number | undefined;
  /** The JSON of `wayfare explain`. */
  facts: Record<string, unknown>;
}

/** Reads an enum's value as its name, or as undefined if the name is empty. Each name is decoded only once. @internal */
export function nameReader<T>(nameOf: (value: number) => number): (at: number) => T {
  const known: string[] = [];
  return (at) => ((known[u32(at)] ??= readText(nameOf(u32(at)))) || undefined) as T;
}

/** @internal */
export const status = nameReader<Answer<unknown>["status"]>((value) => native.wayfare_status_name(value));
/** @internal */
export const quality = nameReader<Quality | undefined>((value) => native.wayfare_quality_name(value));
/** @internal */
export const reason = nameReader<Reason | undefined>((value) => native.wayfare_reason_name(value));
const algorithm = nameReader<Algorithm>((value) => native.wayfare_algorithm_name(value));

/** Reads a number for which NaN means none. @internal */
export function optional(at: number): number | undefined {
  const value = f64(at);
  return Number.isNaN(value) ? undefined : value;
}

/** @internal */
export function readStats(at: number, micros: number): Stats {
  const { stats } = layout;
  return {
    expanded: u64(at + stats.expanded),
    generated: u64(at + stats.generated),
    reopened: u64(at + stats.reopened),
    stale: u64(at + stats.stale),
    peakOpen: u64(at + stats.peakOpen),
    micros,
  };
}

function readLinks(first: number, count: number): LinkTaken[] {
  const { index, id, sizeOf } = layout.linkTaken;
  const links: LinkTaken[] = [];
  for (let at = first; links.length < count; at += sizeOf) {
    links.push({ index: u32(at + index), id: u32(at + id) === 0 ? undefined : readText(u32(at + id)) });
  }
  return links;
}

/** A path, and what is proven about it. */
export class Answer<P> {
  readonly status: "found" | "partial" | "no_path" | "incomplete";
  readonly quality: Quality | undefined;
  /** Why no path to the goal was found. */
  readonly reason: Reason | undefined;
  /** The algorithm that ran. */
  readonly algorithm: Algorithm;
  readonly cost: number | undefined;
  /** No path costs less than this. */
  readonly lowerBound: number | undefined;
  /** The path costs at most this many times the cheapest. */
  readonly bound: number | undefined;
  /** The version of the map that was searched. */
  readonly version: number;
  readonly stats: Stats;
  /** The path as x, y, x, y and so on. On a graph, the index of each node in `graph.nodes`. */
  readonly coordinates: Coordinates;
  /** The ends of the straight legs, if the option `smooth` is on. */
  readonly waypoints: P[] | undefined;
  /** The links that the path takes, in order. */
  readonly links: LinkTaken[];
  /** The search's events, if the option `trace` is on. */
  readonly trace: Record<string, unknown>[] | undefined;
  readonly #codec: PointCodec<P>;
  #path: P[] | undefined;

  /** @internal */
  constructor(codec: PointCodec<P>, at: number, micros: number) {
    const { answer } = layout;
    const isWhole = isTrue(at + answer.isWhole);
    this.#codec = codec;
    this.status = status(at + answer.status);
    this.quality = quality(at + answer.quality);
    this.reason = reason(at + answer.reason);
    this.algorithm = algorithm(at + answer.algorithm);
    this.cost = optional(at + answer.cost);
    this.lowerBound = optional(at + answer.lowerBound);
    this.bound = optional(at + answer.bound);
    this.version = u64(at + answer.version);
    this.stats = readStats(at + answer.stats, micros);
    this.coordinates = codec.copy(u32(at + answer.path), u32(at + answer.pathLength), isWhole);
    const waypointCount = u32(at + answer.waypointsLength);
    if (waypointCount > 0) this.waypoints = codec.points(codec.copy(u32(at + answer.waypoints), waypointCount, isWhole));
    this.links = readLinks(u32(at + answer.links), u32(at + answer.linksLength));
    const trace = u32(at + answer.trace);
    if (trace > 0) this.trace = JSON.parse(`[${readText(trace).trim().replaceAll("\n", ",")}]`);
  }

  /** Whether the goal was reached. */
  get found(): boolean {
    return this.status === "found";
  }

  /** The points from the start to the goal, both included. Empty if there is no path. */
  get path(): P[] {
    return (this.#path ??= this.#codec.points(this.coordinates));
  }

  toJSON(): object {
    return { ...this, coordinates: undefined, path: this.path };
  }
}

/** @internal */
export function readExplanation<P>(codec: PointCodec<P>, at: number): Explanation<P> {
  const { explanation } = layout;
  return {
    text: readText(u32(at + explanation.text)),
    wallsToRemove: codec.read(u32(at + explanation.wallsToRemove), u32(at + explanation.wallsToRemoveLength)),
    viaCost: optional(at + explanation.viaCost),
    facts: JSON.parse(readText(u32(at + explanation.json))),
  };
}
