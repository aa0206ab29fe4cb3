// Mouse, stylus and touch input on a view: dragging the start or the goal, using a tool, panning and zooming.

/** @import { Tools } from "../controls/tools.js" */
/** @import { Vec2 } from "../engine/types.js" */
/** @import { App } from "../state/app.js" */
/** @import { View } from "./view.js" */

/** @typedef {{move: (pixel: Vec2, before: Vec2) => void, end?: () => void}} Gesture */

/** A finger must move this many pixels to begin a stroke. Until then it may be the first finger of a pinch. */
const TOUCH_SLOP = 6;

/** @type {(a: Vec2, b: Vec2) => number} */
const distance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);
/** @type {(a: Vec2, b: Vec2) => Vec2} */
const middle = (a, b) => [(a[0] + b[0]) / 2, (a[1] + b[1]) / 2];

/** @param {View} view @param {App} app @param {Tools} tools */
export function bindPointer({ element, markers }, app, tools) {
  /** The last pixel of each pointer that is down. @type {Map<number, Vec2>} */
  const pressed = new Map();
  /** @type {Gesture | null} */
  let gesture = null;

  const pixelOf = (/** @type {MouseEvent} */ event) => {
    const { left, top } = element.getBoundingClientRect();
    return [event.clientX - left, event.clientY - top];
  };
  const pointAt = (/** @type {Vec2} */ pixel) => app.model.map.pointAt(app.camera.toMap(pixel));

  /** @type {Gesture} */
  const panning = { move: (pixel, before) => app.camera.move(1, before, pixel) };

  /** @param {number} end @param {Vec2} start @returns {Gesture} */
  function dragging(end, start) {
    const centre = app.camera.toScreen(app.model.map.positionOf(app.model.ends[end]));
    app.setCursor(null);
    return {
      move(pixel) {
        const point = pointAt(pixel.map((at, axis) => at + centre[axis] - start[axis]));
        if (point) app.model.moveEnd(end, point);
      },
    };
  }

  /** @param {Vec2} start @returns {Gesture} */
  function stroking(start) {
    const first = pointAt(start);
    app.setCursor(first);
    const stroke = first && tools.begin(first);
    if (!stroke) return panning;
    let last = first;
    return {
      move(pixel) {
        last = pointAt(pixel) ?? last;
        app.setCursor(last);
        stroke.move(last);
      },
      end: () => stroke.end?.(last),
    };
  }

  /** @param {Vec2} start @returns {Gesture} */
  function touching(start) {
    return {
      move(pixel) {
        if (distance(pixel, start) < TOUCH_SLOP) return;
        gesture = stroking(start);
        gesture.move(pixel, start);
      },
      end: () => stroking(start).end?.(),
    };
  }

  element.addEventListener("pointerdown", (event) => {
    const pixel = pixelOf(event);
    const end = markers.findIndex((marker) => marker === event.target);
    element.setPointerCapture(event.pointerId);
    pressed.set(event.pointerId, pixel);
    if (pressed.size > 1 || event.button !== 0) gesture = panning;
    else if (end >= 0 && !app.linkStart) gesture = dragging(end, pixel);
    else gesture = event.pointerType === "touch" ? touching(pixel) : stroking(pixel);
  });

  element.addEventListener("pointermove", (event) => {
    const [pixel, before] = [pixelOf(event), pressed.get(event.pointerId)];
    if (!before) return app.setCursor(pointAt(pixel));
    pressed.set(event.pointerId, pixel);
    const other = [...pressed].find(([id]) => id !== event.pointerId)?.[1];
    if (!other) gesture?.move(pixel, before);
    else app.camera.move(distance(pixel, other) / distance(before, other) || 1, middle(before, other), middle(pixel, other));
    app.redraw();
  });

  for (const type of /** @type {const} */ (["pointerup", "pointercancel"])) {
    element.addEventListener(type, (event) => {
      if (!pressed.delete(event.pointerId) || pressed.size > 0) return;
      if (type === "pointerup") gesture?.end?.();
      gesture = null;
    });
  }

  element.addEventListener("pointerleave", (event) => event.pointerType === "touch" || app.setCursor(null));
  element.addEventListener("contextmenu", (event) => event.preventDefault());
  element.addEventListener("wheel", (event) => {
    event.preventDefault();
    const pixels = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? event.deltaY : event.deltaY * 30;
    app.camera.move(Math.exp(-pixels / (event.ctrlKey ? 150 : 400)), pixelOf(event));
    app.redraw();
  }, { passive: false });
}
