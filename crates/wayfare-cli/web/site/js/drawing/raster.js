// An image with a pixel for each cell, for when cells are too small to draw one by one.

/** @import { Painter } from "./painter.js" */

export class Raster {
  #context;
  #image;

  /** @param {number} width @param {number} height */
  constructor(width, height) {
    const canvas = Object.assign(document.createElement("canvas"), { width, height });
    this.#context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    this.#image = new ImageData(width, height);
    this.pixels = new Uint32Array(this.#image.data.buffer);
  }

  /** Copies `pixels` to the canvas. Call it after changing them. */
  commit() {
    this.#context.putImageData(this.#image, 0, 0);
  }

  /** @param {Painter} painter @param {number[]} bounds */
  draw({ context, camera }, bounds) {
    const [left, top] = camera.toScreen(bounds.slice(0, 2));
    const [right, bottom] = camera.toScreen(bounds.slice(2));
    context.imageSmoothingEnabled = camera.scale * devicePixelRatio < 1;
    context.drawImage(this.#context.canvas, left, top, right - left, bottom - top);
  }
}
