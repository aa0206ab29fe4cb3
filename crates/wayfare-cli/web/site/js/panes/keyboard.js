// The keys that move the cursor, the start and the goal in a view that has the focus.

/** @import { Tools } from "../controls/tools.js" */
/** @import { MapPoint } from "../engine/types.js" */
/** @import { App } from "../state/app.js" */
/** @import { View } from "./view.js" */

import { hasModifier } from "../util/dom.js";

/** @type {Record<string, number[]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** @param {View} view @param {App} app @param {Tools} tools */
export function bindKeys({ element, markers }, app, tools) {
  /** @param {MapPoint} point */
  function reveal(point) {
    app.camera.reveal(app.model.map.positionOf(point));
    app.redraw();
  }

  element.addEventListener("focusin", ({ target }) => {
    if (!(target instanceof HTMLElement) || !target.matches(":focus-visible")) return;
    const end = markers.findIndex((marker) => marker === target);
    reveal(end >= 0 ? app.model.ends[end] : (app.cursor ??= app.model.ends[0]));
  });

  element.addEventListener("keydown", (event) => {
    if (hasModifier(event)) return;
    const { model } = app;
    const end = markers.findIndex((marker) => marker === event.target);
    const [direction, cursor] = [ARROWS[event.key], app.cursor ?? model.ends[0]];
    if (direction && end >= 0) {
      model.moveEnd(end, model.map.neighbour(model.ends[end], direction));
      reveal(model.ends[end]);
    } else if (direction) {
      const next = model.map.neighbour(cursor, direction);
      if (event.shiftKey) tools.begin(cursor)?.move(next);
      app.setCursor(next);
      reveal(next);
    } else if (end < 0 && (event.key === "Enter" || event.key === " ")) {
      tools.begin(cursor)?.end?.(cursor);
    } else {
      return;
    }
    event.preventDefault();
  });
}
