// A fleet whose goals, agents and map keep changing.

import { nameReader } from "./answer.js";
import { integer } from "./arrays.js";
import fleets from "./code/fleets.part.js";
import { check, f64, Handle, heap, native, out, output, reserve, take, u32, u64 } from "./engine.js";
import { readArray } from "./fleet-plan.js";
import type { WayfareMap } from "./map.js";
import { layout } from "./native.js";
import { forSteps, withOptions } from "./options.js";
import { provide } from "./parts.js";
import { long } from "./stepping.js";
import type { Options } from "./types.js";

provide(fleets);

/** What an agent of a fleet is doing. */
export type FleetState = "idle" | "planning" | "moving" | "arrived" | "no_path" | "stuck";

/** One agent of a fleet as it is now. */
export interface FleetAgent<P> {
  id: number;
  position: P;
  goal: P | undefined;
  state: FleetState;
}

const id = (agent: number): number => integer(agent, "an agent's id", 2 ** 32 - 1);
const state = nameReader<FleetState>((value) => native.wayfare_fleet_state_name(value));

function takeIds(code: number): number[] {
  return take(code, (at) => readArray(u32(at + layout.fleetIds.ids), u32(at + layout.fleetIds.length), 4, u32));
}

/**
 * Agents that each take a whole cell or node, and move in steps without colliding. Between steps, you may add and
 * remove agents, change goals and edit the map.
 */
export class Fleet<P> extends Handle {
  readonly #map: WayfareMap<P>;

  /** Makes a fleet with no agents, on a grid or a graph. The options hold for every agent. */
  constructor(map: WayfareMap<P>, options?: Options<NoInfer<P>>);
  /** @internal */
  constructor(map: WayfareMap<P>, original: Fleet<P>);
  constructor(map: WayfareMap<P>, given?: Options<P> | Fleet<P>) {
    if (given instanceof Fleet) super(output(native.wayfare_fleet_copy(given.pointer, out)));
    else super(withOptions(map.codec, forSteps(given), (handle) => output(native.wayfare_fleet_new(map.pointer, handle, out))));
    this.#map = map;
  }

  /** Adds an idle agent at a free place, and returns its id. */
  add(at: P): number {
    return output(native.wayfare_fleet_add(this.pointer, this.#map.codec.write(at), out));
  }

  /**
   * Adds an agent for each of a plan's `paths` to an empty fleet, and returns their ids. They pass each place in the
   * plan's order, so a late agent holds up only those that must pass after it.
   */
  follow(paths: readonly (readonly P[])[]): number[] {
    if (!Array.isArray(paths)) throw new TypeError("follow takes an array of paths; give it plan.paths");
    const { points, length, sizeOf } = layout.points;
    const first = reserve(sizeOf * paths.length);
    for (const [nth, path] of paths.entries()) {
      const written = this.#map.codec.writeAll(path);
      heap().setUint32(first + sizeOf * nth + points, written, true);
      heap().setUint32(first + sizeOf * nth + length, path.length, true);
    }
    return takeIds(native.wayfare_fleet_follow(this.pointer, first, paths.length, out));
  }

  /** Removes an agent. */
  remove(agent: number): void {
    check(native.wayfare_fleet_remove(this.pointer, id(agent)));
  }

  /** Sends an agent to a free place. Several may have one goal, and they then arrive one after another. */
  setGoal(agent: number, to: P): void {
    check(native.wayfare_fleet_set_goal(this.pointer, id(agent), this.#map.codec.write(to)));
  }

  /** Takes an agent's goal away, so that it is idle. */
  stop(agent: number): void {
    check(native.wayfare_fleet_stop(this.pointer, id(agent)));
  }

  /** Says that an agent cannot move in the next step. */
  delay(agent: number): void {
    check(native.wayfare_fleet_delay(this.pointer, id(agent)));
  }

  /** Sets the work that a step may spend on planning. It is 200,000 at first. No budget lets agents collide. */
  setBudget(work: number): void {
    check(native.wayfare_fleet_set_budget(this.pointer, long(work, "work")));
  }

  /** Lets each agent move or wait once, and returns the ids of those that have just arrived. */
  step(): number[] {
    return takeIds(native.wayfare_fleet_step(this.pointer, out));
  }

  /** The number of agents. */
  get length(): number {
    return output(native.wayfare_fleet_count(this.pointer, out));
  }

  /** The number of steps so far. */
  get time(): number {
    check(native.wayfare_fleet_time(this.pointer, out));
    return u64(out);
  }

  /** Describes one agent. */
  agent(agent: number): FleetAgent<P> {
    check(native.wayfare_fleet_agent(this.pointer, id(agent), out));
    return this.#readAgent(out);
  }

  /** Describes every agent, in the order of their ids. */
  agents(): FleetAgent<P>[] {
    const [count, { sizeOf }] = [this.length, layout.fleetAgentInfo];
    const first = reserve(sizeOf * count);
    const code = native.wayfare_fleet_agents(this.pointer, first, count);
    const agents = code === 0 ? readArray(first, count, sizeOf, (at) => this.#readAgent(at)) : [];
    check(code);
    return agents;
  }

  /** Makes a fleet that moves on the same map, and goes on as this one would. */
  copy(): Fleet<P> {
    return new Fleet(this.#map, this);
  }

  #readAgent(at: number): FleetAgent<P> {
    const [fields, { codec }] = [layout.fleetAgentInfo, this.#map];
    return {
      id: u32(at + fields.id),
      position: codec.read(at + fields.position, 1)[0],
      goal: Number.isNaN(f64(at + fields.goal)) ? undefined : codec.read(at + fields.goal, 1)[0],
      state: state(at + fields.state),
    };
  }
}
