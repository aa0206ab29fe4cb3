// The map in play, what is asked of it and the answers, kept in step with the engine.

/** @import { Engine } from "./engine.js" */
/** @import { Board, Link, Method, Place, Recording, Scene, Setup } from "./types.js" */

import { choicesFor, chosen } from "./choices.js";
import { messageOf } from "./format.js";
import { GraphBoard } from "./graph-board.js";
import { GridBoard } from "./grid-board.js";
import { MeshBoard } from "./mesh-board.js";
import { Replay } from "./replay.js";

/** As many as the engine keeps. */
const MAX_UNDOS = 100;

/** @type {(a: Place, b: Place) => boolean} */
export const isSame = (a, b) => a.every((at, axis) => at === b[axis]);

/** @type {(value: unknown, most: number) => number} */
const fromOneTo = (value, most) => Math.min(Math.max(Number(value) || 1, 1), most);

export class Model {
  /** The step that is shown. Infinity is the end, however long the search becomes. */
  step = Infinity;
  /** For each side, its search or why it was refused. @type {(Replay | string | undefined)[]} */
  results = [];
  /** Counts the changes to the map. */
  edition = 0;
  undos = 0;
  isSearching = false;
  /** The last query of each side. @type {string[]} */
  #asked = [];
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
    this.moves = chosen(setup.moves, choices.moves, "8");
    this.size = Math.round(fromOneTo(setup.size, 16));
    this.board = boardFor(scene, this.moves);
    this.ends = scene.ends.map((usual, end) => {
      const given = setup.ends?.[end];
      return Array.isArray(given) && this.board.holds(given) ? given : usual;
    });
    this.isComparing = setup.methods?.length === 2;
    /** @type {Method[]} */
    this.methods = [0, 1].map((side) => {
      const { algorithm, heuristic, weight } = setup.methods?.[side] ?? {};
      return {
        algorithm: chosen(algorithm, choices.algorithm, Object.keys(choices.algorithm)[side]),
        heuristic: chosen(heuristic, choices.heuristic, "given"),
        weight: fromOneTo(weight, 5),
      };
    });
    if (typeof setup.step === "number") this.step = Math.max(Math.floor(setup.step), 0);
  }

  /** @returns {Setup} */
  get setup() {
    const { ends, moves, size, step } = this;
    return { ends, moves, size, methods: this.methods.slice(0, this.sideCount), step: step === Infinity ? null : step };
  }

  get sideCount() {
    return this.isComparing ? 2 : 1;
  }

  /** The steps of the longer search. */
  get steps() {
    return Math.max(this.replay(0)?.steps ?? 0, (this.isComparing && this.replay(1)?.steps) || 0);
  }

  /** @param {number} side */
  replay(side) {
    const result = this.results[side];
    return result instanceof Replay ? result : undefined;
  }

  /** @param {number} step */
  seek(step) {
    this.step = step >= this.steps ? Infinity : Math.max(step, 0);
    this.#onChange();
  }

  /** @param {number} end 0 for the start, 1 for the goal. @param {Place} place */
  moveEnd(end, place) {
    if (isSame(this.ends[end], place)) return;
    this.ends[end] = place;
    this.change();
  }

  /** @param {string} moves */
  setMoves(moves) {
    this.moves = moves;
    this.board = boardFor(this.scene, moves);
    this.change();
  }

  /** Follows any change to the query, and shows the new search finished. */
  change() {
    this.step = Infinity;
    this.search();
  }

  /** Marks the map as it is, for `undo`. */
  remember() {
    this.undos = Math.min(this.undos + 1, MAX_UNDOS);
    return this.#engine.call({ command: "remember" });
  }

  async undo() {
    if (this.undos === 0) return;
    this.undos--;
    this.scene = /** @type {Scene} */ (await this.#engine.call({ command: "undo" }));
    this.edition++;
    this.setMoves(this.moves);
  }

  /** @param {Place[]} cells @param {number} cost From 1 to 9, or Infinity for a wall. */
  paint(cells, cost) {
    if (this.board instanceof GridBoard) this.board.setCosts(cells, cost);
    const terrain = cost === Infinity ? "#" : cost === 1 ? "." : String(cost);
    return this.#edit({ command: "paint", cells, terrain });
  }

  /** @param {Pick<Link, "from" | "to">} link @param {number} [cost] With none, the link is removed. */
  link({ from, to }, cost) {
    this.scene.links = this.scene.links.filter((link) => !isSame(link.from, from) || !isSame(link.to, to));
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

  /** Runs one round of queries at a time, and so skips those that a drag has already outdated. */
  async search() {
    this.#onChange();
    if (this.isSearching) return;
    this.isSearching = true;
    for (let isStale = true; isStale; ) {
      const searches = this.methods.slice(0, this.sideCount).flatMap((method, side) => this.#ask(side, method) ?? []);
      isStale = searches.length > 0;
      await Promise.all(searches);
    }
    this.isSearching = false;
    this.#onChange();
  }

  /** @param {number} side @param {Method} method */
  #ask(side, method) {
    const options = { ...method, ...(this.scene.kind === "grid" && { moves: this.moves, size: this.size }) };
    const command = { command: "search", side, from: this.ends[0], to: this.ends[1], options };
    // Asked the same again, D* Lite would have nothing left to do, and its repair would vanish from the screen.
    const query = JSON.stringify([command, this.edition]);
    if (query === this.#asked[side]) return null;
    this.#asked[side] = query;
    const replayOf = (/** @type {unknown} */ reply) => {
      const recording = /** @type {Recording} */ (reply);
      return new Replay(recording, this.board.nodeCount(recording), options.weight);
    };
    return this.#engine.call(command).then(replayOf, messageOf).then((result) => {
      this.results[side] = result;
      this.#onChange();
    });
  }

  /** @param {object} command */
  #edit(command) {
    const done = this.#engine.call(command);
    this.edition++;
    this.change();
    return done;
  }
}

/** @param {Scene} scene @param {string} moves @returns {Board} */
function boardFor(scene, moves) {
  if (scene.kind === "grid") return new GridBoard(scene, moves);
  return scene.kind === "graph" ? new GraphBoard(scene) : new MeshBoard(scene);
}
