// What each tool does with a stroke over the map.

/** @import { Edit, MapPoint, Vec2 } from "../engine/types.js" */
/** @import { App } from "../state/app.js" */

import { GridMap } from "../maps/grid.js";
import { MAX_AGENTS, modeOf } from "../state/work.js";
import { find, numberIn } from "../util/dom.js";
import { formatCount } from "../util/format.js";
import { distance, isSameList } from "../util/maths.js";
import { notify } from "../util/notice.js";

/**
 * @typedef {object} Spot Where the pointer or the cursor is.
 * @property {Vec2} pixel
 * @property {Vec2 | null} position In the picture of the map, or beyond its edge. Null if a 3D view has no floor there.
 * @property {MapPoint | null} point
 * @property {(position: number[]) => Vec2} project The pixel of an x, a height and a y in the same view.
 */

/** @typedef {{move: (spot: Spot) => void, end?: (spot: Spot) => void}} Stroke */

/** A press that moves less than this many pixels is a click. */
export const CLICK_PIXELS = 6;
/** The gap between new agents, in radii. */
const SPACING = 2.5;
/** A dragged heading is a multiple of this many degrees. */
const HEADING_STEP = 15;

/** @param {string} selector */
const setting = (selector) => numberIn(find(selector, HTMLInputElement));

/** @type {Record<string, ((app: App, pressed: Spot) => Stroke | null) | undefined>} */
export const STROKES = {
  wall: (app, pressed) => painting(app, pressed, null),
  terrain: (app, pressed) => painting(app, pressed, setting("#terrain-cost")),
  erase: (app, pressed) => painting(app, pressed, 1, true),
  link: linking,
  spawn: spawning,
  order: ordering,
  start: (app, pressed) => posing(app, pressed, 0),
  goal: (app, pressed) => posing(app, pressed, 1),
};

/** Positions along a line, at most a step apart. @param {Vec2} from @param {Vec2} to @param {number} step */
function along(from, to, step) {
  const steps = Math.ceil(distance(from, to) / step) || 1;
  return Array.from({ length: steps + 1 }, (_, index) => from.map((at, axis) => at + ((to[axis] - at) * index) / steps));
}

/** The whole-numbered points that a square brush covers at each of some centres, keyed by "x,y". @param {Vec2[]} centres @param {number} width */
function brushed(centres, width) {
  /** @type {Map<string, Vec2>} */
  const covered = new Map();
  for (const centre of new Map(centres.map((centre) => [String(centre), centre])).values()) {
    const [left, top] = centre.map((at) => at - ((width - 1) >> 1));
    for (let y = top; y < top + width; y++) {
      for (let x = left; x < left + width; x++) covered.set(`${x},${y}`, [x, y]);
    }
  }
  return covered;
}

/** @param {App} app @param {Spot} last @param {number | null} cost Null paints walls. @returns {Stroke} */
function painting(app, last, cost, removesLinks = false) {
  return {
    move(spot) {
      const [{ model: { map, scene }, work }, from, to] = [app, last.position, spot.position];
      last = spot;
      if (!(map instanceof GridMap) || !from || !to) return;
      const swept = brushed(along(from, to, 0.2).map((position) => map.layout.cellAt(position)), setting("#brush"));
      const isEnd = (/** @type {MapPoint} */ cell) => cost === null && modeOf(work) === "search" && work.ends.some((end) => isSameList(end, cell));
      const cells = [...swept.values()].filter((cell) => map.contains(cell) && map.costAt(cell) !== Math.fround(cost ?? Infinity) && !isEnd(cell));
      const links = scene.links.filter(({ from, to }) => removesLinks && (swept.has(`${from}`) || swept.has(`${to}`)));
      /** @type {Edit[]} */
      const edits = [...(cells.length > 0 ? [{ cells, cost }] : []), ...links.map((link) => ({ ...link, cost: null }))];
      if (edits.length > 0) app.change({ edits: [...work.edits, ...edits] }, true);
    },
  };
}

/** A link is made by one drag, or by two presses. @param {App} app @param {Spot} pressed @returns {Stroke | null} */
function linking(app, { point: pressed }) {
  if (!pressed) return null;
  const isSecondPress = app.linkStart !== null;
  const from = (app.linkStart ??= pressed);
  let to = pressed;
  return {
    move: ({ point }) => app.setCursor((to = point ?? to)),
    end() {
      if (!isSameList(from, to)) app.change({ edits: [...app.work.edits, { from, to, cost: setting("#link-cost") }] });
      if (!isSameList(from, to) || isSecondPress) app.linkStart = null;
      app.redraw();
    },
  };
}

/** A press puts an end there, and a drag turns it toward the pointer. @param {App} app @param {Spot} pressed @param {number} end @returns {Stroke | null} */
function posing(app, { point, pixel: from }, end) {
  if (!point) return null;
  return {
    move({ pixel }) {
      const degrees = (Math.atan2(pixel[1] - from[1], pixel[0] - from[0]) * 180) / Math.PI;
      const heading = (Math.round(degrees / HEADING_STEP) * HEADING_STEP + 360) % 360;
      const isTurned = distance(from, pixel) >= CLICK_PIXELS && heading !== app.work.headings[end];
      app.moveEnd(end, point, true);
      if (isTurned) app.change({ headings: app.work.headings.with(end, heading) }, true);
    },
  };
}

/** An agent's x, height and y at a point of the map. @param {MapPoint} point */
const standingOn = (point) => (point.length === 2 ? [point[0], 0, point[1]] : point);

/** @param {App} app @param {Spot} last @returns {Stroke} */
function spawning(app, last) {
  const { map, crowd } = app.model;
  const spacing = crowd.radius * SPACING;
  const placeOf = (/** @type {Vec2} */ position) => position.map((at) => Math.round(at / spacing) + 0);
  const keyOf = (/** @type {number[]} */ [x, height, y]) => String(placeOf([x, y, height / 2]));
  const taken = new Set(crowd.shown.map((_, agent) => keyOf(crowd.positionOf(agent))));
  return {
    move(spot) {
      const [from, to, height] = [last.position ?? spot.position, spot.position, spot.point?.[1]];
      last = spot;
      if (!from || !to) return;
      const added = [...brushed(along(from, to, spacing / 2).map(placeOf), setting("#group")).values()].flatMap((place) => {
        const point = map.pointAt(place.map((at) => at * spacing), height);
        const isFree = point && !(map instanceof GridMap && map.costAt(point) === Infinity) && !taken.has(keyOf(standingOn(point)));
        return isFree && taken.add(keyOf(standingOn(point))) ? [{ at: standingOn(point), to: null }] : [];
      });
      const room = MAX_AGENTS - app.work.agents.length;
      if (added.length > room) notify(`the page takes ${formatCount(MAX_AGENTS)} agents; remove some first`);
      if (added.length > 0 && room > 0) app.change({ agents: [...app.work.agents, ...added.slice(0, room)] }, true);
    },
  };
}

/** A drag selects the agents in a box. A click sends the chosen agents there. @param {App} app @param {Spot} pressed @returns {Stroke} */
function ordering(app, { pixel: corner }) {
  const { crowd } = app.model;
  let isBox = false;
  return {
    move({ pixel, project }) {
      isBox ||= distance(corner, pixel) >= CLICK_PIXELS;
      if (!isBox) return;
      app.box = [corner, pixel];
      const isInside = (/** @type {Vec2} */ at) => at.every((value, axis) => (value - corner[axis]) * (value - pixel[axis]) <= 0);
      crowd.select(crowd.shown.filter((_, agent) => isInside(project(crowd.positionOf(agent)))));
    },
    end({ point }) {
      const [{ chosen }, to] = [crowd, point && standingOn(point)];
      app.box = null;
      if (!isBox && to && chosen.size > 0) app.change({ agents: app.work.agents.map((agent) => (chosen.has(agent) ? { ...agent, to } : agent)) });
      app.redraw();
    },
  };
}
