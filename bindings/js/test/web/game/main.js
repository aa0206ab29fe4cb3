// The entry for a bundler that finds a worker's script by itself.

import { show } from "./show.js";

show(new Worker(new URL("./worker.js", import.meta.url), { type: "module" }));
