// The view in one pane: a picture, flat or in 3D, with the ends, the selection box and the probe over it.

/** @import { Spot } from "../controls/strokes.js" */
/** @import { MapPoint, Vec2 } from "../engine/types.js" */
/** @import { SolidPicture } from "../solid/picture.js" */
/** @import { App } from "../state/app.js" */

import { stateName } from "../engine/replay.js";
import { ALGORITHMS } from "../state/choices.js";
import { hasEnds, modeOf } from "../state/work.js";
import { find, setText } from "../util/dom.js";
import { formatNumber, messageOf } from "../util/format.js";
import { clamp, distance } from "../util/maths.js";
import { notify } from "../util/notice.js";
import { FlatPicture } from "./flat.js";

export class View {
  #app;
  #pane;
  #flat;
  /** @type {SolidPicture | undefined} */
  #solid;
  #hasAskedForSolid = false;
  #markerPixels = 0;

  /** @param {HTMLElement} element @param {App} app @param {number} pane */
  constructor(element, app, pane) {
    this.element = element;
    this.markers = [".start", ".goal"].map((end) => find(end, HTMLButtonElement, element));
    this.#app = app;
    this.#pane = pane;
    this.#flat = new FlatPicture(element, app, pane);
  }

  /** The flat picture also stands in while the 3D one loads, and in a browser that cannot show that. */
  get #picture() {
    return (this.#app.work.is3d && this.#solid) || this.#flat;
  }

  /** @param {Vec2} pixel @returns {Spot} */
  spotAt(pixel) {
    return { pixel, ...this.#picture.pick(pixel), project: (position) => this.#picture.project(position) };
  }

  /** @param {MapPoint} point @returns {Spot} */
  spotOf(point) {
    const position = this.#app.model.map.positionOf(point);
    const project = (/** @type {number[]} */ position) => this.#picture.project(position);
    return { pixel: project(point.length === 3 ? point : [position[0], 0, position[1]]), position, point, project };
  }

  /** The end whose marker is at a pixel, or -1. A browser would also give a marker the touches that land near it. @param {Vec2} pixel */
  endAt(pixel) {
    const gaps = !hasEnds(this.#app.work) ? [] : this.#app.work.ends.map((end) => distance(this.spotOf(end).pixel, pixel));
    return Math.min(...gaps) <= this.#markerPixels / 2 + 1 ? gaps.lastIndexOf(Math.min(...gaps)) : -1;
  }

  draw() {
    const { work, box } = this.#app;
    if (work.is3d && !this.#hasAskedForSolid) this.#app.busy(this.#loadSolid());
    this.element.classList.toggle("is-solid", this.#picture === this.#solid);
    this.#picture.draw();
    this.#placeMarkers();
    setText(this.#part(".probe"), this.#describe());
    const { algorithm, heuristic, weight } = work.methods[this.#pane];
    setText(this.#part(".badge"), [ALGORITHMS[algorithm], heuristic !== "auto" && heuristic, weight !== 1 && `weight ${weight}`].filter(Boolean).join(", "));
    this.#part(".box").hidden = !box;
    if (!box) return;
    const [[x, y], [u, v]] = box;
    Object.assign(this.#part(".box").style, { left: `${Math.min(x, u)}px`, top: `${Math.min(y, v)}px`, width: `${Math.abs(x - u)}px`, height: `${Math.abs(y - v)}px` });
  }

  /** @param {string} selector */
  #part(selector) {
    return find(selector, HTMLElement, this.element);
  }

  async #loadSolid() {
    this.#hasAskedForSolid = true;
    try {
      const { SolidPicture } = await import("../solid/picture.js");
      this.#solid = new SolidPicture(find(".solid", HTMLCanvasElement, this.element), this.#app, this.#pane);
    } catch (error) {
      notify(`the 3D view did not start (${messageOf(error)}), so the level is shown from above; turn on WebGL, and reload the page`);
    }
  }

  #placeMarkers() {
    const { model: { map, scene }, work: { ends }, camera } = this.#app;
    this.#markerPixels = Math.round(clamp(map.cellSize * camera.scale * 1.1, camera.width < 400 ? 18 : 22, scene.kind === "grid" ? 40 : 28));
    this.element.style.setProperty("--end", `${this.#markerPixels}px`);
    this.markers.forEach((marker, end) => {
      const [x, y] = this.spotOf(ends[end]).pixel;
      marker.style.translate = `${x}px ${y}px`;
      marker.ariaLabel = `${["Start", "Goal"][end]} at ${map.describe(ends[end])}`;
    });
  }

  #describe() {
    const { model: { map, searches }, work, cursor, linkStart } = this.#app;
    if (linkStart) return "Now choose where the teleporter leads";
    if (!cursor) return "";
    const replay = modeOf(work) !== "search" ? undefined : searches.replay(this.#pane);
    const entry = replay?.entry(map.nodeAt(cursor, replay.recording));
    const numbers = entry ? [stateName(entry.state), `g ${formatNumber(entry.g)}`, `h ${formatNumber(entry.h)}`, `f ${formatNumber(entry.f)}`] : [];
    return [map.describe(cursor), ...numbers].join(" · ");
  }
}
