// A navmesh seen from above, as it is drawn and pointed at.

/** @import { Pen } from "./pen.js" */
/** @import { Replay } from "./replay.js" */
/** @import { Board, MeshScene, Place, Point, Recording } from "./types.js" */

import { boundsOf } from "./camera.js";
import { count, short } from "./format.js";
import { COLOURS, groundColour, stateColour } from "./palette.js";
import { OPEN } from "./replay.js";

/** @implements {Board} */
export class MeshBoard {
  /** From the lowest to the highest. */
  #polygons;

  /** @param {MeshScene} scene */
  constructor({ sizes, costs, vertices, isWall }) {
    let next = 0;
    this.#polygons = Array.from(sizes, (size, polygon) => {
      const corners = Array.from({ length: size }, () => next++);
      const outline = corners.map((corner) => [vertices[3 * corner], vertices[3 * corner + 2]]);
      const heights = corners.map((corner) => vertices[3 * corner + 1]);
      const walls = corners.flatMap((corner, at) => (isWall[corner] ? [[outline[at], outline[(at + 1) % size]]] : []));
      return { outline, heights, walls, cost: costs[polygon] };
    });
    const [left, top, right, bottom] = boundsOf(vertices.filter((_, at) => at % 3 !== 1));
    const span = Math.max(right - left, bottom - top);
    this.grain = span / Math.max(40, 2 * Math.sqrt(sizes.length));
    this.bounds = [left - span / 60, top - span / 60, right + span / 60, bottom + span / 60];
    this.summary = `A navmesh of ${count(sizes.length)} polygons, seen from above`;
  }

  /** @param {Place} place */
  holds(place) {
    return place.length === 3 && place.every(Number.isFinite);
  }

  /** @param {Place} place */
  pointOf([x, , z]) {
    return [x, z];
  }

  /** On the highest floor there. @param {Point} point */
  placeAt(point) {
    const polygon = this.#polygons.findLast(({ outline }) =>
      outline.every((corner, at) => area(corner, outline[(at + 1) % outline.length], point) >= 0),
    );
    if (!polygon) return null;
    const { outline, heights } = polygon;
    const nearness = outline.map(([x, z]) => 1 / (Math.hypot(x - point[0], z - point[1]) + 1e-9));
    const height = nearness.reduce((sum, weight, at) => sum + weight * heights[at], 0) / nearness.reduce((a, b) => a + b);
    return [point[0], height, point[1]];
  }

  /** It steps over what is not floor. @param {Place} place @param {Point} direction */
  beside(place, direction) {
    const from = this.pointOf(place);
    for (let steps = 1; steps <= 40; steps++) {
      const next = this.placeAt(from.map((at, axis) => at + direction[axis] * steps * this.grain));
      if (next) return next;
    }
    return place;
  }

  /** @param {Place} place */
  describe(place) {
    return this.pointOf(place).map(short).join(", ");
  }

  /** @param {Recording} recording */
  nodeCount({ points }) {
    return points.length / 2;
  }

  /** @param {Place} place @param {Recording} recording */
  nodeAt([x, , z], recording) {
    let [best, least] = [-1, this.grain / 2];
    for (let node = 0; node < this.nodeCount(recording); node++) {
      const [u, v] = this.nodePoint(node, recording);
      const distance = Math.hypot(u - x, v - z);
      if (distance < least) [best, least] = [node, distance];
    }
    return best;
  }

  /** @param {number} node @param {Recording} recording */
  nodePoint(node, { points }) {
    return [points[2 * node], points[2 * node + 1]];
  }

  /** @param {number} node @param {Recording} recording */
  nodeName(node, recording) {
    return this.nodePoint(node, recording).map((at) => short(Number(at.toPrecision(3)))).join(", ");
  }

  /** @param {Pen} pen */
  drawGround(pen) {
    const [left, top, right, bottom] = this.bounds;
    pen.lines([[[left, top], [right, top], [right, bottom], [left, bottom]]], { fill: COLOURS.wall });
    const width = Math.min(this.grain * pen.camera.scale * 0.1, 1);
    for (const { outline, walls, cost } of this.#polygons) {
      pen.lines([outline], { fill: groundColour(cost), stroke: "#b9c2cd", width }, true);
      pen.lines(walls, { stroke: COLOURS.wall, width });
    }
  }

  /** @param {Pen} pen @param {Replay} replay */
  drawNodes(pen, replay) {
    const radius = Math.min(Math.max(this.grain * pen.camera.scale * 0.45, 2.5), 7);
    for (const node of replay.reached()) {
      const state = replay.states[node];
      const style = { fill: stateColour(state), stroke: state & OPEN ? COLOURS.openEdge : COLOURS.tree };
      pen.disc(this.nodePoint(node, replay.recording), radius, style);
    }
  }

  /** @param {Pen} pen @param {Replay} replay */
  drawNumbers(pen, replay) {
    if (this.grain * pen.camera.scale < 30) return;
    for (const { node, f } of replay.reached(OPEN).flatMap((node) => replay.entry(node) ?? [])) {
      pen.text(`f ${short(f)}`, this.nodePoint(node, replay.recording), { size: 12, shift: [0, 17], hasHalo: true });
    }
  }
}

/** Twice that of a triangle, and negative if it winds against the mesh's polygons. @param {Point} a @param {Point} b @param {Point} c */
function area(a, b, c) {
  return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0]);
}
