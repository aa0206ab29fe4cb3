// Mouse, stylus and touch input on a view: dragging the start or the goal, using a tool, panning and zooming.

/** @import { Tools } from "../controls/tools.js" */
/** @import { Vec2 } from "../engine/types.js" */
/** @import { App } from "../state/app.js" */
/** @import { View } from "./view.js" */

import { CLICK_PIXELS } from "../controls/strokes.js";
import { distance } from "../util/maths.js";

/** @typedef {{move: (pixel: Vec2, before: Vec2) => void, end?: () => void}} Gesture */

/** @type {(a: Vec2, b: Vec2) => Vec2} */
const middle = (a, b) => [(a[0] + b[0]) / 2, (a[1] + b[1]) / 2];

/** @param {View} view @param {App} app @param {Tools} tools */
export function bindPointer(view, app, tools) {
  const { element } = view;
  /** The last pixel of each pointer that is down. @type {Map<number, Vec2>} */
  const pressed = new Map();
  /** @type {Gesture | null} */
  let gesture = null;

  const pixelOf = (/** @type {MouseEvent} */ event) => {
    const { left, top } = element.getBoundingClientRect();
    return [event.clientX - left, event.clientY - top];
  };

  /** @type {Gesture} */
  const panning = { move: (pixel, before) => app.viewpoint.move(1, before, pixel) };
  /** In 3D this turns the level. @type {Gesture} */
  const looking = { move: (pixel, before) => app.viewpoint.drag(before, pixel) };

  /** @param {number} end @param {Vec2} start @returns {Gesture} */
  function dragging(end, start) {
    const centre = view.spotOf(app.work.ends[end]).pixel;
    app.setCursor(null);
    return {
      move(pixel) {
        const { point } = view.spotAt(pixel.map((at, axis) => at + centre[axis] - start[axis]));
        if (point) app.moveEnd(end, point, true);
      },
    };
  }

  /** @param {Vec2} start @returns {Gesture} */
  function stroking(start) {
    let last = view.spotAt(start);
    app.setCursor(last.point);
    // In 3D, a drag that begins beside the level turns it, whatever the tool.
    const stroke = last.position && tools.begin(last);
    if (!stroke) return looking;
    return {
      move(pixel) {
        last = view.spotAt(pixel);
        app.setCursor(last.point);
        stroke.move(last);
      },
      end: () => stroke.end?.(last),
    };
  }

  /** A finger that has not moved yet may be the first of a pinch, or a tap. @param {Vec2} start @param {number} end @returns {Gesture} */
  function touching(start, end) {
    return {
      move(pixel) {
        if (distance(pixel, start) < CLICK_PIXELS) return;
        gesture = end >= 0 ? dragging(end, start) : stroking(start);
        gesture.move(pixel, start);
      },
      end() {
        // The first tap on a cell reads it, and the second paints it.
        const { point } = view.spotAt(start);
        if (tools.isBrush && String(point) !== String(app.cursor)) app.setCursor(point);
        else stroking(start).end?.();
      },
    };
  }

  element.addEventListener("pointerdown", (event) => {
    const pixel = pixelOf(event);
    const end = app.linkStart ? -1 : view.endAt(pixel);
    element.setPointerCapture(event.pointerId);
    pressed.set(event.pointerId, pixel);
    app.box = null;
    if (pressed.size > 1 || event.button !== 0) gesture = panning;
    else if (event.pointerType === "touch") gesture = touching(pixel, end);
    else gesture = end >= 0 ? dragging(end, pixel) : stroking(pixel);
  });

  element.addEventListener("pointermove", (event) => {
    const [pixel, before] = [pixelOf(event), pressed.get(event.pointerId)];
    if (!before) {
      element.classList.toggle("is-on-end", view.endAt(pixel) >= 0);
      return app.setCursor(view.spotAt(pixel).point);
    }
    pressed.set(event.pointerId, pixel);
    const other = [...pressed].find(([id]) => id !== event.pointerId)?.[1];
    if (!other) gesture?.move(pixel, before);
    else app.viewpoint.move(distance(pixel, other) / distance(before, other) || 1, middle(before, other), middle(pixel, other));
    app.redraw();
  });

  for (const type of /** @type {const} */ (["pointerup", "pointercancel"])) {
    element.addEventListener(type, (event) => {
      if (!pressed.delete(event.pointerId) || pressed.size > 0) return;
      if (type === "pointerup") gesture?.end?.();
      gesture = app.box = null;
    });
  }

  element.addEventListener("pointerleave", (event) => event.pointerType === "touch" || app.setCursor(null));
  element.addEventListener("contextmenu", (event) => event.preventDefault());
  element.addEventListener("wheel", (event) => {
    event.preventDefault();
    const pixels = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? event.deltaY : event.deltaY * 30;
    app.viewpoint.move(Math.exp(-pixels / (event.ctrlKey ? 150 : 400)), pixelOf(event));
    app.redraw();
  }, { passive: false });
}
