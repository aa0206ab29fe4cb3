// The lessons. The browser tests check that the engine does what each one says.

/** @import { MapPoint } from "../engine/types.js" */
/** @import { Setup } from "../state/types.js" */

/**
 * @typedef {object} Lesson
 * @property {string} title
 * @property {string} map A file in `maps`.
 * @property {string} text
 * @property {Setup} setup
 * @property {{label: string, walls: MapPoint[]}} [action] An edit to try.
 */

const TEXTBOOK = { algorithm: "astar", heuristic: "octile" };

/** @type {Record<string, Lesson>} */
export const LESSONS = {
  dijkstra: {
    title: "Dijkstra against A*",
    map: "hook.txt",
    text: `Dijkstra always expands the cell that was cheapest to reach (g), so it spreads evenly in every direction.
      A* adds a guess at the cost still to come (h), which pulls it toward the goal.
      Press Play: both find a cheapest path, but A* expands less than a fifth as many cells.`,
    setup: { methods: [{ algorithm: "dijkstra" }, TEXTBOOK] },
  },
  reopening: {
    title: "Reopening",
    map: "detour.json",
    text: `B’s h of 4 is no overestimate, but it is inconsistent: it falls by 4 along an edge that costs 1.
      So A* expands A too early, with g = 3, then finds the way through B and must reopen A with g = 2.
      Step through it: without the reopening the path would cost 6, not 5.`,
    setup: { methods: [{ algorithm: "astar", heuristic: "given" }] },
  },
  overestimate: {
    title: "Overestimating",
    map: "walls.txt",
    text: `Manhattan distance counts a diagonal as 2 when it costs 1.41, so it can overestimate.
      A* then expands fewer cells here, but settles for a dearer path.
      The verdict says so: it is no longer exact, only within 1.41 times the cheapest.`,
    setup: { methods: [TEXTBOOK, { algorithm: "astar", heuristic: "manhattan" }] },
  },
  weighted: {
    title: "Weighted A*",
    map: "marsh.txt",
    text: `With a weight of 2, f = g + 2h: getting closer counts for more than what it costs.
      The search expands fewer cells, but wades through the marsh where plain A* goes round.
      Its path can never cost more than the weight times the cheapest; slide the weight to see the trade.`,
    setup: { methods: [TEXTBOOK, { ...TEXTBOOK, weight: 2 }] },
  },
  jps: {
    title: "Jump point search",
    map: "walls.txt",
    text: `On even ground many paths tie, and A* tries them all.
      JPS scans along straight lines, and puts a cell on the open list only where a wall may force a turn.
      Its path is just as cheap, for less than a tenth of the expansions.`,
    setup: { methods: [TEXTBOOK, { algorithm: "jps" }] },
  },
  "dstar-lite": {
    title: "D* Lite",
    map: "walls.txt",
    text: `D* Lite searches back from the goal, and keeps its work.
      Block the path near the start: A* begins again from nothing, while D* Lite repairs its plan with far fewer expansions, and is still exact.
      Then drag the start, as a robot would move.`,
    setup: { methods: [TEXTBOOK, { algorithm: "dstar-lite" }] },
    action: { label: "Block the path", walls: [[3, 10], [4, 10], [5, 10], [6, 10]] },
  },
  hpa: {
    title: "HPA*",
    map: "town.txt",
    text: `HPA* cuts the map into clusters (the dashed lines), and works out the ways between their doors beforehand.
      A query then leaps from door to door, with less than a tenth of A*’s expansions.
      The price is the proof: its path is near the cheapest, but the verdict is only a bound.`,
    setup: { methods: [TEXTBOOK, { algorithm: "hpa" }] },
  },
  navmesh: {
    title: "Navmeshes",
    map: "plaza.obj",
    text: `A navmesh covers the floor with a few convex polygons, and a path may cross them at any angle.
      Polyanya follows lines of sight from corner to corner, and is exact.
      The usual method in games picks a corridor of polygons and pulls the path tight within it; here it picks the wrong one.`,
    setup: { ends: [[2, 0, 5], [28, 0, 11]], methods: [{ algorithm: "polyanya" }, { algorithm: "corridor" }] },
  },
};
