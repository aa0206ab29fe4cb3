// Calls the functions of wayfare.h in WebAssembly, where a pointer is a number and a point goes by its address.

type Argument = number | bigint;

/** Bad input. Finding no path is an answer, and no error. */
export class WayfareError extends RangeError {
  /** That of the scheduler's request that was refused. */
  declare readonly key?: number;

  override name = "WayfareError";

  constructor(
    message: string,
    /** out_of_bounds, unknown_node, invalid_cost, invalid_option, overflow or bad_input. */
    readonly reason = "bad_input",
  ) {
    super(message);
  }
}

const SCRATCH = 1 << 14;
const encoder = new TextEncoder();
const decoder = new TextDecoder();

export let native: Record<string, (...values: Argument[]) => number>;
/** Where a call writes its output. There is room for two. */
export let out = 0;
let memory: WebAssembly.Memory;
let view: DataView;
let bytes: Uint8Array;
let used = 0;
const large: number[] = [];

export function start({ exports }: WebAssembly.Instance): void {
  native = exports as typeof native;
  memory = exports.memory as WebAssembly.Memory;
  bytes = new Uint8Array();
  out = u32(native.wayfare_allocate(SCRATCH));
  release();
}

/** The engine's memory, which moves when it grows. */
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

/** Room for an argument, until the next call has returned. */
export function room(length: number): number {
  if (used + length <= SCRATCH) return out + (used += (length + 7) & ~7) - ((length + 7) & ~7);
  const block = length < 2 ** 31 ? native.wayfare_allocate(length) : 0;
  if (block === 0) throw new WayfareError(`WebAssembly has no room for ${length} bytes; use a smaller map`);
  large.push(block);
  return u32(block);
}

function release(): void {
  used = 64;
  while (large.length > 0) native.wayfare_free(large.pop()!);
}

/** Ends a call, and throws if it failed. */
export function check(code: number): void {
  release();
  if (code !== 0) throw new WayfareError(readText(native.wayfare_message()), readText(native.wayfare_code_name(code)));
}

/** Ends a call, and gives the pointer or the count that it wrote to `out`. */
export function made(code: number): number {
  check(code);
  return u32(out);
}

export function writeBytes(data: ArrayBufferView): number {
  const at = room(data.byteLength);
  new Uint8Array(heap().buffer, at).set(new Uint8Array(data.buffer, data.byteOffset, data.byteLength));
  return at;
}

/** The two arguments of an array. */
export function writeArray(data: Uint8Array | Uint32Array | Float64Array): [number, number] {
  return [writeBytes(data), data.length];
}

export function writeText(text: string): number {
  if (typeof text !== "string" || text.includes("\0")) throw new TypeError(`${JSON.stringify(text)} is not plain text`);
  const at = room(text.length * 3 + 1);
  heap().setUint8(at + encoder.encodeInto(text, bytes.subarray(at)).written, 0);
  return at;
}

export function readText(pointer: number): string {
  heap();
  return decoder.decode(bytes.subarray(pointer >>> 0, bytes.indexOf(0, pointer >>> 0)));
}

/** Reads what a call made, and frees it. */
export function take<T>(code: number, read: (at: number) => T): T {
  const at = made(code);
  try {
    return read(at);
  } finally {
    native.wayfare_free(at);
  }
}

export function takeBytes(code: number): Uint8Array<ArrayBuffer> {
  return take(code, (at) => new Uint8Array(heap().buffer, u32(at), u32(at + 4)).slice());
}

export function takeText(code: number): string {
  return decoder.decode(takeBytes(code));
}

export function takeJson<T>(code: number): T {
  return JSON.parse(takeText(code)) as T;
}

const forgotten = new FinalizationRegistry<number>((pointer) => native.wayfare_free(pointer));

/** Holds some of the engine's memory, until it is disposed or collected. */
export abstract class Handle {
  #pointer: number;

  /** @internal */
  constructor(pointer: number) {
    this.#pointer = pointer;
    forgotten.register(this, pointer, this);
  }

  /** @internal */
  get pointer(): number {
    if (this.#pointer === 0) throw new TypeError(`this ${this.constructor.name} is disposed; make another`);
    return this.#pointer;
  }

  /** Frees its memory now. `using` calls this. */
  dispose(): void {
    forgotten.unregister(this);
    native.wayfare_free(this.#pointer);
    this.#pointer = 0;
  }

  [Symbol.dispose](): void {
    this.dispose();
  }
}
