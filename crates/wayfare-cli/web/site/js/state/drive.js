// The vehicle's search, which the engine does a slice at a time, and the vehicle as it follows the route.

/** @import { DriveReport, Pose } from "../engine/types.js" */
/** @import { Model } from "./model.js" */

import { distance, isSameList } from "../util/maths.js";
import { VEHICLES } from "./vehicles.js";
import { modeOf } from "./work.js";

const CELLS_PER_SECOND = 14;
/** A turn of this many degrees takes at least as long as driving one cell. */
const DEGREES_PER_CELL = 10;
/** A longer gap between two frames means that the page was not animating. */
const MAX_FRAME_MILLIS = 200;

/** The step from one pose to the next, turning the shorter way. @type {(from: Pose, to: Pose) => Pose} */
const change = (from, to) => [to[0] - from[0], to[1] - from[1], ((to[2] - from[2] + 540) % 360) - 180];

export class Drive {
  /** What the engine last said. @type {DriveReport | undefined} */
  report;
  isPaused = false;
  /** Counts the changes, so that a view knows when to redraw. */
  version = 0;
  #model;
  /** What the last search was begun for. @type {unknown[]} */
  #basis = [];
  #isAsking = false;
  /** The poses of the route. @type {Pose[]} */
  #path = [];
  /** How far along them the vehicle is, as an index with a fraction. */
  #place = 0;
  #frameTime = 0;

  /** @param {Model} model */
  constructor(model) {
    this.#model = model;
  }

  /** The start and the goal, each in the middle of its cell. @returns {Pose[]} */
  get ends() {
    const { ends, headings } = this.#model.work;
    return ends.map(([x, y], end) => [x + 0.5, y + 0.5, headings[end]]);
  }

  /** True until the search that the work asks for has ended. */
  get isBehind() {
    return modeOf(this.#model.work) === "vehicle" && (this.#isAsking || this.#isStale || this.report?.isDone === false);
  }

  get #wanted() {
    const { edits, vehicle } = this.#model.work;
    return [edits, vehicle, String(this.ends)];
  }

  get #isStale() {
    return !isSameList(this.#wanted, this.#basis);
  }

  /** The share of the route's poses that the vehicle has passed, or null if there is no route. */
  get progress() {
    return this.#path.length > 0 ? (this.#place + 1) / this.#path.length : null;
  }

  /** Where the vehicle is. */
  get pose() {
    const index = Math.floor(this.#place);
    const [from = this.ends[0], to = from] = this.#path.slice(index, index + 2);
    return change(from, to).map((step, part) => from[part] + step * (this.#place - index));
  }

  /** Puts the vehicle back at the start. */
  rewind() {
    [this.#place, this.isPaused] = [0, false];
    this.version++;
    this.#model.onChange();
  }

  /** Does a frame's work. @returns Whether it needs another frame. */
  advance() {
    const now = performance.now();
    const millis = Math.min(now - this.#frameTime, MAX_FRAME_MILLIS);
    this.#frameTime = now;
    if (this.isBehind && !this.#isAsking) this.#ask();
    if (this.isPaused || (this.progress ?? 1) === 1) return false;
    this.#move((CELLS_PER_SECOND * millis) / 1000);
    return true;
  }

  /** @param {number} cells */
  #move(cells) {
    while (cells > 0 && this.#place < this.#path.length - 1) {
      const index = Math.floor(this.#place);
      const [dx, dy, degrees] = change(this.#path[index], this.#path[index + 1]);
      const length = Math.max(distance([0, 0], [dx, dy]), Math.abs(degrees) / DEGREES_PER_CELL);
      const left = (index + 1 - this.#place) * length;
      this.#place = cells < left ? this.#place + cells / length : index + 1;
      cells -= left;
    }
    this.version++;
  }

  async #ask() {
    const model = this.#model;
    const action = this.#isStale ? { verb: "begin", poses: this.ends, ...VEHICLES[model.work.vehicle] } : { verb: "continue" };
    [this.#isAsking, this.#basis] = [true, this.#wanted];
    try {
      model.sendEdits();
      this.report = /** @type {DriveReport} */ (await model.engine.call({ command: "vehicle", action }));
    } catch (error) {
      this.report = undefined;
      model.report(error);
    }
    this.#path = this.report?.isDone ? this.report.legs.flatMap(({ poses }) => poses) : [];
    [this.#isAsking, this.#place] = [false, 0];
    this.version++;
    model.onChange();
  }
}
