// One agent among obstacles whose movements are known.

import { integer } from "./arrays.js";
import fleets from "./code/fleets.part.js";
import { check, Handle, native, out, output, WayfareError } from "./engine.js";
import { type FleetPlan, takePlan } from "./fleet-plan.js";
import type { WayfareMap } from "./map.js";
import { entries, forSteps, withOptions } from "./options.js";
import { provide } from "./parts.js";
import type { PointCodec } from "./points.js";
import type { Options } from "./types.js";

provide(fleets);

/** The values of wayfare_at_end, in order. */
const ENDS = ["stay", "leave"] as const;

/** When a path begins, and what follows its end. */
export interface Timing {
  /** The time at the path's first point. Default: 0. */
  time?: number;
  /** Whether the agent stays at the path's end for ever, or is gone from the next time on. Default: "stay". */
  atEnd?: (typeof ENDS)[number];
}

function timingArguments(timing: Timing): [time: number, atEnd: number] {
  const { time = 0, atEnd = "stay", ...rest }: Timing = Object.fromEntries(entries(timing, "the timing"));
  for (const key in rest) throw new TypeError(`a path's timing has no ${key}; use time or atEnd`);
  if (!ENDS.includes(atEnd)) throw new WayfareError(`atEnd cannot be ${String(atEnd)}; use "stay" or "leave"`);
  return [integer(time, "time", 2 ** 30), ENDS.indexOf(atEnd)];
}

/** Paths that are taken at known times, and a search for one agent's earliest arrival among them. It sees the map's later edits. */
export class Reservations<P> extends Handle {
  readonly #codec: PointCodec<P>;

  /** Makes an empty table, on a grid or a graph. The options hold for every search. */
  constructor(map: WayfareMap<P>, options?: Options<NoInfer<P>>) {
    super(withOptions(map.codec, forSteps(options), (handle) => output(native.wayfare_reservations_new(map.pointer, handle, out))));
    this.#codec = map.codec;
  }

  /** Takes `path[i]` at `time + i`, and returns an id for `release`. The path need not follow the map's moves, and may collide with others. */
  reserve(path: readonly P[], timing: Timing = {}): number {
    const when = timingArguments(timing);
    return output(native.wayfare_reservations_reserve(this.pointer, this.#codec.writeAll(path), path.length, ...when, out));
  }

  /** Frees the places that a reserved path took. */
  release(id: number): void {
    check(native.wayfare_reservations_release(this.pointer, integer(id, "a reservation's id", 2 ** 32 - 1)));
  }

  /** Finds the earliest arrival, as a plan with one path, which is not reserved. An agent that stays arrives only when it can stay. */
  path(from: P, to: P, timing: Timing = {}): FleetPlan<P> {
    const [began, when] = [performance.now(), timingArguments(timing)];
    const code = native.wayfare_reservations_path(this.pointer, this.#codec.write(from), this.#codec.write(to), ...when, out);
    return takePlan(this.#codec, code, performance.now() - began);
  }
}
