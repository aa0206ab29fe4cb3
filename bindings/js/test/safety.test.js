// Tests that nothing is silently misread, ignored or overwritten.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { chmodSync, lstatSync, mkdtempSync, readdirSync, readFileSync, rmSync, statSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";

import { Graph, Grid, read, Voxels } from "wayfare";

const [A, B] = [[0, 0], [2, 0]];

function warningsOf(context, work) {
  const { mock } = context.mock.method(process, "emitWarning", () => {});
  work();
  mock.restore();
  return mock.calls.map((call) => call.arguments.toReversed().join(": "));
}

test("a reader's warning is shown, and a query's is shown once", (context) => {
  const [reading] = warningsOf(context, () => read("source,target,lanes\na,b,5\n", { name: "roads.csv" }));
  assert.match(reading, /^WayfareWarning: roads.csv: every edge was given weight 1/);
  assert.match(reading, / costFrom /);
  const grid = Grid.fromText(".w.");
  const ask = () => ["w", "q", "q"].forEach((terrain) => assert.ok(grid.path(A, B, { cost: { [terrain]: 2 } }).found));
  assert.equal(warningsOf(context, ask).length, 1);
  assert.match(warningsOf(context, () => Grid.fromCosts([[true, false]]))[0], /fromWalls/);
});

test("save keeps modes, links and files of other formats", (context) => {
  const folder = mkdtempSync(join(tmpdir(), "wayfare-"));
  context.after(() => rmSync(folder, { recursive: true }));
  const [grid, [link, file, level]] = [Grid.fromText(".."), ["link", "file.wayfare", "level.tmx"].map((name) => join(folder, name))];
  symlinkSync("file.wayfare", link);
  grid.save(link);
  chmodSync(file, 0o660);
  assert.deepEqual(grid.save(link), new Uint8Array(readFileSync(file)));
  assert.deepEqual([lstatSync(link).isSymbolicLink(), statSync(file).mode & 0o777], [true, 0o660]);
  writeFileSync(level, "mine");
  assert.throws(() => grid.save(level), /another format/);
  assert.deepEqual([readFileSync(level, "utf8"), readdirSync(folder).length], ["mine", 3]);
});

test("a boolean is not a cost", () => {
  const grid = Grid.fromText(".#w");
  for (const call of [
    () => grid.set([[1, 0]], true),
    () => grid.fill([1, 0], [1, 1], true),
    () => grid.link(A, B, true),
    () => grid.range(A, true),
    () => grid.path(A, B, { cost: { w: true } }),
    () => grid.path(A, B, { overlay: [[A, true]] }),
    () => grid.path(A, B, { maxCost: true }),
    () => Graph.fromEdges([["a", "b", true]]),
  ]) {
    assert.throws(call, /true/, String(call));
  }
  assert.equal(grid.path(A, B).found, false);
});

test("a map that is too large is refused before its cells are read", () => {
  const row = Object.defineProperty(new Array(40000), 1, { get: () => assert.fail("a cell was read") });
  assert.throws(() => Grid.fromWalls(new Array(40000).fill(row)), /40000/);
  assert.throws(() => Voxels.fromCosts(row, [4000, 4000, 4000]), /4000/);
});

test("metres and inflation last through edits and files", () => {
  // A free ROS map of 11 by 9 cells of 10 cm, converted with --world --inflate 0.2.
  const floor = read(readFileSync(new URL("floor.wayfare", import.meta.url)));
  const [start, box, beside] = [[0.05, 0.45], [0.55, 0.45], [0.45, 0.45]];
  floor.set([box], "#");
  const saved = read(floor.save());
  assert.equal(saved.path(start, beside).reason, "goal_blocked");
  saved.set([box], ".");
  assert.ok(Math.abs(saved.path(start, beside).cost - 0.4) < 1e-9);
  const picture = read("P2 5 1 255 255 255 255 255 255", { name: "floor.pgm", inflate: 1 });
  picture.set([[3, 0]], "#");
  assert.equal(picture.path(A, B).reason, "goal_blocked");
});

test("an engine that has trapped answers nothing more", () => {
  // The engine runs out of memory in the middle of a call.
  const program = `
    import { Grid } from "wayfare";
    const small = Grid.fromText("..");
    const fails = (call) => { try { call(); } catch (error) { console.log(error.name, /earlier call/.test(error.message)); } };
    fails(() => Grid.fromWalls(new Uint8Array(2000 * 2000), [2000, 2000]).range([0, 0], 1e9));
    fails(() => small.path([0, 0], [1, 0]));
    fails(() => Grid.fromText(".."));
    small.dispose();`;
  const flags = ["--wasm-max-mem-pages=512", "--input-type=module", "--eval", program];
  const printed = execFileSync(process.execPath, flags, { cwd: new URL("..", import.meta.url), encoding: "utf8" });
  assert.equal(printed, "RuntimeError false\nRuntimeError true\nRuntimeError true\n");
});
