// Calls the WebAssembly engine, and moves values in and out of its memory.

import core from "./code/core.part.js";
import plan from "./code/plan.js";
import { enums, layout, type Native } from "./native.js";
import { host, load, memory, provide } from "./parts.js";
import type { ErrorKind } from "./types.js";

/** Bad input, or work that was cancelled. Finding no path is an answer, not an error. */
export class WayfareError extends RangeError {
  /** The key of the scheduler's request that failed. */
  declare readonly key?: number;

  override name = "WayfareError";

  constructor(
    message: string,
    /** The kind of the error. */
    readonly reason: ErrorKind = "bad_input",
  ) {
    super(message);
  }
}

/** The bytes that are kept for the outputs and the small arguments of a call. */
const SCRATCH = 1 << 14;
/** The size of the largest output. */
const OUTPUT = Math.max(layout.ray.sizeOf, layout.agentInfo.sizeOf);
const encoder = new TextEncoder();
const decoder = new TextDecoder();

export let native: Native;
/** The address where a call writes its output. The arguments follow its OUTPUT bytes. */
export let out = 0;
let view: DataView;
let bytes = new Uint8Array();
let used = 0;
/** The arguments that did not fit in the scratch memory. */
const largeBlocks: number[] = [];

/** Emits a warning in Node, or else prints it on the console. */
export function warn(message: string): void {
  const { process } = globalThis as { process?: { emitWarning?: (message: string, type: string) => void } };
  if (process?.emitWarning) process.emitWarning(message, "WayfareWarning");
  else console.warn(`wayfare: ${message}`);
}

/** What stopped the engine in the middle of a call. Its memory cannot be trusted after that. */
let trap: unknown;
/** Whether the engine is waiting for a `shouldCancel` function. It cannot take another call then. */
let isInCallback = false;

type Export = (...values: unknown[]) => unknown;

/** Wraps an export of the engine, so that it loads its part at first, and throws if the engine cannot take a call. */
function guarded(name: string, part: string): Export {
  let call: Export | undefined;
  return (...values) => {
    if (isInCallback) throw new TypeError("shouldCancel cannot call wayfare; make that call before or after");
    if (trap !== undefined) {
      // Cleaning up must not hide the first error.
      if (name === "wayfare_free") return 0;
      const message = `wayfare stopped in an earlier call (${String(trap)}), and cannot be used again; load it in a new process, page or worker`;
      throw new WebAssembly.RuntimeError(message);
    }
    call ??= load(part)[name] as Export;
    try {
      return call(...values);
    } catch (error) {
      // A TypeError comes from converting an argument, before the engine runs.
      if (!(error instanceof TypeError)) trap = error;
      throw error;
    }
  };
}

/** The `shouldCancel` of the call that is running. */
let cancellation: { test: () => unknown; isCancelled: boolean; thrown?: { error: unknown } } | undefined;

/** Whether the call that is running should stop. */
export function pollCancellation(): boolean {
  // The engine needs the answer to stay true once it has been true.
  if (!cancellation || cancellation.isCancelled) return cancellation !== undefined;
  const { test } = cancellation;
  isInCallback = true;
  try {
    cancellation.isCancelled = Boolean(test());
  } catch (error) {
    // An exception must not pass through the engine, which would leave its locks held.
    cancellation.thrown = { error };
    cancellation.isCancelled = true;
  }
  isInCallback = false;
  return cancellation.isCancelled;
}

/** Makes a call, during which the engine polls `test`. If `test` throws, the call stops and this throws the same error. */
export function cancellable<T>(test: () => unknown, call: () => T): T {
  const outer = cancellation;
  const current: typeof cancellation = (cancellation = { test, isCancelled: false });
  try {
    const result = call();
    if (current.thrown) throw current.thrown.error;
    return result;
  } finally {
    cancellation = outer;
  }
}

function start(): void {
  host.should_cancel = pollCancellation;
  provide(core);
  const functions = plan.parts.flatMap(([part, entries]) => entries.map((name) => [name, guarded(name, part)]));
  native = Object.fromEntries(functions) as Native;
  native.wayfare_queue_warnings();
  out = u32(native.wayfare_allocate(SCRATCH) + layout.bytes.data);
  release();
}

/** A view of the engine's memory. The old view is empty once the memory has grown. */
export function heap(): DataView {
  if (bytes.length === 0) {
    bytes = new Uint8Array(memory.buffer);
    view = new DataView(memory.buffer);
  }
  return view;
}

export const u32 = (at: number): number => heap().getUint32(at >>> 0, true);
export const f64 = (at: number): number => heap().getFloat64(at, true);
export const u64 = (at: number): number => u32(at) + u32(at + 4) * 2 ** 32;
export const isTrue = (at: number): boolean => heap().getUint8(at) !== 0;

/** Reserves memory for an argument. It is released when the next call ends. */
export function reserve(length: number): number {
  if (used + length <= SCRATCH) {
    const at = out + used;
    used += (length + 7) & ~7;
    return at;
  }
  const block = length < 2 ** 31 ? native.wayfare_allocate(length) : 0;
  if (block === 0) throw new WayfareError(`WebAssembly has no room for ${length} bytes; use a smaller map`);
  largeBlocks.push(block);
  return u32(block + layout.bytes.data);
}

function release(): void {
  used = OUTPUT;
  while (largeBlocks.length > 0) native.wayfare_free(largeBlocks.pop()!);
}

/** Ends a call: releases its arguments, shows its warnings, and throws if it failed. */
export function check(code: number): void {
  release();
  const message = code === 0 ? "" : takeMessage(native.wayfare_copy_message(enums.spelling.Camel));
  for (let at; (at = native.wayfare_take_warning(enums.spelling.Camel)) !== 0; ) warn(takeMessage(at));
  if (code !== 0) throw new WayfareError(message, readText(native.wayfare_code_name(code)) as ErrorKind);
}

function takeMessage(at: number): string {
  const text = readText(u32(at + layout.bytes.data));
  native.wayfare_free(at);
  return text;
}

/** Ends a call, and returns the pointer or the count that it wrote to `out`. */
export function output(code: number): number {
  check(code);
  return u32(out);
}

export function writeBytes(data: ArrayBufferView): number {
  const at = reserve(data.byteLength);
  new Uint8Array(heap().buffer, at).set(new Uint8Array(data.buffer, data.byteOffset, data.byteLength));
  return at;
}

/** Writes an array, and returns its two arguments: the address and the length. */
export function writeArray(data: Uint8Array | Uint32Array | Float64Array): [number, number] {
  return [writeBytes(data), data.length];
}

export function writeText(text: string): number {
  if (typeof text !== "string" || text.includes("\0")) throw new TypeError(`${JSON.stringify(text)} is not plain text`);
  const at = reserve(text.length * 3 + 1);
  heap().setUint8(at + encoder.encodeInto(text, bytes.subarray(at)).written, 0);
  return at;
}

export function readText(pointer: number): string {
  heap();
  return decoder.decode(bytes.subarray(pointer >>> 0, bytes.indexOf(0, pointer >>> 0)));
}

/** Ends a call, reads the object that it made, and frees that object. */
export function take<T>(code: number, read: (at: number) => T): T {
  const at = output(code);
  try {
    return read(at);
  } finally {
    native.wayfare_free(at);
  }
}

export function takeBytes(code: number): Uint8Array<ArrayBuffer> {
  return take(code, (at) => new Uint8Array(heap().buffer, u32(at + layout.bytes.data), u32(at + layout.bytes.length)).slice());
}

export function takeText(code: number): string {
  return decoder.decode(takeBytes(code));
}

export function takeJson<T>(code: number): T {
  return JSON.parse(takeText(code)) as T;
}

const finalizer = new FinalizationRegistry<number>((pointer) => native.wayfare_free(pointer));

/** Holds some of the engine's memory, until it is disposed or garbage collected. */
export abstract class Handle {
  #pointer: number;

  /** @internal */
  constructor(pointer: number) {
    this.#pointer = pointer;
    finalizer.register(this, pointer, this);
  }

  /** @internal */
  get pointer(): number {
    if (this.#pointer === 0) throw new TypeError(`this ${this.constructor.name} is disposed; make another`);
    return this.#pointer;
  }

  /** Frees its memory now. `using` calls this. */
  dispose(): void {
    native.wayfare_free(this.#pointer);
    finalizer.unregister(this);
    this.#pointer = 0;
  }

  [Symbol.dispose](): void {
    this.dispose();
  }
}

start();
