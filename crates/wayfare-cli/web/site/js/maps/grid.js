// Draws a grid of squares or hexes, and finds the cell at a position.

/** @import { Painter } from "../drawing/painter.js" */
/** @import { Replay } from "../engine/replay.js" */
/** @import { GridScene, MapPoint, Vec2 } from "../engine/types.js" */
/** @import { DrawableMap } from "./types.js" */

import { COLOURS, pixel, stateColour, terrainColour } from "../drawing/palette.js";
import { Raster } from "../drawing/raster.js";
import { OPEN } from "../engine/replay.js";
import { formatNumber } from "../util/format.js";
import { CellLayout } from "./cell-layout.js";

// The width in pixels that a cell needs to be drawn as a shape, to show one number, and to show three.
const SHAPE_PIXELS = 12;
const ONE_LABEL_PIXELS = 20;
const THREE_LABELS_PIXELS = 52;
const CLUSTER_SIZE = 16;
/** The alpha of the search's colours over costly terrain, so that the terrain shows through. */
const TRANSLUCENT = "88";
/** The pixel for each state. Add 8 to the index for the translucent one. */
const STATE_PIXELS = Uint32Array.from({ length: 16 }, (_, index) => {
  const colour = stateColour(index & 7);
  return pixel(index > 8 ? colour + TRANSLUCENT : colour);
});

/** @implements {DrawableMap} */
export class GridMap {
  cellSize = 1;
  #scene;
  #baseCost = Infinity;
  #maxCost = 0;
  #terrain;
  #isTerrainStale = true;
  #search;
  /** @type {{replay?: Replay, step?: number}} */
  #rasterised = {};

  /** @param {GridScene} scene @param {string} moves */
  constructor(scene, moves) {
    const { width, height, costs } = (this.#scene = scene);
    this.layout = new CellLayout(moves);
    this.bounds = this.layout.bounds(width, height);
    this.summary = `A grid of ${width} by ${height}`;
    this.#terrain = new Raster(width, height);
    this.#search = new Raster(width, height);
    for (const cost of costs) {
      if (Number.isFinite(cost)) [this.#baseCost, this.#maxCost] = [Math.min(this.#baseCost, cost), Math.max(this.#maxCost, cost)];
    }
    [this.#baseCost, this.#maxCost] = [Math.min(this.#baseCost, 1), Math.max(this.#maxCost, 9)];
  }

  /** @param {MapPoint} point */
  contains(point) {
    const { width, height, costs } = this.#scene;
    const isInside = point.length === 2 && point.every((at, axis) => Number.isInteger(at) && at >= 0 && at < [width, height][axis]);
    return isInside && !Number.isNaN(costs[this.nodeAt(point)]);
  }

  /** @param {MapPoint} cell */
  positionOf(cell) {
    return this.layout.centre(cell);
  }

  /** @param {Vec2} position */
  pointAt(position) {
    const cell = this.layout.cellAt(position);
    return this.contains(cell) ? cell : null;
  }

  /** @param {MapPoint} cell @param {Vec2} direction */
  neighbour(cell, direction) {
    const next = cell.map((at, axis) => at + direction[axis]);
    return this.contains(next) ? next : cell;
  }

  /** @param {MapPoint} cell */
  describe(cell) {
    const cost = this.costAt(cell);
    return this.nodeName(this.nodeAt(cell)) + (cost === 1 ? "" : cost === Infinity ? ", wall" : `, cost ${formatNumber(cost)}`);
  }

  /** @param {MapPoint} cell */
  costAt(cell) {
    return this.#scene.costs[this.nodeAt(cell)];
  }

  /** @param {MapPoint[]} cells @param {number} cost */
  setCosts(cells, cost) {
    for (const cell of cells) this.#scene.costs[this.nodeAt(cell)] = cost;
    this.#isTerrainStale = true;
  }

  /** @param {Float32Array} costs The cost of every cell, row by row. */
  replaceCosts(costs) {
    this.#scene.costs.set(costs);
    this.#isTerrainStale = true;
  }

  nodeCount() {
    return this.#scene.costs.length;
  }

  /** @param {MapPoint} cell */
  nodeAt([x, y]) {
    return y * this.#scene.width + x;
  }

  /** @param {number} node */
  nodePosition(node) {
    return this.layout.centre(this.#cellOf(node));
  }

  /** @param {number} node */
  nodeName(node) {
    return this.#cellOf(node).map((at, axis) => at + this.#scene.origin[axis]).join(",");
  }

  /** @param {Painter} painter */
  drawTerrain(painter) {
    const { costs } = this.#scene;
    const colourOf = (/** @type {number} */ node) => terrainColour(costs[node], this.#baseCost, this.#maxCost);
    if (this.#usesShapes(painter)) {
      for (const [fill, nodes] of this.#visibleByColour(painter, colourOf)) {
        const stroke = fill === COLOURS.ground ? COLOURS.rule : fill;
        for (const node of nodes) painter.lines([this.layout.outline(this.#cellOf(node))], { fill, stroke }, true);
      }
      return;
    }
    if (this.#isTerrainStale) {
      /** @type {Record<string, number>} */
      const pixels = {};
      costs.forEach((_, node) => (this.#terrain.pixels[node] = pixels[colourOf(node)] ??= pixel(colourOf(node))));
      this.#terrain.commit();
      this.#isTerrainStale = false;
    }
    this.#terrain.draw(painter, this.bounds);
  }

  /** @param {Painter} painter @param {Replay} replay */
  drawNodes(painter, replay) {
    if (this.#usesShapes(painter)) this.#drawShapes(painter, replay);
    else this.#drawPixels(painter, replay);
    if (replay.recording.algorithm === "hpa") this.#drawClusters(painter);
  }

  /** @param {Painter} painter */
  #usesShapes({ camera }) {
    return camera.scale >= SHAPE_PIXELS || (camera.scale >= SHAPE_PIXELS / 2 && this.nodeCount() <= 5000);
  }

  /** @param {number} node */
  #cellOf(node) {
    return [node % this.#scene.width, Math.floor(node / this.#scene.width)];
  }

  /** The visible nodes, grouped by colour. @param {Painter} painter @param {(node: number) => string} colourOf */
  #visibleByColour({ camera }, colourOf) {
    const { width, height } = this.#scene;
    const [left, top] = this.layout.cellAt(camera.toMap([0, 0]));
    const [right, bottom] = this.layout.cellAt(camera.toMap([camera.width, camera.height]));
    /** @type {Record<string, number[]>} */
    const groups = { [COLOURS.ground]: [] };
    for (let y = Math.max(top - 1, 0); y < Math.min(bottom + 2, height); y++) {
      for (let x = Math.max(left - 1, 0); x < Math.min(right + 2, width); x++) {
        (groups[colourOf(y * width + x)] ??= []).push(y * width + x);
      }
    }
    return Object.entries(groups).filter(([colour]) => colour !== COLOURS.none);
  }

  /** @param {Painter} painter @param {Replay} replay */
  #drawPixels(painter, replay) {
    if (this.#rasterised.replay !== replay || this.#rasterised.step !== replay.step) {
      const [{ states }, { costs }, { pixels }, baseCost] = [replay, this.#scene, this.#search, this.#baseCost];
      for (let node = 0; node < states.length; node++) {
        pixels[node] = STATE_PIXELS[costs[node] > baseCost ? states[node] | 8 : states[node]];
      }
      this.#search.commit();
      this.#rasterised = { replay, step: replay.step };
    }
    this.#search.draw(painter, this.bounds);
  }

  /** @param {Painter} painter @param {Replay} replay */
  #drawShapes(painter, replay) {
    const { scale } = painter.camera;
    for (const [colour, nodes] of this.#visibleByColour(painter, (node) => stateColour(replay.states[node]))) {
      for (const node of nodes) {
        const [cost, isOpen] = [this.#scene.costs[node], replay.states[node] & OPEN];
        if (cost === Infinity) continue;
        const fill = cost > this.#baseCost ? colour + TRANSLUCENT : colour;
        const outline = this.layout.outline(this.#cellOf(node), 1 - (isOpen ? 2.5 : 1) / scale);
        painter.lines([outline], { fill, stroke: isOpen ? COLOURS.openEdge : undefined }, true);
      }
    }
  }

  /** Draws each node's f, and its g and h if there is room. @param {Painter} painter @param {Replay} replay */
  drawLabels(painter, replay) {
    const { scale } = painter.camera;
    if (scale < ONE_LABEL_PIXELS) return;
    const hasRoom = scale >= THREE_LABELS_PIXELS;
    const shown = (/** @type {number} */ node) => replay.states[node] & (hasRoom ? 0xff : OPEN);
    for (const [, nodes] of this.#visibleByColour(painter, (node) => (shown(node) ? COLOURS.ink : COLOURS.none))) {
      for (const { node, g, h, f } of nodes.flatMap((node) => replay.entry(node) ?? [])) {
        const position = this.nodePosition(node);
        if (!hasRoom) {
          painter.text(f < 1000 ? f.toFixed(0) : "", position, { size: scale * 0.42 });
          continue;
        }
        Object.entries({ g, h, f }).forEach(([name, value], line) => {
          const style = { size: scale * 0.19, shift: [0, (line - 1) * scale * 0.25], isBold: name === "f" };
          painter.text(`${name} ${formatNumber(value)}`, position, { ...style, hasHalo: replay.isFinished && replay.recording.path.includes(node) });
        });
      }
    }
  }

  /** Draws HPA*'s clusters. Neighbouring clusters share their border cells. @param {Painter} painter */
  #drawClusters(painter) {
    const [left, top, right, bottom] = this.bounds;
    const borders = [];
    for (let x = CLUSTER_SIZE; x < right - 1; x += CLUSTER_SIZE) borders.push([[x, top], [x, bottom]]);
    for (let y = CLUSTER_SIZE; y < bottom - 1; y += CLUSTER_SIZE) borders.push([[left, y], [right, y]]);
    painter.lines(borders, { stroke: COLOURS.faint, dash: painter.camera.scale > 3 ? [4, 3] : undefined });
  }
}
