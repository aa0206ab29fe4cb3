// The data that the page and the engine exchange. The Rust side is in the wayfare-wasm crate.

/** @typedef {number[]} MapPoint A cell [x, y], a node [number], or a position [x, y, z] on a navmesh. */
/** @typedef {number[]} Vec2 An x and a y, in map units or in pixels. The y axis points down. */
/** @typedef {{from: MapPoint, to: MapPoint, cost: number}} Link */
/** @typedef {{links: Link[], ends: MapPoint[], warnings: string[]}} SceneBase */

/**
 * @typedef {SceneBase & {
 *   kind: "grid", width: number, height: number, origin: Vec2, moves: string | null, costs: Float32Array,
 * }} GridScene A wall costs Infinity, and a cell that only pads the map costs NaN.
 */

/**
 * @typedef {SceneBase & {
 *   kind: "graph", names: string[], isDirected: boolean, hasPositions: boolean, hasH: boolean,
 *   positions: Float64Array, edges: Uint32Array, weights: Float64Array,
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
 *   expanded: number, reopened: number, millis: number, isTruncated: boolean,
 *   path: Uint32Array, polyline: Vec2[] | null, positions: Float64Array,
 *   kinds: Uint8Array, nodes: Uint32Array, parents: Uint32Array, g: Float32Array, h: Float32Array,
 * }} Recording An answer and its trace. Nodes are numbers. On a navmesh, `positions` has the x and z of each.
 */

/** @typedef {{walls?: string[], floor?: string[], level?: string, cells?: string, up?: string}} Reading */
/** @typedef {{name: string, bytes: Uint8Array, reading?: Reading}} Source */

export {};
