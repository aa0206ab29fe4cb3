// Draws a graph, and finds the node at a position.

/** @import { Painter } from "../drawing/painter.js" */
/** @import { Replay } from "../engine/replay.js" */
/** @import { GraphScene, MapPoint, Vec2 } from "../engine/types.js" */
/** @import { DrawableMap } from "./types.js" */

import { boundsOf } from "../drawing/camera.js";
import { COLOURS, stateColour } from "../drawing/palette.js";
import { OPEN } from "../engine/replay.js";
import { formatCount, formatNumber } from "../util/format.js";

/** Names and weights are drawn when nodes are at least this many pixels apart. */
const MIN_LABEL_PIXELS = 70;
const MAX_LABELLED_EDGES = 400;
const MAX_NAME = 24;

/** @implements {DrawableMap} */
export class GraphMap {
  #scene;

  /** @param {GraphScene} scene */
  constructor(scene) {
    const { names, weights, positions, hasPositions } = (this.#scene = scene);
    const [left, top, right, bottom] = boundsOf(positions);
    const span = Math.max(right - left, bottom - top) || 1;
    this.cellSize = span / Math.sqrt(names.length) / (names.length > 100 ? 3 : 1.5);
    const margin = this.cellSize * 0.4;
    this.bounds = [left - margin, top - margin, right + margin, bottom + margin];
    const layout = hasPositions ? "" : ", which has no positions and so is laid out by its edges";
    this.summary = `A graph of ${formatCount(names.length)} nodes and ${formatCount(weights.length)} edges${layout}`;
  }

  /** @param {MapPoint} point */
  contains(point) {
    return point.length === 1 && point[0] in this.#scene.names;
  }

  /** @param {MapPoint} point */
  positionOf([node]) {
    return this.nodePosition(node);
  }

  /** @param {Vec2} position */
  pointAt(position) {
    return this.#nearestBy(position, (x, y) => x * x + y * y);
  }

  /** The nearest node in a direction. Distance to the side counts double. @param {MapPoint} point @param {Vec2} direction */
  neighbour(point, [across, down]) {
    const next = this.#nearestBy(this.positionOf(point), (x, y) => {
      const ahead = x * across + y * down;
      return ahead > 0 ? ahead + 2 * Math.abs(x * down - y * across) : Infinity;
    });
    return next ?? point;
  }

  /** @param {MapPoint} point */
  describe([node]) {
    return this.nodeName(node);
  }

  nodeCount() {
    return this.#scene.names.length;
  }

  /** @param {MapPoint} point */
  nodeAt([node]) {
    return node;
  }

  /** @param {number} node */
  nodePosition(node) {
    return [this.#scene.positions[2 * node], this.#scene.positions[2 * node + 1]];
  }

  /** @param {number} node */
  nodeName(node) {
    return this.#scene.names[node];
  }

  /** @param {Painter} painter */
  drawTerrain(painter) {
    const { names, edges, weights, isDirected } = this.#scene;
    const { camera } = painter;
    const radius = this.#radius(painter);
    painter.lines([[[0, 0], [camera.width, 0], [camera.width, camera.height], [0, camera.height]].map((pixel) => camera.toMap(pixel))], { fill: COLOURS.ground });
    const arcs = Array.from(weights, (weight, edge) => {
      const [from, to] = [edges[2 * edge], edges[2 * edge + 1]];
      return { from, to, weight, line: [this.nodePosition(from), this.nodePosition(to)] };
    });
    const near = arcs.filter(({ line }) => line.some((position) => camera.isVisible(camera.toScreen(position), 0)));
    const labelled = new Set(this.#hasLabels(painter) && near.length <= MAX_LABELLED_EDGES ? near : []);
    for (const arc of arcs) if (!labelled.has(arc)) painter.lines([arc.line], { stroke: COLOURS.faint });

    const pairs = new Set([...labelled].map(({ from, to }) => `${from} ${to}`));
    for (const { from, to, weight, line } of labelled) {
      const style = { gap: radius + 1, head: isDirected ? 11 : 0, bend: pairs.has(`${to} ${from}`) ? 0.1 : 0 };
      const middle = painter.arrow(line[0], line[1], { ...style, stroke: COLOURS.faint, width: 1.5 });
      // The weight goes beside the edge, where the path will not cover it.
      const angle = Math.atan2(line[1][1] - line[0][1], line[1][0] - line[0][0]);
      painter.text(formatNumber(weight), middle, { size: 13, shift: [13 * Math.sin(angle), -13 * Math.cos(angle)], hasHalo: true });
    }
    if (radius < 3) return;
    names.forEach((name, node) => {
      painter.disc(this.nodePosition(node), radius, { fill: COLOURS.ground, stroke: COLOURS.faint, width: 1.5 });
      if (!this.#hasLabels(painter)) return;
      const label = name.length > MAX_NAME ? `${name.slice(0, MAX_NAME)}…` : name;
      painter.text(label, this.nodePosition(node), { size: 14, shift: [0, -radius - 11], isBold: true, hasHalo: true });
    });
  }

  /** @param {Painter} painter @param {Replay} replay */
  drawNodes(painter, replay) {
    const radius = this.#radius(painter);
    for (const node of replay.reached()) {
      const state = replay.states[node];
      const stroke = state & OPEN ? COLOURS.openEdge : undefined;
      painter.disc(this.nodePosition(node), radius, { fill: stateColour(state), stroke, width: radius < 6 ? 0.5 : 2 });
    }
  }

  /** @param {Painter} painter @param {Replay} replay */
  drawLabels(painter, replay) {
    if (!this.#hasLabels(painter)) return;
    for (const { node, g, h, f } of replay.reached().flatMap((node) => replay.entry(node) ?? [])) {
      [`g ${formatNumber(g)}  h ${formatNumber(h)}`, `f ${formatNumber(f)}`].forEach((text, line) => {
        const shift = [0, this.#radius(painter) + 13 + 14 * line];
        painter.text(text, this.nodePosition(node), { size: 12, shift, isBold: line === 1, hasHalo: true });
      });
    }
  }

  /** @param {Painter} painter */
  #radius({ camera }) {
    return Math.min(Math.max(this.cellSize * camera.scale * 0.17, 2), 20);
  }

  /** @param {Painter} painter */
  #hasLabels({ camera }) {
    return this.cellSize * camera.scale >= MIN_LABEL_PIXELS || this.nodeCount() <= 12;
  }

  /** The node with the least `measure` of its offset. @param {Vec2} from @param {(x: number, y: number) => number} measure */
  #nearestBy([x, y], measure) {
    const { positions } = this.#scene;
    let [best, least] = [-1, Infinity];
    for (let node = 0; node < this.nodeCount(); node++) {
      const value = measure(positions[2 * node] - x, positions[2 * node + 1] - y);
      if (value < least) [best, least] = [node, value];
    }
    return best < 0 ? null : [best];
  }
}
