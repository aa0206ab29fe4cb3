// The entry for a bundler that is given the worker's script as a second entry.

import { show } from "./show.js";

show(new Worker("worker.js", { type: "module" }));
