// What each lesson says must be true of what the engine does there.

import assert from "node:assert/strict";

import { LESSONS } from "../site/js/content/lessons.js";
import { browserTest } from "./suite.js";

const CLAIMS = {
  async dijkstra(_, [dijkstra, astar]) {
    assert.deepEqual([dijkstra.quality, astar.quality, astar.cost], ["exact", "exact", dijkstra.cost]);
    assert.ok(astar.expanded < dijkstra.expanded / 5);
  },

  async reopening(player, [answer]) {
    assert.deepEqual([answer.quality, answer.cost, answer.reopened], ["exact", 5, 1]);
    const lists = [];
    for (let step = 0; step < 5; step++) {
      await player.click("Step forward");
      lists.push((await player.answer()).open.map((row) => row.join(" ")));
    }
    assert.deepEqual(lists, [["S 0 0 0"], ["A 3 0 3", "B 1 4 5"], ["B 1 4 5", "G 6 0 6"], ["A 2 0 2", "G 6 0 6"], ["G 5 0 5"]]);
  },

  async overestimate(_, [octile, manhattan]) {
    assert.equal(octile.quality, "exact");
    assert.ok(manhattan.expanded < octile.expanded && manhattan.cost > octile.cost);
    assert.match(manhattan.verdict, /bounded \(at most 1\.41/);
  },

  async weighted(player, [plain, weighted]) {
    assert.ok(weighted.expanded < plain.expanded && weighted.cost > plain.cost && weighted.cost <= 2 * plain.cost);
    assert.match(weighted.verdict, /at most 2 times/);
    const middle = (await player.cells())(16, 7);
    await player.page.mouse.move(...middle);
    await player.settle();
    const probes = await player.page.locator(".probe").allTextContents();
    assert.deepEqual(probes.map((probe) => /cost 3 · (open|expanded)/.test(probe)), [false, true]);
    await player.page.getByRole("slider", { name: "Weight" }).last().focus();
    await player.press("Home");
    assert.equal((await player.answers())[1].cost, plain.cost);
  },

  async jps(_, [astar, jps]) {
    assert.match(jps.note, /^JPS took/);
    assert.deepEqual([jps.quality, jps.cost], ["exact", astar.cost]);
    assert.ok(jps.expanded < astar.expanded / 10);
  },

  async "dstar-lite"(player, [before]) {
    await player.click("Block the path");
    const [astar, repair] = await player.answers();
    assert.ok(astar.cost > before.cost && astar.expanded > before.expanded / 2);
    assert.deepEqual([repair.quality, repair.cost], ["exact", astar.cost]);
    assert.ok(repair.expanded > 0 && repair.expanded < astar.expanded / 4);
  },

  async hpa(_, [astar, hpa]) {
    assert.match(hpa.note, /^HPA\* took/);
    assert.equal(hpa.quality, "bounded");
    assert.ok(hpa.expanded < astar.expanded / 10 && hpa.cost >= astar.cost && hpa.cost < astar.cost * 1.05);
  },

  async navmesh(_, [polyanya, corridor]) {
    assert.deepEqual([polyanya.quality, corridor.quality], ["exact", "bounded"]);
    assert.ok(corridor.cost > polyanya.cost);
  },
};

for (const [id, { title }] of Object.entries(LESSONS)) {
  browserTest(`the lesson "${title}" is true`, async (visit) => {
    const player = await visit();
    await player.lesson(title);
    assert.equal(await player.text("#title"), title);
    await CLAIMS[id](player, await player.answers());
  });
}

browserTest("a lesson has an address, and needs no network once the page is loaded", async (visit) => {
  const player = await visit("#lesson=jps");
  assert.equal(await player.text("#title"), "Jump point search");
  await player.page.context().setOffline(true);
  await player.lesson("Navmeshes");
  assert.match((await player.answer()).note, /^Polyanya took/);
  assert.equal(new URL(player.page.url()).hash, "#lesson=navmesh");
});
