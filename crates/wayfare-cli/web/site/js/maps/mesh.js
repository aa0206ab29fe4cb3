// Draws a navmesh from above, and finds the point of the mesh at a position.

/** @import { Painter } from "../drawing/painter.js" */
/** @import { Replay } from "../engine/replay.js" */
/** @import { MapPoint, MeshScene, Recording, Vec2 } from "../engine/types.js" */
/** @import { DrawableMap } from "./types.js" */

import { boundsOf } from "../drawing/camera.js";
import { COLOURS, areaColour, stateColour } from "../drawing/palette.js";
import { OPEN } from "../engine/replay.js";
import { formatCount, formatNumber } from "../util/format.js";

/** @implements {DrawableMap} */
export class MeshMap {
  /** Sorted by height, the lowest first. */
  #polygons;

  /** @param {MeshScene} scene */
  constructor({ sizes, areas, vertices, isWall }) {
    let next = 0;
    this.#polygons = Array.from(sizes, (size, polygon) => {
      const corners = Array.from({ length: size }, () => next++);
      const outline = corners.map((corner) => [vertices[3 * corner], vertices[3 * corner + 2]]);
      const heights = corners.map((corner) => vertices[3 * corner + 1]);
      const walls = corners.flatMap((corner, at) => (isWall[corner] ? [[outline[at], outline[(at + 1) % size]]] : []));
      return { outline, heights, walls, area: String.fromCharCode(areas[polygon]) };
    });
    const [left, top, right, bottom] = boundsOf(vertices.filter((_, at) => at % 3 !== 1));
    const span = Math.max(right - left, bottom - top);
    this.cellSize = span / Math.max(40, 2 * Math.sqrt(sizes.length));
    this.bounds = [left - span / 60, top - span / 60, right + span / 60, bottom + span / 60];
    this.summary = `A navmesh of ${formatCount(sizes.length)} polygons`;
  }

  /** @param {MapPoint} point */
  contains(point) {
    return point.length === 3 && point.every(Number.isFinite);
  }

  /** @param {MapPoint} point */
  positionOf([x, , z]) {
    return [x, z];
  }

  /** The point at this position on the floor that is closest to a height, or else on the highest. @param {Vec2} position @param {number} [height] */
  pointAt(position, height = Number.MAX_SAFE_INTEGER) {
    const covers = (/** @type {Vec2[]} */ outline) =>
      outline.every((corner, at) => signedArea(corner, outline[(at + 1) % outline.length], position) >= 0);
    const floors = this.#polygons.filter(({ outline }) => covers(outline)).map(({ outline, heights }) => {
      const weights = outline.map(([x, z]) => 1 / (Math.hypot(x - position[0], z - position[1]) + 1e-9));
      return weights.reduce((sum, weight, at) => sum + weight * heights[at], 0) / weights.reduce((a, b) => a + b);
    });
    const closest = floors.reverse().sort((a, b) => Math.abs(a - height) - Math.abs(b - height)).at(0);
    return closest === undefined ? null : [position[0], closest, position[1]];
  }

  /** The next point of the mesh in a direction. It skips gaps in the mesh. @param {MapPoint} point @param {Vec2} direction */
  neighbour(point, direction) {
    const from = this.positionOf(point);
    for (let steps = 1; steps <= 40; steps++) {
      const next = this.pointAt(from.map((at, axis) => at + direction[axis] * steps * this.cellSize), point[1]);
      if (next) return next;
    }
    return point;
  }

  /** @param {MapPoint} point */
  describe(point) {
    return this.positionOf(point).map(formatNumber).join(", ");
  }

  /** @param {Recording} recording */
  nodeCount({ positions }) {
    return positions.length / 3;
  }

  /** @param {MapPoint} point @param {Recording} recording */
  nodeAt([x, , z], recording) {
    let [best, least] = [-1, this.cellSize / 2];
    for (let node = 0; node < this.nodeCount(recording); node++) {
      const [u, v] = this.nodePosition(node, recording);
      const distance = Math.hypot(u - x, v - z);
      if (distance < least) [best, least] = [node, distance];
    }
    return best;
  }

  /** @param {number} node @param {Recording} recording */
  nodePosition(node, { positions }) {
    return [positions[3 * node], positions[3 * node + 2]];
  }

  /** @param {number} node @param {Recording} recording */
  nodeName(node, recording) {
    return this.nodePosition(node, recording).map((at) => formatNumber(Number(at.toPrecision(3)))).join(", ");
  }

  /** @param {Painter} painter */
  drawTerrain(painter) {
    const [left, top, right, bottom] = this.bounds;
    painter.lines([[[left, top], [right, top], [right, bottom], [left, bottom]]], { fill: COLOURS.wall });
    const width = Math.min(this.cellSize * painter.camera.scale * 0.1, 1);
    for (const { outline, walls, area } of this.#polygons) {
      painter.lines([outline], { fill: areaColour(area), stroke: "#b9c2cd", width }, true);
      painter.lines(walls, { stroke: COLOURS.wall, width });
    }
  }

  /** @param {Painter} painter @param {Replay} replay */
  drawNodes(painter, replay) {
    const radius = Math.min(Math.max(this.cellSize * painter.camera.scale * 0.45, 2.5), 7);
    for (const node of replay.reached()) {
      const state = replay.states[node];
      const style = { fill: stateColour(state), stroke: state & OPEN ? COLOURS.openEdge : COLOURS.tree };
      painter.disc(this.nodePosition(node, replay.recording), radius, style);
    }
  }

  /** @param {Painter} painter @param {Replay} replay */
  drawLabels(painter, replay) {
    if (this.cellSize * painter.camera.scale < 30) return;
    for (const { node, f } of replay.reached(OPEN).flatMap((node) => replay.entry(node) ?? [])) {
      painter.text(`f ${formatNumber(f)}`, this.nodePosition(node, replay.recording), { size: 12, shift: [0, 17], hasHalo: true });
    }
  }
}

/** Twice the signed area of a triangle. It is positive if the triangle winds as the mesh's polygons do. @param {Vec2} a @param {Vec2} b @param {Vec2} c */
function signedArea(a, b, c) {
  return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0]);
}
