// The state of the page that lasts from one map to the next, and its loop of animation frames.

/** @import { Engines } from "../engine/engines.js" */
/** @import { MapPoint, Vec2 } from "../engine/types.js" */
/** @import { Store } from "./store.js" */
/** @import { Draft, Settings, Work } from "./types.js" */

import { Camera } from "../drawing/camera.js";
import { Orbit } from "../drawing/orbit.js";
import { notify } from "../util/notice.js";
import { UndoHistory } from "./history.js";
import { Model } from "./model.js";

export class App {
  camera = new Camera();
  orbit = new Orbit();
  history = new UndoHistory();
  /** The point under the pointer, or the keyboard's cursor. @type {MapPoint | null} */
  cursor = null;
  /** The start of a link (a teleporter) whose end is not yet chosen. @type {MapPoint | null} */
  linkStart = null;
  /** Two corners of the box that selects agents, in pixels. @type {Vec2[] | null} */
  box = null;
  /** False shows a navmesh without the level that it was baked from, whose roof may hide it. */
  isLevelShown = true;
  /** Set by the first `open`. Until then the controls are hidden. */
  model = /** @type {Model} */ (/** @type {unknown} */ (null));
  /** Called for each new map. @type {(() => void)[]} */
  onOpen = [];
  /** Called for each change of the work, and after `onOpen`. @type {(() => void)[]} */
  onChange = [];
  /** Called for each frame. @type {(() => void)[]} */
  onFrame = [];
  #engines;
  #store;
  /** Maps are opened one after another. @type {Promise<unknown>} */
  #queue = Promise.resolve();
  #tasks = 0;
  #hasFrame = false;

  /** @param {Engines} engines @param {Store} store */
  constructor(engines, store) {
    this.#engines = engines;
    this.#store = store;
  }

  get work() {
    return this.model.work;
  }

  /** What a drag or the wheel moves. */
  get viewpoint() {
    return this.work.is3d ? this.orbit : this.camera;
  }

  /** Opens a map, as a change that can be undone. If it is refused, the current map stays open. @param {Draft} draft */
  open(draft, isPartOfGesture = false) {
    return this.#inTurn(() => this.#load(draft, () => this.model && this.history.record(this.work, isPartOfGesture, draft.id !== this.work.id)));
  }

  /** Every change of the work on the open map goes through here. @param {Partial<Settings>} changes */
  change(changes, isPartOfGesture = false) {
    this.history.record(this.work, isPartOfGesture);
    this.#show({ ...this.work, ...changes, isKept: true });
  }

  /** @param {number} end 0 for the start, 1 for the goal. @param {MapPoint} point */
  moveEnd(end, point, isPartOfGesture = false) {
    if (String(point) !== String(this.work.ends[end])) this.change({ ends: this.work.ends.with(end, point) }, isPartOfGesture);
  }

  /** @param {"undo" | "redo"} direction */
  travel(direction) {
    this.#inTurn(async () => {
      const work = this.history.travel(this.work, direction);
      if (work?.source === this.work.source) this.#show(work);
      else if (work) await this.#load((work.id !== this.work.id && (await this.#store.fromOtherTab(work.id))) || work);
    }).catch(notify);
  }

  /** Marks the page as busy until a task is done. @template T @param {Promise<T>} task */
  busy(task) {
    this.#tasks++;
    document.body.ariaBusy = "true";
    return task.finally(() => {
      this.#tasks--;
      this.redraw();
    });
  }

  /** @param {MapPoint | null} point */
  setCursor(point) {
    this.cursor = point;
    this.redraw();
  }

  /** Requests an animation frame, and marks the page as busy until it is drawn. */
  redraw() {
    document.body.ariaBusy = "true";
    this.animate();
  }

  /** Requests an animation frame. */
  animate() {
    if (this.#hasFrame || !this.model) return;
    this.#hasFrame = true;
    requestAnimationFrame(() => {
      this.#hasFrame = false;
      const { searches, crowd, fleet, drive } = this.model;
      for (const pane of [0, 1]) searches.replay(pane)?.seek(searches.step);
      for (const listener of this.onFrame) listener();
      document.body.ariaBusy = String(this.#tasks > 0 || searches.isRunning || crowd.isBehind || fleet.isBehind || drive.isBehind);
    });
  }

  /** @param {() => Promise<void>} task */
  #inTurn(task) {
    const done = this.#queue.then(task);
    this.#queue = done.catch(() => {});
    return this.busy(done);
  }

  /** @param {Draft} draft @param {() => unknown} [onAccepted] */
  async #load(draft, onAccepted) {
    const model = new Model(await this.#engines.open(draft.source), draft, () => this.redraw());
    onAccepted?.();
    const isSameMap = this.model?.work.id === draft.id && this.model.scene.kind === "mesh";
    model.crowd.isPaused = isSameMap && this.model.crowd.isPaused;
    this.model?.close();
    this.model = model;
    this.cursor = this.linkStart = this.box = null;
    // A level that is baked again stays where the user has turned it.
    if (!isSameMap) this.camera.fit(model.map);
    if (!isSameMap && model.scene.kind === "mesh") this.orbit.fit(model.scene.vertices);
    notify([...new Set([...(draft.source.warnings ?? []), ...model.scene.warnings])].join("\n"));
    for (const listener of this.onOpen) listener();
    this.#announce(this.#store.holds(draft.id, draft));
  }

  /** @param {Work} work */
  #show(work) {
    const bounds = String(this.model.map.bounds);
    this.model.show(work);
    if (String(this.model.map.bounds) !== bounds) this.camera.fit(this.model.map);
    this.#announce();
  }

  #announce(isStored = false) {
    const { work } = this;
    if (!isStored) this.busy(this.#store.set(work.id, work.isKept ? work : undefined));
    for (const listener of this.onChange) listener();
  }
}
