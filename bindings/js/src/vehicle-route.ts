// Reads a vehicle's route from the engine's memory.

import { optional, quality, readStats, reason, type Stats, status } from "./answer.js";
import { f64, isTrue, readText, take, u32 } from "./engine.js";
import { readArray } from "./fleet-plan.js";
import { layout } from "./native.js";
import type { Quality, Reason } from "./types.js";

/** Cell x,y covers x to x + 1 and y to y + 1. The heading is in degrees from +x toward +y. */
export type VehiclePose = [x: number, y: number, heading: number];

/** A path that a vehicle can drive, and what is proven about it. */
export interface VehicleRoute {
  status: "found" | "no_path" | "incomplete";
  /** Whether there is a path. */
  found: boolean;
  quality: Quality | undefined;
  /** Why no path was found. */
  reason: Reason | undefined;
  /** The length times the costs of the cells under the pose, with the penalties. */
  cost: number | undefined;
  /** No path costs less than this. */
  lowerBound: number | undefined;
  /** The path costs at most this many times the cheapest. */
  bound: number | undefined;
  /** How far the pose travels. */
  length: number | undefined;
  /** The poses from the start to the goal. Empty unless a path was found. */
  path: VehiclePose[];
  /** The indexes of the poses at which the vehicle changes between forward and reverse. */
  reversals: number[];
  startsInReverse: boolean;
  /** What is proven, in one line. */
  verdict: string;
  stats: Stats;
}

/** Ends a call that made a route, which took these milliseconds. @internal */
export function takeRoute(code: number, millis: number): VehicleRoute {
  const { vehicleRoute: route, vehiclePose: pose } = layout;
  const readPose = (at: number): VehiclePose => [f64(at + pose.x), f64(at + pose.y), f64(at + pose.heading)];
  return take(code, (at) => ({
    status: status(at + route.status) as VehicleRoute["status"],
    found: status(at + route.status) === "found",
    quality: quality(at + route.quality),
    reason: reason(at + route.reason),
    cost: optional(at + route.cost),
    lowerBound: optional(at + route.lowerBound),
    bound: optional(at + route.bound),
    length: optional(at + route.length),
    path: readArray(u32(at + route.path), u32(at + route.pathLength), pose.sizeOf, readPose),
    reversals: readArray(u32(at + route.reversals), u32(at + route.reversalsLength), 4, u32),
    startsInReverse: isTrue(at + route.startsInReverse),
    verdict: readText(u32(at + route.verdict)),
    stats: readStats(at + route.stats, millis * 1000),
  }));
}
