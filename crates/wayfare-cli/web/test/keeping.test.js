// Work is never lost.

import assert from "node:assert/strict";

import { browserTest, inRoom } from "./suite.js";

/** Changes the answer on the first sample. */
async function paint(player, column = 20) {
  const [before, at] = [await player.cost(), await player.cells()];
  await player.drag(at(column, 2), at(column, 24));
  assert.notEqual(await player.cost(), before);
  return player.cost();
}

const seen = async (player) => [await player.text("#title"), await player.cost()];

browserTest("painting outlasts a reload, a lesson, another map, a file and a share", async (visit) => {
  const player = await visit();
  const original = await player.cost();
  await player.share();
  const painted = ["Courtyard", await paint(player)];
  await player.reload();
  assert.deepEqual(await seen(player), painted);
  for (const leave of [() => player.lesson("HPA*"), () => player.choose("#sample", "blank"), () => player.drop("a.txt", "S.G")]) {
    await leave();
    await player.reload();
    assert.notEqual(await player.text("#title"), "Courtyard");
    await player.choose("#sample", "courtyard");
    assert.deepEqual(await seen(player), painted);
  }
  await player.click("Start this map again");
  assert.equal(await player.cost(), original);
  await player.click("Undo");
  assert.deepEqual(await seen(await player.newTab()), painted);
});

browserTest("Back and Forward go from map to map", async (visit) => {
  const player = await visit();
  const stops = [["Courtyard", await paint(player)]];
  for (const open of [() => player.lesson("Reopening"), () => player.drop("a.txt", "S..G")]) {
    await open();
    stops.push(await seen(player));
  }
  for (const [move, stop] of [["goBack", 1], ["goBack", 0], ["goForward", 1], ["goForward", 2]]) {
    await player.page[move]();
    await player.page.getByRole("heading", { name: stops[stop][0] }).waitFor();
    await player.settle();
    assert.deepEqual(await seen(player), stops[stop]);
  }
});

browserTest("work on a shared link outlasts a reload, and the link still opens as it was sent", async (visit) => {
  const sender = await visit();
  const link = await sender.share();
  const friend = await visit(link);
  const cost = await paint(friend);
  await friend.reload();
  assert.deepEqual([await friend.cost(), new URL(friend.page.url()).hash], [cost, ""]);
  await friend.page.goto(link);
  await friend.reload();
  assert.equal(await friend.cost(), await sender.cost());
});

browserTest("Undo and Redo cover the ends, the settings and a change of map", async (visit) => {
  const [player, at] = await inRoom(visit);
  const changes = [() => player.drag(at(7, 2), at(8, 0)), () => player.choose("#moves", "4"), () => player.lesson("Reopening")];
  const states = [await seen(player)];
  for (const change of changes) {
    await change();
    states.push(await seen(player));
  }
  assert.deepEqual(states.map(([, cost]) => cost), [6, 7.83, 9, 5]);
  for (const [button, state] of [["Undo", 2], ["Undo", 1], ["Undo", 0], ["Redo", 1], ["Redo", 2], ["Redo", 3]]) {
    await player.click(button);
    assert.deepEqual(await seen(player), states[state]);
  }
});

browserTest("reading a file again keeps its painting, and a map can be forgotten", async (visit) => {
  const player = await visit();
  await player.drop("a.csv", "0,0,0,0,0,0,0,0\n".repeat(4));
  const cost = await (async () => {
    const at = await player.cells();
    await player.drag(at(4, 1), at(4, 3));
    return player.cost();
  })();
  await player.click("Reading options");
  await player.choose("[name=cells]", "walls");
  await player.click("Read again");
  assert.equal(await player.cost(), cost);
  const own = () => player.page.locator("optgroup[label='Your maps'] option").count();
  const before = await own();
  await player.click("Forget this map");
  await player.reload();
  assert.equal(await own(), before - 1);
});

browserTest("two tabs on one map both keep their work", async (visit) => {
  const first = await visit();
  const second = await first.newTab();
  const costs = [await paint(first), await paint(second, 12)];
  await second.reload();
  assert.equal(await second.cost(), costs[1]);
  await second.choose("#sample", "Courtyard, from another tab");
  assert.equal(await second.cost(), costs[0]);
});

browserTest("a browser that stores nothing says so, and keeps the work for the visit", async (visit) => {
  const player = await visit();
  await player.page.addInitScript(() => Object.defineProperty(globalThis, "indexedDB", { value: undefined }));
  await player.reload();
  const at = await player.cells();
  await player.drag(at(20, 2), at(20, 24));
  const cost = await player.cost();
  assert.match(await player.text("#notice:visible p"), /use Save/);
  await player.lesson("HPA*");
  await player.choose("#sample", "courtyard");
  assert.equal(await player.cost(), cost);
});

browserTest("Undo does not take back what another tab has painted", async (visit) => {
  const first = await visit();
  await first.choose("#sample", "blank");
  const cost = await paint(await first.newTab());
  await first.choose("#sample", "courtyard");
  await first.press("Control+z", "Control+z");
  await first.reload();
  assert.deepEqual(await seen(first), ["Courtyard", cost]);
});

browserTest("Back and Forward keep what can be redone", async (visit) => {
  const player = await visit();
  await player.choose("#sample", "blank");
  const cost = await paint(player);
  await player.click("Undo");
  for (const [move, name] of [["goBack", "Courtyard"], ["goForward", "Blank"]]) {
    await player.page[move]();
    await player.page.getByRole("heading", { name }).waitFor();
  }
  await player.click("Redo");
  assert.equal(await player.cost(), cost);
});
