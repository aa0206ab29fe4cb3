import { imports, start } from "./engine.js";

start((await WebAssembly.instantiateStreaming(fetch(new URL("wayfare.wasm", import.meta.url)), imports)).instance);

export * from "./index.js";
