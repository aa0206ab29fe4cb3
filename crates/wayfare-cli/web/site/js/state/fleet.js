// The robots as they move. The work says how many there are and how they plan, and the engine gives them their goals.

/** @import { FleetReport } from "../engine/types.js" */
/** @import { Model } from "./model.js" */

const STEP_MILLIS = 200;

export class Fleet {
  /** What the engine last said. @type {FleetReport | undefined} */
  report;
  /** How far the robots have glided from their last cells to those of the report, from 0 to 1. */
  share = 1;
  isPaused = false;
  /** Counts the changes, so that a view knows when to redraw. */
  version = 0;
  #model;
  /** The cells of the report before. @type {Uint32Array} */
  #before = new Uint32Array();
  /** If this changes, the engine needs new robots. */
  #basis = "";
  #isAsking = false;
  #isPlacing = false;
  #isHurried = false;
  #frameTime = 0;

  /** @param {Model} model */
  constructor(model) {
    this.#model = model;
  }

  /** True until the picture shows the robots that the work asks for. */
  get isBehind() {
    return this.#model.work.isFleet && (this.#isPlacing || this.#basis !== JSON.stringify(this.#placing));
  }

  /** Robots do not move diagonally. */
  get #placing() {
    const { robots, moves } = this.#model.work;
    return { verb: "place", count: robots, options: { moves: moves.startsWith("hex") ? moves : "4" } };
  }

  /** Where each robot is drawn, with its cell, its goal and an index of `ROBOT_STATES`. */
  get robots() {
    const { report, share } = this;
    if (!report) return [];
    const { map } = this.#model;
    return Array.from(report.states, (state, robot) => {
      const [last, cell, goal] = [this.#before, report.cells, report.goals].map((cells) => [cells[2 * robot], cells[2 * robot + 1]]);
      const [from, to] = [last, cell].map((point) => map.positionOf(point));
      return { position: from.map((at, axis) => at + (to[axis] - at) * share), cell, goal, state };
    });
  }

  /** Puts the robots on the map again. */
  restart() {
    [this.#basis, this.isPaused] = ["", false];
    this.#model.onChange();
  }

  /** Sets out on the best plan so far. */
  hurry() {
    [this.#isHurried, this.isPaused] = [true, false];
    this.#model.onChange();
  }

  /** Does a frame's work. @param {number} speed @returns Whether it needs another frame. */
  advance(speed) {
    const now = performance.now();
    if (!this.isPaused && this.share < 1) {
      this.share = Math.min(this.share + ((now - this.#frameTime) * speed) / STEP_MILLIS, 1);
      this.version++;
    }
    this.#frameTime = now;
    if (!this.#isAsking && (this.isBehind || (!this.isPaused && this.share === 1))) this.#ask();
    return !this.isPaused || this.isBehind;
  }

  async #ask() {
    const [model, placing] = [this.#model, this.#placing];
    [this.#isPlacing, this.#isAsking, this.#basis] = [this.isBehind, true, JSON.stringify(placing)];
    const moving = model.work.isPlannedAtOnce ? { verb: "plan", isHurried: this.#isHurried } : { verb: "step" };
    try {
      model.sendEdits();
      const report = /** @type {FleetReport} */ (await model.engine.call({ command: "fleet", action: this.#isPlacing ? placing : moving }));
      const isPlanning = Boolean(report.plan?.isPlanning);
      this.#before = ((!this.#isPlacing && this.report) || report).cells;
      // Each slice of planning is followed by the next in the next frame.
      [this.report, this.share] = [report, isPlanning || this.#isPlacing ? 1 : 0];
      this.#isHurried &&= isPlanning;
      this.version++;
    } catch (error) {
      this.isPaused = true;
      model.report(error);
    } finally {
      this.#isPlacing = this.#isAsking = false;
      if (this.isPaused) model.onChange();
    }
  }
}
