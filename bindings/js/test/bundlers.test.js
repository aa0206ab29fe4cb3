// Tests the packed package in each bundler at its defaults, and runs what they make in each browser.

import assert from "node:assert/strict";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { promisify } from "node:util";

import esbuild from "esbuild";
import webpack from "webpack";

import { launchBrowsers, outputOf } from "./web/browsers.js";
import { partsIn } from "./web/bundle.js";
import { makeProject, serve } from "./web/project.js";

const root = makeProject({ src: "test/web/game", example: "example", "node_modules/three": "node_modules/three" });
const browsers = await launchBrowsers();
const PLAYED = '7 7 6 5 import "wayfare/explain";';

function writePage(folder, script) {
  writeFileSync(join(folder, "index.html"), `<!doctype html><meta charset="utf-8"><output></output>${script}`);
}

async function assertShown(address, expected = `${PLAYED}\n${PLAYED}`) {
  for (const [name, browser] of Object.entries(browsers)) assert.equal(await outputOf(browser, address), expected, name);
}

/** Checks that a built game works, and that it has only the parts that it uses. */
async function assertBuilt(context, folder) {
  const scripts = readdirSync(folder, { recursive: true }).filter((file) => file.endsWith(".js"));
  const parts = new Set(partsIn(scripts.map((file) => readFileSync(join(folder, file), "utf8")).join()));
  assert.deepEqual([...parts], ["core", "graphs", "grids", "hpa", "navmeshes"]);
  await assertShown(await serve(context, folder));
}

for (const version of [6, 7, 8]) {
  const vite = await import(`vite${version}`);
  const settings = { root, logLevel: "error" };

  test(`Vite ${version} serves a game`, async (context) => {
    writePage(root, '<script type="module" src="/src/main.js"></script>');
    const server = await vite.createServer({ ...settings, server: { host: "127.0.0.1" }, optimizeDeps: { force: true } });
    context.after(() => server.close());
    await server.listen();
    await assertShown(server.resolvedUrls.local[0]);
  });

  test(`Vite ${version} builds a game`, async (context) => {
    writePage(root, '<script type="module" src="/src/main.js"></script>');
    await vite.build(settings);
    await assertBuilt(context, join(root, "dist"));
  });
}

test("webpack builds a game", async (context) => {
  const path = join(root, "webpack");
  const stats = await promisify(webpack)({ context: root, entry: "./src/main.js", output: { path } });
  assert.deepEqual(stats.compilation.errors, []);
  writePage(path, '<script src="main.js"></script>');
  await assertBuilt(context, path);
});

for (const format of [undefined, "esm"]) {
  test(`esbuild builds a game as ${format ?? "a classic script"}`, async (context) => {
    const outdir = join(root, `esbuild-${format}`);
    const { warnings } = await esbuild.build({ absWorkingDir: root, entryPoints: ["src/separate.js", "src/worker.js"], bundle: true, format, outdir });
    assert.deepEqual(warnings, []);
    writePage(outdir, `<script ${format ? 'type="module"' : ""} src="separate.js"></script>`);
    await assertBuilt(context, outdir);
  });
}

for (const modules of [["browser.js"], ["grids.js", "parts/explain.js"]]) {
  test(`a page imports ${modules.join(" and ")} with no bundler`, async (context) => {
    const [first, ...rest] = modules.map((module) => `"./node_modules/wayfare/dist/${module}"`);
    writePage(root, `<script type="module">
      import { Grid } from ${first};
      const grid = Grid.fromText(".#.");
      ${rest.map((module) => `await import(${module});`)}
      document.querySelector("output").value = grid.explain([0, 0], [2, 0]).wallsToRemove;
    </script>`);
    await assertShown(await serve(context, root), "1,0");
  });
}

test("the agents of the three.js example reach the terrace", async (context) => {
  const { build } = await import("vite7");
  await build({ root: join(root, "example"), logLevel: "error" });
  const address = await serve(context, join(root, "example/dist"));
  assert.equal(await outputOf(browsers.chromium, address, /^24 of/), "24 of 24 have arrived.");
});
