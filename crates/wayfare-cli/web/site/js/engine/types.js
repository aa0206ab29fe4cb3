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
 *   kind: "mesh", sizes: Uint32Array, areas: Uint8Array, vertices: Float64Array, isWall: Uint8Array,
 *   classes: string[], radius: number, height: number, hasZUp: boolean,
 * }} MeshScene An area is the code of a character. The radius and the height are those of the agent that it was baked for.
 */

/** @typedef {GridScene | GraphScene | MeshScene} Scene */

/**
 * @typedef {{
 *   status: string, reason: string | null, quality: string | null, cost: number | null, algorithm: string, verdict: string,
 *   expanded: number, reopened: number, millis: number, isTruncated: boolean,
 *   path: Uint32Array, polyline: Vec2[] | null, positions: Float64Array,
 *   kinds: Uint8Array, nodes: Uint32Array, parents: Uint32Array, g: Float32Array, h: Float32Array,
 * }} Recording An answer and its trace. Nodes are numbers. On a navmesh, `positions` has the x, y and z of each.
 */

/** @typedef {{cells: MapPoint[], cost: number | null} | {from: MapPoint, to: MapPoint, cost: number | null}} Edit With no cost, the cells become walls, or the link is removed. */
/** @typedef {{ends: MapPoint[], options: Record<string, string | number | Record<string, number>>}} Query */
/** @typedef {{sentences: string[], walls: MapPoint[]}} Explanation The walls are the fewest whose removal opens a path. */

/**
 * @typedef {{
 *   cells: Uint32Array, goals: Uint32Array, states: Uint8Array, steps: number, arrivals: number,
 *   plan: {isPlanning: boolean, verdict: string, quality: string | null, firstCost: number | null} | null,
 * }} FleetReport The cells and the goals have an x and a y for each robot. There is a plan only if all plan at once.
 */

/** @typedef {number[]} Pose An x, a y and a heading in degrees. Cell x,y covers x to x + 1 and y to y + 1. */
/**
 * @typedef {{
 *   isDone: boolean, verdict: string, quality: string | null, expanded: number, legs: {poses: Pose[], isInReverse: boolean}[],
 * }} DriveReport A leg is a stretch of the route that is driven in one direction.
 */

/** @typedef {{name: string, bytes: Uint8Array<ArrayBuffer>}} NamedBytes */
/** @typedef {string[][]} Reading The name and the value of each option for reading or baking. A name may come more than once. */
/** @typedef {{options: string[], layers: string[], properties: string[], classes: string[], levels: string[]}} Form The options that a file takes, and the names in it. */

/**
 * @typedef {NamedBytes & {form: Form, warnings: string[], level: Float32Array, refusal?: string}} Conversion
 * The level has the triangles that were baked. With a refusal, there are only the name and the form.
 */

export {};
