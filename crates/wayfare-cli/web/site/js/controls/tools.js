// The toolbar: the choice of tool, Undo and Redo, and zooming.

/** @import { App } from "../state/app.js" */
/** @import { Spot, Stroke } from "./strokes.js" */

import { modeOf } from "../state/work.js";
import { button, find } from "../util/dom.js";
import { STROKES } from "./strokes.js";

const ZOOM_STEP = 1.5;

export class Tools {
  #app;
  #radios = [...find("#tools", HTMLElement).querySelectorAll("input")];
  /** The tools that suit the map and the mode. @type {HTMLInputElement[]} */
  #offered = [];

  /** @param {App} app */
  constructor(app) {
    this.#app = app;
    for (const radio of this.#radios) radio.addEventListener("change", () => this.#choose(radio));
    const [undo, redo] = [button("#undo", () => app.travel("undo")), button("#redo", () => app.travel("redo"))];
    button("#zoom-in", () => this.zoom(1));
    button("#zoom-out", () => this.zoom(-1));
    button("#zoom-fit", () => this.zoom(-Infinity));
    app.onChange.push(() => {
      [undo.disabled, redo.disabled] = [app.history.undos.length === 0, app.history.redos.length === 0];
      this.#offer();
    });
  }

  get current() {
    return this.#radios.find((radio) => radio.checked)?.value ?? "pan";
  }

  /** True if the tool changes cells, which a tap that was meant to read one must not do. */
  get isBrush() {
    return ["wall", "terrain", "erase"].includes(this.current);
  }

  /** @param {number} place In the toolbar, from 0. */
  chooseByPlace(place) {
    if (place < this.#offered.length) this.#choose(this.#offered[place]);
  }

  /** Cancels a link whose end is not yet chosen, and the selection of agents. */
  cancel() {
    this.#app.linkStart = this.#app.box = null;
    this.#app.model.crowd.select([]);
  }

  /** @param {number} steps */
  zoom(steps) {
    const { viewpoint, camera, cursor, model } = this.#app;
    viewpoint.move(ZOOM_STEP ** steps, cursor ? camera.toScreen(model.map.positionOf(cursor)) : undefined);
    this.#app.redraw();
  }

  /** Begins a stroke of the current tool. Returns null if the tool does not draw. @param {Spot} spot @returns {Stroke | null} */
  begin(spot) {
    const stroke = STROKES[this.current]?.(this.#app, spot) ?? null;
    stroke?.move(spot);
    return stroke;
  }

  #offer() {
    const { model: { scene }, work: { isCrowd, isFleet, agents } } = this.#app;
    const [isGrid, isDriving] = [scene.kind === "grid", modeOf(this.#app.work) === "vehicle"];
    // Every move of a robot takes one step, whatever the terrain, and a vehicle takes no links.
    const facts = [scene.kind, isCrowd && "crowd", isDriving && "vehicle", isGrid && !isFleet && "terrain", isGrid && !isDriving && "links"];
    const offered = this.#radios.filter(({ dataset }) => !dataset.needs || facts.includes(dataset.needs));
    if (String(offered.map(({ value }) => value)) === String(this.#offered.map(({ value }) => value))) return;
    this.#offered = offered;
    find("#tools", HTMLElement).hidden = offered.length === 1;
    for (const radio of this.#radios) radio.labels?.[0].toggleAttribute("hidden", !offered.includes(radio));
    this.#choose(offered[(isCrowd && agents.length > 0) || isDriving ? 1 : 0]);
  }

  /** @param {HTMLInputElement} radio */
  #choose(radio) {
    radio.checked = true;
    document.body.dataset.tool = radio.value;
    for (const label of document.querySelectorAll("label")) {
      if (label.dataset.tools) label.hidden = !label.dataset.tools.includes(radio.value);
    }
    this.#app.linkStart = null;
    this.#app.redraw();
  }
}
