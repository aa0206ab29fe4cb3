// The names and types of options. The engine checks their values.

import { number } from "./arrays.js";
import { check, made, native, out, writeBytes, writeText } from "./engine.js";
import type { Space } from "./points.js";

export type Algorithm = "auto" | "dijkstra" | "astar" | "jps" | "hub-labels" | "dstar-lite" | "hpa" | "polyanya" | "corridor";
type Heuristic = "auto" | "zero" | "manhattan" | "octile" | "chebyshev" | "euclidean" | "given" | "landmarks";
type Cost = number | "blocked";

/** The options of a query on a map whose points are P. */
export interface Options<P = readonly number[]> {
  algorithm?: Algorithm;
  moves?: 4 | 8 | 6 | 18 | 26 | "any" | "hex-odd-r" | "hex-even-r" | "hex-odd-q" | "hex-even-q";
  corners?: "never" | "one-side" | "always";
  diagonalCost?: number;
  /** Several mean their maximum. */
  heuristic?: Heuristic | readonly Heuristic[];
  weight?: number;
  maxExpansions?: number;
  /** Bytes, or a size such as "64MB". */
  maxMemory?: number | string;
  maxCost?: number;
  slice?: number;
  size?: number;
  /** What each class of terrain costs this unit. */
  cost?: Readonly<Record<string, Cost>> | ReadonlyMap<string, Cost>;
  /** An extra cost for each of some cells. */
  overlay?: Iterable<readonly [P, Cost]>;
  within?: number;
  nearest?: boolean;
  snap?: number;
  smooth?: boolean;
  points?: "cells" | "corners" | "none";
  /** Whether the answer has the search's events. */
  trace?: boolean;
  /** For `prepare`. */
  maxIndexMemory?: number | string;
}

/** What a map's file leaves unsaid, as the command line's flags of these names. */
export interface Reading {
  /** The file's name, which helps to tell the format. */
  name?: string;
  cells?: "walls" | "costs" | "colours";
  costFrom?: string;
  directed?: boolean;
  floor?: string | readonly string[];
  inflate?: number;
  level?: string;
  reach?: number;
  shapes?: string;
  terrain?: string | readonly string[];
  threshold?: number;
  walls?: string | readonly string[];
  world?: boolean;
}

export function snakeCase(name: string): string {
  return name.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);
}

/** Those of an object or a Map. */
export function entries<T>(given: unknown, name: string): [string, T][] {
  if (given instanceof Map) return [...given];
  if (typeof given === "object" && given && !(Symbol.iterator in given)) return Object.entries(given);
  throw new TypeError(`${name} must be an object of names and values, not ${String(given)}`);
}

function toCost(cost: Cost): number {
  return cost === "blocked" ? Infinity : number(cost, "a cost");
}

function set<P>(handle: number, space: Space<P>, name: string, value: unknown): void {
  if (name === "cost") {
    for (const [terrain, cost] of entries<Cost>(value, "cost")) {
      check(native.wayfare_options_set_cost(handle, writeText(terrain), toCost(cost)));
    }
  } else if (name === "overlay") {
    const pairs = [...(value as Iterable<[P, Cost]>)];
    const costs = writeBytes(Float64Array.from(pairs, ([, cost]) => toCost(cost)));
    check(native.wayfare_options_set_overlay(handle, space.writeAll(pairs.map(([cell]) => cell)), costs, pairs.length));
  } else if (name === "trace") {
    check(native.wayfare_options_set(handle, writeText(name), value ? writeText("-") : 0));
  } else {
    check(native.wayfare_options_set(handle, writeText(snakeCase(name)), writeText(String(value))));
  }
}

/** Lends the engine's form of some options to a call. */
export function withOptions<P, T>(space: Space<P>, options: Options<P> | undefined, call: (handle: number) => T): T {
  if (options === undefined) return call(0);
  const given = entries(options, "options");
  const handle = made(native.wayfare_options_new(out));
  try {
    for (const [name, value] of given) if (value != null) set(handle, space, name, value);
    return call(handle);
  } finally {
    native.wayfare_free(handle);
  }
}
