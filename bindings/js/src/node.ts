// The package in Node, where nothing is downloaded and a map can be saved to a file.

import { writeFile } from "./disk.js";
import { disk } from "./map.js";

disk.write = writeFile;

export * from "./browser.js";
