// Prints what a game downloads for each import: its bundle by esbuild, minified and gzipped.

import { gzipSync } from "node:zlib";

import { PARTS } from "./build/parts.js";
import { bundle } from "./test/web/bundle.js";

const MAPS = "Grid, Graph, NavMesh";

function kilobytes(names, part) {
  const program = `import { ${names} } from "wayfare"; ${part ? `import "wayfare/${part}";` : ""} console.log(${names});`;
  return Math.round(gzipSync(bundle(program)).length / 1000);
}

for (const names of ["Grid", "Graph", "NavMesh", MAPS]) console.log(`${names}: ${kilobytes(names)} kB`);
for (const part of [...Object.keys(PARTS).slice(1), "all"]) console.log(`wayfare/${part} adds ${kilobytes(MAPS, part) - kilobytes(MAPS)} kB`);
