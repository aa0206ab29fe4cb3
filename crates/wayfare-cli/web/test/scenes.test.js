// Crowds, fleets, vehicles, and levels in 3D.

import assert from "node:assert/strict";

import { ROOT } from "./harness.js";
import { browserTest, inRoom } from "./suite.js";

const ARRIVED = "#009e73";

const untilArrived = (player, count) => player.page.locator("#count-3").getByText(String(count), { exact: true }).waitFor({ timeout: 90_000 });
const agentCount = async (player) => parseInt((await player.text("#tick")).replace(",", ""));

browserTest("agents are spawned, selected, ordered through a wall once it is opened, and removed", async (visit) => {
  const [player] = await inRoom(visit);
  await player.click("Crowd", "radio");
  const { x, y, width, height } = await player.page.locator(".view").first().boundingBox();
  const scale = Math.min((width - 24) / 9, (height - 24) / 5);
  const at = (column, row) => [x + width / 2 + (column - 4) * scale, y + height / 2 + (row - 2) * scale];
  await player.choose("#crowd-speed", "Fast");
  await player.fill("#group", "1");
  await player.drag(at(0, 0), at(0, 2));
  assert.equal(await agentCount(player), 3);

  await player.click("Wall", "radio");
  await player.drag(at(4, 0), at(4, 4));
  await player.click("Order", "radio");
  await player.drag(at(-0.4, -0.4), at(0.5, 0.5));
  await player.drag(at(8, 0), at(8, 0));
  await player.page.locator("#count-4").getByText("1").waitFor();
  await player.click("Erase", "radio");
  await player.drag(at(4, 4), at(4, 4));
  await untilArrived(player, 1);
  await player.page.mouse.move(0, 0);
  await player.settle();
  assert.deepEqual([await player.colourAt(at(8, 0)), await player.text("#count-0")], [ARRIVED, "2"]);

  await player.click("Remove 1");
  assert.equal(await agentCount(player), 2);
  await player.click("Undo");
  await player.reload();
  await player.choose("#crowd-speed", "Fast");
  await untilArrived(player, 1);
  assert.equal(await agentCount(player), 3);
});

for (const title of ["Crowd at a door", "Crowd in a circle"]) {
  browserTest(`everyone arrives in "${title}"`, async (visit) => {
    const player = await visit();
    await player.lesson(title);
    await player.choose("#crowd-speed", "Fast");
    await untilArrived(player, 100);
    await player.click("Rewind");
    assert.equal(await player.text("#count-3"), "0");
  });
}

browserTest("thousands of agents set out, and a link holds them", async (visit) => {
  const player = await visit("#lesson=thousands");
  await player.click("Pause");
  assert.deepEqual([await agentCount(player), await player.text("#count-4")], [3000, "0"]);
  assert.equal(await agentCount(await visit(await player.share())), 3000);
});

browserTest("robots keep arriving, stay under a wall until it is undone, and follow one plan for all", async (visit) => {
  const player = await visit("#lesson=warehouse");
  const until = (selector, text) => player.page.locator(selector).getByText(text).waitFor();
  const robotCount = async (shown) => (await shown.page.locator("#fleet-census b").allTextContents()).reduce((sum, count) => sum + Number(count), 0);
  await player.choose("#fleet-speed", "Fast");
  await until("#fleet-tally", /^[1-9]\d+ arrivals/);
  assert.equal(await robotCount(player), 300);

  const { x, y, width, height } = await player.page.locator(".view").first().boundingBox();
  await player.fill("#brush", "16");
  await player.drag([x + width / 2, y + height / 2], [x + width / 2, y + height / 2]);
  await until("#robots-3", /^[1-9]\d+$/);
  await player.click("Undo");
  await until("#robots-3", /^\d$/);

  await player.choose("#planning", "once");
  await until("#fleet-verdict", /^improving .* found: cost \d+/);
  await player.click("Go now");
  await until("#fleet-verdict", /^following/);
  await until("#robots-2", /^[1-9]\d+$/);

  await player.fill("#robots", "2");
  const shared = await visit(await player.share());
  await shared.page.locator("#fleet-verdict[data-quality=exact]").waitFor();
  assert.equal(await robotCount(shared), 2);
});

browserTest("a vehicle drives to a pose that is dragged, and says when a wall is in its way", async (visit) => {
  const player = await visit("#lesson=parking");
  const [at, verdict] = [await player.cells(), (shown = player) => shown.text("#vehicle-verdict")];
  assert.match(await verdict(), /^found/);

  await player.drag(at(20, 6), at(26, 6));
  assert.match(await verdict(), /^found: cost 14, exact/);
  await player.page.getByRole("button", { name: "Again", exact: true }).waitFor();
  assert.notEqual(await player.colourAt(at(21.8, 6.8)), "#ffffff");
  assert.equal(await player.colourAt(at(7.8, 6.8)), "#ffffff");

  await player.choose("#vehicle", "tank");
  await player.press("3");
  await player.drag(at(22, 7), at(22, 7));
  assert.match(await verdict(), /^no path: goal_blocked/);
  await player.click("Undo");
  assert.match(await verdict(), /^found: cost 14, exact/);

  const shared = await visit(await player.share());
  assert.equal(await shared.page.inputValue("#vehicle"), "tank");
  assert.equal(await verdict(shared), await verdict());
});

browserTest("a level is baked for the agent on the sliders, and its areas have costs", async (visit) => {
  const player = await visit("#lesson=castle");
  assert.ok(await player.page.isVisible(".solid"));
  const narrow = await player.cost();
  await player.fill("#baking [name=radius]", "1.2");
  assert.ok((await player.cost()) > narrow + 1);
  await player.click("Undo");
  assert.deepEqual([await player.cost(), await player.page.inputValue("#baking [name=radius]")], [narrow, "0.4"]);
  await player.fill("#areas [name=w]", "1");
  assert.ok((await player.cost()) < narrow);
});

browserTest("in 3D a drag turns the level, the ends move, and agents walk", async (visit) => {
  const player = await visit();
  await player.pick(`${ROOT}examples/fort.obj`);
  const { x, y } = await player.page.locator(".solid:visible").boundingBox();
  const before = await player.end("start");
  await player.drag([x + 10, y + 10], [x + 70, y + 40]);
  const [start, goal] = [await player.end("start"), await player.end("goal")];
  assert.ok(start.name === before.name && start.pixel[0] !== before.pixel[0]);
  await player.drag(goal.pixel, start.pixel);
  assert.ok((await player.cost()) < 0.5);

  await player.click("Crowd", "radio");
  await player.fill("#group", "2");
  const { y: top, height, x: left, width } = await player.page.locator(".solid:visible").boundingBox();
  const [here, there] = [0.3, 0.34].map((share) => [left + width * share, top + height * 0.5]);
  await player.drag(here, here);
  assert.ok((await agentCount(player)) > 0);
  await player.click("Order", "radio");
  await player.drag(there, there);
  await untilArrived(player, await agentCount(player));
});
