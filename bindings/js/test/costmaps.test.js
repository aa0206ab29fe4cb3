// Tests costmaps, and grids to and from arrays in metres.

import assert from "node:assert/strict";
import { test } from "node:test";

import { Grid, read } from "wayfare";

const SETTINGS = { resolution: 0.1, origin: [5, 0], inflate: 0.1, inflationRadius: 0.3 };

test("a costmap is in metres, and lasts through edits and files", () => {
  const masks = { keepout: [[false, false, false, false, false, true]], speedMask: [0, 0, 0, -1, 50, 0] };
  const grid = Grid.fromWalls([[0, 0, 0, 0, 0, 0]]).withCostmap({ ...SETTINGS, ...masks });
  grid.set([[5.05, 0.05]], "#");
  for (const same of [grid, Grid.fromSaved(grid.save())]) {
    assert.deepEqual([...same.costmapValues()], [254, 253, 92, 34, 0, 254]);
    assert.deepEqual([...same.cellCosts()], [Infinity, Infinity, 1 + 92 / 252, 1 + 34 / 252, 2, Infinity]);
    assert.ok(Math.abs(same.path([5.35, 0.05], [5.45, 0.05]).cost - 0.2) < 1e-9);
  }
});

test("a file is read with a costmap", () => {
  assert.deepEqual([...read("#....", SETTINGS).costmapValues()], [254, 253, 92, 34, 0]);
});

test("a large grid comes back whole", () => {
  const costs = Float64Array.from({ length: 300 * 200 }, (_, index) => 1 + (index % 7));
  assert.deepEqual(Grid.fromCosts(costs, [300, 200]).cellCosts(), costs);
});

test("a wrong setting says what to do", () => {
  const grid = Grid.fromText("..");
  assert.throws(() => grid.withCostmap({ costScalingFactor: 3 }), /add inflationRadius/);
  assert.throws(() => grid.withCostmap({ keepout: [0] }), /give one for each/);
  assert.throws(() => grid.withCostmap({ keepout: [0, 101] }), /from 0 to 100/);
});
