// What the page says about an answer.

import assert from "node:assert/strict";

import { browserTest, inRoom } from "./suite.js";

browserTest("with no path it says why, marks the walls, and can show the search anyway", async (visit) => {
  const [player, at] = await inRoom(visit);
  await player.drag(at(4, 0), at(4, 4));
  assert.match((await player.answer()).verdict, /erase the one marked in red/);
  const colours = await Promise.all([0, 1, 2, 3, 4].map((y) => player.colourAt(at(4, y))));
  assert.equal(colours.filter((colour) => colour === "#e4003a").length, 1);
  await player.choose("#speed", "Fast");
  for (const algorithm of ["astar", "dstar-lite"]) {
    await player.choose("[name=algorithm]", algorithm);
    await player.page.getByRole("button", { name: "Watch the search anyway" }).click();
    await player.page.getByRole("button", { name: "Pause" }).waitFor();
    await player.playToEnd();
    const { verdict, expanded } = await player.answer();
    assert.deepEqual([verdict.slice(0, 19), expanded], ["no path: walls part", 20]);
  }
  await player.drag(at(7, 2), at(4, 2));
  assert.equal((await player.answer()).verdict, "no path: the goal is in a wall; move G");
});

browserTest("D* Lite says when it has nothing to repair", async (visit) => {
  const [player, at] = await inRoom(visit);
  await player.choose("[name=algorithm]", "dstar-lite");
  await player.drag(at(0, 4), at(0, 4));
  assert.match((await player.answer()).note, /nothing to repair/);
  await player.choose("#speed", "Fast");
  await player.click("Watch the search anyway");
  await player.playToEnd();
  assert.ok((await player.answer()).expanded > 5);
});

browserTest("the counts follow the step", async (visit) => {
  const player = await visit("#lesson=reopening");
  const counts = [];
  for (let step = 0; step < 6; step++) {
    await player.click("Step forward");
    const { cost, expanded, reopened } = await player.answer();
    counts.push([cost, expanded, reopened].join());
  }
  assert.deepEqual(counts, ["NaN,0,0", "NaN,1,0", "NaN,2,0", "NaN,3,1", "NaN,4,1", "5,4,1"]);
});

browserTest("it explains a path on each kind of map", async (visit) => {
  const player = await visit();
  for (const lesson of ["Weighted A*", "Reopening", "Navmeshes"]) {
    await player.lesson(lesson);
    await player.page.getByRole("button", { name: "Why this path?" }).first().click();
    await player.settle();
    assert.ok((await player.text("#reasons")).includes(String(Math.floor(await player.cost()))));
    await player.click("Close");
  }
});
