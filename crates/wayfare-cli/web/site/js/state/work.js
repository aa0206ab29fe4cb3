// Checks a draft against its map. It may come from a link, so anything in it that does not fit takes its default.

/** @import { Edit, MapPoint, Scene } from "../engine/types.js" */
/** @import { DrawableMap } from "../maps/types.js" */
/** @import { Draft, Round, Work } from "./types.js" */

import { GraphMap } from "../maps/graph.js";
import { GridMap } from "../maps/grid.js";
import { MeshMap } from "../maps/mesh.js";
import { clamp } from "../util/maths.js";
import { choicesFor, validChoice } from "./choices.js";
import { VEHICLES } from "./vehicles.js";

export const MAX_AGENTS = 10_000;
const MAX_ROBOTS = 2000;
const USUAL_ROBOTS = 50;
export const MAX_ROUNDS = 2000;
export const MAX_COST = 1000;

/** An id for work that the page did not come with. */
export const newId = () => `own:${crypto.getRandomValues(new Uint32Array(2)).join("-")}`;

/** @type {(value: unknown, max: number) => number} */
const fromOne = (value, max) => clamp(Number(value) || 1, 1, max);

/** Keeps the very list if all of it is valid. @type {<T>(list: T[] | undefined, isValid: (item: T) => unknown) => T[]} */
const validItems = (list, isValid) => {
  const valid = Array.isArray(list) ? list.filter((item) => item && isValid(item)) : [];
  return list?.length === valid.length && Array.isArray(list) ? list : valid;
};

/** @type {(position: unknown) => boolean} */
const isPosition = (position) => Array.isArray(position) && position.length === 3 && position.every(Number.isFinite);

/** @param {Scene} scene @param {string} moves @returns {DrawableMap} */
export function drawableMap(scene, moves) {
  if (scene.kind === "grid") return new GridMap(scene, moves);
  return scene.kind === "graph" ? new GraphMap(scene) : new MeshMap(scene);
}

/** Agents walk on squares and navmeshes. @param {Scene} scene @param {string} moves */
export const takesAgents = (scene, moves) => scene.kind !== "graph" && !moves.startsWith("hex");

/** A vehicle drives on squares. @param {Scene} scene @param {string} moves */
export const takesVehicles = (scene, moves) => scene.kind === "grid" && takesAgents(scene, moves);

/** What the page shows. @param {Work} work */
export const modeOf = ({ isCrowd, isFleet, isDriving }) => (isCrowd ? "crowd" : isFleet ? "fleet" : isDriving ? "vehicle" : "search");

/** Whether the start and the goal are shown. @param {Work} work */
export const hasEnds = (work) => ["search", "vehicle"].includes(modeOf(work));

/** @param {Draft} draft @param {Scene} scene @returns {{work: Work, rounds: Round[]}} */
export function checked(draft, scene) {
  const { id, source, isKept, link, lesson } = draft;
  const [choices, map] = [choicesFor(scene), drawableMap(scene, "8")];
  const isOnMap = (/** @type {MapPoint | undefined} */ point) => Array.isArray(point) && map.contains(point);
  const isEdit = (/** @type {Edit} */ edit) => {
    if (scene.kind !== "grid" || typeof edit !== "object" || !(edit.cost === null || Number.isFinite(edit.cost))) return false;
    if (!("cells" in edit)) return isOnMap(edit.from) && isOnMap(edit.to) && (edit.cost ?? 0) >= 0;
    return Array.isArray(edit.cells) && edit.cells.every(isOnMap) && (edit.cost ?? 1) > 0;
  };
  const agents = validItems(draft.agents, ({ at, to }) => isPosition(at) && (to === null || isPosition(to)));
  const moves = validChoice(draft.moves, choices.moves, "8");
  const usualAlgorithms = scene.kind === "mesh" ? ["auto", "corridor"] : ["astar", "dijkstra"];
  const classes = scene.kind === "mesh" ? scene.classes : [];
  const settings = {
    edits: validItems(draft.edits, isEdit),
    ends: scene.ends.map((fallback, end) => [draft.ends?.[end]].find(isOnMap) ?? fallback),
    moves,
    size: Math.round(fromOne(draft.size, 16)),
    costs: Object.fromEntries(classes.map((name) => [name, fromOne(draft.costs?.[name], MAX_COST)])),
    methods: [0, 1].map((pane) => {
      const { algorithm, heuristic, weight } = draft.methods?.[pane] ?? {};
      return {
        algorithm: validChoice(algorithm, choices.algorithm, usualAlgorithms[pane]),
        heuristic: validChoice(heuristic, choices.heuristic, "auto"),
        weight: fromOne(weight, 5),
      };
    }),
    isComparing: Boolean(draft.isComparing ?? draft.methods?.length === 2),
    isCrowd: Boolean(draft.isCrowd) && takesAgents(scene, moves),
    isFleet: Boolean(draft.isFleet) && !draft.isCrowd && scene.kind === "grid",
    robots: Math.round(fromOne(draft.robots ?? USUAL_ROBOTS, MAX_ROBOTS)),
    isPlannedAtOnce: Boolean(draft.isPlannedAtOnce),
    isDriving: Boolean(draft.isDriving) && takesVehicles(scene, moves),
    vehicle: Object.keys(VEHICLES).find((name) => name === draft.vehicle) ?? "car",
    headings: [0, 1].map((end) => ((Number(draft.headings?.[end]) % 360) + 360) % 360 || 0),
    is3d: Boolean(draft.is3d) && scene.kind === "mesh",
    agents: agents.length > MAX_AGENTS ? agents.slice(0, MAX_AGENTS) : agents,
  };
  const rounds = validItems(draft.rounds, ({ edits, start }) => Number.isInteger(edits) && edits >= 0 && isOnMap(start));
  return { work: { id, source, isKept, link, lesson, ...settings }, rounds: rounds.slice(0, MAX_ROUNDS) };
}
