// Tests that each part of the engine works with no others but those that it brings, and is named when it is missing.

import assert from "node:assert/strict";
import { test } from "node:test";

import * as wayfare from "wayfare";

import { PARTS } from "../build/parts.js";
import { bundle, partsIn, printedBy } from "./web/bundle.js";

const GRID = 'Grid.fromText("..#..\\n..#..\\n.....")';
const GRAPH = 'Graph.fromEdges([["a", "b", 2], ["b", "c", 3]])';
const MESH = "NavMesh.fromPolygons([[0, 0], [9, 0], [9, 4], [4, 4], [4, 9], [0, 9]], [[0, 1, 2, 3], [0, 3, 4, 5]])";
const RAMP = "NavMesh.fromPolygons([[0, 0, 0], [4, 0, 0], [4, 0, 4], [0, 0, 4], [9, 3, 0], [9, 3, 4]], [[0, 1, 2, 3], [1, 4, 5, 2]], { areas: '.w' })";
const [ON_GRID, ON_GRAPH, ON_MESH] = ["[0, 0], [4, 0]", '"a", "c"', "[8, 2], [2, 8]"];

/** The parts that come with a name of the package, and expressions that use them. `$` is the value of the first line. */
const BROUGHT = {
  grids: [GRID, `$.path(${ON_GRID}, { smooth: true, nearest: true }).path`, "$.set([[2, 2]], 'w')", `$.path(${ON_GRID}, { size: 2, cost: { w: 3 } }).reason`, "$.set([[2, 2]], 3)", `$.copy().path(${ON_GRID}).cost`],
  graphs: [GRAPH, `$.path(${ON_GRAPH}).path`, `$.reachable(${ON_GRAPH})`, "Graph.fromArrays([0, 1], [], { positions: [0, 0, 5, 0] }).nodeAt(4, 1)"],
  navmeshes: [RAMP, "$.addObstacle([[1, 0, 1], [2, 0, 1], [2, 0, 3]])", "$.path([0, 0, 2], [9, 3, 1], { cost: { w: 3 } }).path", "$.tiles()"],
  voxels: ["Voxels.fromWalls([[[0, 1]], [[0, 0]]])", "$.set([[1, 0, 0]], '.')", "$.path([0, 0, 0], [1, 0, 1]).cost"],
  crowds: [`new Crowd(${MESH})`, "$.setGoal($.add([8, 2], { radius: 0.5 }), [2, 8])", "$.tick(0.5)", "$.tick(0.5)", "$.positions()"],
  fleets: [GRID, "planFleet($, [[0, 0], [4, 0]], [[4, 0], [0, 0]], { moves: 8, cost: { w: 2 } }).paths", `new Reservations($).path(${ON_GRID}).paths`],
  vehicles: [GRID, "drive($, [0.5, 0.5, 90], [4.5, 0.5, 270], { turningRadius: 0.5, footprint: [0.5, 0.5] }).path"],
  routing: [GRAPH, 'costTable($, Array(99).fill("a"), Array(99).fill("c")).costs[9][9]', `kPaths($, ${ON_GRAPH}, 2)`, `costTable(${GRID}, Array(99).fill([0, 0]), Array(99).fill([4, 0])).costs[9][9]`],
  readers: ['read("0,0,1\\n0,0,0", { name: "level.csv" })', "$.path([0, 0], [2, 1]).cost"],
};

/** The same for the parts that a program imports itself. */
const IMPORTED = {
  links: [GRAPH, '$.link("a", "c", 1)', `$.path(${ON_GRAPH}).cost`],
  costmaps: [`${GRID}.withCostmap({ resolution: 1, inflationRadius: 2, costScalingFactor: 1 })`, "$.set([[0.5, 0.5]], '#')", "[...$.costmapValues()]", "[...$.cellCosts()]"],
  "arc-overlay": [GRAPH, `$.path(${ON_GRAPH}, { arcOverlay: [["a", "b", 1]] }).cost`],
  hpa: [GRID, `$.path(${ON_GRID}, { algorithm: "hpa" }).path`],
  "dstar-lite": [GRAPH, `new Searcher().path($, ${ON_GRAPH}, { algorithm: "dstar-lite" }).path`],
  radius: [MESH, `$.path(${ON_MESH}, { radius: 1 }).path`],
  "any-angle": [GRID, `$.path(${ON_GRID}, { moves: "any" }).path`],
  prepare: [MESH, "$.prepare()", `$.path(${ON_MESH}).path`],
  saving: [`Grid.fromSaved(${GRID}.save())`, `$.path(${ON_GRID}).path`],
  stepping: [`${GRID}.search(${ON_GRID})`, "$.step(1000)", "$.answer().path"],
  fields: [MESH, "$.flow([8, 2]).cost([2, 8])", "$.range([8, 2], 3).outlines()"],
  watcher: [`${GRID}.watcher()`, "$.watch(1, [[1, 0], [2, 0]])", "$.poll()"],
  explain: [GRID, `$.explain(${ON_GRID}).text`, "$.info().kind"],
  trace: [GRID, `$.path(${ON_GRID}, { trace: true }).trace`],
  bake: ["NavMesh.bakeTriangles([0, 0, 0, 0, 0, 9, 9, 0, 0], [0, 1, 2])", "$.path([2, 0, 2], [4, 0, 2]).path"],
};

const NAMES = Object.keys(wayfare);
const body = ([first, ...rest]) => `const $ = ${first}; console.log(JSON.stringify([${rest}]));`;
const program = (lines, part) => `import { ${NAMES} } from "wayfare"; ${part ? `import "wayfare/${part}";` : ""} ${body(lines)}`;

/** What the lines print here, where every part is loaded. */
function expected(lines) {
  let printed;
  new Function("console", ...NAMES, body(lines))({ log: (text) => (printed = text) }, ...Object.values(wayfare));
  return printed;
}

test("every part has a case", () => {
  assert.deepEqual(Object.keys({ core: [], ...BROUGHT, ...IMPORTED }).sort(), Object.keys(PARTS).sort());
});

for (const [part, lines] of Object.entries(BROUGHT)) {
  test(`the part ${part} comes by itself`, () => assert.equal(printedBy(program(lines)), expected(lines)));
}

for (const [part, lines] of Object.entries(IMPORTED)) {
  test(`the part ${part} works once it is imported`, () => {
    assert.throws(() => printedBy(program(lines)), { message: new RegExp(`add: import "wayfare/${part}";$`) });
    assert.equal(printedBy(program(lines, part)), expected(lines));
  });
}

/** Each kind of map, with two points and the options that need no other part. */
const KINDS = [
  ['Grid.fromText("..#..\\n.w#3.\\n.....")', ON_GRID, ['moves: "hex-odd-r"', "size: 2", "cost: { w: 5 }", "overlay: [[[2, 2], 9]]", "within: 1", "nearest: true", "weight: 2"]],
  ["Voxels.fromWalls([[[0, 1]], [[0, 0]]])", "[0, 0, 0], [1, 0, 1]", ["moves: 8", "size: 2"]],
  [GRAPH, ON_GRAPH, ['algorithm: "dijkstra"']],
  [RAMP, "[0, 0, 2], [9, 3, 1]", ["cost: { w: 9 }", 'cost: { w: "blocked" }', "snap: 1", "nearest: true"]],
];

/** What each part lets a program do on any map, between two points. */
const ON_ANY_MAP = {
  links: (ends) => `$.link(${ends}, 50)`,
  prepare: () => "$.prepare()",
  saving: () => "$.constructor.fromSaved($.save()).version",
  stepping: (ends) => `$.search(${ends}).step(1e6)`,
  fields: (ends) => `((from, to) => [$.flow(to).cost(from), $.range(from, 2).costs])(${ends})`,
  watcher: (ends) => `$.watcher().watch(1, $.path(${ends}).path)`,
  explain: (ends) => `$.explain(${ends}, { maxCost: 0.5 }).text`,
};

for (const [part, use] of Object.entries(ON_ANY_MAP)) {
  test(`the part ${part} is enough on every kind of map, with its ordinary options`, () => {
    for (const [map, ends, options] of KINDS) {
      const lines = [map, use(ends), ...["", ...options].map((option) => `$.path(${ends}, { ${option} }).cost`)];
      assert.equal(printedBy(program(lines, part)), expected(lines));
    }
  });
}

test("a game with grids has no other kind of map", () => {
  assert.deepEqual(partsIn(bundle(program(BROUGHT.grids))), ["core", "grids"]);
});

test("a fleet brings no other kind of map", () => {
  for (const [part, map, ends] of [["grids", GRID, ON_GRID], ["graphs", GRAPH, ON_GRAPH]]) {
    const lines = [`new Fleet(${map})`, `((from, to) => $.setGoal($.add(from), to))(${ends})`, "$.step()", "$.agents()"];
    assert.deepEqual(partsIn(bundle(program(lines))), ["core", "fleets", part]);
    assert.equal(printedBy(program(lines)), expected(lines));
  }
});

test("the engine goes on after a method whose part is missing", () => {
  const lines = [GRID, "(() => { try { $.prepare(); } catch (error) { return error.name; } })()", `$.path(${ON_GRID}, { moves: 4 }).cost`];
  assert.equal(printedBy(program(lines)), '["Error",8]');
});

test("fromSaved refuses another kind of map, and a damaged file", () => {
  const saved = wayfare.Grid.fromText("..").save();
  assert.throws(() => wayfare.NavMesh.fromSaved(saved), { name: "WayfareError", message: /open it with Grid.fromSaved/ });
  assert.throws(() => wayfare.Grid.fromSaved(saved.subarray(0, -1)), { reason: "bad_input" });
});
