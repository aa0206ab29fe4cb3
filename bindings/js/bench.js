// Times the package beside PathFinding.js: node bench.js FOLDER, with the .map and .scen files of Moving AI.

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

import PF from "pathfinding";
import { Grid } from "wayfare";

const QUERIES = 40;
const lines = (file) => readFileSync(join(process.argv[2], file), "utf8").trim().split(/\r?\n/);

/** The mean time of a query in the best of the passes that two seconds allow. `reset` is not timed. */
function micros(pairs, find, reset = () => {}) {
  let best = Infinity;
  for (const end = performance.now() + 2000; performance.now() < end; ) {
    let total = 0;
    for (const [from, to] of pairs) {
      const fresh = reset();
      const began = performance.now();
      if (find(from, to, fresh).length === 0) throw new Error(`no path from ${from} to ${to}`);
      total += performance.now() - began;
    }
    best = Math.min(best, total);
  }
  return (best / pairs.length) * 1000;
}

const ratios = [];
console.log("| Map | PathFinding.js µs | With its clone µs | wayfare µs | Times as fast | With the clone |\n|---|--:|--:|--:|--:|--:|");
for (const file of readdirSync(process.argv[2]).filter((name) => name.endsWith(".map"))) {
  const walls = lines(file).slice(4).map((row) => Array.from(row, (cell) => Number(!".G".includes(cell))));
  const rows = lines(`${file}.scen`).slice(1).map((row) => row.split(/\s+/).slice(4, 8).map(Number));
  const chosen = Array.from({ length: QUERIES }, (_, at) => rows[Math.floor(((at + 0.5) * rows.length) / QUERIES)]);
  const pairs = chosen.map(([x, y, u, v]) => [[x, y], [u, v]]);
  const [ours, theirs] = [Grid.fromWalls(walls), new PF.Grid(walls)];
  const finder = new PF.AStarFinder({ diagonalMovement: PF.DiagonalMovement.OnlyWhenNoObstacles });
  const times = [
    micros(pairs, (from, to, grid) => finder.findPath(...from, ...to, grid), () => theirs.clone()),
    micros(pairs, (from, to) => finder.findPath(...from, ...to, theirs.clone())),
  ];
  const time = micros(pairs, (from, to) => ours.path(from, to).path);
  ratios.push(times.map((peer) => peer / time));
  console.log(`| ${[file.slice(0, -4), ...times.map(Math.round), time.toFixed(1), ...ratios.at(-1).map(Math.round)].join(" | ")} |`);
}
const mean = (at) => Math.round(ratios.reduce((product, ratio) => product * ratio[at], 1) ** (1 / ratios.length));
console.log(`| Geometric mean | | | | ${mean(0)} | ${mean(1)} |`);
const grid = Grid.fromText("..");
const step = micros(Array(1000).fill([[0, 0], [1, 0]]), (from, to) => grid.path(from, to).path);
console.log(`\nA query of one step: ${step.toFixed(2)} µs`);
