// The worker, with a stand-in for the engine that traps once.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { runInNewContext } from "node:vm";

test("an engine that has trapped is not called again", () => {
  const [replies, listeners] = [[], []];
  let calls = 0;
  class Module {}
  class Instance {
    exports = {
      memory: { buffer: new ArrayBuffer(256) },
      wayfare_input: () => 0,
      wayfare_call: () => {
        calls += 1;
        throw new WebAssembly.RuntimeError("unreachable");
      },
    };
  }
  runInNewContext(readFileSync(new URL("../site/js/engine/worker.js", import.meta.url), "utf8"), {
    WebAssembly: { Module, Instance },
    TextEncoder,
    performance,
    addEventListener: (_, listener) => listeners.push(listener),
    postMessage: (reply) => replies.push(reply),
  });
  const commands = ["paint", "search"].map((command) => ({ command: { command }, file: [] }));
  for (const data of [new Module(), ...commands]) listeners[0]({ data });
  assert.deepEqual([calls, ...replies.map(({ error }) => error.includes("unreachable"))], [1, true, true]);
});
