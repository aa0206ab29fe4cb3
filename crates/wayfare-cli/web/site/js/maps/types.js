// The interface that the three kinds of map share.

/** @import { Painter } from "../drawing/painter.js" */
/** @import { Replay } from "../engine/replay.js" */
/** @import { MapPoint, Recording, Vec2 } from "../engine/types.js" */

/**
 * @typedef {object} DrawableMap Draws a map, and converts between its points and their positions in the picture.
 * @property {number[]} bounds Left, top, right and bottom.
 * @property {number} cellSize The width of a cell, or the typical distance between nodes.
 * @property {string} summary
 * @property {(point: MapPoint) => boolean} contains
 * @property {(point: MapPoint) => Vec2} positionOf
 * @property {(position: Vec2, height?: number) => MapPoint | null} pointAt
 * @property {(point: MapPoint, direction: Vec2) => MapPoint} neighbour
 * @property {(point: MapPoint) => string} describe
 * @property {(recording: Recording) => number} nodeCount
 * @property {(point: MapPoint, recording: Recording) => number} nodeAt Returns -1 if there is no node there.
 * @property {(node: number, recording: Recording) => Vec2} nodePosition
 * @property {(node: number, recording: Recording) => string} nodeName
 * @property {(painter: Painter) => void} drawTerrain
 * @property {(painter: Painter, replay: Replay) => void} drawNodes
 * @property {(painter: Painter, replay: Replay) => void} drawLabels
 */

export {};
