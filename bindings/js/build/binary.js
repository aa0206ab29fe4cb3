// The numbers, names and lists of WebAssembly's binary format.

export const SECTION = { custom: 0, type: 1, import: 2, function: 3, table: 4, memory: 5, global: 6, export: 7, element: 9, code: 10, data: 11 };
export const KIND = { function: 0, table: 1, memory: 2, global: 3 };
export const HEADER = [0, 0x61, 0x73, 0x6d, 1, 0, 0, 0];

export class Reader {
  constructor(bytes, at = 0) {
    this.bytes = bytes;
    this.at = at;
  }

  get isAtEnd() {
    return this.at >= this.bytes.length;
  }

  byte() {
    return this.bytes[this.at++];
  }

  /** A number in LEB128. */
  unsigned() {
    const byte = this.byte();
    return byte < 128 ? byte : byte - 128 + 128 * this.unsigned();
  }

  signed() {
    const byte = this.byte();
    return byte < 128 ? (byte << 25) >> 25 : byte - 128 + 128 * this.signed();
  }

  /** Some bytes that follow their count. */
  sized() {
    const length = this.unsigned();
    return this.bytes.subarray(this.at, (this.at += length));
  }

  name() {
    return this.sized().toString();
  }

  list(read) {
    return Array.from({ length: this.unsigned() }, (_, index) => read(this, index));
  }

  /** The value of the expression `i32.const value; end`. */
  constant() {
    this.byte();
    const value = this.signed();
    this.byte();
    return value;
  }
}

/** Joins bytes, buffers and nested arrays of those. */
export function join(...pieces) {
  return Buffer.concat(pieces.flat(Infinity).map((piece) => (typeof piece === "number" ? Buffer.of(piece) : piece)));
}

export const unsigned = (value) => (value < 128 ? [value] : [(value & 127) | 128, ...unsigned(value >>> 7)]);
export const signed = (value) => (value >= -64 && value < 64 ? [value & 127] : [(value & 127) | 128, ...signed(value >> 7)]);
export const sized = (bytes) => [unsigned(bytes.length), bytes];
export const name = (text) => sized(Buffer.from(text));
export const list = (items) => [unsigned(items.length), items];
