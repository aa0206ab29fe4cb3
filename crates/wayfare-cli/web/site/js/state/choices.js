// The algorithms, heuristics and moves that each kind of map offers. Each maps the engine's name to a label.

/** @import { Scene } from "../engine/types.js" */
/** @typedef {Record<string, string>} Choices */

/** @type {Choices} */
export const ALGORITHMS = {
  astar: "A*",
  dijkstra: "Dijkstra",
  jps: "JPS",
  "block-astar": "Block A*",
  hpa: "HPA*",
  "dstar-lite": "D* Lite",
  polyanya: "Polyanya",
  corridor: "Corridor",
  auto: "Auto",
};

/** @type {Choices} */
const OTHERS = {
  auto: "Auto",
  given: "The file’s h",
  zero: "Zero",
  octile: "Octile",
  manhattan: "Manhattan",
  euclidean: "Euclidean",
  chebyshev: "Chebyshev",
  8: "8 ways",
  4: "4 ways",
  any: "Any angle",
  "hex-odd-r": "Hex, odd rows",
  "hex-even-r": "Hex, even rows",
  "hex-odd-q": "Hex, odd columns",
  "hex-even-q": "Hex, even columns",
};

/** @type {(labels: Choices, names: string[]) => Choices} */
const pick = (labels, names) => Object.fromEntries(names.map((name) => [name, labels[name]]));

/** @param {Scene} scene */
export function choicesFor(scene) {
  const distances = ["octile", "manhattan", "euclidean", "chebyshev"];
  const algorithms = {
    grid: ["astar", "dijkstra", "jps", "block-astar", "hpa", "dstar-lite"],
    graph: ["astar", "dijkstra", "dstar-lite"],
    mesh: ["polyanya", "corridor"],
  };
  const heuristics = ["auto", "zero"];
  if (scene.kind === "graph" && scene.hasH) heuristics.push("given");
  if (scene.kind === "grid" || (scene.kind === "graph" && scene.hasPositions)) heuristics.push(...distances);
  const moves = ["8", "4", "any", "hex-odd-r", "hex-even-r", "hex-odd-q", "hex-even-q"];
  return {
    algorithm: pick(ALGORITHMS, [...algorithms[scene.kind], "auto"]),
    heuristic: pick(OTHERS, heuristics),
    moves: pick(OTHERS, scene.kind !== "grid" ? [] : scene.moves ? [scene.moves] : moves),
  };
}

/** The value if it is one of the choices, or else the fallback, or else the first choice. @param {unknown} value @param {Choices} choices @param {string} fallback */
export function validChoice(value, choices, fallback) {
  return [value, fallback, ...Object.keys(choices)].map(String).find((name) => Object.hasOwn(choices, name)) ?? "";
}
