// Plans for all the agents of a fleet together, in one call or in steps.

import { optional } from "./answer.js";
import { number } from "./arrays.js";
import fleets from "./code/fleets.part.js";
import { check, Handle, isTrue, native, out, output, pollCancellation, WayfareError, writeBytes } from "./engine.js";
import { type FleetPlan, takePlan } from "./fleet-plan.js";
import type { WayfareMap } from "./map.js";
import { type Cancellable, entries, forSteps, withOptions } from "./options.js";
import { provide } from "./parts.js";
import type { PointCodec } from "./points.js";
import { long } from "./stepping.js";
import type { Options } from "./types.js";

provide(fleets);

/** The options and the budget of `planFleet`. With neither `effort` nor `seconds`, the effort is 1. */
export interface FleetPlanOptions<P> extends Options<P>, Cancellable {
  /** A budget that gives the same plan on every machine. 0 stops at the first plan, and each 1 more improves it for about a second. */
  effort?: number;
  /** A budget by the clock. */
  seconds?: number;
}

/** The work between two looks at the clock, which is a few milliseconds. */
const SLICE = 50_000;

function begin<P>(map: WayfareMap<P>, starts: readonly P[], goals: readonly P[], options: number): number {
  const { codec, pointer } = map;
  return output(native.wayfare_fleet_planner_new(pointer, codec.writeAll(starts), starts.length, codec.writeAll(goals), goals.length, options, out));
}

function setEffort(planner: number, effort: number | undefined): void {
  check(native.wayfare_fleet_planner_set_effort(planner, effort == null ? 0 : writeBytes(Float64Array.of(number(effort, "effort")))));
}

function step(planner: number, work: number): boolean {
  check(native.wayfare_fleet_planner_step(planner, long(work, "work"), out));
  return isTrue(out);
}

/** The engine has no clock in WebAssembly, so this counts the seconds between steps. */
function run(planner: number, seconds: number | undefined): void {
  if (seconds == null) return check(native.wayfare_fleet_planner_run(planner, 0));
  if (!(number(seconds, "seconds") >= 0 && seconds < Infinity)) {
    throw new WayfareError(`seconds cannot be ${seconds}; use a finite number from 0 up`, "invalid_option");
  }
  const deadline = performance.now() + 1000 * seconds;
  let isDone = false;
  while (!isDone && performance.now() < deadline && !pollCancellation()) isDone = step(planner, SLICE);
}

/**
 * Plans how agent i goes from `starts[i]` to `goals[i]`, on a grid or a graph. In each step every agent moves or waits,
 * and no two meet or swap places. On squares, `moves` is 4 unless it is given.
 */
export function planFleet<P>(
  map: WayfareMap<P>,
  starts: readonly NoInfer<P>[],
  goals: readonly NoInfer<P>[],
  options: FleetPlanOptions<NoInfer<P>> = {},
): FleetPlan<P> {
  const began = performance.now();
  const { effort, seconds, ...rest }: FleetPlanOptions<P> = Object.fromEntries(entries(options, "options"));
  return withOptions(map.codec, rest, (handle) => {
    const planner = begin(map, starts, goals, handle);
    try {
      setEffort(planner, effort);
      run(planner, seconds);
      return takePlan(map.codec, native.wayfare_fleet_planner_plan(planner, out), performance.now() - began);
    } finally {
      native.wayfare_free(planner);
    }
  });
}

/** Does the work of `planFleet` in steps: it finds a first plan, and then cheaper ones. It plans on the map as that was at first. */
export class FleetPlanner<P> extends Handle {
  readonly #codec: PointCodec<P>;
  #millis = 0;

  constructor(map: WayfareMap<P>, starts: readonly NoInfer<P>[], goals: readonly NoInfer<P>[], options?: Options<NoInfer<P>>) {
    super(withOptions(map.codec, forSteps(options), (handle) => begin(map, starts, goals, handle)));
    this.#codec = map.codec;
  }

  /** Sets the `effort` of `planFleet`. With none, which is the default, steps go on until there is a proof. */
  setEffort(effort?: number): void {
    setEffort(this.pointer, effort);
  }

  /** Does about this much work, and says whether the answer is proven or the effort is spent. 50,000 is a few milliseconds. */
  step(work: number): boolean {
    return this.#timed(() => step(this.pointer, work));
  }

  /** Goes on until the answer is proven, the effort is spent or these seconds have passed. With no budget, it sets an effort of 1. */
  run(seconds?: number): void {
    this.#timed(() => run(this.pointer, seconds));
  }

  /** The cost of the best plan so far. It copies no paths. */
  get cost(): number | undefined {
    check(native.wayfare_fleet_planner_cost(this.pointer, out));
    return optional(out);
  }

  /** The best plan so far. It is incomplete until there is a first plan, or a proof that there is none. */
  plan(): FleetPlan<P> {
    return takePlan(this.#codec, native.wayfare_fleet_planner_plan(this.pointer, out), this.#millis);
  }

  #timed<T>(work: () => T): T {
    const began = performance.now();
    const result = work();
    this.#millis += performance.now() - began;
    return result;
  }
}
