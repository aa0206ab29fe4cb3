// A grid of squares or hexes, as it is drawn and pointed at.

/** @import { Pen } from "./pen.js" */
/** @import { Replay } from "./replay.js" */
/** @import { Board, GridScene, Place, Point } from "./types.js" */

import { short } from "./format.js";
import { Lattice } from "./lattice.js";
import { COLOURS, groundColour, pixel, stateColour } from "./palette.js";
import { Raster } from "./raster.js";
import { OPEN } from "./replay.js";

// The pixels that a cell needs to be drawn as a shape, to show one number, and to show three.
const SHAPES = 12;
const ONE_NUMBER = 20;
const THREE_NUMBERS = 52;
const CLUSTER = 16;
/** Dearer ground shows through the search's colours. */
const SEE_THROUGH = "88";
const STATE_PIXELS = Uint32Array.from({ length: 16 }, (_, index) => {
  const colour = stateColour(index & 7);
  return pixel(index > 8 ? colour + SEE_THROUGH : colour);
});

/** @implements {Board} */
export class GridBoard {
  grain = 1;
  #scene;
  #plain = Infinity;
  #dearest = 0;
  #ground;
  #isGroundStale = true;
  #search;
  /** @type {{replay?: Replay, step?: number}} */
  #rastered = {};

  /** @param {GridScene} scene @param {string} moves */
  constructor(scene, moves) {
    const { width, height, costs } = (this.#scene = scene);
    this.lattice = new Lattice(moves);
    this.bounds = this.lattice.bounds(width, height);
    this.summary = `A grid of ${width} by ${height}`;
    this.#ground = new Raster(width, height);
    this.#search = new Raster(width, height);
    for (const cost of costs) {
      if (Number.isFinite(cost)) [this.#plain, this.#dearest] = [Math.min(this.#plain, cost), Math.max(this.#dearest, cost)];
    }
    [this.#plain, this.#dearest] = [Math.min(this.#plain, 1), Math.max(this.#dearest, 9)];
  }

  /** @param {Place} place */
  holds(place) {
    const { width, height, costs } = this.#scene;
    const isInside = place.length === 2 && place.every((at, axis) => Number.isInteger(at) && at >= 0 && at < [width, height][axis]);
    return isInside && !Number.isNaN(costs[this.nodeAt(place)]);
  }

  /** @param {Place} cell */
  pointOf(cell) {
    return this.lattice.centre(cell);
  }

  /** @param {Point} point */
  placeAt(point) {
    const cell = this.lattice.cellAt(point);
    return this.holds(cell) ? cell : null;
  }

  /** @param {Place} cell @param {Point} direction */
  beside(cell, direction) {
    const next = cell.map((at, axis) => at + direction[axis]);
    return this.holds(next) ? next : cell;
  }

  /** @param {Place} cell */
  describe(cell) {
    const cost = this.costAt(cell);
    return this.nodeName(this.nodeAt(cell)) + (cost === 1 ? "" : cost === Infinity ? ", wall" : `, cost ${short(cost)}`);
  }

  /** @param {Place} cell */
  costAt(cell) {
    return this.#scene.costs[this.nodeAt(cell)];
  }

  /** @param {Place[]} cells @param {number} cost */
  setCosts(cells, cost) {
    for (const cell of cells) this.#scene.costs[this.nodeAt(cell)] = cost;
    this.#isGroundStale = true;
  }

  nodeCount() {
    return this.#scene.costs.length;
  }

  /** @param {Place} cell */
  nodeAt([x, y]) {
    return y * this.#scene.width + x;
  }

  /** @param {number} node */
  nodePoint(node) {
    return this.lattice.centre(this.#cellOf(node));
  }

  /** @param {number} node */
  nodeName(node) {
    return this.#cellOf(node).map((at, axis) => at + this.#scene.origin[axis]).join(",");
  }

  /** @param {Pen} pen */
  drawGround(pen) {
    const { costs } = this.#scene;
    const colourOf = (/** @type {number} */ node) => groundColour(costs[node], this.#plain, this.#dearest);
    if (this.#isCoarse(pen)) {
      for (const [fill, nodes] of this.#inSight(pen, colourOf)) {
        const stroke = fill === COLOURS.ground ? COLOURS.rule : fill;
        for (const node of nodes) pen.lines([this.lattice.outline(this.#cellOf(node))], { fill, stroke }, true);
      }
      return;
    }
    if (this.#isGroundStale) {
      /** @type {Record<string, number>} */
      const pixels = {};
      costs.forEach((_, node) => (this.#ground.pixels[node] = pixels[colourOf(node)] ??= pixel(colourOf(node))));
      this.#ground.commit();
      this.#isGroundStale = false;
    }
    this.#ground.draw(pen, this.bounds);
  }

  /** @param {Pen} pen @param {Replay} replay */
  drawNodes(pen, replay) {
    if (this.#isCoarse(pen)) this.#drawShapes(pen, replay);
    else this.#drawPixels(pen, replay);
    if (replay.recording.algorithm === "hpa") this.#drawClusters(pen);
  }

  /** @param {Pen} pen */
  #isCoarse({ camera }) {
    return camera.scale >= SHAPES || (camera.scale >= SHAPES / 2 && this.nodeCount() <= 5000);
  }

  /** @param {number} node */
  #cellOf(node) {
    return [node % this.#scene.width, Math.floor(node / this.#scene.width)];
  }

  /** The nodes on the screen, by colour. @param {Pen} pen @param {(node: number) => string} colourOf */
  #inSight({ camera }, colourOf) {
    const { width, height } = this.#scene;
    const [left, top] = this.lattice.cellAt(camera.toMap([0, 0]));
    const [right, bottom] = this.lattice.cellAt(camera.toMap([camera.width, camera.height]));
    /** @type {Record<string, number[]>} */
    const groups = { [COLOURS.ground]: [] };
    for (let y = Math.max(top - 1, 0); y < Math.min(bottom + 2, height); y++) {
      for (let x = Math.max(left - 1, 0); x < Math.min(right + 2, width); x++) {
        (groups[colourOf(y * width + x)] ??= []).push(y * width + x);
      }
    }
    return Object.entries(groups).filter(([colour]) => colour !== COLOURS.none);
  }

  /** @param {Pen} pen @param {Replay} replay */
  #drawPixels(pen, replay) {
    if (this.#rastered.replay !== replay || this.#rastered.step !== replay.step) {
      const [{ states }, { costs }, { pixels }, plain] = [replay, this.#scene, this.#search, this.#plain];
      for (let node = 0; node < states.length; node++) {
        pixels[node] = STATE_PIXELS[costs[node] > plain ? states[node] | 8 : states[node]];
      }
      this.#search.commit();
      this.#rastered = { replay, step: replay.step };
    }
    this.#search.draw(pen, this.bounds);
  }

  /** @param {Pen} pen @param {Replay} replay */
  #drawShapes(pen, replay) {
    const { scale } = pen.camera;
    for (const [colour, nodes] of this.#inSight(pen, (node) => stateColour(replay.states[node]))) {
      for (const node of nodes) {
        const [cost, isOpen] = [this.#scene.costs[node], replay.states[node] & OPEN];
        if (cost === Infinity) continue;
        const fill = cost > this.#plain ? colour + SEE_THROUGH : colour;
        const outline = this.lattice.outline(this.#cellOf(node), 1 - (isOpen ? 2.5 : 1) / scale);
        pen.lines([outline], { fill, stroke: isOpen ? COLOURS.openEdge : undefined }, true);
      }
    }
  }

  /** Each node's f, and its g and h where there is room. @param {Pen} pen @param {Replay} replay */
  drawNumbers(pen, replay) {
    const { scale } = pen.camera;
    if (scale < ONE_NUMBER) return;
    const hasRoom = scale >= THREE_NUMBERS;
    const shown = (/** @type {number} */ node) => replay.states[node] & (hasRoom ? 0xff : OPEN);
    for (const [, nodes] of this.#inSight(pen, (node) => (shown(node) ? COLOURS.ink : COLOURS.none))) {
      for (const { node, g, h, f } of nodes.flatMap((node) => replay.entry(node) ?? [])) {
        const point = this.nodePoint(node);
        if (!hasRoom) {
          pen.text(f < 1000 ? f.toFixed(0) : "", point, { size: scale * 0.42 });
          continue;
        }
        Object.entries({ g, h, f }).forEach(([name, value], line) => {
          const style = { size: scale * 0.19, shift: [0, (line - 1) * scale * 0.25], isBold: name === "f" };
          pen.text(`${name} ${short(value)}`, point, { ...style, hasHalo: replay.isFinished && replay.recording.path.includes(node) });
        });
      }
    }
  }

  /** Clusters share the cells of their borders. @param {Pen} pen */
  #drawClusters(pen) {
    const [left, top, right, bottom] = this.bounds;
    const borders = [];
    for (let x = CLUSTER; x < right - 1; x += CLUSTER) borders.push([[x, top], [x, bottom]]);
    for (let y = CLUSTER; y < bottom - 1; y += CLUSTER) borders.push([[left, y], [right, y]]);
    pen.lines(borders, { stroke: COLOURS.faint, dash: pen.camera.scale > 3 ? [4, 3] : undefined });
  }
}
