// The open map, its queries and their results. It sends every change to the engine.

/** @import { Engine } from "../engine/engine.js" */
/** @import { Link, MapPoint, Recording, Scene } from "../engine/types.js" */
/** @import { DrawableMap } from "../maps/types.js" */
/** @import { Method, Setup } from "./types.js" */

import { Replay } from "../engine/replay.js";
import { GraphMap } from "../maps/graph.js";
import { GridMap } from "../maps/grid.js";
import { MeshMap } from "../maps/mesh.js";
import { messageOf } from "../util/format.js";
import { choicesFor, validChoice } from "./choices.js";

/** The engine has the same limit. */
const MAX_UNDOS = 100;

/** @type {(a: MapPoint, b: MapPoint) => boolean} */
export const isSamePoint = (a, b) => a.every((at, axis) => at === b[axis]);

/** @type {(value: unknown, max: number) => number} */
const clampFromOne = (value, max) => Math.min(Math.max(Number(value) || 1, 1), max);

export class Model {
  /** The step that is shown. Infinity means the last step, however long the search is. */
  step = Infinity;
  /** For each pane, its search or an error message. @type {(Replay | string | undefined)[]} */
  results = [];
  /** Counts the changes to the map. */
  mapVersion = 0;
  undos = 0;
  isSearching = false;
  /** The last query of each pane. @type {string[]} */
  #lastQueries = [];
  #engine;
  #onChange;

  /**
   * A setup may come from a link, so anything in it that does not fit the map takes its default.
   * @param {{engine: Engine, scene: Scene}} opened @param {Setup} setup @param {() => void} onChange
   */
  constructor({ engine, scene }, setup, onChange) {
    this.#engine = engine;
    this.#onChange = onChange;
    this.scene = scene;
    const choices = (this.choices = choicesFor(scene));
    this.moves = validChoice(setup.moves, choices.moves, "8");
    this.size = Math.round(clampFromOne(setup.size, 16));
    this.map = drawableMap(scene, this.moves);
    this.ends = scene.ends.map((fallback, end) => {
      const given = setup.ends?.[end];
      return Array.isArray(given) && this.map.contains(given) ? given : fallback;
    });
    this.isComparing = setup.methods?.length === 2;
    /** @type {Method[]} */
    this.methods = [0, 1].map((pane) => {
      const { algorithm, heuristic, weight } = setup.methods?.[pane] ?? {};
      return {
        algorithm: validChoice(algorithm, choices.algorithm, Object.keys(choices.algorithm)[pane]),
        heuristic: validChoice(heuristic, choices.heuristic, "given"),
        weight: clampFromOne(weight, 5),
      };
    });
    if (typeof setup.step === "number") this.step = Math.max(Math.floor(setup.step), 0);
  }

  /** @returns {Setup} */
  get setup() {
    const { ends, moves, size, step } = this;
    return { ends, moves, size, methods: this.methods.slice(0, this.paneCount), step: step === Infinity ? null : step };
  }

  get paneCount() {
    return this.isComparing ? 2 : 1;
  }

  /** The number of steps of the longer search. */
  get steps() {
    return Math.max(this.replay(0)?.steps ?? 0, (this.isComparing && this.replay(1)?.steps) || 0);
  }

  /** @param {number} pane */
  replay(pane) {
    const result = this.results[pane];
    return result instanceof Replay ? result : undefined;
  }

  /** @param {number} step */
  seek(step) {
    this.step = step >= this.steps ? Infinity : Math.max(step, 0);
    this.#onChange();
  }

  /** @param {number} end 0 for the start, 1 for the goal. @param {MapPoint} point */
  moveEnd(end, point) {
    if (isSamePoint(this.ends[end], point)) return;
    this.ends[end] = point;
    this.queryChanged();
  }

  /** @param {string} moves */
  setMoves(moves) {
    this.moves = moves;
    this.map = drawableMap(this.scene, moves);
    this.queryChanged();
  }

  /** Call this after any change to the query. It searches again, and shows the last step. */
  queryChanged() {
    this.step = Infinity;
    this.search();
  }

  /** Saves the map as it is now, for `undo`. */
  checkpoint() {
    this.undos = Math.min(this.undos + 1, MAX_UNDOS);
    return this.#engine.call({ command: "checkpoint" });
  }

  async undo() {
    if (this.undos === 0) return;
    this.undos--;
    this.scene = /** @type {Scene} */ (await this.#engine.call({ command: "undo" }));
    this.mapVersion++;
    this.setMoves(this.moves);
  }

  /** @param {MapPoint[]} cells @param {number} cost From 1 to 9, or Infinity for a wall. */
  async paint(cells, cost) {
    if (this.map instanceof GridMap) this.map.setCosts(cells, cost);
    const terrain = cost === Infinity ? "#" : cost === 1 ? "." : String(cost);
    // On an inflated map other cells change too, and the engine sends them all.
    const { costs } = /** @type {{costs?: Float32Array}} */ (await this.#edit({ command: "paint", cells, terrain }));
    if (costs && this.map instanceof GridMap) {
      this.map.replaceCosts(costs);
      this.#onChange();
    }
  }

  /** @param {Pick<Link, "from" | "to">} link @param {number} [cost] Without a cost, the link is removed. */
  link({ from, to }, cost) {
    this.scene.links = this.scene.links.filter((link) => !isSamePoint(link.from, from) || !isSamePoint(link.to, to));
    if (cost !== undefined) this.scene.links.push({ from, to, cost });
    return this.#edit({ command: "link", from, to, cost });
  }

  /** The map as a .wayfare file. */
  async save() {
    return /** @type {{bytes: Uint8Array<ArrayBuffer>}} */ (await this.#engine.call({ command: "save" })).bytes;
  }

  close() {
    this.#onChange = () => {};
    this.#engine.stop();
  }

  /** Runs one round of queries at a time, so a fast drag skips the queries that are already out of date. */
  async search() {
    this.#onChange();
    if (this.isSearching) return;
    this.isSearching = true;
    for (let isStale = true; isStale; ) {
      const searches = this.methods.slice(0, this.paneCount).flatMap((method, pane) => this.#searchPane(pane, method) ?? []);
      isStale = searches.length > 0;
      await Promise.all(searches);
    }
    this.isSearching = false;
    this.#onChange();
  }

  /** @param {number} pane @param {Method} method */
  #searchPane(pane, method) {
    const options = { ...method, ...(this.scene.kind === "grid" && { moves: this.moves, size: this.size }) };
    const command = { command: "search", pane, from: this.ends[0], to: this.ends[1], options };
    // An unchanged query is not sent again. D* Lite would have nothing to do, and its repair would leave the screen.
    const query = JSON.stringify([command, this.mapVersion]);
    if (query === this.#lastQueries[pane]) return null;
    this.#lastQueries[pane] = query;
    const replayOf = (/** @type {unknown} */ reply) => {
      const recording = /** @type {Recording} */ (reply);
      return new Replay(recording, this.map.nodeCount(recording), options.weight);
    };
    return this.#engine.call(command).then(replayOf, messageOf).then((result) => {
      this.results[pane] = result;
      this.#onChange();
    });
  }

  /** @param {object} command */
  #edit(command) {
    const done = this.#engine.call(command);
    this.mapVersion++;
    this.queryChanged();
    return done;
  }
}

/** @param {Scene} scene @param {string} moves @returns {DrawableMap} */
function drawableMap(scene, moves) {
  if (scene.kind === "grid") return new GridMap(scene, moves);
  return scene.kind === "graph" ? new GraphMap(scene) : new MeshMap(scene);
}
