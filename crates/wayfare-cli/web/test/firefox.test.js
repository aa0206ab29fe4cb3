// A visit in Firefox, with the mouse and with a finger. Playwright cannot drive a stock Firefox, so this uses Puppeteer.

import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";

import puppeteer from "puppeteer-core";

import { ROOT, findBrowser, serve } from "./harness.js";

test("Firefox paints, keeps the work, reads a file, bakes a level and runs a crowd", { timeout: 240_000 }, async (context) => {
  const server = await serve();
  context.after(server.stop);
  const browser = await puppeteer.launch({ browser: "firefox", executablePath: findBrowser("FIREFOX", ["firefox-esr", "firefox"]), timeout: 120_000 });
  context.after(() => browser.close());
  const [page, faults] = [await browser.newPage(), []];
  page.on("pageerror", (error) => faults.push(error.message));
  page.setDefaultTimeout(90_000);
  const text = (selector) => page.$eval(selector, (element) => element.textContent);
  const after = async (action) => {
    await action;
    await page.waitForSelector("body[aria-busy=false]");
    return Number(await text(".cost"));
  };

  await page.setViewport({ width: 1280, height: 800 });
  const original = await after(page.goto(server.url));
  const { x, y, width, height } = await (await page.$(".view")).boundingBox();
  const pixel = (across, down) => [Math.round(x + width * across), Math.round(y + height * down)];
  await page.mouse.move(...pixel(0.5, 0.2));
  await page.mouse.down();
  await page.mouse.move(...pixel(0.5, 0.8));
  const painted = await after(page.mouse.up());
  assert.ok(painted > original);
  assert.equal(await after(page.reload()), painted);

  await page.touchscreen.touchStart(...pixel(0.4, 0.01));
  await page.touchscreen.touchMove(...pixel(0.4, 0.99));
  await after(page.touchscreen.touchEnd());
  assert.match(await text(".verdict"), /^no path: walls/);
  assert.equal(await after(page.click("#undo")), painted);

  await (await page.$("#file")).uploadFile(join(ROOT, "examples/keep.txt"));
  await page.waitForFunction(() => document.title.startsWith("keep.txt"));
  assert.equal(await after(), 42.14);
  assert.ok((await after(page.click("[value=castle]"))) > 0);
  // Without a graphics card, Firefox may have no WebGL.
  assert.ok((await page.$(".is-solid")) || (await text("#notice p")).includes("shown from above"));
  await after(page.click("[value=circle]"));
  await page.select("#crowd-speed", "4");
  await page.waitForFunction(() => document.querySelector("#count-3").textContent === "100");
  assert.deepEqual(faults, []);
});
