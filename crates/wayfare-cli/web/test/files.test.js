// Maps from files, and names that must stay text.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";

import { ROOT, WAYFARE, serve } from "./harness.js";
import { browserTest, scratch } from "./suite.js";

const SCRIPT = "<script>alert(1)</script>";
const HOSTILE = JSON.stringify({
  nodes: [{ id: SCRIPT }, { id: "<img src=x onerror=alert(2)>" }, { id: "a&b" }],
  edges: [{ source: SCRIPT, target: "<img src=x onerror=alert(2)>" }, { source: SCRIPT, target: "a&b", weight: 2 }],
});

const ROS = "image: office.pgm\nresolution: 1\norigin: [0, 0, 0]\nnegate: 0\noccupied_thresh: 0.6\nfree_thresh: 0.2\n";

const layer = (name, data) => `<layer name="${name}" width="3" height="1"><data encoding="csv">${data}</data></layer>`;
const TILED = `<map version="1.10" orientation="orthogonal" width="3" height="1" tilewidth="8" tileheight="8">
  <tileset firstgid="1" name="tiles" tilewidth="8" tileheight="8" tilecount="1" columns="1"/>
  ${layer("Grass", "1,1,1")}${layer("Rocks", "0,1,0")}</map>`;

browserTest("ids and file names stay text", async (visit) => {
  const player = await visit();
  const name = "<script>a&b<img src=x>.json";
  await player.drop(name, HOSTILE);
  assert.equal(await player.text("#title"), name);
  assert.deepEqual([(await player.end("start")).name, (await player.end("goal")).name], [SCRIPT, "a&b"]);
  await player.press(".", ".");
  assert.deepEqual((await player.answer()).open.map(([id]) => id), ["<img src=x onerror=alert(2)>", "a&b"]);

  const friend = await visit(await player.share());
  assert.equal(await friend.page.title(), `${name} · wayfare playground`);
  await friend.drop(name, "{");
  assert.ok((await friend.text("#reading-error")).startsWith(`${name}:`));
  for (const { page } of [player, friend]) assert.equal(await page.locator("main img, dialog img, body script").count(), 0);
});

browserTest("binary files are read by the engine", async (visit) => {
  const player = await visit();
  const grid = join(ROOT, "examples/wall.txt");
  const mesh = join(ROOT, "crates/wayfare-cli/web/site/maps/plaza.obj");
  for (const [from, name, kind] of [[grid, "a.png", "grid"], [grid, "a.npy", "grid"], [grid, "a.wayfare", "grid"], [mesh, "a.glb", "navmesh"]]) {
    execFileSync(WAYFARE, ["convert", from, join(scratch, name)], { stdio: "ignore" });
    await player.pick(join(scratch, name));
    assert.equal(await player.text("#title"), name);
    assert.ok((await player.text("#text")).startsWith(`A ${kind} of`));
    assert.equal((await player.answer()).quality, "exact");
  }
});

browserTest("a reader can be given what it asks for", async (visit) => {
  const player = await visit();
  await player.drop("costs.csv", "2,3,4\n");
  assert.match(await player.text("#reading-error"), /--cells/);
  assert.equal(await player.text("#title"), "Courtyard");
  await player.choose("[name=cells]", "costs");
  await player.click("Read again");
  assert.equal((await player.answer()).cost, 7);

  await player.drop("level.tmx", TILED);
  assert.match(await player.text("#reading-error"), /Rocks/);
  assert.deepEqual(await player.page.locator("#fields code").allTextContents(), ["--walls", "--floor", "--cost-from", "--shapes"]);
  await player.page.check("[name=walls][value=Rocks]");
  await player.click("Read again");
  assert.match((await player.answer()).verdict, /^no path: walls part/);
});

browserTest("a map that cannot be shown is refused in words, and the one in play stays", async (visit) => {
  const player = await visit();
  const before = await player.answer();
  for (const [name, contents, message] of [
    ["cube.3dmap", "voxel 2 2 2\n", /does not draw voxels/],
    ["office.yaml", ROS, /needs the file "office.pgm"/],
    ["torn.png", "\x89PNG", /^torn\.png: /],
  ]) {
    await player.drop(name, contents);
    assert.match(await player.text("#reading-error"), message);
    await player.click("Cancel");
  }
  await player.choose("[name=algorithm]", "dijkstra");
  assert.equal((await player.answer()).cost, before.cost);
});

browserTest("the map on the command line is opened with its flags", async (visit, context) => {
  const file = join(scratch, "a&b's map.tmx");
  writeFileSync(file, TILED);
  const server = await serve(file, "--walls", "Rocks", "--link", "0,0:2,0:7");
  context.after(server.stop);
  const player = await visit(server.url);
  assert.deepEqual([await player.text("#title"), (await player.answer()).cost], ["a&b's map.tmx", 7]);
});

browserTest("a map may be in several files, given together or one by one", async (visit) => {
  const player = await visit();
  const image = `P2 4 2 255 ${"255 ".repeat(8)}`;
  await player.drop("office.pgm", image, "office.yaml", ROS);
  assert.deepEqual([await player.text("#title"), (await player.answer()).quality], ["office.yaml", "exact"]);

  const tileset = `<tileset name="tiles" tilewidth="8" tileheight="8" tilecount="1" columns="1">
    <tile id="0"><properties><property name="effort" type="int" value="4"/></properties></tile></tileset>`;
  await player.drop("level.tmx", TILED.replace(/<tileset.*/, '<tileset firstgid="1" source="../art/tiles.tsx"/>'));
  assert.match(await player.text("#reading-error"), /needs the file "tiles.tsx"/);
  await player.drop("other.txt", "S.G");
  assert.match(await player.text("#reading-error"), /^That is not the file/);
  await player.drop("tiles.tsx", tileset);
  await player.choose("[name=cost_from]", "effort");
  await player.click("Read again");
  assert.deepEqual([await player.text("#title"), await player.cost()], ["level.tmx", 8]);

  await player.drop("a.txt", "S.G", "b.txt", "S..G");
  assert.match(await player.text("#notice:visible p"), /^b.txt was not opened/);
});

browserTest("the page says what it is fetching, and fetches the readers and the 3D library only when they are needed", async (visit) => {
  const { page } = await visit();
  const fetched = [];
  page.on("request", (request) => fetched.push(request.url()));
  let release;
  const isSeen = new Promise((resolve) => (release = resolve));
  await page.route("**/wayfare.wasm", (route) => isSeen.then(() => route.continue()));
  await page.reload();
  await page.getByText("Fetching the engine").waitFor();
  assert.equal(await page.locator(":is(button, select, input, .key):visible").count(), 0);
  release();
  await page.waitForSelector("body[aria-busy=false]");
  assert.deepEqual(fetched.filter((address) => /readers|three/.test(address)), []);
});
