// The mouse, the keyboard and fingers.

import assert from "node:assert/strict";

import { PHONE, phone } from "./harness.js";
import { browserTest, inRoom } from "./suite.js";

browserTest("walls, terrain and teleporters change the answer, and can be erased and undone", async (visit) => {
  const [player, at] = await inRoom(visit);
  assert.equal((await player.answer()).verdict, "found: cost 6, exact (no path is cheaper)");
  await player.drag(at(4, 0), at(4, 4));
  assert.match((await player.answer()).verdict, /^no path: walls part/);
  assert.equal(await player.colourAt(at(4, 1)), "#2b2f36");

  await player.click("Terrain", "radio");
  await player.drag(at(4, 2), at(4, 2));
  assert.equal((await player.answer()).cost, 10);

  await player.click("Teleporter", "radio");
  await player.drag(at(2, 2), at(6, 2));
  assert.equal((await player.answer()).cost, 3);

  await player.click("Erase", "radio");
  await player.drag(at(2, 2), at(4, 2));
  assert.equal((await player.answer()).cost, 6);

  const costs = [];
  for (let undos = 0; undos < 4; undos++) {
    await player.click("Undo");
    costs.push((await player.answer()).cost);
  }
  assert.deepEqual(costs, [3, 10, NaN, 6]);
  await player.click("Undo");
  assert.equal(await player.text("#title"), "Courtyard");
  assert.ok(await player.page.isDisabled("#undo"));
});

browserTest("the ends follow a drag", async (visit) => {
  const [player, at] = await inRoom(visit);
  await player.drag(at(7, 2), at(8, 0));
  await player.drag(at(1, 2), at(0, 0));
  assert.deepEqual([(await player.end("start")).name, (await player.end("goal")).name], ["0,0", "8,0"]);
  assert.equal((await player.answer()).cost, 8);
});

browserTest("the ends can be dragged on hexes, a graph and a navmesh", async (visit) => {
  const player = await visit();
  for (const open of [() => player.choose("#sample", "hexes"), () => player.lesson("Reopening"), () => player.lesson("Navmeshes")]) {
    await open();
    assert.ok((await player.answer()).cost > 4);
    await player.drag((await player.end("goal")).pixel, (await player.end("start")).pixel);
    assert.ok((await player.answer()).cost < 0.2);
  }
});

browserTest("the method and the unit reach the engine", async (visit) => {
  const [player, at] = await inRoom(visit);
  await player.drag(at(4, 0), at(4, 1));
  await player.drag(at(4, 3), at(4, 4));
  const astar = await player.answer();
  await player.choose("[name=algorithm]", "dijkstra");
  assert.ok((await player.answer()).expanded > astar.expanded);
  await player.choose("[name=algorithm]", "astar");
  await player.choose("[name=heuristic]", "manhattan");
  assert.equal((await player.answer()).quality, "bounded");
  await player.choose("#moves", "4");
  assert.equal((await player.answer()).quality, "exact");
  await player.page.getByRole("slider", { name: "Weight" }).focus();
  await player.press("End");
  assert.equal(await player.text(".method b"), "5");
  assert.deepEqual((await player.answer()).open.map(([, g, h, f]) => f - g - 5 * h).filter(Boolean), []);
  await player.fill("#size", "2");
  assert.match((await player.answer()).verdict, /^no path: walls part/);
  await player.click("Compare two", "checkbox");
  assert.equal((await player.answers()).length, 2);
});

browserTest("a search can be stepped, scrubbed and played", async (visit) => {
  const [player, at] = await inRoom(visit);
  const corner = (x, y) => at(x + 0.36, y + 0.38);
  await player.choose("[name=heuristic]", "octile");
  assert.equal(await player.colourAt(corner(3, 2)), "#a9d6f2");
  await player.click("Step forward");
  assert.deepEqual((await player.answer()).open, [["1,2", "0", "6", "6"]]);
  assert.equal(await player.colourAt(corner(3, 2)), "#ffffff");
  await player.click("Step forward");
  assert.equal(await player.text(".queue th"), "Open: 8");
  assert.deepEqual((await player.answer()).open[0], ["2,2", "1", "5", "6"]);
  assert.equal(await player.colourAt(corner(2, 2)), "#f0c808");
  await player.page.mouse.move(...at(2, 1));
  await player.settle();
  assert.equal(await player.text(".probe"), "2,1 · open · g 1.41 · h 5.41 · f 6.83");

  const { x, y, width, height } = await player.page.locator("#scrub").boundingBox();
  await player.drag([x + 5, y + height / 2], [x + (width * 4) / 7, y + height / 2]);
  assert.equal(await player.text("#progress"), "Step 4 of 7");
  await player.click("Step back");
  assert.equal(await player.text("#progress"), "Step 3 of 7");
  await player.choose("#speed", "Fast");
  await player.click("Play");
  await player.playToEnd();
  assert.deepEqual([await player.text("#progress"), await player.text("#play")], ["Step 7 of 7", "Play"]);
});

browserTest("a large map zooms under the wheel and is painted where it is pointed at", async (visit) => {
  const player = await visit();
  await player.choose("#sample", "caves");
  const start = await player.end("start");
  assert.equal((await player.answer()).quality, "exact");
  await player.page.mouse.move(...start.pixel);
  await player.page.mouse.wheel(0, -1400);
  await player.page.waitForFunction(() => document.querySelector(".end").offsetWidth > 22);
  const [at, [x, y]] = [await player.cells(), start.name.split(",").map(Number)];
  const ring = [[-2, -2], [2, -2], [2, 2], [-2, 2], [-2, -2]].map(([u, v]) => at(x + u, y + v));
  for (let side = 0; side < 4; side++) await player.drag(ring[side], ring[side + 1]);
  assert.match((await player.answer()).verdict, /^no path: walls part/);
  await player.click("Fit");
  assert.deepEqual(await player.end("start"), start);
});

browserTest("everything on the map can be done from the keyboard", async (visit) => {
  const [player] = await inRoom(visit);
  for (let tabs = 0; tabs < 40 && !(await player.page.locator(".view:focus").count()); tabs++) await player.press("Tab");
  await player.press("ArrowRight", "ArrowRight", "ArrowUp", "ArrowUp", ...Array(4).fill("Shift+ArrowDown"));
  assert.match((await player.answer()).verdict, /^no path/);
  assert.equal(await player.text(".probe"), "3,4, wall");
  await player.press("3", "ArrowLeft", "Enter", "ArrowRight", "ArrowRight", "Space", "g");
  assert.equal((await player.answer()).cost, 3.41);
  await player.press("Control+z", "Control+z", "g");
  assert.match((await player.answer()).verdict, /^no path/);
  await player.press("Tab", "ArrowRight", "ArrowRight", "ArrowRight");
  assert.deepEqual([(await player.end("start")).name, (await player.answer()).cost], ["4,2", 2]);
  await player.press(",");
  assert.equal(await player.text("#progress"), "Step 2 of 3");
  await player.press("p");
  await player.playToEnd();
  assert.equal(await player.text("#progress"), "Step 3 of 3");
});

browserTest("fingers drag, paint, tap and pinch on a phone", async (visit) => {
  const [player, at] = await inRoom(visit, PHONE);
  await player.touch([at(7, 2), at(8, 2)]);
  assert.equal((await player.answer()).cost, 7);
  await player.touch([at(4, 0), at(4, 4)]);
  assert.match((await player.answer()).verdict, /^no path/);
  await player.page.getByRole("radio", { name: "Teleporter" }).tap();
  const now = await player.cells();
  for (const cell of [now(3, 2), now(6, 2)]) await player.page.touchscreen.tap(...cell);
  await player.settle();
  assert.equal((await player.answer()).cost, 5);

  await player.page.getByRole("radio", { name: "Erase" }).tap();
  await player.touch([now(3, 2), now(2, 2)], [now(5, 2), now(6, 2)]);
  const zoomed = await player.cells();
  assert.ok(zoomed(1, 0)[0] - zoomed(0, 0)[0] > 1.8 * (now(1, 0)[0] - now(0, 0)[0]));
  assert.equal((await player.answer()).cost, 5);

  await player.lesson("Navmeshes");
  assert.equal(await player.page.evaluate(() => document.documentElement.scrollWidth), PHONE.viewport.width);
});

browserTest("a quick stroke has no holes, wherever it begins and ends", async (visit) => {
  const [player, at] = await inRoom(visit);
  const { y, height } = await player.page.locator(".view").first().boundingBox();
  for (const moves of ["8", "hex-odd-r", "hex-even-q"]) {
    await player.choose("#moves", moves);
    await player.drag([at(3.2, 0)[0], y + 3], [at(5, 0)[0], y + height + 30], 1);
    assert.match((await player.answer()).verdict, /^no path: walls/, moves);
    await player.click("Undo");
    assert.equal((await player.answer()).quality, "exact");
  }
});

browserTest("a number field shows the number that is used", async (visit) => {
  const [player, at] = await inRoom(visit);
  await player.click("Terrain", "radio");
  await player.fill("#terrain-cost", "50");
  await player.drag(at(4, 0), at(4, 4));
  assert.equal(await player.cost(), 55);
  await player.click("Teleporter", "radio");
  await player.fill("#link-cost", "-5");
  await player.drag(at(2, 2), at(6, 2));
  assert.deepEqual([await player.page.inputValue("#link-cost"), await player.cost()], ["0", 2]);
});

browserTest("the opening settings find the cheapest path through a teleporter", async (visit) => {
  const player = await visit();
  await player.choose("#sample", "blank");
  await player.click("Teleporter", "radio");
  const at = await player.cells();
  await player.drag(at(10, 11), at(29, 11));
  assert.deepEqual([await player.cost(), (await player.answer()).quality], [5.83, "exact"]);
});

browserTest("a keyboard stroke is one change, and shortcuts work from a list", async (visit) => {
  const [player] = await inRoom(visit);
  await player.page.locator(".view").first().focus();
  await player.press("ArrowRight", "ArrowRight", "ArrowUp", "ArrowUp", `Shift${"+ArrowDown".repeat(4)}`);
  assert.match((await player.answer()).verdict, /^no path/);
  await player.page.focus("#moves");
  await player.press("Control+z", "2");
  assert.deepEqual([await player.cost(), await player.page.isChecked("[value=terrain]")], [6, true]);
  await player.press("Control+Shift+z");
  assert.match((await player.answer()).verdict, /^no path/);
});

browserTest("a tap reads a cell, a second tap paints it, and the ends take only their own touches", async (visit) => {
  const player = await visit("", phone(320));
  await player.choose("#sample", "blank");
  await player.page.locator(".view").first().scrollIntoViewIfNeeded();
  const at = await player.cells();
  for (const expected of [/^10,12( ·|$)/, /^10,12, wall/]) {
    await player.page.touchscreen.tap(...at(10, 12));
    await player.settle();
    assert.match(await player.text(".probe"), expected);
  }
  await player.touch([at(29, 12), at(29, 20)]);
  assert.deepEqual([(await player.end("goal")).name, await player.text(".probe")], ["31,12", "29,20, wall"]);
});
