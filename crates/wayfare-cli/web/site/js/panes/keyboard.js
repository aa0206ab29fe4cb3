// The keys that move the cursor, the start and the goal in a view that has the focus.

/** @import { Stroke } from "../controls/strokes.js" */
/** @import { Tools } from "../controls/tools.js" */
/** @import { MapPoint } from "../engine/types.js" */
/** @import { App } from "../state/app.js" */
/** @import { View } from "./view.js" */

import { hasModifier } from "../util/dom.js";

/** @type {Record<string, number[]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** @param {View} view @param {App} app @param {Tools} tools */
export function bindKeys(view, app, tools) {
  const { element, markers } = view;
  /** The stroke that lasts for as long as Shift is down. @type {Stroke | null} */
  let stroke = null;

  /** @param {MapPoint} point */
  function reveal(point) {
    app.camera.reveal(app.model.map.positionOf(point));
    app.redraw();
  }

  function endStroke() {
    if (app.cursor) stroke?.end?.(view.spotOf(app.cursor));
    stroke = null;
  }

  element.addEventListener("focusin", ({ target }) => {
    if (!(target instanceof HTMLElement) || !target.matches(":focus-visible")) return;
    const end = markers.findIndex((marker) => marker === target);
    reveal(end >= 0 ? app.work.ends[end] : (app.cursor ??= app.work.ends[0]));
  });
  element.addEventListener("focusout", endStroke);
  element.addEventListener("keyup", ({ key }) => key === "Shift" && endStroke());

  element.addEventListener("keydown", (event) => {
    if (hasModifier(event)) return;
    const { model: { map }, work: { ends } } = app;
    const end = markers.findIndex((marker) => marker === event.target);
    const [direction, cursor] = [ARROWS[event.key], app.cursor ?? ends[0]];
    if (direction && end >= 0) {
      app.moveEnd(end, map.neighbour(ends[end], direction), true);
      reveal(app.work.ends[end]);
    } else if (direction) {
      const next = map.neighbour(cursor, direction);
      if (event.shiftKey) (stroke ??= tools.begin(view.spotOf(cursor)))?.move(view.spotOf(next));
      app.setCursor(next);
      reveal(next);
    } else if (end < 0 && (event.key === "Enter" || event.key === " ")) {
      tools.begin(view.spotOf(cursor))?.end?.(view.spotOf(cursor));
    } else {
      return;
    }
    event.preventDefault();
  });
}
