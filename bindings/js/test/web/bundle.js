// Runs a program as a browser would get it, with only the parts of the engine that it imports.

import { format } from "node:util";

import { buildSync } from "esbuild";

/** A minified script of a program, which may import the package. */
export function bundle(contents) {
  return buildSync({ stdin: { contents, resolveDir: import.meta.dirname }, bundle: true, minify: true, write: false }).outputFiles[0].text;
}

/** Runs a program with an engine of its own, and returns the lines that it prints. */
export function printedBy(program) {
  const lines = [];
  new Function("console", bundle(program))({ log: (...values) => lines.push(format(...values)) });
  return lines.join("\n");
}

/** The names of the parts that are in a script. */
export const partsIn = (script) => Array.from(script.matchAll(/name: ?.([\w-]+).,\s*needs:/g), ([, name]) => name).sort();
