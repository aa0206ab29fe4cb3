// Tests crowds.

import assert from "node:assert/strict";
import { test } from "node:test";

import { AGENT_STATES, Crowd, Grid, NavMesh } from "wayfare";

const [WEST, EAST] = [[0.5, 1.5], [8.5, 1.5]];
const rooms = () => Grid.fromText(["....#....", ".........", "....#...."]);
const rounded = (numbers) => Array.from(numbers, (number) => Math.round(2 * number) / 2);

test("two agents pass at a door, and so do their copies", () => {
  const map = rooms();
  const crowd = new Crowd(map);
  const [one, other] = [crowd.add(WEST), crowd.add(EAST, { speed: 2 })];
  crowd.setGoal(one, EAST);
  crowd.order([other], WEST);
  crowd.tick(0.2);
  assert.deepEqual([crowd.route(one).at(-1), crowd.agent(one).goal], [EAST, EAST]);
  const [first, copies] = [crowd.positions(), [crowd.copy(), new Crowd(map, crowd.save())]];
  for (const each of [crowd, ...copies]) each.tick(15);
  assert.equal(crowd.positions(), first);
  assert.deepEqual(rounded(first), [...EAST, ...WEST]);
  for (const copy of copies) assert.deepEqual(copy.positions(), first);
  assert.deepEqual([AGENT_STATES[crowd.states()[0]], crowd.events().at(-1).state], ["arrived", "arrived"]);
  crowd.remove(one);
  assert.deepEqual([...crowd.ids()], [other]);
  assert.throws(() => crowd.stop(one), /no agent/);
});

test("an agent says why it cannot arrive, and waits on a link", () => {
  const map = rooms();
  const crowd = new Crowd(map);
  assert.throws(() => crowd.add(WEST, { radius: -1 }), /radius/);
  assert.throws(() => crowd.add(WEST, { raduis: 1 }), /no option "raduis"/);
  const agent = crowd.add(WEST, { cost: { w: "blocked" } });
  map.set([[4, 1]], "w");
  crowd.setGoal(agent, EAST);
  crowd.tick(1);
  assert.deepEqual(crowd.events().at(-1), { agent, state: "no_path", reason: "unreachable" });
  crowd.setOptions(agent, { manualLinks: true });
  map.link([3, 0], [5, 0], 2, { id: "ladder" });
  crowd.tick(9);
  assert.equal(crowd.link(agent).id, "ladder");
  crowd.finishLink(agent);
  crowd.tick(9);
  assert.deepEqual([crowd.link(agent), rounded(crowd.positions())], [undefined, EAST]);
});

test("an agent on a level has three coordinates", () => {
  const crowd = new Crowd(NavMesh.fromPolygons([[0, 0, 0], [0, 0, 4], [8, 2, 4], [8, 2, 0]], [[0, 1, 2, 3]]));
  crowd.setGoal(crowd.add([1, 0.25, 2]), [6, 1.5, 2]);
  crowd.setPositions([[2, 0.5, 1]]);
  crowd.tick(5);
  assert.deepEqual(rounded(crowd.positions()), [6, 1.5, 2]);
});
