// Tests fleets.

import assert from "node:assert/strict";
import { test } from "node:test";

import { Fleet, FleetPlanner, Graph, Grid, NavMesh, planFleet, Reservations } from "wayfare";

const [WEST, EAST, BAY] = [[0, 0], [4, 0], [2, 1]];
const SWAP = [[WEST, EAST], [EAST, WEST]];
const aisle = () => Grid.fromText([".....", "##.##"]);
const positions = (fleet) => fleet.agents().map((agent) => `${agent.position}`);

/** A map with the starts and goals of so many agents that no plan is soon proven to be the cheapest. */
function packedRoom() {
  const starts = Array.from({ length: 48 }, (_, nth) => [nth % 8, Math.floor(nth / 8)]);
  return [Grid.fromText(Array(8).fill("........")), starts, starts.map(([x, y]) => [7 - x, 7 - y])];
}

/** Takes a step, and checks that no two agents meet or swap places. */
function stepSafely(fleet) {
  const [before, arrived, after] = [positions(fleet), fleet.step(), positions(fleet)];
  assert.equal(new Set(after).size, after.length);
  for (const [one, place] of after.entries()) {
    const other = before.indexOf(place);
    assert.ok(other === one || after[other] !== before[one]);
  }
  return arrived;
}

test("two agents use the passing bay", () => {
  const plan = planFleet(aisle(), ...SWAP);
  assert.deepEqual([plan.found, plan.quality, plan.cost, plan.lowerBound, plan.bound, plan.makespan], [true, "exact", 11, 11, 1, 6]);
  assert.deepEqual([plan.paths.map((path) => path[0]), plan.paths.map((path) => path.at(-1))], SWAP);
  assert.ok(plan.paths.flat().some((cell) => `${cell}` === `${BAY}`) && plan.stats.work > 0 && plan.stats.micros > 0);
  assert.match(plan.verdict, /^found: cost 11, makespan 6, exact/);
  assert.equal(planFleet(aisle(), [WEST], [BAY], { moves: 8, corners: "always" }).cost, 2);
});

test("a plan names the agents that block each other", () => {
  const map = Grid.fromText([".....", "#####", "....."]);
  const plan = planFleet(map, [[0, 2], WEST, EAST], [[4, 2], EAST, WEST]);
  assert.deepEqual([plan.status, plan.found, plan.cost, plan.paths, plan.blockedAgents], ["no_path", false, undefined, [], [1, 2]]);
  assert.throws(() => new Fleet(map).follow(plan.paths), /no paths to follow/);
});

test("errors name the agents and the fix", () => {
  const map = aisle();
  assert.throws(() => planFleet(map, [WEST, EAST], [BAY, BAY]), { name: "WayfareError", message: /agents 0 and 1 have the same goal/ });
  assert.throws(() => planFleet(map, [WEST, [0, 1]], [BAY, EAST]), /start of agent 1.* is a wall/);
  assert.throws(() => planFleet(map, [WEST, EAST], [BAY]), /2 starts and 1 goals/);
  for (const [name, value] of [["effort", -1], ["effort", NaN], ["seconds", -1], ["seconds", NaN], ["size", 2], ["efort", 1]]) {
    assert.throws(() => planFleet(map, ...SWAP, { [name]: value }), { reason: "invalid_option", message: new RegExp(name) });
  }
  assert.throws(() => planFleet(map, ...SWAP, { seconds: "1" }), TypeError);
  assert.throws(() => new Fleet(NavMesh.fromPolygons([[0, 0], [9, 0], [9, 9]], [[0, 1, 2]])), /use a crowd/);
  assert.throws(() => new Fleet(map).follow(planFleet(map, ...SWAP)), { name: "TypeError", message: /plan\.paths/ });
  assert.throws(() => new Fleet(map).follow([[WEST], [WEST]]), /agents 0 and 1 collide/);
});

test("on a graph, places are the ids of nodes", () => {
  const star = Graph.fromEdges([["a", "hub"], ["b", "hub"], ["bay", "hub"]]);
  const plan = planFleet(star, ["a", "b"], ["b", "a"]);
  assert.deepEqual([plan.cost, plan.quality, plan.paths.flat().includes("bay")], [7, "exact", true]);
  const fleet = new Fleet(star);
  const id = fleet.add("a");
  assert.deepEqual(fleet.agent(id), { id, position: "a", goal: undefined, state: "idle" });
  fleet.setGoal(id, "b");
  assert.deepEqual([fleet.step(), fleet.step(), fleet.agents()], [[], [id], [{ id, position: "b", goal: "b", state: "arrived" }]]);
});

test("steps give the plan of one call with the same effort", () => {
  const planner = new FleetPlanner(...packedRoom());
  assert.deepEqual([planner.cost, planner.plan().status], [undefined, "incomplete"]);
  planner.setEffort(0.01);
  let steps = 1;
  while (!planner.step(5000)) steps++;
  const plan = planFleet(...packedRoom(), { effort: 0.01 });
  assert.deepEqual([steps > 1, planner.cost, planner.plan().paths, plan.quality], [true, plan.cost, plan.paths, "bounded"]);
});

test("seconds and shouldCancel end the planning", () => {
  assert.equal(planFleet(...packedRoom(), { seconds: 0 }).status, "incomplete");
  assert.ok(planFleet(...packedRoom(), { seconds: 0.05 }).stats.micros >= 50_000);
  for (const seconds of [undefined, 1e6]) assert.equal(planFleet(...packedRoom(), { seconds, shouldCancel: () => true }).reason, "cancelled");
  const planner = new FleetPlanner(aisle(), ...SWAP);
  planner.run(1e6);
  assert.equal(planner.plan().quality, "exact");
});

test("a lifelong fleet goes round a new wall and a late agent", () => {
  const map = Grid.fromText([".....", ".....", "....."]);
  const fleet = new Fleet(map);
  const [late, other] = [fleet.add(WEST), fleet.add(EAST)];
  fleet.setBudget(10_000);
  fleet.setGoal(late, EAST);
  fleet.setGoal(other, WEST);
  fleet.delay(late);
  stepSafely(fleet);
  assert.deepEqual([fleet.agent(late).position, fleet.agent(late).state], [WEST, "moving"]);
  assert.notDeepEqual(fleet.agent(other).position, EAST);
  map.set([[2, 0], [2, 1]], "#");
  const [copy, arrived] = [fleet.copy(), []];
  while (fleet.time < 30) {
    arrived.push(...stepSafely(fleet));
    copy.step();
    assert.deepEqual(copy.agents(), fleet.agents());
    assert.ok(!positions(fleet).some((place) => place === "2,0" || place === "2,1"));
  }
  assert.deepEqual([arrived.sort(), positions(fleet)], [[late, other], ["4,0", "0,0"]]);
  fleet.stop(other);
  fleet.remove(late);
  assert.deepEqual([fleet.length, fleet.agent(other).state], [1, "idle"]);
  assert.throws(() => fleet.delay(late), /no agent 0/);
  assert.throws(() => fleet.add(WEST), /agent 1 is at that place/);
});

test("a fleet follows a large plan, although one agent is late", () => {
  const [map, starts, goals] = packedRoom();
  const [fleet, plan] = [new Fleet(map), planFleet(map, starts, goals, { effort: 0 })];
  const [late] = fleet.follow(plan.paths);
  while (fleet.time < plan.makespan + 5) {
    if (fleet.time < 5) fleet.delay(late);
    stepSafely(fleet);
    if (fleet.time === 5) assert.deepEqual(fleet.agent(late).position, starts[0]);
  }
  assert.deepEqual(positions(fleet), goals.map(String));
});

test("one agent waits for a reserved path", () => {
  const reservations = new Reservations(Grid.fromText(["#.#", "...", "#.#"]));
  const cross = () => reservations.path([0, 1], [2, 1], { time: 10 });
  const guard = reservations.reserve([[1, 0], [1, 1], [1, 1]], { time: 10, atEnd: "leave" });
  assert.deepEqual(cross().paths, [[[0, 1], [0, 1], [0, 1], [1, 1], [2, 1]]]);
  reservations.release(guard);
  assert.equal(cross().paths[0].length, 3);
  reservations.reserve([[1, 1]]);
  assert.equal(cross().status, "no_path");
  assert.throws(() => reservations.release(guard), /no reservation/);
  assert.throws(() => reservations.reserve([[1, 1]], { atEnd: "go" }), /"stay" or "leave"/);
  assert.throws(() => reservations.reserve([[1, 1]], { time: -1 }), /time cannot be -1/);
  assert.throws(() => reservations.reserve([[1, 1]], { start: 1 }), /use time or atEnd/);
});

test("each object outlives its map, and is refused once it is disposed", () => {
  const map = aisle();
  const [planner, fleet, reservations] = [new FleetPlanner(map, ...SWAP), new Fleet(map), new Reservations(map)];
  map.dispose();
  planner.run();
  assert.deepEqual([fleet.follow(planner.plan().paths), reservations.path(WEST, EAST).cost], [[0, 1], 4]);
  for (const each of [planner, fleet, reservations]) each.dispose();
  for (const call of [() => planner.step(1), () => fleet.step(), () => reservations.path(WEST, EAST), () => planFleet(map, ...SWAP)]) {
    assert.throws(call, { name: "TypeError", message: /disposed/ });
  }
});
