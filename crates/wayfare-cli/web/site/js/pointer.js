// A mouse, a pen or fingers on a view: dragging the ends, using the tool, panning and zooming.

/** @import { Stage } from "./stage.js" */
/** @import { Tools } from "./tools.js" */
/** @import { Point } from "./types.js" */
/** @import { View } from "./view.js" */

/** @typedef {{move: (pixel: Point, before: Point) => void, end?: () => void}} Gesture */

/** How far a finger goes before it is taken for a stroke, and not for the first half of a pinch. */
const SLOP = 6;

/** @type {(a: Point, b: Point) => number} */
const distance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);
/** @type {(a: Point, b: Point) => Point} */
const middle = (a, b) => [(a[0] + b[0]) / 2, (a[1] + b[1]) / 2];

/** @param {View} view @param {Stage} stage @param {Tools} tools */
export function followPointer({ element, markers }, stage, tools) {
  /** Where each pointer that is down was last. @type {Map<number, Point>} */
  const pressed = new Map();
  /** @type {Gesture | null} */
  let gesture = null;

  const pixelOf = (/** @type {MouseEvent} */ event) => {
    const { left, top } = element.getBoundingClientRect();
    return [event.clientX - left, event.clientY - top];
  };
  const placeAt = (/** @type {Point} */ pixel) => stage.model.board.placeAt(stage.camera.toMap(pixel));

  /** @type {Gesture} */
  const panning = { move: (pixel, before) => stage.camera.move(1, before, pixel) };

  /** @param {number} end @param {Point} start @returns {Gesture} */
  function dragging(end, start) {
    const centre = stage.camera.toScreen(stage.model.board.pointOf(stage.model.ends[end]));
    stage.point(null);
    return {
      move(pixel) {
        const place = placeAt(pixel.map((at, axis) => at + centre[axis] - start[axis]));
        if (place) stage.model.moveEnd(end, place);
      },
    };
  }

  /** @param {Point} start @returns {Gesture} */
  function stroking(start) {
    const first = placeAt(start);
    stage.point(first);
    const stroke = first && tools.begin(first);
    if (!stroke) return panning;
    let last = first;
    return {
      move(pixel) {
        last = placeAt(pixel) ?? last;
        stage.point(last);
        stroke.move(last);
      },
      end: () => stroke.end?.(last),
    };
  }

  /** @param {Point} start @returns {Gesture} */
  function touching(start) {
    return {
      move(pixel) {
        if (distance(pixel, start) < SLOP) return;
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
    else if (end >= 0 && !stage.entrance) gesture = dragging(end, pixel);
    else gesture = event.pointerType === "touch" ? touching(pixel) : stroking(pixel);
  });

  element.addEventListener("pointermove", (event) => {
    const [pixel, before] = [pixelOf(event), pressed.get(event.pointerId)];
    if (!before) return stage.point(placeAt(pixel));
    pressed.set(event.pointerId, pixel);
    const other = [...pressed].find(([id]) => id !== event.pointerId)?.[1];
    if (!other) gesture?.move(pixel, before);
    else stage.camera.move(distance(pixel, other) / distance(before, other) || 1, middle(before, other), middle(pixel, other));
    stage.redraw();
  });

  for (const type of /** @type {const} */ (["pointerup", "pointercancel"])) {
    element.addEventListener(type, (event) => {
      if (!pressed.delete(event.pointerId) || pressed.size > 0) return;
      if (type === "pointerup") gesture?.end?.();
      gesture = null;
    });
  }

  element.addEventListener("pointerleave", (event) => event.pointerType === "touch" || stage.point(null));
  element.addEventListener("contextmenu", (event) => event.preventDefault());
  element.addEventListener("wheel", (event) => {
    event.preventDefault();
    const pixels = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? event.deltaY : event.deltaY * 30;
    stage.camera.move(Math.exp(-pixels / (event.ctrlKey ? 150 : 400)), pixelOf(event));
    stage.redraw();
  }, { passive: false });
}
