import { readFileSync } from "node:fs";

import { writeFile } from "./disk.js";
import { imports, start } from "./engine.js";
import { disk } from "./map.js";

start(new WebAssembly.Instance(new WebAssembly.Module(readFileSync(new URL("wayfare.wasm", import.meta.url))), imports));
disk.write = writeFile;

export * from "./index.js";
