// Draws shapes and text on a canvas. Positions are in map units, and widths are in pixels.

/** @import { Vec2 } from "../engine/types.js" */
/** @import { Camera } from "./camera.js" */

import { COLOURS } from "./palette.js";

/** @typedef {{fill?: string, stroke?: string, width?: number, dash?: number[]}} Style */

export class Painter {
  /** @param {HTMLCanvasElement} canvas @param {Camera} camera */
  constructor(canvas, camera) {
    this.context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    this.camera = camera;
  }

  clear() {
    const { context, camera } = this;
    const [width, height] = [camera.width, camera.height].map((side) => Math.round(side * devicePixelRatio));
    if (context.canvas.width !== width || context.canvas.height !== height) {
      Object.assign(context.canvas, { width, height });
    }
    context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    context.clearRect(0, 0, camera.width + 1, camera.height + 1);
    Object.assign(context, { lineJoin: "round", textAlign: "center", textBaseline: "middle" });
  }

  /** @param {Vec2[][]} lines @param {Style} style @param {boolean} areClosed */
  lines(lines, style, areClosed = false) {
    const { context, camera } = this;
    context.beginPath();
    for (const line of lines) {
      line.forEach((position, index) => {
        const [x, y] = camera.toScreen(position);
        if (index === 0) context.moveTo(x, y);
        else context.lineTo(x, y);
      });
      // This is much faster than `closePath` in a path of many parts.
      if (areClosed) context.lineTo(.../** @type {[number, number]} */ (camera.toScreen(line[0])));
    }
    this.#fillAndStroke(style);
  }

  /** @param {Vec2} position @param {number} radius @param {Style} style */
  disc(position, radius, style) {
    const [x, y] = this.camera.toScreen(position);
    if (!this.camera.isVisible([x, y], radius)) return;
    this.context.beginPath();
    this.context.arc(x, y, radius, 0, 2 * Math.PI);
    this.#fillAndStroke(style);
  }

  /** Many discs of one size. Tiny ones are drawn as squares, which is far faster. @param {Vec2[]} positions @param {number} radius @param {Style} style */
  discs(positions, radius, style) {
    const { context, camera } = this;
    context.fillStyle = style.fill ?? COLOURS.none;
    for (const position of positions) {
      if (radius > 2.5 || style.stroke) {
        this.disc(position, radius, style);
      } else {
        const [x, y] = camera.toScreen(position);
        context.fillRect(x - radius * 0.9, y - radius * 0.9, radius * 1.8, radius * 1.8);
      }
    }
  }

  /**
   * @param {Vec2} from
   * @param {Vec2} to
   * @param {Style & {gap: number, head: number, bend: number}} style
   *   `gap` is the space left before the tip, and `bend` is how far the middle bulges, as a share of the length.
   * @returns {Vec2} The middle of the arrow.
   */
  arrow(from, to, { gap, head, bend, ...style }) {
    const { context, camera } = this;
    const [[x, y], [u, v]] = [camera.toScreen(from), camera.toScreen(to)];
    const control = [(x + u) / 2 + (v - y) * bend * 2, (y + v) / 2 - (u - x) * bend * 2];
    const angle = Math.atan2(v - control[1], u - control[0]);
    /** @type {(back: number, aside?: number) => [number, number]} */
    const near = (back, aside = 0) => [
      u - back * Math.cos(angle) - aside * Math.sin(angle),
      v - back * Math.sin(angle) + aside * Math.cos(angle),
    ];
    context.beginPath();
    context.moveTo(x, y);
    context.quadraticCurveTo(control[0], control[1], ...near(gap + head * 0.8));
    this.#fillAndStroke(style);
    context.beginPath();
    for (const corner of [near(gap), near(gap + head, head * 0.42), near(gap + head, head * -0.42)]) {
      context.lineTo(...corner);
    }
    this.#fillAndStroke({ fill: style.stroke });
    return camera.toMap([(x + u) / 4 + control[0] / 2, (y + v) / 4 + control[1] / 2]);
  }

  /**
   * @param {string} text
   * @param {Vec2} position
   * @param {{size: number, shift?: Vec2, colour?: string, isBold?: boolean, hasHalo?: boolean}} style
   */
  text(text, position, { size, shift = [0, 0], colour = COLOURS.ink, isBold = false, hasHalo = false }) {
    const { context, camera } = this;
    const [x, y] = camera.toScreen(position).map((at, axis) => at + shift[axis]);
    if (!camera.isVisible([x, y], 100)) return;
    context.font = `${isBold ? 600 : 400} ${Math.round(size)}px system-ui, sans-serif`;
    if (hasHalo) {
      Object.assign(context, { strokeStyle: COLOURS.ground, lineWidth: 4 });
      context.strokeText(text, x, y);
    }
    context.fillStyle = colour;
    context.fillText(text, x, y);
  }

  /** @param {Style} style */
  #fillAndStroke({ fill, stroke, width = 1, dash }) {
    const { context } = this;
    if (fill) {
      context.fillStyle = fill;
      context.fill();
    }
    if (stroke) {
      Object.assign(context, { strokeStyle: stroke, lineWidth: width });
      if (dash) context.setLineDash(dash);
      context.stroke();
      if (dash) context.setLineDash([]);
    }
  }
}
