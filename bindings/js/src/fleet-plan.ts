// Reads a fleet's plan from the engine's memory.

import { optional, quality, reason, status } from "./answer.js";
import { readText, take, u32, u64 } from "./engine.js";
import { layout } from "./native.js";
import type { PointCodec } from "./points.js";
import type { Quality, Reason } from "./types.js";

/** Paths on which no two agents collide, and what is proven about them. */
export interface FleetPlan<P> {
  status: "found" | "no_path" | "incomplete";
  /** Whether every agent has a path. */
  found: boolean;
  quality: Quality | undefined;
  /** Why no plan was found. */
  reason: Reason | undefined;
  /** The sum of the arrival times. */
  cost: number | undefined;
  /** No plan costs less than this. */
  lowerBound: number | undefined;
  /** The plan costs at most this many times the cheapest. */
  bound: number | undefined;
  /** The latest arrival time. */
  makespan: number | undefined;
  /** `paths[i][t]` is where agent i is at time t. A path ends at the agent's last arrival. Empty unless a plan was found. */
  paths: P[][];
  /** If there is no plan: agents that cannot all arrive, even with no others on the map. */
  blockedAgents: number[];
  /** What is proven, in one line. */
  verdict: string;
  /** The work that the planning took, in the units of a step, and its time in microseconds. */
  stats: { work: number; micros: number };
}

/** Reads an array of the engine whose items each take `size` bytes. @internal */
export function readArray<T>(first: number, length: number, size: number, read: (at: number) => T): T[] {
  return Array.from({ length }, (_, nth) => read(first + size * nth));
}

/** Ends a call that made a plan, which took these milliseconds. @internal */
export function takePlan<P>(codec: PointCodec<P>, code: number, millis: number): FleetPlan<P> {
  const { fleetPlan: plan, points } = layout;
  const readPath = (at: number): P[] => codec.read(u32(at + points.points), u32(at + points.length));
  return take(code, (at) => ({
    status: status(at + plan.status) as FleetPlan<P>["status"],
    found: status(at + plan.status) === "found",
    quality: quality(at + plan.quality),
    reason: reason(at + plan.reason),
    cost: optional(at + plan.cost),
    lowerBound: optional(at + plan.lowerBound),
    bound: optional(at + plan.bound),
    makespan: optional(at + plan.makespan),
    paths: readArray(u32(at + plan.paths), u32(at + plan.pathsLength), points.sizeOf, readPath),
    blockedAgents: readArray(u32(at + plan.blockedAgents), u32(at + plan.blockedAgentsLength), 4, u32),
    verdict: readText(u32(at + plan.verdict)),
    stats: { work: u64(at + plan.work), micros: millis * 1000 },
  }));
}
