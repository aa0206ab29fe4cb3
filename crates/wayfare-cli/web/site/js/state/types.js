// The user's work on a map. A change makes a new `Work`, so the old one serves for Undo.

/** @import { Edit, Form, MapPoint, NamedBytes, Reading } from "../engine/types.js" */

/** @typedef {{algorithm: string, heuristic: string, weight: number}} Method */
/** @typedef {{at: number[], to: number[] | null}} Agent Where it begins and where it is sent, each as x, height and y. */
/** @typedef {{edits: number, start: MapPoint}} Round One search of each pane: the number of edits that it saw, and its start. */

/**
 * @typedef {NamedBytes & {files?: NamedBytes[], reading?: Reading, form?: Form, warnings?: string[], level?: Float32Array}} Source
 * What the engine opens. If the readers made it, it also has what they were given and what they said.
 */

/**
 * @typedef {object} Settings
 * @property {Edit[]} edits
 * @property {MapPoint[]} ends
 * @property {string} moves
 * @property {number} size
 * @property {Record<string, number>} costs For the areas of a navmesh.
 * @property {Method[]} methods One for each of the two panes.
 * @property {boolean} isComparing
 * @property {boolean} isCrowd
 * @property {boolean} isFleet
 * @property {number} robots The size of the fleet.
 * @property {boolean} isPlannedAtOnce False lets the robots plan as they go.
 * @property {boolean} isDriving
 * @property {string} vehicle A key of `VEHICLES`.
 * @property {number[]} headings The vehicle's at the start and at the goal, in degrees.
 * @property {boolean} is3d
 * @property {Agent[]} agents
 * @property {string} [lesson] The id of the lesson or scene whose text is shown.
 */

/**
 * @typedef {Partial<Omit<Settings, "methods">> & {methods?: Partial<Method>[], step?: number | null, rounds?: Round[]}} Setup
 * Settings as a lesson, a sample or a link gives them. A missing one takes its default.
 */

/**
 * @typedef {object} Identity
 * @property {string} id
 * @property {Source} source
 * @property {boolean} [isKept] True if it is the user's own, or has been changed. The browser then stores it.
 * @property {string} [link] The part of the address that it came from.
 */

/** @typedef {Identity & Settings} Work */
/** @typedef {Identity & Setup} Draft Work that is still to be checked against its map. */

export {};
