// Tests tables of costs, arcs that are closed for one query, and the k cheapest paths.

import assert from "node:assert/strict";
import { test } from "node:test";

import { costTable, Graph, Grid, kPaths } from "wayfare";

const roads = () => Graph.fromEdges([["a", "b", 1], ["b", "d", 1], ["a", "c", 2], ["c", "d", 2]], { directed: true });
const rows = (table) => table.costs.map((row) => [...row]);

test("a table has a row for each start", () => {
  const table = costTable(Grid.fromText("..#.\n..#."), [[0, 0], [3, 1]], [[1, 1], [3, 0], [2, 0]], { moves: 4 });
  assert.deepEqual([rows(table), table.quality], [[[2, Infinity, Infinity], [Infinity, 1, Infinity]], "exact"]);
  assert.deepEqual(rows(costTable(roads(), ["a", "d"])), [[0, 2], [Infinity, 0]]);
  assert.deepEqual(rows(costTable(roads(), ["a"], [])), [[]]);
  assert.throws(() => costTable(roads(), ["a"], ["d"], { shouldCancel: () => true }), { reason: "cancelled" });
});

test("an arc is closed or dearer for one query", () => {
  const graph = roads();
  const arcOverlay = [["b", "d", "blocked"], ["a", "c", 0.5]];
  assert.equal(graph.path("a", "d", { arcOverlay }).cost, 4.5);
  arcOverlay[1][2] = 1;
  assert.deepEqual(rows(costTable(graph, ["a"], ["d"], { arcOverlay })), [[5]]);
  assert.equal(graph.path("a", "d").cost, 2);
  assert.throws(() => graph.path("a", "d", { arcOverlay: [["d", "a", 1]] }), { message: /the graph has no arc from d to a/ });
});

test("the k cheapest paths come in order, with the reason that there are no more", () => {
  const paths = [{ cost: 2, path: ["a", "b", "d"] }, { cost: 4, path: ["a", "c", "d"] }];
  assert.deepEqual(kPaths(roads(), "a", "d", 3), { paths, status: "found", reason: "unreachable", lowerBound: undefined });
  assert.equal(kPaths(roads(), "a", "d", 3, { maxExpansions: 1 }).status, "incomplete");
  assert.throws(() => kPaths(roads(), "a", "d", 0), { reason: "invalid_option" });
});
