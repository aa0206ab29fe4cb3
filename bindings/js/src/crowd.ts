// Agents that walk to their goals and avoid each other.

import { floats, indices, integer, number, type Numbers, rows } from "./arrays.js";
import crowds from "./code/crowds.part.js";
import { check, f64, Handle, heap, isTrue, native, out, output, readText, reserve, take, takeBytes, u32, WayfareError, writeArray } from "./engine.js";
import type { Cell, Grid } from "./grids.js";
import { layout } from "./native.js";
import type { NavMesh, Position } from "./navmesh.js";
import { entries, withOptions } from "./options.js";
import { provide } from "./parts.js";
import { PointCodec, writePoint } from "./points.js";
import type { Options } from "./types.js";

provide(crowds);

/** The states of an agent. `Crowd.states` has indexes into this. */
export const AGENT_STATES = ["idle", "planning", "moving", "waiting", "on_link", "arrived", "no_path", "stuck"] as const;

export type AgentState = (typeof AGENT_STATES)[number];

/** Why an agent has no path, or is stuck. */
export type AgentReason = "start_blocked" | "goal_blocked" | "unreachable" | "blocked_by_agents" | "blocked_by_walls" | "no_speed";

/** The size of an agent, how it moves, and what the ground costs it. Lengths are in the map's units, and times in seconds. */
export interface AgentOptions extends Pick<Options<Cell>, "cost" | "overlay"> {
  /** The radius of its disc. Default: 0.5. */
  radius?: number;
  /** Its greatest speed. At 0 it stands, and cannot be pushed. Default: 3. */
  speed?: number;
  /** How fast its velocity can change. Default: 0, which stands for 4 times its speed. */
  acceleration?: number;
  /** It gives way to moving agents with a higher one. Default: 0. */
  priority?: number;
  /** While it has nowhere to go, it holds its ground and others walk around it. */
  hold?: boolean;
  /** The game moves it, as it does the player. It keeps its velocity and gives way to nothing. */
  kinematic?: boolean;
  /** It stays on a link until `finishLink` is called. */
  manualLinks?: boolean;
  /** It arrives as soon as it is this close to its goal, which may then be blocked. Default: 0. */
  within?: number;
  /** If its goal cannot be reached, it arrives at the closest point that can. */
  nearest?: boolean;
}

/** One agent as it is now. */
export interface Agent {
  position: Position;
  velocity: Position;
  goal?: Position;
  /** The length of the rest of its route, if it is on its way. */
  remainingDistance?: number;
  state: AgentState;
  reason?: AgentReason;
}

/** An agent has changed its state. */
export interface AgentEvent {
  agent: number;
  state: AgentState;
  reason?: AgentReason;
}

/** The link that an agent is crossing, from where it left the ground to where it will land. */
export interface AgentLink {
  id?: string;
  class?: string;
  from: Position;
  to: Position;
}

const NUMBERS = ["radius", "speed", "acceleration", "within"] as const;
const FLAGS = ["hold", "kinematic", "manualLinks", "nearest"] as const;
const OPTION_NAMES: readonly string[] = [...NUMBERS, "priority", ...FLAGS, "cost", "overlay"];
const POINT = layout.point.sizeOf;
const NO_EVENTS: readonly AgentEvent[] = Object.freeze([]);

const id = (agent: number): number => integer(agent, "an agent's id", 2 ** 32 - 1);
const reasonAt = (at: number): AgentReason | undefined => (readText(native.wayfare_agent_reason_name(u32(at))) as AgentReason) || undefined;

/** A copy of the wayfare_agent_options that the last call wrote, with some of them changed. */
function changed(options: AgentOptions): Uint8Array {
  const bytes = new Uint8Array(heap().buffer, out, layout.agentOptions.sizeOf).slice();
  const view = new DataView(bytes.buffer);
  const unknown = entries(options, "options").find(([name]) => !OPTION_NAMES.includes(name));
  if (unknown) throw new WayfareError(`an agent has no option "${unknown[0]}"; use one of ${OPTION_NAMES.join(", ")}`, "invalid_option");
  for (const name of NUMBERS) if (options[name] != null) view.setFloat64(layout.agentOptions[name], number(options[name], name), true);
  for (const name of FLAGS) if (options[name] != null) view.setUint8(layout.agentOptions[name], options[name] ? 1 : 0);
  if (options.priority != null) view.setInt32(layout.agentOptions.priority, integer(options.priority, "priority", 30_000, -30_000), true);
  return bytes;
}

/**
 * Agents that walk to their goals on a grid or a navmesh, and avoid each other. It sees the map's later edits.
 * On a grid, cell [x, y] covers x to x + 1 and y to y + 1.
 *
 * `ids`, `positions`, `velocities` and `states` list the agents in the order added. Each call fills and returns the same
 * array until the number of agents changes, so a frame makes no garbage.
 */
export class Crowd extends Handle {
  readonly #map: Grid | NavMesh;
  readonly #codec: PointCodec<Position>;
  #ids = new Uint32Array();
  #states = new Uint32Array();
  #positions = new Float64Array();
  #velocities = new Float64Array();

  /** Makes a crowd with no agents, or the one that `save` gave these bytes for. The map must then be as it was. */
  constructor(map: Grid | NavMesh, saved?: Uint8Array | Crowd) {
    if (saved instanceof Crowd) super(output(native.wayfare_crowd_copy(saved.pointer, out)));
    else super(output(saved ? native.wayfare_crowd_restore(map.pointer, ...writeArray(saved), out) : native.wayfare_crowd_new(map.pointer, out)));
    this.#map = map;
    this.#codec = new PointCodec(map.codec.dimensions, false);
  }

  /** Adds an idle agent at the nearest place where it fits, and returns its id. */
  add(at: Position, options: AgentOptions = {}): number {
    check(native.wayfare_agent_defaults(out));
    const settings = changed(options);
    return this.#withCosts(options, (costs) => output(native.wayfare_crowd_add(this.pointer, this.#codec.write(at), writeArray(settings)[0], costs, out)));
  }

  /** Changes the options that are given, and keeps the others. */
  setOptions(agent: number, options: AgentOptions): void {
    check(native.wayfare_crowd_options(this.pointer, id(agent), out));
    const settings = changed(options);
    this.#withCosts(options, (costs) =>
      check(native.wayfare_crowd_set_options(this.pointer, agent, writeArray(settings)[0], options.cost ? costs : 0, options.overlay ? costs : 0)),
    );
  }

  /** Removes an agent. Those that follow it become idle. */
  remove(agent: number): void {
    check(native.wayfare_crowd_remove(this.pointer, id(agent)));
  }

  /** Sends an agent to a point. A goal that moves a little at a time keeps its route. */
  setGoal(agent: number, to: Position): void {
    check(native.wayfare_crowd_set_goal(this.pointer, id(agent), this.#codec.write(to)));
  }

  /** Sends a group to a point. It spreads around that, and roughly keeps its shape. */
  order(agents: ArrayLike<number>, to: Position): void {
    check(native.wayfare_crowd_order(this.pointer, ...writeArray(indices(agents, "agents")), this.#codec.write(to)));
  }

  /** Makes an agent chase another. It has arrived whenever it stands beside that one. */
  follow(agent: number, leader: number): void {
    check(native.wayfare_crowd_follow(this.pointer, id(agent), id(leader)));
  }

  /** Takes an agent's goal away, so that it brakes and is idle. */
  stop(agent: number): void {
    check(native.wayfare_crowd_stop(this.pointer, id(agent)));
  }

  /** Says where an agent is: after the game's physics has moved it, or to teleport it. */
  setPosition(agent: number, at: Position): void {
    check(native.wayfare_crowd_set_position(this.pointer, id(agent), this.#codec.write(at)));
  }

  /** Says where every agent is, in the form that `positions` gives. */
  setPositions(positions: Numbers): void {
    const { dimensions } = this.#codec;
    const all = positions instanceof Float64Array ? positions : floats(rows(positions, "positions", dimensions), "positions");
    if (all.length % dimensions !== 0) throw new WayfareError(`positions has ${all.length} numbers; give ${dimensions} for each agent`);
    const count = all.length / dimensions;
    const first = reserve(POINT * count);
    for (let nth = 0, at = 0; nth < count; nth++, at += dimensions) {
      writePoint(first + POINT * nth, all[at], all[at + 1], dimensions === 3 ? all[at + 2] : 0);
    }
    check(native.wayfare_crowd_set_positions(this.pointer, first, count));
  }

  /** Sets an agent's velocity. A kinematic agent keeps it. */
  setVelocity(agent: number, velocity: Position): void {
    check(native.wayfare_crowd_set_velocity(this.pointer, id(agent), this.#codec.write(velocity)));
  }

  /** Ends an agent's crossing of a link, and puts it at the far end. */
  finishLink(agent: number): void {
    check(native.wayfare_crowd_finish_link(this.pointer, id(agent)));
  }

  /** Sets the work that planning may do in each step. The default grows with the number of agents. */
  setPlanningBudget(work?: number): void {
    check(native.wayfare_crowd_set_planning_budget(this.pointer, BigInt(work === undefined ? -1 : integer(work, "work"))));
  }

  /** Advances by some seconds. A long tick is split into short steps. */
  tick(seconds: number): void {
    check(native.wayfare_crowd_tick(this.pointer, number(seconds, "seconds")));
  }

  /** The number of agents. */
  get length(): number {
    return u32(this.#counts() + layout.crowdCounts.agents);
  }

  /** The sum of the ticks. */
  get time(): number {
    return f64(this.#counts() + layout.crowdCounts.time);
  }

  /** The id of each agent. */
  ids(): Uint32Array {
    return (this.#ids = this.#readWords(native.wayfare_crowd_ids, this.#ids));
  }

  /** The state of each agent, as its index in `AGENT_STATES`. */
  states(): Uint32Array {
    return (this.#states = this.#readWords(native.wayfare_crowd_states, this.#states));
  }

  /** The 2 or 3 coordinates of each agent, one agent after another. */
  positions(): Float64Array {
    return (this.#positions = this.#readPoints(native.wayfare_crowd_positions, this.#positions));
  }

  /** The velocity of each agent in the last tick. A game that moves its own bodies should aim for these. */
  velocities(): Float64Array {
    return (this.#velocities = this.#readPoints(native.wayfare_crowd_velocities, this.#velocities));
  }

  /** The changes of state in the last tick, in order. */
  events(): readonly AgentEvent[] {
    const length = u32(this.#counts() + layout.crowdCounts.events);
    if (length === 0) return NO_EVENTS;
    const { agent, state, reason, sizeOf } = layout.agentEvent;
    const first = reserve(sizeOf * length);
    const code = native.wayfare_crowd_events(this.pointer, first, length);
    const read = (at: number): AgentEvent => ({ agent: u32(at + agent), state: AGENT_STATES[u32(at + state)], reason: reasonAt(at + reason) });
    const events = code === 0 ? Array.from({ length }, (_, nth) => read(first + sizeOf * nth)) : [];
    check(code);
    return events;
  }

  /** Describes one agent. */
  agent(agent: number): Agent {
    check(native.wayfare_crowd_agent(this.pointer, id(agent), out));
    const [fields, remaining] = [layout.agentInfo, f64(out + layout.agentInfo.remainingDistance)];
    const [position, velocity, goal] = [fields.position, fields.velocity, fields.goal].map((at) => this.#codec.read(out + at, 1)[0]);
    return {
      position,
      velocity,
      goal: Number.isNaN(goal[0]) ? undefined : goal,
      remainingDistance: Number.isNaN(remaining) ? undefined : remaining,
      state: AGENT_STATES[u32(out + fields.state)],
      reason: reasonAt(out + fields.reason),
    };
  }

  /** The corners of the rest of an agent's route. There are none unless it is on its way. */
  route(agent: number): Position[] {
    const code = native.wayfare_crowd_route(this.pointer, id(agent), out);
    return take(code, (at) => this.#codec.read(u32(at + layout.points.points), u32(at + layout.points.length)));
  }

  /** The link that an agent is on. */
  link(agent: number): AgentLink | undefined {
    return take(native.wayfare_crowd_link(this.pointer, id(agent), out), (at) => {
      if (at === 0) return undefined;
      const [name, terrain] = [u32(at + layout.agentLink.id), at + layout.agentLink.terrain];
      const [from, to] = [layout.agentLink.from, layout.agentLink.to].map((end) => this.#codec.read(at + end, 1)[0]);
      return { id: name === 0 ? undefined : readText(name), class: isTrue(terrain) ? String.fromCharCode(heap().getUint8(terrain)) : undefined, from, to };
    });
  }

  /** Everything but the map. */
  save(): Uint8Array<ArrayBuffer> {
    return takeBytes(native.wayfare_crowd_save(this.pointer, out));
  }

  /** Makes a crowd that walks on the same map, and goes on as this one would. */
  copy(): Crowd {
    return new Crowd(this.#map, this);
  }

  #withCosts<T>({ cost, overlay }: AgentOptions, call: (costs: number) => T): T {
    return withOptions<Position, T>(this.#codec, cost || overlay ? { cost, overlay } : undefined, call);
  }

  #counts(): number {
    check(native.wayfare_crowd_count(this.pointer, out));
    return out;
  }

  #readWords(write: Writer, reused: Uint32Array<ArrayBuffer>): Uint32Array<ArrayBuffer> {
    const count = this.length;
    const words = reused.length === count ? reused : new Uint32Array(count);
    const first = reserve(4 * count);
    const code = write(this.pointer, first, count);
    for (let nth = 0; nth < count; nth++) words[nth] = u32(first + 4 * nth);
    check(code);
    return words;
  }

  #readPoints(write: Writer, reused: Float64Array<ArrayBuffer>): Float64Array<ArrayBuffer> {
    const count = this.length;
    const { dimensions } = this.#codec;
    const all = reused.length === count * dimensions ? reused : new Float64Array(count * dimensions);
    const first = reserve(POINT * count);
    const code = write(this.pointer, first, count);
    this.#codec.copyInto(first, all);
    check(code);
    return all;
  }
}

/** A function of the engine that writes something of each agent to an array. */
type Writer = (crowd: number, first: number, capacity: number) => number;
