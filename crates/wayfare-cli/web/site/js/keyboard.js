// The keys: those for a view that has the focus, and those for the whole page.

/** @import { Stage } from "./stage.js" */
/** @import { Tools } from "./tools.js" */
/** @import { Transport } from "./transport.js" */
/** @import { Place } from "./types.js" */
/** @import { View } from "./view.js" */

/** @type {Record<string, number[]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** @param {KeyboardEvent} event */
const isPlain = (event) => !event.ctrlKey && !event.metaKey && !event.altKey;

/** @param {View} view @param {Stage} stage @param {Tools} tools */
export function followKeys({ element, markers }, stage, tools) {
  /** @param {Place} place */
  function reveal(place) {
    stage.camera.reveal(stage.model.board.pointOf(place));
    stage.redraw();
  }

  element.addEventListener("focusin", ({ target }) => {
    if (!(target instanceof HTMLElement) || !target.matches(":focus-visible")) return;
    const end = markers.findIndex((marker) => marker === target);
    reveal(end >= 0 ? stage.model.ends[end] : (stage.cursor ??= stage.model.ends[0]));
  });

  element.addEventListener("keydown", (event) => {
    if (!isPlain(event)) return;
    const { model } = stage;
    const end = markers.findIndex((marker) => marker === event.target);
    const [direction, cursor] = [ARROWS[event.key], stage.cursor ?? model.ends[0]];
    if (direction && end >= 0) {
      model.moveEnd(end, model.board.beside(model.ends[end], direction));
      reveal(model.ends[end]);
    } else if (direction) {
      const next = model.board.beside(cursor, direction);
      if (event.shiftKey) tools.begin(cursor)?.move(next);
      stage.point(next);
      reveal(next);
    } else if (end < 0 && (event.key === "Enter" || event.key === " ")) {
      tools.begin(cursor)?.end?.(cursor);
    } else {
      return;
    }
    event.preventDefault();
  });
}

/** @param {Stage} stage @param {Tools} tools @param {Transport} transport */
export function followShortcuts(stage, tools, transport) {
  /** @type {Record<string, () => unknown>} */
  const actions = {
    ...Object.fromEntries([0, 1, 2, 3, 4].map((tool) => [tool + 1, () => tools.choose(tool)])),
    s: () => stage.cursor && stage.model.moveEnd(0, stage.cursor),
    g: () => stage.cursor && stage.model.moveEnd(1, stage.cursor),
    p: () => transport.toggle(),
    ",": () => transport.stepBy(-1),
    ".": () => transport.stepBy(1),
    "+": () => tools.zoom(1),
    "=": () => tools.zoom(1),
    "-": () => tools.zoom(-1),
    0: () => tools.zoom(-Infinity),
    escape: () => tools.cancel(),
  };
  addEventListener("keydown", (event) => {
    const isTyping = event.target instanceof Element && event.target.closest("dialog, select, [type=number]");
    const key = event.key.toLowerCase();
    const isUndo = key === "z" && (event.ctrlKey || event.metaKey) && !event.shiftKey;
    const action = isUndo ? () => tools.undo() : isPlain(event) && actions[key];
    if (isTyping || !action || !stage.model) return;
    event.preventDefault();
    action();
  });
}
