// Passes options to the engine, which checks their values.

import { number } from "./arrays.js";
import { cancellable, check, native, out, output, writeBytes, writeText } from "./engine.js";
import type { PointCodec } from "./points.js";
import type { Cost, Options } from "./types.js";

/** The option of a call that runs to its end. */
export interface Cancellable {
  /**
   * The engine calls this often while it works, and stops once it returns true. A search then ends as incomplete, and
   * other work throws. Both have the reason "cancelled". It must be quick, and must not call wayfare.
   */
  shouldCancel?: () => boolean;
}

/** The numbers of a costmap. Lengths are in metres on a grid with a resolution, and otherwise in cells. */
export interface CostmapSettings {
  /** The side of a cell in metres. It puts the grid's points and costs in metres. */
  resolution?: number;
  /** The lower-left corner in metres, and the angle of the rows in radians. */
  origin?: readonly [x: number, y: number, yaw?: number];
  /** The robot's inscribed radius. Cells this near to a wall are walls. */
  inflate?: number;
  /** Cells up to this far from a wall cost more, by Nav2's curve. */
  inflationRadius?: number;
  /** How fast that cost decays with the distance. Default: 10. */
  costScalingFactor?: number;
  /** What the highest value of a free cell, 252, adds to a cost of 1. Default: 1. */
  costTravelMultiplier?: number;
  /** Whether the inflationRadius takes unknown ground for an obstacle. */
  inflateAroundUnknown?: boolean;
  /** The speed limit is this plus speedMultiplier times the mask's occupancy, in percent. Default: 100. */
  speedBase?: number;
  /** Default: -1. */
  speedMultiplier?: number;
}

/** The options for reading a map's file. They are the command line's flags of the same names. */
export interface Reading extends CostmapSettings {
  /** The file's name, which helps to detect its format. */
  name?: string;
  cells?: "walls" | "costs" | "colours";
  costFrom?: string;
  directed?: boolean;
  floor?: string | readonly string[];
  level?: string;
  reach?: number;
  shapes?: string;
  terrain?: string | readonly string[];
  threshold?: number;
  up?: "y" | "z";
  walls?: string | readonly string[];
  world?: boolean;
}

/** The entries of an object or a Map. */
export function entries<T>(given: unknown, name: string): [string, T][] {
  if (given instanceof Map) return [...given];
  if (typeof given === "object" && given && !(Symbol.iterator in given)) return Object.entries(given);
  throw new TypeError(`${name} must be an object of names and values, not ${String(given)}`);
}

/** One call that sets an option. It holds copies of the values, so the program cannot change it afterwards. */
type Setting =
  | readonly [kind: "number" | "cost", name: string, value: number]
  | readonly [kind: "text", name: string, value: string]
  | readonly [kind: "overlay", cells: Float64Array, costs: Float64Array]
  | readonly [kind: "arcs", ends: readonly Float64Array[], costs: Float64Array]
  | readonly [kind: "cancel"];

function toCost(cost: Cost): number {
  return cost === "blocked" ? Infinity : number(cost, "a cost");
}

function toSettings<P>(codec: PointCodec<P>, options: Options<P>): Setting[] {
  const settings: Setting[] = [];
  for (const [name, value] of entries(options, "options")) {
    if (value == null) continue;
    if (name === "cost") {
      for (const [terrain, cost] of entries<Cost>(value, name)) settings.push(["cost", terrain, toCost(cost)]);
    } else if (name === "overlay") {
      const pairs = [...(value as Iterable<[P, Cost]>)];
      const costs = Float64Array.from(pairs, ([, cost]) => toCost(cost));
      settings.push(["overlay", codec.encode(pairs.map(([cell]) => cell)), costs]);
    } else if (name === "arcOverlay") {
      const arcs = [...(value as Iterable<[P, P, Cost]>)];
      const ends = ([0, 1] as const).map((end) => codec.encode(arcs.map((arc) => arc[end])));
      settings.push(["arcs", ends, Float64Array.from(arcs, (arc) => toCost(arc[2]))]);
    } else if (name === "trace") {
      if (value) settings.push(["text", name, "-"]);
    } else if (name === "shouldCancel") {
      if (typeof value !== "function") throw new TypeError(`shouldCancel must be a function, not ${String(value)}`);
      settings.push(["cancel"]);
    } else {
      settings.push(typeof value === "number" ? ["number", name, value] : ["text", name, String(value)]);
    }
  }
  return settings;
}

/** Compares values, and arrays of them at any depth. */
function isSame(a: unknown, b: unknown): boolean {
  if (typeof a !== "object" || typeof b !== "object") return a === b;
  const [left, right] = [a as ArrayLike<unknown>, b as ArrayLike<unknown>];
  if (left.length !== right.length) return false;
  for (let at = 0; at < left.length; at++) if (!isSame(left[at], right[at])) return false;
  return true;
}

let madeFlag: number | undefined;

/** The cancel flag that asks the `shouldCancel` of the call that is running. */
export const hostFlag = (): number => (madeFlag ??= native.wayfare_cancel_from_host());

function apply(handle: number, [kind, name, value]: Setting): number {
  switch (kind) {
    case "number":
      return native.wayfare_options_set_number(handle, writeText(name), value);
    case "text":
      return native.wayfare_options_set(handle, writeText(name), writeText(value));
    case "cost":
      return native.wayfare_options_set_cost(handle, writeText(name), value);
    case "overlay":
      return native.wayfare_options_set_overlay(handle, writeBytes(name), writeBytes(value), value.length);
    case "arcs":
      return native.wayfare_options_set_arc_overlay(handle, writeBytes(name[0]), writeBytes(name[1]), writeBytes(value), value.length);
    case "cancel":
      return native.wayfare_options_set_cancel(handle, hostFlag());
  }
}

/** A wayfare_options in the engine, with the settings that made it. */
interface Built {
  settings: Setting[];
  handle: number;
}

function build(settings: Setting[]): Built {
  const handle = output(native.wayfare_options_new(out));
  try {
    for (const setting of settings) check(apply(handle, setting));
  } catch (error) {
    native.wayfare_free(handle);
    throw error;
  }
  return { settings, handle };
}

/** The options of recent calls, the latest last. They are matched by value, so it is safe to change an object or to make a new one. */
const cache: Built[] = [];
const CACHE_SIZE = 8;

/** Makes a call with the engine's form of some options. */
export function withOptions<P, T>(codec: PointCodec<P>, options: (Options<P> & Cancellable) | undefined, call: (handle: number) => T): T {
  if (options === undefined) return call(0);
  const settings = toSettings(codec, options);
  const found = cache.findLastIndex((built) => isSame(built.settings, settings));
  // They leave the cache while in use, so that a call from a getter cannot free them.
  const built = found < 0 ? build(settings) : cache.splice(found, 1)[0];
  try {
    const test = shouldCancelOf(options);
    return test ? cancellable(test, () => call(built.handle)) : call(built.handle);
  } finally {
    if (cache.push(built) > CACHE_SIZE) native.wayfare_free(cache.shift()!.handle);
  }
}

function shouldCancelOf(options: Cancellable): Cancellable["shouldCancel"] {
  return options instanceof Map ? options.get("shouldCancel") : options.shouldCancel;
}

/** Refuses `shouldCancel` for a query that outlasts the call that begins it. */
export function forSteps<T extends object | undefined>(options: T): T {
  if (options && shouldCancelOf(options)) throw new TypeError("shouldCancel is not for a query that runs in steps; stop stepping it instead");
  return options;
}
