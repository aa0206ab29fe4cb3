import { readFileSync } from "node:fs";

import { start } from "./engine.js";

start(new WebAssembly.Instance(new WebAssembly.Module(readFileSync(new URL("wayfare.wasm", import.meta.url)))));

export * from "./index.js";
