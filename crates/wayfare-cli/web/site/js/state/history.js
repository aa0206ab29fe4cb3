// Undo and Redo. The changes of one gesture, such as a drag, count as one.

/** @import { Work } from "./types.js" */

const MAX_UNDOS = 1000;

export class UndoHistory {
  /** @type {Work[]} */
  undos = [];
  /** @type {Work[]} */
  redos = [];
  #isInGesture = false;

  constructor() {
    const end = () => (this.#isInGesture = false);
    // A gesture lasts until the next begins, since a slow change may come after the pointer is up.
    addEventListener("pointerdown", end, true);
    addEventListener("keydown", ({ key, repeat }) => repeat || key.startsWith("Arrow") || end(), true);
  }

  /** @param {Work} before @param {boolean} isPartOfGesture @param {boolean} isOtherMap Going to another map keeps what can be redone. */
  record(before, isPartOfGesture, isOtherMap = false) {
    if (!isPartOfGesture || !this.#isInGesture) this.undos.push(before);
    this.undos.splice(0, this.undos.length - MAX_UNDOS);
    if (!isOtherMap) this.redos = [];
    this.#isInGesture = isPartOfGesture;
  }

  /** Returns the work to show, if there is any. @param {Work} current @param {"undo" | "redo"} direction */
  travel(current, direction) {
    const [from, to] = direction === "undo" ? [this.undos, this.redos] : [this.redos, this.undos];
    const work = from.pop();
    if (work) to.push(current);
    this.#isInGesture = false;
    return work;
  }
}
