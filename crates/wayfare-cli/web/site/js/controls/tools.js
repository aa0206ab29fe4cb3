// The toolbar, and what each tool does with a stroke over the map.

/** @import { MapPoint } from "../engine/types.js" */
/** @import { App } from "../state/app.js" */

import { GridMap } from "../maps/grid.js";
import { isSamePoint } from "../state/model.js";
import { button, find, numberIn } from "../util/dom.js";
import { notify } from "../util/notice.js";

/** @typedef {{move: (point: MapPoint) => void, end?: (point: MapPoint) => void}} Stroke */

const ZOOM_STEP = 1.5;

/** @param {string} selector */
const setting = (selector) => numberIn(find(selector, HTMLInputElement));

export class Tools {
  #app;
  #radios = [...find("#tools", HTMLElement).querySelectorAll("input")];

  /** @param {App} app */
  constructor(app) {
    this.#app = app;
    this.#radios.forEach((radio, index) => radio.addEventListener("change", () => this.choose(index)));
    const undo = button("#undo", () => this.undo());
    button("#zoom-in", () => this.zoom(1));
    button("#zoom-out", () => this.zoom(-1));
    button("#zoom-fit", () => this.zoom(-Infinity));
    app.onFrame.push(() => (undo.disabled = app.model.undos === 0));
    app.onOpen.push(() => {
      const isGrid = app.model.scene.kind === "grid";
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

  /** Cancels a link whose end is not yet chosen. */
  cancel() {
    this.#app.linkStart = null;
    this.#app.redraw();
  }

  undo() {
    this.#app.busy(this.#app.model.undo()).catch(notify);
  }

  /** @param {number} steps */
  zoom(steps) {
    const { camera, cursor, model } = this.#app;
    camera.move(ZOOM_STEP ** steps, cursor ? camera.toScreen(model.map.positionOf(cursor)) : undefined);
    this.#app.redraw();
  }

  /** Begins a stroke of the current tool. Returns null if the tool does not draw. @param {MapPoint} point @returns {Stroke | null} */
  begin(point) {
    const { map } = this.#app.model;
    if (!(map instanceof GridMap) || this.current === "pan") return null;
    const stroke = this.current === "link" ? this.#linking(point) : this.#painting(map, point);
    stroke.move(point);
    return stroke;
  }

  /** A link is made by one drag, or by two presses. @param {MapPoint} pressed @returns {Stroke} */
  #linking(pressed) {
    const app = this.#app;
    const isSecondPress = app.linkStart !== null;
    const from = (app.linkStart ??= pressed);
    return {
      move: (point) => app.setCursor(point),
      end: (to) => {
        if (!isSamePoint(from, to)) Promise.all([app.model.checkpoint(), app.model.link({ from, to }, setting("#link-cost"))]).catch(notify);
        if (!isSamePoint(from, to) || isSecondPress) this.cancel();
      },
    };
  }

  /** @param {GridMap} map @param {MapPoint} last @returns {Stroke} */
  #painting(map, last) {
    const { model } = this.#app;
    const tool = this.current;
    const cost = tool === "wall" ? Infinity : tool === "erase" ? 1 : setting("#terrain-cost");
    let hasCheckpoint = false;
    return {
      move: (point) => {
        const swept = sweep(last, point, setting("#brush"));
        last = point;
        const isProtected = (/** @type {MapPoint} */ cell) => tool === "wall" && model.ends.some((end) => isSamePoint(end, cell));
        const cells = [...swept.values()].filter((cell) => map.contains(cell) && map.costAt(cell) !== cost && !isProtected(cell));
        const links = model.scene.links.filter(({ from, to }) => tool === "erase" && (swept.has(`${from}`) || swept.has(`${to}`)));
        if (cells.length + links.length === 0) return;
        Promise.all([
          hasCheckpoint || model.checkpoint(),
          cells.length > 0 && model.paint(cells, cost),
          ...links.map((link) => model.link(link)),
        ]).catch(notify);
        hasCheckpoint = true;
      },
    };
  }
}

/** The cells that a square brush covers along a straight line, keyed by "x,y". @param {MapPoint} from @param {MapPoint} to @param {number} brush */
function sweep(from, to, brush) {
  /** @type {Map<string, MapPoint>} */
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
