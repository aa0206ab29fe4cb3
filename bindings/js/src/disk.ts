// Writes a file in Node, by the same rules as the engine's own `save`. WebAssembly cannot reach the disk.

import { randomUUID } from "node:crypto";
import { appendFileSync, chmodSync, lstatSync, readlinkSync, realpathSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

import { check, native, writeText } from "./engine.js";

/** The file that a path names once symbolic links are followed. It need not exist yet. */
function destination(path: string): string {
  if (!lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink()) return path;
  return destination(resolve(realpathSync(dirname(path)), readlinkSync(path)));
}

/** The file appears whole or not at all, and keeps its permissions. */
export function writeFile(file: string | URL, contents: Uint8Array): void {
  const path = file instanceof URL ? fileURLToPath(file) : file;
  check(native.wayfare_check_save_name(writeText(path)));
  // This also throws if the links form a loop.
  const old = statSync(path, { throwIfNoEntry: false });
  // A device or a pipe cannot be replaced.
  if (old && !old.isFile()) return appendFileSync(path, contents);
  const target = destination(path);
  check(native.wayfare_check_save_name(writeText(target)));
  const draft = join(dirname(target), `.${randomUUID()}.tmp`);
  try {
    writeFileSync(draft, contents, { flag: "wx", flush: true, mode: old?.mode });
    if (old) chmodSync(draft, old.mode);
    renameSync(draft, target);
  } finally {
    rmSync(draft, { force: true });
  }
}
