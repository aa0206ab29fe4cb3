// Decompresses LZMA, as lzma-specification.txt of the LZMA SDK describes it.
//
// A browser's own decompression is asynchronous, and gzip leaves the engine much larger.

/** A .lzma file begins with a byte of settings, the size of the dictionary and the length. */
const HEADER = 13;
/** The states below this follow a literal. */
const LITERAL_STATES = 7;
const STATES = 12;

/** Each model is the probability that a bit is 0, in 2048ths. */
const models = (count: number): Uint16Array => new Uint16Array(count).fill(1024);

/** Reads bits from a string of bytes. The range and the code are unsigned, and are held in signed integers for speed. */
class RangeDecoder {
  private at = HEADER + 1;
  private range = -1;
  private code = 0;

  constructor(private readonly input: string) {
    for (let count = 0; count < 4; count++) this.shift();
  }

  bit(table: Uint16Array, index: number): number {
    const probability = table[index];
    const bound = Math.imul(this.range >>> 11, probability);
    const bit = Number(this.code >>> 0 >= bound >>> 0);
    if (bit) {
      this.range = (this.range - bound) | 0;
      this.code = (this.code - bound) | 0;
      table[index] -= probability >> 5;
    } else {
      this.range = bound;
      table[index] += (2048 - probability) >> 5;
    }
    this.normalize();
    return bit;
  }

  /** A number whose bits have no model. */
  direct(bits: number): number {
    let value = 0;
    while (bits-- > 0) {
      this.range >>>= 1;
      const bit = Number(this.code >>> 0 >= this.range);
      this.code = (this.code - bit * this.range) | 0;
      value = 2 * value + bit;
      this.normalize();
    }
    return value;
  }

  /** A number from a tree of models that starts at `first`, highest bit first. */
  tree(table: Uint16Array, first: number, bits: number): number {
    let node = 1;
    while (node >> bits === 0) node = 2 * node + this.bit(table, first + node);
    return node - (1 << bits);
  }

  /** The same, lowest bit first. */
  reverseTree(table: Uint16Array, first: number, bits: number): number {
    const forward = this.tree(table, first, bits);
    let value = 0;
    for (let bit = 0; bit < bits; bit++) value = 2 * value + ((forward >> bit) & 1);
    return value;
  }

  private normalize(): void {
    if (this.range >>> 24 !== 0) return;
    this.range <<= 8;
    this.shift();
  }

  private shift(): void {
    this.code = (this.code << 8) | this.input.charCodeAt(this.at++);
  }
}

/** Makes a reader of the lengths of matches. */
function lengthReader(decoder: RangeDecoder): (position: number) => number {
  const [choices, short, middle, long] = [2, 128, 128, 256].map(models);
  return (position) => {
    if (!decoder.bit(choices, 0)) return 2 + decoder.tree(short, 8 * position, 3);
    if (!decoder.bit(choices, 1)) return 10 + decoder.tree(middle, 8 * position, 3);
    return 18 + decoder.tree(long, 0, 8);
  };
}

/** Makes a reader of the distances of matches, less one. */
function distanceReader(decoder: RangeDecoder): (length: number) => number {
  const [slots, near, aligned] = [256, 128, 16].map(models);
  return (length) => {
    const slot = decoder.tree(slots, 64 * Math.min(length - 2, 3), 6);
    if (slot < 4) return slot;
    const bits = (slot >> 1) - 1;
    const base = (2 + (slot & 1)) << bits;
    if (slot < 14) return base + decoder.reverseTree(near, base - slot, bits);
    return base + 16 * decoder.direct(bits - 4) + decoder.reverseTree(aligned, 0, 4);
  };
}

/** After a match, the byte that would have come next guides the models until the first bit that differs from it. */
function readLiteral(decoder: RangeDecoder, table: Uint16Array, first: number, expected: number): number {
  let node = 1;
  for (let shift = 7; shift >= 0; shift--) {
    const guide = expected < 0 ? -1 : (expected >> shift) & 1;
    const bit = decoder.bit(table, first + 256 * (1 + guide) + node);
    if (bit !== guide) expected = -1;
    node = 2 * node + bit;
  }
  return node & 255;
}

/** Decompresses a .lzma file, given with one byte in each character. It trusts the file, which is the package's own. */
export function decompress(file: string, length: number): Uint8Array<ArrayBuffer> {
  const settings = file.charCodeAt(0);
  const contextBits = settings % 9;
  const [literalPositions, positions] = [1 << Math.floor(settings / 9) % 5, 1 << Math.floor(settings / 45)];
  const [decoder, bytes] = [new RangeDecoder(file), new Uint8Array(length)];
  const literals = models((768 * literalPositions) << contextBits);
  const [isMatch, isLong] = [STATES * positions, STATES * positions].map(models);
  const [isRepeat, isOlder] = [STATES, 3 * STATES].map(models);
  const [matchLength, repeatLength, readDistance] = [lengthReader(decoder), lengthReader(decoder), distanceReader(decoder)];
  /** The last four distances, the latest first. */
  const recent = [1, 1, 1, 1];
  for (let at = 0, state = 0; at < length; ) {
    const position = at & (positions - 1);
    const followsMatch = state >= LITERAL_STATES;
    if (!decoder.bit(isMatch, state * positions + position)) {
      const context = ((at & (literalPositions - 1)) << contextBits) + (at > 0 ? bytes[at - 1] >> (8 - contextBits) : 0);
      bytes[at] = readLiteral(decoder, literals, 768 * context, followsMatch ? bytes[at - recent[0]] : -1);
      state = Math.max(0, state - (state < 10 ? 3 : 6));
      at++;
      continue;
    }
    let [count, age, distance] = [1, 0, 0];
    if (decoder.bit(isRepeat, state)) {
      while (age < 3 && decoder.bit(isOlder, 3 * state + age)) age++;
      distance = recent[age];
      if (age > 0 || decoder.bit(isLong, state * positions + position)) count = repeatLength(position);
      state = followsMatch ? 11 : count === 1 ? 9 : 8;
    } else {
      count = matchLength(position);
      distance = readDistance(count) + 1;
      age = 3;
      state = followsMatch ? 10 : 7;
    }
    for (; age > 0; age--) recent[age] = recent[age - 1];
    recent[0] = distance;
    for (const end = at + count; at < end; at++) bytes[at] = bytes[at - distance];
  }
  return bytes;
}
