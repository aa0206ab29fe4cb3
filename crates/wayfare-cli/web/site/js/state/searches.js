// The searches of the two panes, and the step at which they are shown.

/** @import { Explanation, MapPoint, Query, Recording } from "../engine/types.js" */
/** @import { Model } from "./model.js" */
/** @import { Round } from "./types.js" */

import { Replay } from "../engine/replay.js";
import { messageOf } from "../util/format.js";
import { MAX_ROUNDS, modeOf } from "./work.js";

export class Searches {
  /** The step that is shown. Infinity means the last step, however long the search is. */
  step = Infinity;
  /** For each pane, its search or an error message. @type {(Replay | string | undefined)[]} */
  results = [];
  /** If there is no path: the fewest walls whose removal would open one. Null until the engine has said. @type {MapPoint[] | null} */
  walls = null;
  /** The rounds since the last new plan. What D* Lite repairs depends on them all, so a shared link repeats them. @type {Round[]} */
  rounds = [];
  isRunning = false;
  #model;
  #toRepeat;
  /** All that a plan of D* Lite is tied to. */
  #plan = "";

  /** @param {Model} model @param {Round[]} toRepeat */
  constructor(model, toRepeat) {
    this.#model = model;
    this.#toRepeat = [...toRepeat];
  }

  /** The number of steps of the longer search. */
  get steps() {
    return Math.max(...this.#panes.map((pane) => this.replay(pane)?.steps ?? 0));
  }

  get #panes() {
    return [0, 1].slice(0, this.#model.paneCount);
  }

  /** @param {number} pane */
  replay(pane) {
    const result = this.results[pane];
    return result instanceof Replay ? result : undefined;
  }

  /** @param {number} step */
  seek(step) {
    this.step = step >= this.steps ? Infinity : Math.max(step, 0);
    this.#model.onChange();
  }

  /** Runs one round at a time, so a fast drag skips the queries that are already out of date. */
  async update() {
    this.#model.onChange();
    if (this.isRunning) return;
    this.isRunning = true;
    for (let task = this.#nextTask(); task; task = this.#nextTask()) await task;
    this.isRunning = false;
    this.#model.onChange();
  }

  /** @param {number} pane */
  async explain(pane) {
    return /** @type {Explanation} */ (await this.#model.engine.call({ command: "explain", query: this.#model.query(pane) }));
  }

  /** Runs the search that the engine has skipped, because it knew that there is no path or had nothing to repair. @param {number} pane */
  async searchAnyway(pane) {
    const [skipped, query] = [this.replay(pane), this.#model.query(pane)];
    if (skipped?.recording.reason !== "unreachable") {
      this.#plan = "";
      return this.update();
    }
    const recording = /** @type {Recording} */ (await this.#model.engine.call({ command: "exhaust", query }));
    const { reason, verdict } = skipped.recording;
    if (this.results[pane] === skipped) this.results[pane] = this.#replayOf({ ...recording, reason, verdict }, query);
  }

  /** Returns null if the results are up to date. */
  #nextTask() {
    const [model, { edits, ends }] = [this.#model, this.#model.work];
    if (modeOf(model.work) !== "search") return null;
    const round = this.#toRepeat.shift() ?? { edits: edits.length, start: ends[0] };
    model.sendEdits(round.edits);
    const queries = this.#panes.map((pane) => model.query(pane, round.start));
    const plan = JSON.stringify([model.resets, ends[1], queries.map(({ options }) => options)]);
    const isFresh = plan !== this.#plan || this.rounds.length >= MAX_ROUNDS;
    // An unchanged query is not sent again. D* Lite would have nothing to do, and its repair would leave the screen.
    if (!isFresh && JSON.stringify(round) === JSON.stringify(this.rounds.at(-1))) return this.walls ? null : this.#findWalls();
    const isRepaired = queries.some(({ options }) => options.algorithm === "dstar-lite");
    [this.#plan, this.walls, this.rounds] = [plan, null, isFresh || !isRepaired ? [round] : [...this.rounds, round]];
    return Promise.all(queries.map((query, pane) => this.#search(pane, query, isFresh)));
  }

  /** @param {number} pane @param {Query} query @param {boolean} isFresh */
  async #search(pane, query, isFresh) {
    const reply = this.#model.engine.call({ command: "search", pane, query, isFresh: isFresh && query.options.algorithm === "dstar-lite" });
    this.results[pane] = await reply.then((recording) => this.#replayOf(/** @type {Recording} */ (recording), query), messageOf);
    this.#model.onChange();
  }

  async #findWalls() {
    const isParted = this.#model.scene.kind === "grid" && this.replay(0)?.recording.reason === "unreachable";
    this.walls = isParted ? await this.explain(0).then(({ walls }) => walls, () => []) : [];
  }

  /** @param {Recording} recording @param {Query} query */
  #replayOf(recording, { options }) {
    return new Replay(recording, this.#model.map.nodeCount(recording), Number(options.weight));
  }
}
