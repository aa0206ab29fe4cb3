// Times the package beside PathFinding.js: node bench.js FOLDER, with the .map and .scen files of Moving AI.

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

import PF from "pathfinding";
import { Grid } from "wayfare";

const QUERIES = 40;
const lines = (file) => readFileSync(join(process.argv[2], file), "utf8").trim().split(/\r?\n/);

/**
 * The mean time of a query. Each is asked once, because a repeat would find its data in the CPU's caches.
 * The `warmUp` queries are different ones, and are not timed. Nor is `reset`.
 */
function micros({ timed, warmUp }, find, reset = () => {}) {
  for (const [from, to] of warmUp) find(from, to, reset());
  let total = 0;
  for (const [from, to] of timed) {
    const fresh = reset();
    const began = performance.now();
    if (find(from, to, fresh).length === 0) throw new Error(`no path from ${from} to ${to}`);
    total += performance.now() - began;
  }
  return (total / timed.length) * 1000;
}

/** Queries at even intervals. Each `offset`, from 0 to 1, gives another sample. */
const spread = (queries, offset) => Array.from({ length: QUERIES }, (_, at) => queries[Math.floor(((at + offset) * queries.length) / QUERIES)]);

const ratios = [];
console.log("| Map | PathFinding.js µs | With its clone µs | wayfare µs | Times as fast | With the clone |\n|---|--:|--:|--:|--:|--:|");
for (const file of readdirSync(process.argv[2]).filter((name) => name.endsWith(".map"))) {
  const walls = lines(file).slice(4).map((row) => Array.from(row, (cell) => Number(!".G".includes(cell))));
  const rows = lines(`${file}.scen`).slice(1).map((row) => row.split(/\s+/).slice(4, 8).map(Number));
  const queries = rows.map(([x, y, u, v]) => [[x, y], [u, v]]);
  const timed = spread(queries, 0.5);
  const pairs = { timed, warmUp: spread(queries, 0).filter((pair) => !timed.includes(pair)) };
  const [ours, theirs] = [Grid.fromWalls(walls), new PF.Grid(walls)];
  const finder = new PF.AStarFinder({ diagonalMovement: PF.DiagonalMovement.OnlyWhenNoObstacles });
  // PathFinding.js needs a fresh clone of its grid for each query. That is timed apart from the search.
  const cloneTimes = [];
  const clone = () => {
    const began = performance.now();
    const grid = theirs.clone();
    cloneTimes.push(performance.now() - began);
    return grid;
  };
  const search = micros(pairs, (from, to, grid) => finder.findPath(...from, ...to, grid), clone);
  const times = [search, search + (cloneTimes.slice(-QUERIES).reduce((a, b) => a + b) / QUERIES) * 1000];
  const time = micros(pairs, (from, to) => ours.path(from, to).path);
  ratios.push(times.map((peer) => peer / time));
  console.log(`| ${[file.slice(0, -4), ...times.map(Math.round), time.toFixed(1), ...ratios.at(-1).map(Math.round)].join(" | ")} |`);
}
const mean = (at) => Math.round(ratios.reduce((product, ratio) => product * ratio[at], 1) ** (1 / ratios.length));
console.log(`| Geometric mean | | | | ${mean(0)} | ${mean(1)} |`);
const grid = Grid.fromText(`${".".repeat(101)}\n`.repeat(100));
const steps = Array.from({ length: 10_000 }, (_, at) => [0, 1].map((dx) => [(at % 100) + dx, Math.floor(at / 100)]));
const step = micros({ timed: steps.slice(5000), warmUp: steps.slice(0, 5000) }, (from, to) => grid.path(from, to).path);
console.log(`\nA query of one step: ${step.toFixed(2)} µs`);
