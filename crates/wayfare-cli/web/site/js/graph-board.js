// A graph, as it is drawn and pointed at.

/** @import { Pen } from "./pen.js" */
/** @import { Replay } from "./replay.js" */
/** @import { Board, GraphScene, Place, Point } from "./types.js" */

import { boundsOf } from "./camera.js";
import { count, short } from "./format.js";
import { COLOURS, stateColour } from "./palette.js";
import { OPEN } from "./replay.js";

/** The pixels between nodes at which there is room for names and weights. */
const LABELS = 70;
const MAX_LABELLED_EDGES = 400;
const MAX_NAME = 24;

/** @implements {Board} */
export class GraphBoard {
  #scene;

  /** @param {GraphScene} scene */
  constructor(scene) {
    const { names, weights, points, hasPositions } = (this.#scene = scene);
    const [left, top, right, bottom] = boundsOf(points);
    const span = Math.max(right - left, bottom - top) || 1;
    this.grain = span / Math.sqrt(names.length) / (names.length > 100 ? 3 : 1.5);
    const margin = this.grain * 0.4;
    this.bounds = [left - margin, top - margin, right + margin, bottom + margin];
    const layout = hasPositions ? "" : ", which has no positions and so is laid out by its edges";
    this.summary = `A graph of ${count(names.length)} nodes and ${count(weights.length)} edges${layout}`;
  }

  /** @param {Place} place */
  holds(place) {
    return place.length === 1 && place[0] in this.#scene.names;
  }

  /** @param {Place} place */
  pointOf([node]) {
    return this.nodePoint(node);
  }

  /** @param {Point} point */
  placeAt(point) {
    return this.#least(point, (x, y) => x * x + y * y);
  }

  /** The nearest node that way, where straying sideways counts double. @param {Place} place @param {Point} direction */
  beside(place, [across, down]) {
    const next = this.#least(this.pointOf(place), (x, y) => {
      const ahead = x * across + y * down;
      return ahead > 0 ? ahead + 2 * Math.abs(x * down - y * across) : Infinity;
    });
    return next ?? place;
  }

  /** @param {Place} place */
  describe([node]) {
    return this.nodeName(node);
  }

  nodeCount() {
    return this.#scene.names.length;
  }

  /** @param {Place} place */
  nodeAt([node]) {
    return node;
  }

  /** @param {number} node */
  nodePoint(node) {
    return [this.#scene.points[2 * node], this.#scene.points[2 * node + 1]];
  }

  /** @param {number} node */
  nodeName(node) {
    return this.#scene.names[node];
  }

  /** @param {Pen} pen */
  drawGround(pen) {
    const { names, edges, weights, isDirected } = this.#scene;
    const { camera } = pen;
    const radius = this.#radius(pen);
    pen.lines([[[0, 0], [camera.width, 0], [camera.width, camera.height], [0, camera.height]].map((pixel) => camera.toMap(pixel))], { fill: COLOURS.ground });
    const arcs = Array.from(weights, (weight, edge) => {
      const [from, to] = [edges[2 * edge], edges[2 * edge + 1]];
      return { from, to, weight, line: [this.nodePoint(from), this.nodePoint(to)] };
    });
    const near = arcs.filter(({ line }) => line.some((point) => camera.sees(camera.toScreen(point), 0)));
    const labelled = new Set(this.#hasLabels(pen) && near.length <= MAX_LABELLED_EDGES ? near : []);
    for (const arc of arcs) if (!labelled.has(arc)) pen.lines([arc.line], { stroke: COLOURS.faint });

    const pairs = new Set([...labelled].map(({ from, to }) => `${from} ${to}`));
    for (const { from, to, weight, line } of labelled) {
      const style = { gap: radius + 1, head: isDirected ? 11 : 0, bend: pairs.has(`${to} ${from}`) ? 0.1 : 0 };
      const middle = pen.arrow(line[0], line[1], { ...style, stroke: COLOURS.faint, width: 1.5 });
      // Beside the edge, where the path will not cover it.
      const angle = Math.atan2(line[1][1] - line[0][1], line[1][0] - line[0][0]);
      pen.text(short(weight), middle, { size: 13, shift: [13 * Math.sin(angle), -13 * Math.cos(angle)], hasHalo: true });
    }
    if (radius < 3) return;
    names.forEach((name, node) => {
      pen.disc(this.nodePoint(node), radius, { fill: COLOURS.ground, stroke: COLOURS.faint, width: 1.5 });
      if (!this.#hasLabels(pen)) return;
      const label = name.length > MAX_NAME ? `${name.slice(0, MAX_NAME)}…` : name;
      pen.text(label, this.nodePoint(node), { size: 14, shift: [0, -radius - 11], isBold: true, hasHalo: true });
    });
  }

  /** @param {Pen} pen @param {Replay} replay */
  drawNodes(pen, replay) {
    const radius = this.#radius(pen);
    for (const node of replay.reached()) {
      const state = replay.states[node];
      const stroke = state & OPEN ? COLOURS.openEdge : undefined;
      pen.disc(this.nodePoint(node), radius, { fill: stateColour(state), stroke, width: radius < 6 ? 0.5 : 2 });
    }
  }

  /** @param {Pen} pen @param {Replay} replay */
  drawNumbers(pen, replay) {
    if (!this.#hasLabels(pen)) return;
    for (const { node, g, h, f } of replay.reached().flatMap((node) => replay.entry(node) ?? [])) {
      [`g ${short(g)}  h ${short(h)}`, `f ${short(f)}`].forEach((text, line) => {
        const shift = [0, this.#radius(pen) + 13 + 14 * line];
        pen.text(text, this.nodePoint(node), { size: 12, shift, isBold: line === 1, hasHalo: true });
      });
    }
  }

  /** @param {Pen} pen */
  #radius({ camera }) {
    return Math.min(Math.max(this.grain * camera.scale * 0.17, 2), 20);
  }

  /** @param {Pen} pen */
  #hasLabels({ camera }) {
    return this.grain * camera.scale >= LABELS || this.nodeCount() <= 12;
  }

  /** @param {Point} from @param {(x: number, y: number) => number} measure Of the way to a node. */
  #least([x, y], measure) {
    const { points } = this.#scene;
    let [best, least] = [-1, Infinity];
    for (let node = 0; node < this.nodeCount(); node++) {
      const value = measure(points[2 * node] - x, points[2 * node + 1] - y);
      if (value < least) [best, least] = [node, value];
    }
    return best < 0 ? null : [best];
  }
}
