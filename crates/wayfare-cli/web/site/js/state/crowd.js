// The agents as they move. The work says where each begins and where it is sent, and the engine does the rest.

/** @import { Model } from "./model.js" */
/** @import { Agent, Work } from "./types.js" */

/** On a grid, in cells. It lets an agent through a gap of one cell. */
const GRID_RADIUS = 0.4;
const RADII_A_SECOND = 8;
const TICK_MILLIS = 30;
/** If a tick takes longer than this, the agents slow down. */
const LONGEST_TICK_MILLIS = 100;
/** It stops ticking when no agent has been on its way for this many ticks. */
const TICKS_TO_REST = 40;
/** The states of an agent on its way. */
const UNDER_WAY = [1, 2];

export class Crowd {
  /** The x, height and y at which each agent is drawn. They glide from one tick to the next. */
  positions = new Float32Array();
  /** An index of `AGENT_COLOURS` for each agent. */
  states = new Uint8Array();
  /** The agents that are selected, by their `at`. @type {Set<number[]>} */
  selected = new Set();
  isPaused = false;
  /** How long the engine took for the last tick. */
  millis = 0;
  /** Counts the changes, so that a view knows when to redraw. */
  version = 0;
  #model;
  /** The agents that the engine has, and where its last tick put them. @type {Agent[]} */
  #agents = [];
  #latest = new Float32Array();
  /** If this changes, the engine needs a new crowd. */
  #basis = "";
  /** The work that the engine was last told of. @type {Work | undefined} */
  #work;
  #isTicking = false;
  #isChanging = false;
  #ticksToRest = 0;
  #tickTime = 0;
  #tickMillis = TICK_MILLIS;
  #frameTime = 0;

  /** @param {Model} model */
  constructor(model) {
    this.#model = model;
    const { scene, map } = model;
    this.radius = scene.kind === "mesh" ? scene.radius || GRID_RADIUS * map.cellSize : GRID_RADIUS;
  }

  /** True until the picture shows the last change of the work. */
  get isBehind() {
    const { work } = this.#model;
    return work.isCrowd && (this.#isChanging || work !== this.#work);
  }

  /** The agents that `positions` and `states` are about. */
  get shown() {
    return this.#agents.slice(0, this.states.length);
  }

  /** @param {number} agent */
  positionOf(agent) {
    return [this.positions[3 * agent], this.positions[3 * agent + 1], this.positions[3 * agent + 2]];
  }

  /** @param {Agent[]} agents */
  select(agents) {
    this.selected = new Set(agents.map(({ at }) => at));
    this.version++;
    this.#model.onChange();
  }

  /** The selected agents, or all of them if none is selected. */
  get chosen() {
    const { agents } = this.#model.work;
    const selected = agents.filter(({ at }) => this.selected.has(at));
    return new Set(selected.length > 0 ? selected : agents);
  }

  /** Puts every agent back where it began. */
  restart() {
    [this.#agents, this.#work, this.isPaused] = [[], undefined, false];
    this.#model.onChange();
  }

  /** Does a frame's work. @param {number} speed @returns Whether it needs another frame. */
  advance(speed) {
    const now = performance.now();
    const share = Math.min((now - this.#frameTime) / this.#tickMillis, 1);
    const isAwake = this.#ticksToRest > 0 && !this.isPaused;
    this.#frameTime = now;
    if (isAwake) {
      const [positions, latest] = [this.positions, this.#latest];
      for (let at = 0; at < positions.length; at++) positions[at] += (latest[at] - positions[at]) * share;
      this.version++;
    }
    if (!this.#isTicking && (this.isBehind || (isAwake && now - this.#tickTime >= TICK_MILLIS))) {
      this.#tickMillis = Math.min(Math.max(now - this.#tickTime, TICK_MILLIS), LONGEST_TICK_MILLIS);
      this.#tickTime = now;
      this.#tick(isAwake ? (this.#tickMillis * speed) / 1000 : 0);
    }
    return isAwake || this.isBehind;
  }

  /** @param {object} action */
  #call(action) {
    return this.#model.engine.call({ command: "crowd", action });
  }

  /** @param {number} seconds */
  async #tick(seconds) {
    [this.#isChanging, this.#isTicking] = [this.isBehind, true];
    try {
      if (this.#isChanging) await this.#sendChanges().catch((error) => this.#refuse(error));
      const { positions, states, millis } = /** @type {Pick<Crowd, "positions" | "states" | "millis">} */ (await this.#call({ verb: "tick", seconds }));
      if (this.#isChanging) this.positions = positions.slice();
      [this.#latest, this.states, this.millis] = [positions, states, millis];
      const isUnderWay = this.#isChanging || UNDER_WAY.some((state) => states.includes(state));
      this.#ticksToRest = isUnderWay ? TICKS_TO_REST : this.#ticksToRest - 1;
      this.version++;
    } catch (error) {
      this.isPaused = true;
      this.#model.report(error);
    } finally {
      this.#isChanging = this.#isTicking = false;
    }
  }

  /** The engine would advise a smaller radius, which a grid's agents cannot be given here. @param {unknown} error */
  #refuse(error) {
    const lacksRoom = this.#model.scene.kind === "grid" && String(error).includes("smaller radius");
    this.#model.report(lacksRoom ? "an agent has no room to stand; erase some walls, and press Rewind" : error);
  }

  /** New agents and orders are added. After any other change the crowd is made anew, with each agent where it now stands. */
  #sendChanges() {
    const [model, old, { agents }] = [this.#model, this.#agents, this.#model.work];
    model.sendEdits();
    const [basis, homes] = [JSON.stringify([model.resets, model.costOption]), agents.map(({ at }) => at)];
    const staysValid = (/** @type {Agent} */ { at, to }, /** @type {number} */ agent) => at === homes[agent] && (!to || agents[agent].to);
    const kept = basis === this.#basis && old.every(staysValid) ? old : [];
    const standing = new Map(this.shown.map(({ at }, agent) => [at, [...this.#latest.subarray(3 * agent, 3 * agent + 3)]]));
    // Agents that differ a little in speed look less like a machine.
    const added = homes.map((at, agent) => ({ at: standing.get(at) ?? at, speed: this.radius * RADII_A_SECOND * (1 + (((agent * 7) % 5) - 2) / 15) }));
    /** @type {Map<string, [number[], number[]]>} */
    const groups = new Map();
    agents.forEach(({ to }, agent) => {
      if (!to || to === kept[agent]?.to) return;
      if (!groups.has(String(to))) groups.set(String(to), [to, []]);
      groups.get(String(to))?.[1].push(agent);
    });
    [this.#agents, this.#basis, this.#work] = [agents, basis, model.work];
    return Promise.all([
      kept.length === 0 && this.#call({ verb: "clear" }),
      this.#call({ verb: "add", agents: added.slice(kept.length), radius: this.radius, options: { ...model.costOption } }),
      this.#call({ verb: "order", groups: [...groups.values()] }),
    ]);
  }
}
