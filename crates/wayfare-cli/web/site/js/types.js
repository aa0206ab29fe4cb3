// The shapes that the modules share. Those from the engine are made in the wayfare-wasm crate.

/** @import { Pen } from "./pen.js" */
/** @import { Replay } from "./replay.js" */

/** @typedef {number[]} Place A cell [x, y], a node [number], or a point [x, y, z] of a navmesh. */
/** @typedef {number[]} Point An x and a y, on the map or on the screen. The y runs down. */
/** @typedef {{from: Place, to: Place, cost: number}} Link */
/** @typedef {{links: Link[], ends: Place[], warnings: string[]}} SceneBase */

/**
 * @typedef {SceneBase & {
 *   kind: "grid", width: number, height: number, origin: Point, moves: string | null, costs: Float32Array,
 * }} GridScene A wall costs Infinity, and a cell that only pads the map NaN.
 */

/**
 * @typedef {SceneBase & {
 *   kind: "graph", names: string[], isDirected: boolean, hasPositions: boolean, hasH: boolean,
 *   points: Float64Array, edges: Uint32Array, weights: Float64Array,
 * }} GraphScene
 */

/**
 * @typedef {SceneBase & {
 *   kind: "mesh", sizes: Uint32Array, costs: Float32Array, vertices: Float64Array, isWall: Uint8Array,
 * }} MeshScene
 */

/** @typedef {GridScene | GraphScene | MeshScene} Scene */

/**
 * @typedef {{
 *   status: string, quality: string | null, cost: number | null, algorithm: string, verdict: string,
 *   expanded: number, reopened: number, millis: number, isCutShort: boolean,
 *   path: Uint32Array, polyline: Point[] | null, points: Float64Array,
 *   kinds: Uint8Array, nodes: Uint32Array, parents: Uint32Array, g: Float32Array, h: Float32Array,
 * }} Recording An answer and its events. Nodes are numbers; on a navmesh, `points` says where each is.
 */

/** @typedef {{algorithm: string, heuristic: string, weight: number}} Method */

/**
 * @typedef {object} Setup Everything but the map. What is left out takes its default.
 * @property {Place[]} [ends]
 * @property {string} [moves]
 * @property {number} [size]
 * @property {Partial<Method>[]} [methods] Two are compared.
 * @property {number | null} [step]
 * @property {string} [lesson]
 */

/** @typedef {{walls?: string[], floor?: string[], level?: string, cells?: string}} Reading */
/** @typedef {{name: string, bytes: Uint8Array, reading?: Reading}} Source */

/**
 * @typedef {object} Board A map as it is drawn and pointed at.
 * @property {number[]} bounds Left, top, right and bottom.
 * @property {number} grain The size of a cell, or what stands for one.
 * @property {string} summary
 * @property {(place: Place) => boolean} holds
 * @property {(place: Place) => Point} pointOf
 * @property {(point: Point) => Place | null} placeAt
 * @property {(place: Place, direction: Point) => Place} beside
 * @property {(place: Place) => string} describe
 * @property {(recording: Recording) => number} nodeCount
 * @property {(place: Place, recording: Recording) => number} nodeAt It is -1 if there is none.
 * @property {(node: number, recording: Recording) => Point} nodePoint
 * @property {(node: number, recording: Recording) => string} nodeName
 * @property {(pen: Pen) => void} drawGround
 * @property {(pen: Pen, replay: Replay) => void} drawNodes
 * @property {(pen: Pen, replay: Replay) => void} drawNumbers
 */

export {};
