// The sample maps.

/** @import { Setup } from "../state/types.js" */

/** @typedef {{title: string, map: string | (() => string), setup: Setup}} Sample The map is the name of a file in the site's folder of maps, or a function that makes it. */

const TEXTBOOK = [{ algorithm: "astar", heuristic: "octile" }];

/** @type {Record<string, Sample>} */
export const SAMPLES = {
  courtyard: { title: "Courtyard", map: "courtyard.txt", setup: { methods: TEXTBOOK } },
  blank: { title: "Blank", map: () => `${".".repeat(40)}\n`.repeat(25), setup: { ends: [[8, 12], [31, 12]], methods: TEXTBOOK } },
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
  const row = (/** @type {number} */ y) =>
    Array.from({ length: side }, (_, x) => (noise(x / 24, y / 24) + 0.4 * noise(x / 9, y / 9) > 0.82 ? "#" : ".")).join("");
  return Array.from({ length: side }, (_, y) => row(y)).join("\n");
}
