// What outlives a map: the camera and the cursor, and the frame in which everything is drawn.

/** @import { Opener } from "./engine.js" */
/** @import { Place, Setup, Source } from "./types.js" */

import { Camera } from "./camera.js";
import { Model } from "./model.js";
import { notify } from "./notice.js";

export class Stage {
  camera = new Camera();
  /** What the pointer or the keyboard is on. @type {Place | null} */
  cursor = null;
  /** The entrance of a teleporter that has no exit yet. @type {Place | null} */
  entrance = null;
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

  /** If the map is refused, the one in play stays. @param {Source} source @param {Setup} setup */
  async open(source, setup = {}) {
    const opening = ++this.#openings;
    const opened = await this.busy(this.#opener(source));
    if (opening !== this.#openings) return opened.engine.stop();
    this.model?.close();
    this.model = new Model(opened, setup, () => this.redraw());
    this.source = { ...source, lesson: setup.lesson };
    this.cursor = this.entrance = null;
    this.camera.fit(this.model.board);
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

  /** @param {Place | null} place */
  point(place) {
    this.cursor = place;
    this.redraw();
  }

  /** Asks for a frame. */
  redraw() {
    if (this.#hasFrame || !this.model) return;
    this.#hasFrame = true;
    document.body.ariaBusy = "true";
    requestAnimationFrame(() => {
      this.#hasFrame = false;
      for (const side of [0, 1]) this.model.replay(side)?.seek(this.model.step);
      for (const listener of this.onFrame) listener();
      document.body.ariaBusy = String(this.#tasks > 0 || this.model.isSearching);
    });
  }
}
