// Tests how options reach the engine, and how a call is cancelled.

import assert from "node:assert/strict";
import { test } from "node:test";

import { Grid } from "wayfare";

import { native } from "../dist/engine.js";

const [A, B] = [[0, 0], [2, 0]];

test("the engine's options are built once for equal values", (context) => {
  const grid = Grid.fromText(".w.");
  const built = context.mock.method(native, "wayfare_options_new").mock;
  const asText = context.mock.method(native, "wayfare_options_set").mock;
  for (let call = 0; call < 3; call++) {
    for (const w of [2, 3]) assert.equal(grid.path(A, B, { moves: 4, maxCost: 9.5, cost: { w } }).cost, w + 1);
  }
  assert.deepEqual([built.callCount(), asText.callCount()], [2, 0]);
});

test("a change anywhere inside the options is seen", () => {
  const grid = Grid.fromText(".w.");
  const options = { cost: { w: 2 }, overlay: [[[1, 0], 10]] };
  for (const [change, cost] of [
    [() => {}, 13],
    [() => (options.cost.w = 3), 14],
    [() => (options.overlay[0][1] = 20), 24],
    [() => (options.overlay[0][0][0] = 0), 4],
    [() => (options.maxCost = 3), undefined],
    [() => delete options.maxCost, 4],
  ]) {
    change();
    assert.equal(grid.path(A, B, options).cost, cost, String(change));
  }
  for (let w = 1; w < 30; w++) assert.equal(grid.path(A, B, { cost: { w } }).cost, w + 1);
});

test("messages name options as JavaScript does", () => {
  const grid = Grid.fromText("...");
  assert.throws(() => grid.path(A, B, { maxCost: -1 }), { reason: "invalid_option", message: /^maxCost cannot be -1/ });
  assert.throws(() => grid.path(A, B, { maxKost: 1 }), /"maxKost".* maxCost,/);
});

test("shouldCancel stops a search or prepare that has begun", () => {
  const grid = Grid.fromCosts(Float64Array.from({ length: 6400 }, (_, at) => 1 + (at % 7)), [80, 80]);
  const onCall = (count) => () => --count === 0;
  const answer = grid.path(A, [79, 79], { algorithm: "dijkstra", shouldCancel: onCall(3) });
  assert.deepEqual([answer.status, answer.reason, answer.stats.expanded > 0], ["incomplete", "cancelled", true]);
  const before = grid.info();
  assert.throws(() => grid.prepare({ shouldCancel: onCall(3) }), { reason: "cancelled" });
  assert.deepEqual(grid.info(), before);
  assert.ok(grid.path(A, [79, 79], { algorithm: "dijkstra", shouldCancel: () => false }).found);
});

test("a shouldCancel that is misused leaves the engine working", () => {
  const grid = Grid.fromText("...");
  assert.throws(() => grid.prepare({ shouldCancel: () => assert.fail("my own error") }), /my own error/);
  assert.throws(() => grid.prepare({ shouldCancel: () => grid.dispose() }), /cannot call wayfare/);
  assert.throws(() => grid.prepare({ shouldCancel: true }), /must be a function/);
  assert.throws(() => grid.search(A, B, { shouldCancel: () => true }), /in steps/);
  assert.throws(() => grid.scheduler().submit(1, A, B, { shouldCancel: () => true }), /in steps/);
  grid.prepare();
  assert.equal(grid.path(A, B).cost, 2);
});
