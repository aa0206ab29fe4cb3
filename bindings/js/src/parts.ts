// Links the parts of the engine that a program has imported.
//
// Each part is a WebAssembly module inside a script. So a bundler has no file to copy, and nothing is awaited.

import plan from "./code/plan.js";
import { decompress } from "./lzma.js";

/** A part of the engine. build/parts.js lists them. */
export interface Part {
  name: string;
  /** The parts whose functions it imports. */
  needs: Part[];
  /** The length of its module. */
  length: number;
  /** Its module, compressed with LZMA, in Base64. */
  code: string;
}

/** What all parts share. */
export interface Plan {
  pages: number;
  slots: number;
  /** The first value of the stack pointer. */
  stack: number;
  /** The name of every part, with the functions of wayfare.h that it has. */
  parts: [name: string, entries: string[]][];
}

export const memory = new WebAssembly.Memory({ initial: plan.pages });

/** What the parts import. The engine's own module adds its callback. */
export const host: WebAssembly.ModuleImports = {
  memory,
  table: new WebAssembly.Table({ element: "anyfunc", initial: plan.slots }),
  stack: new WebAssembly.Global({ value: "i32", mutable: true }, plan.stack),
  load_part: (number: number) => void load(plan.parts[number][0]),
};

const provided = new Map<string, Part>();
const loaded = new Map<string, WebAssembly.Exports>();
/** The functions that the loaded parts lend to others. */
const lent: WebAssembly.ModuleImports = {};

/** Makes a part available. It is compiled when it is first used. */
export function provide(part: Part): void {
  if (provided.has(part.name)) return;
  provided.set(part.name, part);
  part.needs.forEach(provide);
}

function instantiate({ needs, length, code }: Part): WebAssembly.Exports {
  for (const { name } of needs) load(name);
  const module = new WebAssembly.Module(decompress(atob(code), length));
  const { exports } = new WebAssembly.Instance(module, { host, "": lent });
  Object.assign(lent, exports);
  return exports;
}

/** Returns the exports of a part, or throws if the program has not imported it. */
export function load(name: string): WebAssembly.Exports {
  const part = provided.get(name);
  if (!part) throw new Error(`this call needs a part of wayfare that is not loaded; add: import "wayfare/${name}";`);
  if (!loaded.has(name)) loaded.set(name, instantiate(part));
  return loaded.get(name)!;
}
