// The colours of the map. The style sheets have the same ones, for the legend and the ends.

import { OPEN, REOPENED } from "../engine/replay.js";

export const COLOURS = {
  ground: "#ffffff",
  wall: "#2b2f36",
  expanded: "#a9d6f2",
  open: "#f0c808",
  openEdge: "#7d6700",
  reopened: "#cc79a7",
  path: "#d55e00",
  start: "#009e73",
  goal: "#0b3d91",
  link: "#7b3294",
  ink: "#1d2127",
  faint: "#8b95a3",
  rule: "#dfe4ea",
  tree: "#3d7fae",
  parting: "#e4003a",
  level: "#aab2bd",
  backdrop: "#e7ebf0",
  none: "#00000000",
};

/** The colours of terrain that costs more than the base cost, from the cheapest to the most costly. */
const TANS = ["#f1e6cf", "#e3d5ba", "#d4c3a6", "#c6b291", "#b7a17d", "#a99068", "#9a7e54", "#8c6d3f"];

/** @param {number} cost @param {number} baseCost The cost that is drawn white. @param {number} maxCost */
export function terrainColour(cost, baseCost = 1, maxCost = 9) {
  if (Number.isNaN(cost)) return COLOURS.none;
  if (cost === Infinity) return COLOURS.wall;
  if (cost <= baseCost) return COLOURS.ground;
  return TANS[Math.min(Math.ceil(((cost - baseCost) / (maxCost - baseCost)) * TANS.length), TANS.length) - 1];
}

/** For an agent that is idle, moving, giving way, at its goal, and unable to get there. The engine numbers them so. */
export const AGENT_COLOURS = ["#59626e", "#0072b2", "#e69f00", COLOURS.start, COLOURS.parting];

/** The states of a fleet's robots. The engine numbers them so. */
export const ROBOT_STATES = ["Moving", "Waiting", "Arrived", "Stuck"].map((name, state) => ({ name, colour: AGENT_COLOURS[state + 1] }));

/** @type {Record<string, string>} */
const AREA_COLOURS = { w: "#8fc7f0", f: "#a8d8a0", m: "#c6b291" };
const OTHER_AREAS = ["#f2c6de", "#f7e08b", "#c9b8f0", "#f4b98a", "#9fe0d4"];

/** @param {string} area A navmesh's area: a dot, a digit that is its cost, or the letter of a class. */
export function areaColour(area) {
  if (!/[a-z]/i.test(area)) return terrainColour(Number(area) || 1);
  return AREA_COLOURS[area] ?? OTHER_AREAS[area.charCodeAt(0) % OTHER_AREAS.length];
}

/** @param {number} state */
export function stateColour(state) {
  if (state === 0) return COLOURS.none;
  return state & REOPENED ? COLOURS.reopened : state & OPEN ? COLOURS.open : COLOURS.expanded;
}

/** A colour as a 32-bit pixel of an ImageData. @param {string} colour */
export function pixel(colour) {
  const channels = [1, 3, 5, 7].map((at) => parseInt(colour.padEnd(9, "f").slice(at, at + 2), 16));
  return new Uint32Array(Uint8Array.from(channels).buffer)[0];
}
