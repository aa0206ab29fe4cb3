// Links, the server and the exported site.

import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, writeFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer, get } from "node:http";
import { extname, join } from "node:path";
import { test } from "node:test";
import { deflateSync } from "node:zlib";

import { ROOT, WAYFARE } from "./harness.js";
import { browserTest, scratch, url } from "./suite.js";

const linkTo = (contents) => `#state=${deflateSync(contents).toString("base64url")}`;

/** Downloads the map into the scratch folder, and returns its command. */
async function saveFile(player) {
  await player.click("Save");
  const [download] = await Promise.all([player.page.waitForEvent("download"), player.page.click("#download")]);
  await download.saveAs(join(scratch, download.suggestedFilename()));
  const command = await player.page.inputValue("#code");
  await player.click("Done");
  return command;
}

browserTest("a link holds the map, its edits, the settings and the step", async (visit) => {
  const player = await visit();
  const at = await player.cells();
  await player.drag(at(20, 5), at(20, 15));
  await player.click("Teleporter", "radio");
  await player.drag(at(12, 8), at(24, 18));
  await player.drag(at(5, 8), at(2, 6));
  await player.choose("#moves", "4");
  await player.fill("#size", "2");
  await player.fill("[name=weight]", "1.5");
  await player.click("Compare two", "checkbox");
  await player.fill("#scrub", "40");

  const friend = await visit(await player.share());
  const seen = async (who) => [(await who.answers()).map((answer) => ({ ...answer, note: "" })), await who.text("#progress"), await who.end("start")];
  assert.deepEqual(await seen(friend), await seen(player));
  assert.match(await friend.text("#progress"), /^Step 40 of/);
  assert.deepEqual((await friend.answers()).map(({ quality }) => quality), ["bounded", "exact"]);
});

browserTest("a link to a repair of D* Lite shows that repair", async (visit) => {
  const player = await visit("#lesson=dstar-lite");
  await player.click("Block the path");
  const at = await player.cells();
  await player.drag(at(7, 10), at(8, 10));
  const seen = async (who) => (await who.answers()).map(({ cost, expanded, open }) => [cost, expanded, open]);
  assert.deepEqual(await seen(await visit(await player.share())), await seen(player));
});

browserTest("a saved map and its command give the page's answer", async (visit) => {
  const player = await visit();
  const at = await player.cells();
  await player.drag(at(20, 5), at(20, 15));
  await player.click("Teleporter", "radio");
  await player.drag(at(12, 8), at(24, 18));
  await player.choose("#moves", "4");
  for (const lesson of ["", "Reopening", "A level in 3D"]) {
    if (lesson) await player.lesson(lesson);
    const [, ...words] = (await saveFile(player)).split(" ");
    const { cost } = JSON.parse(execFileSync(WAYFARE, [...words, "--json"], { cwd: scratch }));
    assert.equal(Number(cost.toFixed(2)), await player.cost());
  }
  await player.choose("#sample", "hexes");
  const onHexes = await player.cost();
  await saveFile(player);
  await player.pick(join(scratch, "hexes.wayfare"));
  assert.equal(await player.cost(), onHexes);

  await player.choose("#sample", "courtyard");
  const [ends, cost] = [[await player.end("start"), await player.end("goal")], await player.cost()];
  await player.pick(join(scratch, "courtyard.wayfare"));
  await player.choose("#moves", "4");
  assert.deepEqual([[await player.end("start"), await player.end("goal")], await player.cost()], [ends, cost]);
});

browserTest("a bad link gives a message and a page that works", async (visit) => {
  for (const [link, message] of [
    ["#state=%%%", /broken/],
    [linkTo('{"name":"a"}\nS.G').slice(0, -6), /broken/],
    [linkTo("null\nS.G"), /broken/],
    [linkTo('{"name":"a.wayfare"}\nS.G'), /^a\.wayfare: /],
    [linkTo(Buffer.alloc(100e6)), /too large/],
    [`#state=${"A".repeat(1_100_000)}`, /too large/],
    ["#lesson=constructor", /does not exist/],
  ]) {
    const player = await visit(link);
    assert.match(await player.text("#notice:visible p"), message);
    assert.equal((await player.answer()).quality, "exact");
  }
});

browserTest("settings in a link that do not fit its map take their defaults", async (visit) => {
  const setup = { ends: [[99, 0], "x"], moves: {}, size: -3, edits: [null, 1, { cells: [[9, 9]], cost: 2 }], agents: [{}], rounds: "z", methods: [{ algorithm: "polyanya", weight: "heavy" }], step: "y", lesson: 4 };
  const player = await visit(linkTo(`${JSON.stringify({ name: "a", setup })}\nS.G`));
  assert.equal((await player.answer()).verdict, "found: cost 2, exact (no path is cheaper)");
});

browserTest("the exported site runs from a folder of a plain file server", async (visit, context) => {
  const command = ["play", join(ROOT, "examples/keep.txt"), "--export", join(scratch, "some/folder")];
  assert.match(String(execFileSync(WAYFARE, command)), /^wrote \d+ files/);
  const types = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };
  const server = createServer((request, response) =>
    readFile(join(scratch, request.url)).then(
      (bytes) => response.writeHead(200, { "content-type": types[extname(request.url)] ?? "application/octet-stream" }).end(bytes),
      () => response.writeHead(404).end(),
    ),
  );
  await once(server.listen(0, "127.0.0.1"), "listening");
  context.after(() => server.close().closeAllConnections());
  const player = await visit(`http://127.0.0.1:${server.address().port}/some/folder/index.html`);
  assert.equal((await player.answer()).verdict, "found: cost 42.142136, exact (no path is cheaper)");

  await player.lesson("HPA*");
  await player.choose("#sample", "keep.txt");
  assert.equal(await player.cost(), 42.14);

  execFileSync(WAYFARE, ["play", "--export", join(scratch, "some/folder")]);
  assert.ok(!existsSync(join(scratch, "some/folder/opening.wayfare")));
  await player.reload();
  assert.equal(await player.text("#title"), "Courtyard");

  writeFileSync(join(scratch, "cube.3dmap"), "voxel 2 2 2\n");
  const voxels = spawnSync(WAYFARE, ["play", join(scratch, "cube.3dmap"), "--export", join(scratch, "voxels")], { encoding: "utf8" });
  assert.deepEqual([voxels.status, existsSync(join(scratch, "voxels"))], [2, false]);
  assert.match(voxels.stderr, /does not draw voxels/);

  const refused = spawnSync(WAYFARE, ["play", "--export", join(scratch, "some")], { encoding: "utf8" });
  assert.equal(refused.status, 2);
  assert.match(refused.stderr, /holds other files/);
});

test("the server gives only its own files, and only under this machine's names", async () => {
  const { port } = new URL(url);
  const status = async (path, host) => {
    const [response] = await once(get({ host: "127.0.0.1", port, path, headers: { host }, agent: false }), "response");
    return response.resume().statusCode;
  };
  assert.equal(await status("/", `localhost:${port}`), 200);
  assert.equal(await status("/", `localhost.example:${port}`), 403);
  assert.equal(await status("/../package.json", `127.0.0.1:${port}`), 404);
});

test("a port that is taken is an error", () => {
  const second = spawnSync(WAYFARE, ["play", "--no-open", "--port", new URL(url).port], { encoding: "utf8" });
  assert.equal(second.status, 2);
  assert.match(second.stderr, /give another --port/);
});
