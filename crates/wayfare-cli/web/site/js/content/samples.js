// The sample maps.

/** @import { Reading } from "../engine/types.js" */
/** @import { Setup } from "../state/types.js" */

/**
 * @typedef {object} Sample
 * @property {string} title
 * @property {string | (() => string)} map The name of a file in the site's folder of maps, or a function that makes it.
 * @property {Setup | (() => Setup)} setup
 * @property {string} [text]
 * @property {Reading} [bake] The map is a model in OBJ, which is baked with these settings.
 */

/** A text grid. @param {number} width @param {number} height @param {(x: number, y: number) => boolean} isWall */
export function textGrid(width, height, isWall) {
  const row = (/** @type {number} */ y) => Array.from({ length: width }, (_, x) => (isWall(x, y) ? "#" : ".")).join("");
  return Array.from({ length: height }, (_, y) => row(y)).join("\n");
}

/** @type {Record<string, Sample>} */
export const SAMPLES = {
  courtyard: { title: "Courtyard", map: "courtyard.txt", setup: {} },
  blank: { title: "Blank", map: () => textGrid(40, 25, () => false), setup: { ends: [[8, 12], [31, 12]] } },
  hexes: { title: "Hexes", map: "courtyard.txt", setup: { moves: "hex-odd-r" } },
  caves: { title: "Caves, 512 by 512", map: () => caves(512), setup: {} },
};

/** Smooth noise at two scales, with walls where it is high. It is the same each time. @param {number} side */
function caves(side) {
  /** @type {(x: number, y: number) => number} */
  const corner = (x, y) => {
    const mixed = Math.imul(Math.imul(x, 374761393) ^ Math.imul(y + 7, 668265263), 1274126177);
    return (Math.imul(mixed ^ (mixed >>> 15), 2246822519) >>> 0) / 2 ** 32;
  };
  /** @type {(from: number, to: number, share: number) => number} */
  const blend = (from, to, share) => from + (to - from) * share * share * (3 - 2 * share);
  /** @type {(x: number, y: number) => number} */
  const noise = (x, y) => {
    const [left, top] = [Math.floor(x), Math.floor(y)];
    const along = (/** @type {number} */ row) => blend(corner(left, row), corner(left + 1, row), x - left);
    return blend(along(top), along(top + 1), y - top);
  };
  return textGrid(side, side, (x, y) => noise(x / 24, y / 24) + 0.4 * noise(x / 9, y / 9) > 0.82);
}
