// Passes the contents of a file to the engine.

import { writeArray } from "./engine.js";

export type Contents = string | ArrayBuffer | Uint8Array;

/** Writes a file's contents, and returns their address and length. */
export function writeContents(contents: Contents): [number, number] {
  const bytes = typeof contents === "string" ? new TextEncoder().encode(contents) : contents;
  if (!ArrayBuffer.isView(bytes) && !(bytes instanceof ArrayBuffer)) throw new TypeError("give a file's text or its bytes");
  return writeArray(new Uint8Array(bytes));
}

/** Options as the engine takes them: one on each line. One that is a list is repeated, unless it is a point. */
export function lines(options: object): string {
  const values = (option: string, value: unknown): unknown[] => (option === "origin" && value ? [String(value)] : [value ?? []].flat());
  const all = Object.entries(options).flatMap(([option, value]) => values(option, value).map((each) => `${option}=${each}`));
  return all.join("\n");
}
