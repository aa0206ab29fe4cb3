// Passes the contents of a file to the engine.

import { native, out, output, writeArray, writeText } from "./engine.js";
import { MapPointer } from "./map.js";
import type { Reading } from "./options.js";

export type Contents = string | ArrayBuffer | Uint8Array;

/** Writes a file's contents, and returns their address and length. */
export function writeContents(contents: Contents): [number, number] {
  const bytes = typeof contents === "string" ? new TextEncoder().encode(contents) : contents;
  if (!ArrayBuffer.isView(bytes) && !(bytes instanceof ArrayBuffer)) throw new TypeError("give a file's text or its bytes");
  return writeArray(new Uint8Array(bytes));
}

/** Options as the engine takes them: one on each line. One that is a list is repeated. */
export function lines(options: object): string {
  const all = Object.entries(options).flatMap(([option, value]) => [value ?? []].flat().map((each) => `${option}=${each}`));
  return all.join("\n");
}

export function load(contents: Contents, { name = "", ...reading }: Reading): MapPointer {
  const options = lines(reading);
  return new MapPointer(output(native.wayfare_map_read(...writeContents(contents), writeText(name), writeText(options), out)));
}
