// The package with every part of the engine.

import "./parts/all.js";

export * from "./index.js";
