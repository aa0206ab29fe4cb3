// Tests the parts of the package that the corpus does not reach.

import assert from "node:assert/strict";
import { test } from "node:test";

import { Graph, Grid, NavMesh, read, Searcher, Voxels } from "wayfare";

const room = () => Grid.fromText(["..#.", "..#.", "...."]);
const [A, B] = [[0, 0], [3, 0]];

test("maps come from arrays, nested or flat", () => {
  const grid = Grid.fromWalls([[0, 256, 0], [false, false, false]]);
  assert.deepEqual([grid.width, grid.height, grid.path(A, [2, 0]).cost], [3, 2, 4]);
  const answer = Grid.fromCosts(new Float32Array([1, 2.5, 1]), [3, 1]).path(A, [2, 0]);
  assert.deepEqual([answer.cost, answer.coordinates], [3.5, new Int32Array([0, 0, 1, 0, 2, 0])]);
  assert.deepEqual(Voxels.fromWalls([[[0]], [[0]]]).path([0, 0, 0], [0, 0, 1]).path, [[0, 0, 0], [0, 0, 1]]);
  const shaft = Voxels.fromWalls([[[0, 1, 0]], [[0, 0, 0]]]);
  shaft.prepare();
  assert.deepEqual([shaft.path([2, 0, 0], [0, 0, 0]).cost, shaft.flow([0, 0, 0]).cost([2, 0, 0])], [4, 4]);
  const graph = Graph.fromEdges([["a", "é", 1], ["é", 7, 2], ["a", 7, 5]], { directed: true });
  assert.deepEqual([graph.path("a", 7).path, graph.copy().path(7, "a").found], [["a", "é", 7], false]);
  assert.equal(Graph.fromArrays(new Uint16Array([0, 1, 1, 2])).path(2, 0).cost, 2);
  const floor = NavMesh.fromPolygons(new Float32Array([0, 0, 0, 0, 0, 9, 9, 0, 0]), [0, 1, 2], { dimensions: 3 });
  assert.equal(floor.path([0, 0, 0], [3, 0, 4]).cost, 5);
});

test("a navmesh takes obstacles", () => {
  const mesh = NavMesh.fromPolygons([[0, 0], [9, 0], [9, 9], [0, 9]], [[0, 1, 2, 3]]);
  const crate = mesh.addObstacle([[4, 0], [5, 0], [5, 4], [4, 4]]);
  assert.deepEqual(mesh.path([0, 1], [9, 1]).path, [[0, 1], [4, 4], [5, 4], [9, 1]]);
  mesh.removeObstacle(crate);
  assert.equal(mesh.path([0, 1], [9, 1]).cost, 9);
});

test("a navmesh has ranges and flow fields", () => {
  const mesh = NavMesh.fromPolygons([[0, 0], [9, 0], [9, 9], [0, 9]], [[0, 1, 2, 3]]);
  const [range, flow] = [mesh.range([1, 1], 6), mesh.flow([9, 1])];
  assert.deepEqual([range.cost([4, 5]), range.cost([8, 8]), range.points[0]], [5, Infinity, [1, 1]]);
  assert.deepEqual([range.pathTo([4, 5]), range.pathTo([8, 8])], [[[1, 1], [4, 5]], []]);
  assert.ok(range.outlines(0.5)[0].every(([x, y]) => Math.abs(Math.hypot(x - 1, y - 1) - 0.5) < 1e-6));
  mesh.link([1, 1], [8, 1], 2);
  flow.update();
  assert.deepEqual([flow.cost([0, 1]), flow.next([0, 1]), flow.next([9, 1])], [4, [1, 1], undefined]);
  assert.deepEqual([flow.takesLink([1, 1]), flow.takesLink([0, 1])], [true, false]);
});

test("large arguments and answers survive the growth of memory", () => {
  const grid = Grid.fromWalls(new Uint8Array(2000 * 2000), [2000, 2000]);
  grid.set(Array.from({ length: 1999 }, (_, y) => [1, y]), "#");
  assert.equal(grid.path(A, [2, 0], { moves: 4 }).path.length, 4001);
});

test("every field of an answer is read", () => {
  const answer = room().path(A, B, { algorithm: "astar", moves: 4, weight: 2, smooth: true, trace: true });
  const count = (event) => answer.trace.filter((each) => each.event === event).length;
  assert.deepEqual([answer.status, answer.algorithm, answer.cost, answer.version], ["found", "astar", 7, 0]);
  assert.ok(answer.lowerBound <= 7 && answer.bound <= 2 && answer.stats.peakOpen > 0 && answer.stats.micros > 0);
  assert.deepEqual([answer.stats.expanded, answer.waypoints.at(-1)], [count("expand"), B]);
  assert.deepEqual(JSON.parse(JSON.stringify(answer)).path, answer.path);
  assert.equal(room().path(A, B, { moves: 4, overlay: [[[2, 2], 10]], heuristic: ["zero", "octile"] }).cost, 17);
});

test("edits reach planners and fields but not copies", () => {
  const [map, unit, options] = [room(), new Searcher(), { moves: 4, algorithm: "dstar-lite" }];
  const [before, flow] = [map.copy(), map.flow(B, { moves: 4 })];
  assert.deepEqual([unit.path(map, A, B, options).cost, flow.cost(A)], [7, 7]);
  map.fill([1, 0], [2, 1], 1.5);
  flow.update();
  assert.deepEqual([unit.path(map, A, B, options).cost, flow.next(A), flow.next(B)], [4, [1, 0], undefined]);
  assert.deepEqual([flow.field().points.length, before.path(A, B, options).cost], [11, 7]);
  map.setPassage([1, 0], [2, 0], "closed");
  assert.ok(map.path(A, B, options).cost === 7 && map.version > 0);
  assert.deepEqual(before.range(A, 1).costs, new Float64Array([0, 1, 1]));
});

test("a flow field is built and repaired in ticks", () => {
  const map = room();
  const flow = map.startFlow(B, { moves: 4 });
  assert.deepEqual([flow.isFinished, flow.isSettled(A), flow.cost(A), flow.tickUntil(() => true)], [false, false, NaN, 0]);
  assert.ok(flow.tickUntil(() => false) > 0 && flow.cost(A) === 7 && flow.tick(100) === 0);
  const step = flow.next(A);
  map.set([[2, 0]], ".");
  flow.tick(0);
  assert.deepEqual([flow.next(A), flow.nextSoFar(A)], [undefined, step]);
  assert.ok(flow.tick(10000) < 10000 && flow.isFinished && flow.cost(A) === 3);
});

test("a watcher says which paths broke", () => {
  const map = room();
  const watcher = map.watcher();
  watcher.watch(1, map.path(A, B, { moves: "any" }).path, { moves: "any" });
  for (const key of [2, 3, 2 ** 40]) watcher.watch(key, [[0, 2], [3, 2], [3, 0]]);
  watcher.forget(2);
  watcher.reached(3, 1);
  assert.deepEqual(watcher.poll(), []);
  map.set([[2, 2]], "#");
  const [first, ...rest] = watcher.poll();
  assert.deepEqual([first[0], rest, watcher.isWatched(1), watcher.isWatched(3)], [1, [[2 ** 40, 1]], false, true]);
});

test("a Map is as good as an object, and large ids stay apart", () => {
  assert.equal(Grid.fromText(".w.").path(A, [2, 0], { cost: new Map([["w", "blocked"]]) }).status, "no_path");
  const [near, far] = ["617700169958293503", "617700169958293504"];
  const graph = read(`{"nodes": [{"id": 1}, {"id": ${near}}, {"id": ${far}}], "edges": [{"source": 1, "target": ${near}}]}`);
  assert.deepEqual([graph.path(1, near).path, graph.path(1, far).found], [[1, near], false]);
});

test("a refused request loses no other's answer", () => {
  const scheduler = room().scheduler();
  scheduler.submit(1, A, B);
  scheduler.submit(2, A, [9, 9]);
  scheduler.tick(1000);
  assert.throws(() => scheduler.poll(), { key: 2 });
  assert.deepEqual(scheduler.poll().map(([key]) => key), [1]);
});

test("a scheduler answers by key", () => {
  const scheduler = room().scheduler();
  scheduler.submit(2 ** 40, A, B, { moves: 4 });
  scheduler.submit(8, A, [0, 1], { priority: 1 });
  scheduler.cancel(8);
  assert.deepEqual([scheduler.isPending(2 ** 40), scheduler.pathSoFar(2 ** 40)], [true, []]);
  while (scheduler.pending) scheduler.tick(2);
  assert.deepEqual(Array.from(scheduler.poll(), ([key, answer]) => [key, answer.cost]), [[2 ** 40, 7]]);
  const search = room().search(A, B, { algorithm: "dijkstra" });
  assert.deepEqual([search.step(3), search.answer().status, search.pathSoFar()[0]], [false, "incomplete", A]);
});

test("maps are explained and saved", () => {
  const map = room();
  assert.equal(map.explain(A, [0, 1], { via: [0, 2] }).viaCost, 3);
  map.prepare();
  assert.ok(read(map.save().buffer).info().indexes.length > 0);
  map.set([[2, 2]], "#");
  const why = map.explain(A, B);
  assert.match(why.text, /no path/);
  map.set(why.wallsToRemove, ".");
  assert.ok(map.path(A, B).found);
  assert.equal(read("1;2,5\r\n", { name: "ground.csv", cells: "costs" }).path(A, [1, 0]).cost, 2.5);
});

test("bad input throws the usual error", () => {
  const [map, gone] = [room(), room()];
  gone.dispose();
  gone.dispose();
  for (const [call, Kind, words] of [
    [() => gone.path(A, B), TypeError, /disposed/],
    [() => new Grid(3, 3), TypeError, /from methods/],
    [() => map.path("a", B), TypeError, /\[x, y\]/],
    [() => map.path(["0", 0], B), TypeError, /number/],
    [() => map.path(A, B, 4), TypeError, /options/],
    [() => map.set(A, "#"), TypeError, /\[x, y\]/],
    [() => Grid.fromCosts([["1"]]), TypeError, /number/],
    [() => read(7), TypeError, /bytes/],
    [() => map.path(A, [9, 9]), RangeError, /4x3/],
    [() => map.path(A, B, { wieght: 2 }), RangeError, /weight/],
    [() => map.search(A, B).step(-1), RangeError, /whole/],
    [() => Grid.fromWalls([[0, 0], [0]]), RangeError, /walls\[1\]/],
    [() => Grid.fromWalls(new Uint8Array(4)), RangeError, /width/],
    [() => Grid.fromWalls(new Uint8Array(4), [3, 2]), RangeError, /3x2/],
    [() => Grid.fromWalls([[0, 1, 0], [0, 0, 0]], [2, 3]), RangeError, /3x2/],
    [() => Graph.fromArrays([[0, 1, 5], [1, 2, 3]]), RangeError, /rows of 3/],
    [() => Graph.fromArrays([0, 2], [], { positions: [[0, 0, 0], [1, 1, 1]] }), RangeError, /2 rows for 3/],
    [() => map.path(A, B, { cost: [["w", 5]] }), TypeError, /cost/],
    [() => Graph.fromArrays([0, -1]), RangeError, /-1/],
    [() => Graph.fromEdges([["a", "b"]]).path("a", "c"), RangeError, /no node "c"/],
  ]) {
    assert.throws(call, (error) => error instanceof Kind && words.test(error.message), String(call));
  }
  assert.ok(map.path(A, B).found);
});
