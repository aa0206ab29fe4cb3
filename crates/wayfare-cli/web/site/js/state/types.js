// The settings of a search, as lessons, samples and shared links give them.

/** @import { MapPoint } from "../engine/types.js" */

/** @typedef {{algorithm: string, heuristic: string, weight: number}} Method */

/**
 * @typedef {object} Setup Every setting except the map. A missing field takes its default.
 * @property {MapPoint[]} [ends]
 * @property {string} [moves]
 * @property {number} [size]
 * @property {Partial<Method>[]} [methods] One for each pane.
 * @property {number | null} [step]
 * @property {string} [lesson]
 */

export {};
