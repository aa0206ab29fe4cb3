// Tests vehicles.

import assert from "node:assert/strict";
import { test } from "node:test";

import { drive, Graph, Grid, VehicleSearch } from "wayfare";

const [KERB, BAY] = [[2, 5, 0], [6, 1.5, 90]];
const CAR = { turningRadius: 2, footprint: [2, 1], reverse: true };
const street = () => Grid.fromText([...Array(3).fill("#####..#####"), ...Array(4).fill("............")]);
const yard = (terrain = ".") => Grid.fromText(Array(30).fill(terrain.repeat(30)));
const assertNear = (got, wanted) => assert.ok(Math.abs(got - wanted) < 1e-6, `${got} is not ${wanted}`);

test("a U-turn is half a circle", () => {
  const route = drive(yard(), [10, 10, 0], [10, 20, 180], { turningRadius: 5 });
  assert.deepEqual([route.found, route.quality, route.reversals, route.startsInReverse], [true, "exact", [], false]);
  assert.deepEqual([route.path[0], route.path.at(-1)], [[10, 10, 0], [10, 20, 180]]);
  assertNear(route.length, 5 * Math.PI);
  for (const [x, y] of route.path) assertNear(Math.hypot(x - 10, y - 15), 5);
});

test("penalties, costs and tolerances count", () => {
  const back = drive(yard(), [10, 10, 0], [8, 10, 0], { turningRadius: 5, reverse: true, reversePenalty: 1.5 });
  assert.ok(back.startsInReverse);
  assertNear(back.cost, 3);
  assertNear(drive(yard("w"), [10, 10, 0], [14, 10, 0], { turningRadius: 5, cost: { w: 3 } }).cost, 12);
  assert.equal(drive(yard(), [10, 10, 0], [10, 11, 20], { turningRadius: 5, within: 2, withinDegrees: 30 }).length, 0);
});

test("a car backs into a bay, in any slices", () => {
  const car = { ...CAR, reversalPenalty: 10 };
  const [whole, search] = [drive(street(), KERB, BAY, car), new VehicleSearch(street(), KERB, BAY, car)];
  assert.ok(whole.reversals.length > 0);
  assert.deepEqual(whole.path.at(-1), BAY);
  assertNear(whole.cost, whole.length + 10 * whole.reversals.length);
  assert.deepEqual([search.step(1), search.route().status], [false, "incomplete"]);
  while (!search.step(100));
  assert.deepEqual(search.route().path, whole.path);
});

test("a vehicle with no route is told why", () => {
  const wide = drive(street(), KERB, BAY, { ...CAR, footprint: [[1, 1.5], [-1, 1.5], [-1, -1.5], [1, -1.5]] });
  assert.deepEqual([wide.status, wide.reason, wide.path, wide.length], ["no_path", "goal_blocked", [], undefined]);
  assert.equal(drive(street(), KERB, BAY, { ...CAR, shouldCancel: () => true }).reason, "cancelled");
});

test("bad input is an error that says what is wrong", () => {
  for (const [change, message] of [
    [{ footprint: [2, 0] }, /footprint has no area/],
    [{ footprint: [2, 1, 3] }, /give a length and a width/],
    [{ footprint: [[2, 1]] }, /too few corners/],
    [{ turningRadius: -1 }, /turningRadius cannot be -1/],
    [{ turningRadius: undefined }, /turningRadius must be a number/],
    [{ reverse: "no" }, /true or false/],
  ]) {
    assert.throws(() => drive(street(), KERB, BAY, { ...CAR, ...change }), { message });
  }
  assert.throws(() => new VehicleSearch(street(), [2, 5], BAY, CAR), { message: /give \[x, y, degrees\]/ });
  assert.throws(() => drive(Graph.fromEdges([["a", "b", 1]]), KERB, BAY, CAR), { message: /needs a grid of squares/ });
});
