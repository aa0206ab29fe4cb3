// The open map. It keeps the picture and the engine in step with the work's edits.

/** @import { Engine } from "../engine/engine.js" */
/** @import { Edit, MapPoint, Query, Scene } from "../engine/types.js" */
/** @import { Draft, Work } from "./types.js" */

import { GridMap } from "../maps/grid.js";
import { isSameList, startsWith } from "../util/maths.js";
import { notify } from "../util/notice.js";
import { choicesFor } from "./choices.js";
import { Crowd } from "./crowd.js";
import { Drive } from "./drive.js";
import { Fleet } from "./fleet.js";
import { Searches } from "./searches.js";
import { checked, drawableMap, modeOf } from "./work.js";

export class Model {
  /** Counts the changes to the picture of the map. */
  mapVersion = 0;
  /** Counts the times that the engine's map was made anew, which loses its plans and its crowd. */
  resets = 0;
  #unedited;
  /** The edits that the engine has. @type {Edit[]} */
  #sent = [];
  #isOpen = true;

  /** @param {{engine: Engine, scene: Scene}} opened @param {Draft} draft @param {() => void} onChange */
  constructor({ engine, scene }, draft, onChange) {
    const { work, rounds } = checked(draft, scene);
    this.engine = engine;
    this.onChange = onChange;
    this.#unedited = scene;
    this.choices = choicesFor(scene);
    this.work = work;
    this.scene = copyOf(scene);
    this.map = drawableMap(this.scene, work.moves);
    this.#draw(work.edits);
    this.crowd = new Crowd(this);
    this.fleet = new Fleet(this);
    this.drive = new Drive(this);
    this.searches = new Searches(this, rounds);
    if (typeof draft.step === "number") this.searches.step = Math.max(Math.floor(draft.step), 0);
    this.searches.update();
  }

  get paneCount() {
    return this.work.isComparing && modeOf(this.work) === "search" ? 2 : 1;
  }

  /** @param {Work} work Other work on the same source. */
  show(work) {
    const { edits, moves } = this.work;
    this.work = work;
    const isAdded = startsWith(work.edits, edits) && moves === work.moves;
    if (!isAdded) {
      this.scene = copyOf(this.#unedited);
      this.map = drawableMap(this.scene, work.moves);
    }
    if (!isAdded || work.edits.length > edits.length) this.#draw(work.edits.slice(isAdded ? edits.length : 0));
    this.searches.step = Infinity;
    this.searches.update();
  }

  /** The costs of areas, as an option. */
  get costOption() {
    const costs = Object.entries(this.work.costs).filter(([, cost]) => cost !== 1);
    return costs.length > 0 ? { cost: Object.fromEntries(costs) } : undefined;
  }

  /** @param {number} pane @param {MapPoint} start @returns {Query} */
  query(pane, start = this.work.ends[0]) {
    const { ends, methods, moves, size } = this.work;
    return { ends: [start, ends[1]], options: { ...methods[pane], ...(this.scene.kind === "grid" && { moves, size }), ...this.costOption } };
  }

  /** Gives the engine the work's edits, or the first of them. @param {number} count */
  sendEdits(count = Infinity) {
    const edits = this.work.edits.slice(0, count);
    if (isSameList(edits, this.#sent)) return;
    const isWholeList = !startsWith(edits, this.#sent);
    const command = { command: "edit", edits: edits.slice(isWholeList ? 0 : this.#sent.length), isWholeList };
    this.#sent = edits;
    this.resets += Number(isWholeList);
    this.engine.call(command).then((reply) => {
      // On an inflated map other cells change too, and the engine sends them all.
      const { costs } = /** @type {{costs?: Float32Array}} */ (reply);
      if (!costs || !(this.map instanceof GridMap) || !isSameList(edits, this.work.edits)) return;
      this.map.replaceCosts(costs);
      this.mapVersion++;
      this.onChange();
    }, (error) => this.report(error));
  }

  /** The edited map as a .wayfare file, and the ends as that file names them. */
  async save() {
    const { edits, ends, moves } = this.work;
    const hexes = moves.startsWith("hex") ? moves : null;
    return /** @type {{bytes: Uint8Array<ArrayBuffer>, ends: unknown[]}} */ (await this.engine.call({ command: "save", edits, ends, hexes }));
  }

  /** Shows an error, unless it only says that this map has been closed. @param {unknown} error */
  report(error) {
    if (this.#isOpen) notify(error);
  }

  close() {
    this.#isOpen = false;
    this.engine.stop();
  }

  /** @param {Edit[]} edits */
  #draw(edits) {
    const { map, scene } = this;
    for (const edit of edits) {
      if ("cells" in edit) {
        if (map instanceof GridMap) map.setCosts(edit.cells, edit.cost ?? Infinity);
      } else {
        const { from, to, cost } = edit;
        const others = scene.links.filter((link) => !isSameList(link.from, from) || !isSameList(link.to, to));
        scene.links = cost === null ? others : [...others, { from, to, cost }];
      }
    }
    this.mapVersion++;
  }
}

/** @param {Scene} scene @returns {Scene} */
const copyOf = (scene) => (scene.kind === "grid" ? { ...scene, costs: scene.costs.slice() } : scene);
