// Hands a file to the engine.

import { made, native, out, writeArray, writeText } from "./engine.js";
import { Made } from "./map.js";
import { type Reading, snakeCase } from "./options.js";

export type Contents = string | ArrayBuffer | Uint8Array;

export function load(contents: Contents, { name = "", ...reading }: Reading): Made {
  const bytes = typeof contents === "string" ? new TextEncoder().encode(contents) : contents;
  if (!ArrayBuffer.isView(bytes) && !(bytes instanceof ArrayBuffer)) throw new TypeError("give a file's text or its bytes");
  const lines = Object.entries(reading).flatMap(([option, value]) =>
    [value ?? []].flat().map((each) => `${snakeCase(option)}=${each}`),
  );
  const data = writeArray(new Uint8Array(bytes));
  return new Made(made(native.wayfare_map_read(...data, writeText(name), writeText(lines.join("\n")), out)));
}
