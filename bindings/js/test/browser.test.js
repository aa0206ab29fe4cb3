import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { fileURLToPath } from "node:url";

import { chromium } from "playwright-core";

test("a browser imports the package with no bundler", async (context) => {
  const executablePath = process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
  const browser = await chromium.launch({ executablePath });
  context.after(() => browser.close());
  const page = await browser.newPage();
  // Every request is answered here, and none leaves the browser.
  await page.route("**", (route) => {
    const { pathname } = new URL(route.request().url());
    const path = fileURLToPath(new URL(`../dist${pathname}`, import.meta.url));
    return route.fulfill(pathname.includes(".") ? { path } : { contentType: "text/html", body: "" });
  });
  await page.goto("http://localhost/");
  const cost = await page.evaluate(async () => {
    const { Grid } = await import("/browser.js");
    return Grid.fromText("..#.\n..#.\n....").path([0, 0], [3, 0], { moves: 4 }).cost;
  });
  assert.equal(cost, 7);
});
