// Passes the contents of a file to the engine.

import { native, out, output, writeArray, writeText } from "./engine.js";
import { MapPointer } from "./map.js";
import type { Reading } from "./options.js";

export type Contents = string | ArrayBuffer | Uint8Array;

export function load(contents: Contents, { name = "", ...reading }: Reading): MapPointer {
  const bytes = typeof contents === "string" ? new TextEncoder().encode(contents) : contents;
  if (!ArrayBuffer.isView(bytes) && !(bytes instanceof ArrayBuffer)) throw new TypeError("give a file's text or its bytes");
  const lines = Object.entries(reading).flatMap(([option, value]) =>
    [value ?? []].flat().map((each) => `${option}=${each}`),
  );
  const data = writeArray(new Uint8Array(bytes));
  return new MapPointer(output(native.wayfare_map_read(...data, writeText(name), writeText(lines.join("\n")), out)));
}
