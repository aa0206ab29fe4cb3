// Runs each example of the manual's page as a bundler would give it to a browser.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { PARTS } from "../build/parts.js";
import { printedBy } from "./web/bundle.js";

const page = readFileSync(new URL("../../../docs/languages/javascript.md", import.meta.url), "utf8");

test("each example prints the text that follows it", () => {
  const examples = [...page.matchAll(/```js\n([^`]*)```\n\n```text\n([^`]*)\n```/g)];
  assert.equal(examples.length, page.split("```js\n").length - 1);
  for (const [, program, text] of examples) assert.equal(printedBy(program), text);
});

test("the page lists every part", () => {
  assert.deepEqual(Object.keys(PARTS).filter((name) => name !== "core" && !page.includes(`\`wayfare/${name}\``)), []);
});
