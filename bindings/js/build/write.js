// Writes one part of the engine as a WebAssembly module.
//
// All parts import the same memory, table and stack pointer, and every constant and function pointer keeps the value
// that the linker gave it. So the code changes only in the numbers of its functions and types.

import { HEADER, join, KIND, list, name, Reader, SECTION, signed, sized, unsigned } from "./binary.js";
import { RELOCATION } from "./linked.js";
import { functionsOf } from "./split.js";

const OP = { if: 0x04, end: 0x0b, call: 0x10, callIndirect: 0x11, localGet: 0x20, tableGet: 0x25, i32Const: 0x41, refIsNull: 0xd1 };
const [FUNCTION_TYPE, I32, FUNCREF, NO_RESULT] = [0x60, 0x7f, 0x70, 0x40];
/** The linker pads each number that it relocates to this many bytes. */
const PADDED = 5;
/** Two runs of constants are written as one if no more than this lies between them. */
const MAX_GAP = 8;

/** The host's function that loads the part with a number, or throws. */
const LOAD_PART = { hostName: "load_part", type: { bytes: Buffer.of(FUNCTION_TYPE, 1, I32, 0) } };

const constant = (value) => [OP.i32Const, signed(value), OP.end];
const section = (id, items) => [id, sized(join(list(items)))];

/** Numbers things in the order in which they are first asked for. */
class Numbering extends Map {
  of(item) {
    return unsigned(this.get(item) ?? this.set(item, this.size).size - 1);
  }
}

/** A function's code with the part's own numbers, and without padding. */
function relocated(item, functions, types) {
  const pieces = [];
  let copied = 0;
  for (const { kind, at, target, type } of item.relocations) {
    const old = new Reader(item.bytes, at);
    pieces.push(item.bytes.subarray(copied, at));
    if (kind === RELOCATION.call) pieces.push(functions.of(target));
    else if (kind === RELOCATION.type) pieces.push(types.of(type));
    else if (kind === RELOCATION.slot || kind === RELOCATION.address) pieces.push(signed(old.signed()));
    else pieces.push(unsigned(old.unsigned()));
    copied = at + PADDED;
  }
  return join(pieces, item.bytes.subarray(copied));
}

/** Stands in for another part's gate. It has that part loaded if the gate's slot is empty, and then calls the gate. */
function stub({ gate, type }, functions, types) {
  const slot = [OP.i32Const, signed(gate.slot)];
  const load = [OP.i32Const, signed(gate.part.number), OP.call, functions.of(LOAD_PART)];
  const parameters = Array.from({ length: type.parameters }, (_, index) => [OP.localGet, unsigned(index)]);
  const ensureLoaded = [slot, OP.tableGet, 0, OP.refIsNull, OP.if, NO_RESULT, load, OP.end];
  return join(list([]), ensureLoaded, parameters, slot, OP.callIndirect, types.of(type), 0, OP.end);
}

/** Fills slots of the table, from `[slot, function]` pairs, with one segment for each run of slots. */
function elements(slots, functions) {
  const runs = [];
  for (const [slot, item] of slots.toSorted(([a], [b]) => a - b)) {
    if (runs.length === 0 || runs.at(-1).first + runs.at(-1).items.length !== slot) runs.push({ first: slot, items: [] });
    runs.at(-1).items.push(functions.of(item));
  }
  return runs.map(({ first, items }) => [0, constant(first), list(items)]);
}

/** Fills memory. The bytes in a gap are other parts' constants, so it does no harm to write them again. */
function data(items) {
  const runs = [];
  for (const { segment, address, bytes } of items.toSorted((a, b) => a.address - b.address)) {
    const [last, end] = [runs.at(-1), address + bytes.length];
    if (segment && last?.segment === segment && address <= last.end + MAX_GAP) last.end = Math.max(last.end, end);
    else runs.push({ segment, address, end, bytes });
  }
  return runs.map(({ segment, address, end, bytes }) => {
    return [0, constant(address), sized(segment?.bytes.subarray(address - segment.address, end - segment.address) ?? bytes)];
  });
}

/** `all` has every function of the engine. A function that one part lends to another is named by its index there. */
export function writePart(part, all) {
  const items = [...part.items];
  const sharedName = (item) => all.indexOf(item).toString(36);
  const pointedTo = new Set(items.flatMap((item) => functionsOf(item, true)));
  const used = new Set([LOAD_PART, ...items.flatMap((item) => functionsOf(item, false)), ...pointedTo, ...part.entries.values()]);
  const foreign = [...used].filter((item) => !part.items.has(item));
  const [imported, stubs] = [foreign.filter((item) => !item.gate), foreign.filter((item) => item.gate)];
  // Copies of one generic function compress better side by side.
  const own = items.filter((item) => item.type).sort((a, b) => (a.name < b.name ? -1 : Number(a.name > b.name)));
  const [functions, types] = [new Numbering([...imported, ...own, ...stubs].map((item, index) => [item, index])), new Numbering()];
  const imports = [
    [name("host"), name("memory"), KIND.memory, 0, 0],
    [name("host"), name("table"), KIND.table, FUNCREF, 0, 0],
    [name("host"), name("stack"), KIND.global, I32, 1],
    ...imported.map((item) => [item.hostName ? ["host", item.hostName].map(name) : ["", sharedName(item)].map(name), KIND.function, types.of(item.type)]),
  ];
  const signatures = [...own, ...stubs].map((item) => types.of(item.type));
  const code = [...own.map((item) => relocated(item, functions, types)), ...stubs.map((item) => stub(item, functions, types))];
  const exports = [...part.entries, ...[...part.lends].map((item) => [sharedName(item), item])];
  const slots = [...[...pointedTo].map((item) => [item.slot, item]), ...part.gates.map((item) => [item.gate.slot, item])];
  return join(
    HEADER,
    section(SECTION.type, [...types.keys()].map((type) => type.bytes)),
    section(SECTION.import, imports),
    section(SECTION.function, signatures),
    section(SECTION.export, exports.map(([text, item]) => [name(text), KIND.function, functions.of(item)])),
    section(SECTION.element, elements(slots, functions)),
    section(SECTION.code, code.map(sized)),
    section(SECTION.data, data(items.filter((item) => !item.type))),
  );
}
