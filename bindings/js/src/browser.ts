import { start } from "./engine.js";

start((await WebAssembly.instantiateStreaming(fetch(new URL("wayfare.wasm", import.meta.url)))).instance);

export * from "./index.js";
