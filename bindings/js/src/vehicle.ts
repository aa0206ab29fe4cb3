// The search for a vehicle's route, in one call or in steps.

import { floats, isList, number, type Numbers, rows } from "./arrays.js";
import vehicles from "./code/vehicles.part.js";
import { check, Handle, heap, isTrue, native, out, output, reserve, WayfareError, writeBytes } from "./engine.js";
import type { Cell, Grid } from "./grids.js";
import { layout } from "./native.js";
import { type Cancellable, entries, forSteps, withOptions } from "./options.js";
import { provide } from "./parts.js";
import { long } from "./stepping.js";
import type { Options } from "./types.js";
import { takeRoute, type VehiclePose, type VehicleRoute } from "./vehicle-route.js";

provide(vehicles);

/** A vehicle, and the options of its search. Lengths are in the map's units. */
export interface DriveOptions extends Pick<Options<Cell>, "cost" | "within" | "maxExpansions" | "maxMemory"> {
  /** The tightest circle that it follows. With 0 it turns on the spot. */
  turningRadius: number;
  /** `[length, width]`, centred on the pose. Or the `[x, y]` of each corner of a polygon, as it lies at the pose 0, 0, 0. Default: a point. */
  footprint?: Numbers;
  /** Whether it may drive in reverse. */
  reverse?: boolean;
  /** The factor on the cost of driving in reverse: 1, the default, or more. */
  reversePenalty?: number;
  /** The cost of each change between forward and reverse. */
  reversalPenalty?: number;
  /** How far its last heading may be from the goal's. `within` is the same for its place. */
  withinDegrees?: number;
}

function toPose(given: Readonly<VehiclePose>, name: string): Float64Array {
  const pose = floats(given, name);
  if (pose.length !== 3) throw new WayfareError(`${name} is not a pose; give [x, y, degrees]`);
  return pose;
}

function toFootprint(given: Numbers): Float64Array {
  const numbers = floats(rows(given, "footprint", 2), "footprint");
  if (isList(given[0]) && given.length < 3) {
    throw new WayfareError("footprint has too few corners; give three or more, or [length, width]", "invalid_option");
  }
  return numbers;
}

/** Calls `wayfare_drive`, or the function that takes the same arguments and makes a search. `end` ends that call. */
function begin<T>(
  call: typeof native.wayfare_drive,
  grid: Grid,
  from: Readonly<VehiclePose>,
  to: Readonly<VehiclePose>,
  options: DriveOptions,
  end: (code: number) => T,
): T {
  const given = Object.fromEntries(entries(options, "options")) as unknown as DriveOptions;
  const { turningRadius, footprint, reverse, reversePenalty, reversalPenalty, withinDegrees, ...rest } = given;
  if (reverse != null && typeof reverse !== "boolean") throw new TypeError(`reverse must be true or false, not ${String(reverse)}`);
  const fields = layout.vehicle;
  const numbers = [
    [fields.turningRadius, number(turningRadius, "turningRadius")],
    [fields.reversePenalty, number(reversePenalty ?? 1, "reversePenalty")],
    [fields.reversalPenalty, number(reversalPenalty ?? 0, "reversalPenalty")],
    [fields.withinDegrees, number(withinDegrees ?? 0, "withinDegrees")],
  ];
  const [start, goal, outline] = [toPose(from, "from"), toPose(to, "to"), toFootprint(footprint ?? [])];
  return withOptions(grid.codec, rest, (handle) => {
    const [map, corners, vehicle] = [grid.pointer, writeBytes(outline), reserve(fields.sizeOf)];
    for (const [offset, value] of numbers) heap().setFloat64(vehicle + offset, value, true);
    heap().setUint32(vehicle + fields.footprint, corners, true);
    heap().setUint32(vehicle + fields.footprintLength, outline.length, true);
    heap().setUint8(vehicle + fields.reverse, reverse ? 1 : 0);
    return end(call(map, vehicle, writeBytes(start), writeBytes(goal), handle, out));
  });
}

/** Finds a route that a vehicle can drive from one pose to another, on a grid of squares. */
export function drive(grid: Grid, from: Readonly<VehiclePose>, to: Readonly<VehiclePose>, options: DriveOptions & Cancellable): VehicleRoute {
  const began = performance.now();
  return begin(native.wayfare_drive, grid, from, to, options, (code) => takeRoute(code, performance.now() - began));
}

/** Does the work of `drive` in steps, on the map as that was at first. */
export class VehicleSearch extends Handle {
  #millis = 0;

  constructor(grid: Grid, from: Readonly<VehiclePose>, to: Readonly<VehiclePose>, options: DriveOptions) {
    super(begin(native.wayfare_vehicle_search_new, grid, from, to, forSteps(options), output));
  }

  /** Does about this much work, and says whether the search has ended or spent a budget. 25,000 is a millisecond or two. */
  step(work: number): boolean {
    const began = performance.now();
    check(native.wayfare_vehicle_search_step(this.pointer, long(work, "work"), out));
    this.#millis += performance.now() - began;
    return isTrue(out);
  }

  /** The route as it stands. */
  route(): VehicleRoute {
    return takeRoute(native.wayfare_vehicle_search_route(this.pointer, out), this.#millis);
  }
}
