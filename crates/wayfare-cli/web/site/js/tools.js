// The toolbar, and what each tool does with a stroke over the map.

/** @import { Stage } from "./stage.js" */
/** @import { Place } from "./types.js" */

import { button, find, numberIn } from "./dom.js";
import { GridBoard } from "./grid-board.js";
import { isSame } from "./model.js";
import { notify } from "./notice.js";

/** @typedef {{move: (place: Place) => void, end?: (place: Place) => void}} Stroke */

const ZOOM_STEP = 1.5;

/** @param {string} selector */
const setting = (selector) => numberIn(find(selector, HTMLInputElement));

export class Tools {
  #stage;
  #radios = [...find("#tools", HTMLElement).querySelectorAll("input")];

  /** @param {Stage} stage */
  constructor(stage) {
    this.#stage = stage;
    this.#radios.forEach((radio, index) => radio.addEventListener("change", () => this.choose(index)));
    const undo = button("#undo", () => this.undo());
    button("#zoom-in", () => this.zoom(1));
    button("#zoom-out", () => this.zoom(-1));
    button("#zoom-fit", () => this.zoom(-Infinity));
    stage.onFrame.push(() => (undo.disabled = stage.model.undos === 0));
    stage.onOpen.push(() => {
      const isGrid = stage.model.scene.kind === "grid";
      for (const radio of this.#radios) radio.disabled = !isGrid && radio.value !== "pan";
      this.choose(this.#radios.findIndex((radio) => !radio.disabled));
    });
  }

  get current() {
    return this.#radios.find((radio) => radio.checked)?.value ?? "pan";
  }

  /** @param {number} index */
  choose(index) {
    if (this.#radios[index].disabled) return;
    this.#radios[index].checked = true;
    document.body.dataset.tool = this.current;
    for (const label of document.querySelectorAll("label")) {
      label.hidden = label.dataset.tools?.includes(this.current) === false;
    }
    this.cancel();
  }

  /** Drops a teleporter that has no exit yet. */
  cancel() {
    this.#stage.entrance = null;
    this.#stage.redraw();
  }

  undo() {
    this.#stage.busy(this.#stage.model.undo()).catch(notify);
  }

  /** @param {number} steps */
  zoom(steps) {
    const { camera, cursor, model } = this.#stage;
    camera.move(ZOOM_STEP ** steps, cursor ? camera.toScreen(model.board.pointOf(cursor)) : undefined);
    this.#stage.redraw();
  }

  /** Uses the tool at a place, and then wherever the stroke moves. @param {Place} place @returns {Stroke | null} */
  begin(place) {
    const { board } = this.#stage.model;
    if (!(board instanceof GridBoard) || this.current === "pan") return null;
    const stroke = this.current === "link" ? this.#linking(place) : this.#painting(board, place);
    stroke.move(place);
    return stroke;
  }

  /** A teleporter is one drag, or two presses. @param {Place} pressed @returns {Stroke} */
  #linking(pressed) {
    const stage = this.#stage;
    const isSecondPress = stage.entrance !== null;
    const from = (stage.entrance ??= pressed);
    return {
      move: (place) => stage.point(place),
      end: (to) => {
        if (!isSame(from, to)) Promise.all([stage.model.remember(), stage.model.link({ from, to }, setting("#link-cost"))]).catch(notify);
        if (!isSame(from, to) || isSecondPress) this.cancel();
      },
    };
  }

  /** @param {GridBoard} board @param {Place} last @returns {Stroke} */
  #painting(board, last) {
    const { model } = this.#stage;
    const tool = this.current;
    const cost = tool === "wall" ? Infinity : tool === "erase" ? 1 : setting("#terrain-cost");
    let isRemembered = false;
    return {
      move: (place) => {
        const swept = sweep(last, place, setting("#brush"));
        last = place;
        const isSpared = (/** @type {Place} */ cell) => tool === "wall" && model.ends.some((end) => isSame(end, cell));
        const cells = [...swept.values()].filter((cell) => board.holds(cell) && board.costAt(cell) !== cost && !isSpared(cell));
        const links = model.scene.links.filter(({ from, to }) => tool === "erase" && (swept.has(`${from}`) || swept.has(`${to}`)));
        if (cells.length + links.length === 0) return;
        Promise.all([
          isRemembered || model.remember(),
          cells.length > 0 && model.paint(cells, cost),
          ...links.map((link) => model.link(link)),
        ]).catch(notify);
        isRemembered = true;
      },
    };
  }
}

/** The cells, by name, that a square brush covers on a straight line. @param {Place} from @param {Place} to @param {number} brush */
function sweep(from, to, brush) {
  /** @type {Map<string, Place>} */
  const cells = new Map();
  const steps = Math.max(Math.abs(to[0] - from[0]), Math.abs(to[1] - from[1]), 1);
  for (let step = 0; step <= steps; step++) {
    const [left, top] = from.map((at, axis) => Math.round(at + ((to[axis] - at) * step) / steps) - ((brush - 1) >> 1));
    for (let y = top; y < top + brush; y++) {
      for (let x = left; x < left + brush; x++) cells.set(`${x},${y}`, [x, y]);
    }
  }
  return cells;
}
