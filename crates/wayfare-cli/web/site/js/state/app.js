// The state of the page that lasts from one map to the next, and its loop of animation frames.

/** @import { Opener } from "../engine/engine.js" */
/** @import { MapPoint, Source } from "../engine/types.js" */
/** @import { Setup } from "./types.js" */

import { Camera } from "../drawing/camera.js";
import { notify } from "../util/notice.js";
import { Model } from "./model.js";

export class App {
  camera = new Camera();
  /** The point under the pointer, or the keyboard's cursor. @type {MapPoint | null} */
  cursor = null;
  /** The start of a link (a teleporter) whose end is not yet chosen. @type {MapPoint | null} */
  linkStart = null;
  /** Set by the first `open`. Until then the page is inert. */
  model = /** @type {Model} */ (/** @type {unknown} */ (null));
  /** @type {Source & {lesson?: string}} */
  source = { name: "", bytes: new Uint8Array() };
  /** Called for each new map. @type {(() => void)[]} */
  onOpen = [];
  /** Called for each frame. @type {(() => void)[]} */
  onFrame = [];
  #opener;
  #openings = 0;
  #tasks = 0;
  #hasFrame = false;

  /** @param {Opener} opener */
  constructor(opener) {
    this.#opener = opener;
  }

  /** Opens a map. If it is refused, the current map stays open. @param {Source} source @param {Setup} setup */
  async open(source, setup = {}) {
    const opening = ++this.#openings;
    const opened = await this.busy(this.#opener(source));
    if (opening !== this.#openings) return opened.engine.stop();
    this.model?.close();
    this.model = new Model(opened, setup, () => this.redraw());
    this.source = { ...source, lesson: setup.lesson };
    this.cursor = this.linkStart = null;
    this.camera.fit(this.model.map);
    notify(opened.scene.warnings.join("\n"));
    for (const listener of this.onOpen) listener();
    this.model.search();
  }

  /** Marks the page as busy until some work is done. @template T @param {Promise<T>} work */
  busy(work) {
    this.#tasks++;
    document.body.ariaBusy = "true";
    return work.finally(() => {
      this.#tasks--;
      this.redraw();
    });
  }

  /** @param {MapPoint | null} point */
  setCursor(point) {
    this.cursor = point;
    this.redraw();
  }

  /** Requests an animation frame. */
  redraw() {
    if (this.#hasFrame || !this.model) return;
    this.#hasFrame = true;
    document.body.ariaBusy = "true";
    requestAnimationFrame(() => {
      this.#hasFrame = false;
      for (const pane of [0, 1]) this.model.replay(pane)?.seek(this.model.step);
      for (const listener of this.onFrame) listener();
      document.body.ariaBusy = String(this.#tasks > 0 || this.model.isSearching);
    });
  }
}
