// Tests baking, and the edits and questions of a navmesh.

import assert from "node:assert/strict";
import { test } from "node:test";

import { NavMesh, read } from "wayfare";

// A yard of 12 by 4, in three tiles.
const [CORNERS, HALVES] = [new Float32Array([0, 0, 0, 0, 0, 4, 12, 0, 4, 12, 0, 0]), [[0, 1, 2], [0, 2, 3]]];
const [WEST, EAST] = [[1, 0, 2], [11, 0, 2]];
const yard = () => NavMesh.bakeTriangles(CORNERS, HALVES, { radius: 0.5, cellSize: 0.25, tileSize: 4, live: true });
const strip = (y) => [[5, y, -1], [6, y, -1], [6, y, 5], [5, y, 5]];

test("a file is baked in its own axes, with its materials and objects", () => {
  const model = "v 0 0 3\nv 9 0 3\nv 9 9 3\nv 0 9 3\no pond\nusemtl Water\nf 1 2 3 4\n";
  const pond = NavMesh.bake(model, { name: "pond.obj", up: "z", area: { Water: "w" }, live: true });
  assert.deepEqual([pond.height([4, 4, 4]), pond.polygons().areas[0]], [3, "w"]);
  pond.removeGeometry("pond");
  assert.deepEqual([pond.rebake(), pond.closest([4, 4, 4]), pond.tiles()], [0, undefined, []]);
  assert.equal(read(model, { up: "z" }).height([4, 4, 4]), 3);
  assert.throws(() => NavMesh.bake(model), /up z/);
  assert.throws(() => NavMesh.bake(model, { raduis: 1 }), /no setting "raduis"/);
  assert.throws(() => NavMesh.bakeTriangles(CORNERS, [[0, 1, 2, 3]]), /rows of 4/);
  assert.throws(() => NavMesh.bakeTriangles(CORNERS, HALVES, { shouldCancel: () => true }), { reason: "cancelled" });
});

test("a rebake changes the mesh with its last slice", () => {
  const mesh = yard();
  mesh.setBox("wall", [3.5, 0, -1], [4.5, 3, 5]);
  assert.ok(mesh.rebake(1) > 0);
  while (mesh.rebake(1) > 0) assert.equal(mesh.path(WEST, EAST).cost, 10);
  assert.ok(!mesh.path(WEST, EAST).found && mesh.changed > 0);
  const saved = read(mesh.save());
  saved.removeGeometry("wall");
  saved.setGeometry("level", CORNERS, HALVES, "2");
  assert.deepEqual([saved.rebake(), saved.path(WEST, EAST).cost], [0, 20]);
});

test("obstacles have a height, and tiles come and go", () => {
  const mesh = yard();
  const middle = mesh.tile([1, 0]);
  mesh.removeTile([1, 0]);
  assert.deepEqual([mesh.tiles(), mesh.path(WEST, EAST).found], [[[0, 0], [2, 0]], false]);
  mesh.addTiles(middle);
  mesh.addObstacle(strip(-3), 0, 1);
  assert.equal(mesh.path(WEST, EAST).cost, 10);
  mesh.addObstacle(strip(-3), 0, 4);
  assert.equal(mesh.path(WEST, EAST).found, false);
  const { vertices, sizes, neighbours } = middle.polygons();
  assert.deepEqual([vertices.length, [...sizes], [...neighbours]], [12, [4], [-1, -1, -1, -1]]);
});

test("questions honour blocked paint", () => {
  const [mesh, wary] = [yard(), { cost: { f: "blocked" } }];
  const fire = mesh.paint(strip(0), "f");
  assert.deepEqual(mesh.raycast(WEST, EAST), { point: EAST, arrives: true, wall: undefined });
  const { point, arrives, wall } = mesh.raycast(WEST, EAST, wary);
  assert.deepEqual([point, arrives, wall.map(([x]) => x)], [[5, 0, 2], false, [5, 5]]);
  assert.deepEqual([mesh.slide(WEST, [11, 0, 3], wary), mesh.closest([5.25, 1, 2], wary)], [[5, 0, 3], [5, 0, 2]]);
  assert.deepEqual([mesh.height([5.5, 1, 2]), mesh.height([5.5, 1, 2], wary)], [0, undefined]);
  for (let seed = 0; seed < 20; seed++) assert.ok(mesh.randomPoint(WEST, { seed, ...wary })[0] <= 5);
  assert.deepEqual(mesh.randomPoint(WEST, { seed: 7 }), mesh.randomPoint(WEST, { seed: 7 }));
  assert.notDeepEqual(mesh.randomPoint(WEST), mesh.randomPoint(WEST));
  mesh.removePaint(fire);
  assert.ok(mesh.raycast(WEST, EAST, wary).arrives);
});
