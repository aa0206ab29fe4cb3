// A server and a browser for a file of tests, each of which fails on any console error.

import assert from "node:assert/strict";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";

import { Player, launch, serve } from "./harness.js";

const [server, browser] = await Promise.all([serve(), launch()]);
export const { url } = server;
export const scratch = mkdtempSync(join(tmpdir(), "wayfare-play-"));

after(async () => {
  server.stop();
  await browser.close();
  rmSync(scratch, { recursive: true });
});

/** A new page with an empty room, and a function from its cells to pixels. */
export async function inRoom(visit, device) {
  const player = await visit("", device);
  await player.drop("room.txt", ".........\n.........\n.S.....G.\n.........\n.........\n");
  return [player, await player.cells()];
}

/** `body` gets a function that opens an address, which may be relative, in a new page. */
export function browserTest(name, body) {
  test(name, { timeout: 120_000 }, async (context) => {
    const players = [];
    context.after(() => Promise.all(players.map((player) => player.page.context().close())));
    await body(async (address = "", device = undefined) => {
      players.push(await Player.visit(browser, new URL(address, url).href, device));
      return players.at(-1);
    }, context);
    assert.deepEqual(players.flatMap((player) => player.faults), []);
  });
}
