// Reads a module that was linked with `--emit-relocs`, as functions and constants that refer to each other.
// The format is in Linking.md of WebAssembly's tool conventions.

import { HEADER, KIND, Reader, SECTION } from "./binary.js";

export const RELOCATION = { call: 0, slot: 1, slotInData: 2, offset: 3, address: 4, addressInData: 5, type: 6, global: 7, table: 20 };
const HAS_ADDEND = [RELOCATION.offset, RELOCATION.address, RELOCATION.addressInData];
const SYMBOL = { function: 0, data: 1, section: 3 };
const [IS_UNDEFINED, HAS_OWN_NAME] = [0x10, 0x40];
const [FUNCTION_NAMES, SEGMENT_NAMES, SYMBOL_TABLE] = [1, 5, 8];

/** The contents of each section or subsection, by its id or its name. */
function sections(reader, hasNames = false) {
  const found = new Map();
  while (!reader.isAtEnd) {
    const [id, body] = [reader.byte(), new Reader(reader.sized())];
    found.set(hasNames && id === SECTION.custom ? body.name() : id, body);
  }
  return found;
}

/** The path in a Rust symbol, without its hash. */
function demangle(symbol) {
  if (!symbol.startsWith("_ZN")) return symbol;
  const path = [];
  for (let at = 3, digits; (digits = /^\d+/.exec(symbol.slice(at))?.[0]); ) {
    at += digits.length;
    path.push(symbol.slice(at, (at += Number(digits))));
  }
  const escapes = { $LT$: "<", $GT$: ">", $u20$: " ", "..": "::" };
  return path.slice(0, -1).join("::").replace(/\$\w+?\$|\.\./g, (escape) => escapes[escape] ?? escape);
}

function readType(reader) {
  const start = reader.at++;
  const [parameters] = [reader.sized(), reader.sized()];
  return { parameters: parameters.length, bytes: reader.bytes.subarray(start, reader.at) };
}

function readFunctions(all, types) {
  const imported = all.get(SECTION.import).list((reader) => {
    const [, hostName, , type] = [reader.name(), reader.name(), reader.byte(), reader.unsigned()];
    return { hostName, type: types[type], relocations: [] };
  });
  const signatures = all.get(SECTION.function).list((reader) => types[reader.unsigned()]);
  const defined = all.get(SECTION.code).list((reader, index) => {
    const bytes = reader.sized();
    return { type: signatures[index], bytes, start: reader.at - bytes.length, relocations: [] };
  });
  const functions = [...imported, ...defined];
  sections(all.get("name")).get(FUNCTION_NAMES).list((reader) => (functions[reader.unsigned()].name = demangle(reader.name())));
  return functions;
}

function readSegments(all, linking) {
  const names = linking.get(SEGMENT_NAMES).list((reader) => [reader.name(), reader.unsigned(), reader.unsigned()][0]);
  return all.get(SECTION.data).list((reader, index) => {
    const [, address, bytes] = [reader.byte(), reader.constant(), reader.sized()];
    return { address, bytes, start: reader.at - bytes.length, isConstant: names[index] === ".rodata", relocations: [] };
  });
}

/** The function or the constant that a symbol names, if it names one. */
function readSymbol(reader, functions, segments) {
  const [kind, flags] = [reader.byte(), reader.unsigned()];
  if (kind === SYMBOL.data) {
    reader.name();
    if (flags & IS_UNDEFINED) return undefined;
    const [segment, offset, length] = [segments[reader.unsigned()], reader.unsigned(), reader.unsigned()];
    if (!segment?.isConstant) return undefined;
    const bytes = segment.bytes.subarray(offset, offset + length);
    return { segment, address: segment.address + offset, bytes, start: segment.start + offset, relocations: [] };
  }
  const index = reader.unsigned();
  if (kind !== SYMBOL.section && (!(flags & IS_UNDEFINED) || flags & HAS_OWN_NAME)) reader.name();
  return kind === SYMBOL.function ? functions[index] : undefined;
}

/** Gives each item the relocations that lie in its bytes. */
function attachRelocations(section, items, symbols, types) {
  section.unsigned();
  const relocations = section.list((reader) => {
    const [kind, at, index] = [reader.byte(), reader.unsigned(), reader.unsigned()];
    if (!Object.values(RELOCATION).includes(kind)) throw new Error(`the linker wrote a relocation of type ${kind}; add it to RELOCATION`);
    if (HAS_ADDEND.includes(kind)) reader.signed();
    return kind === RELOCATION.type ? { kind, at, type: types[index] } : { kind, at, target: symbols[index] };
  });
  relocations.sort((a, b) => a.at - b.at);
  let first = 0;
  for (const item of items.toSorted((a, b) => a.start - b.start)) {
    while (relocations[first]?.at < item.start) first++;
    for (let next = first; relocations[next]?.at < item.start + item.bytes.length; next++) {
      item.relocations.push({ ...relocations[next], at: relocations[next].at - item.start });
    }
  }
}

/**
 * Returns the module's `functions`, its `exports` by name, the segments of its `variables`, and the sizes to start with.
 * An item is a function, a constant or such a segment. Each has `bytes`, and `relocations` whose targets are other items.
 */
export function readLinked(bytes) {
  const all = sections(new Reader(bytes, HEADER.length), true);
  if (!all.has("reloc.CODE") || !all.has("name")) throw new Error("the engine has no relocations or no names; build it with the profile npm or wasm");
  const linking = sections(new Reader(all.get("linking").bytes, all.get("linking").at + 1));
  const types = all.get(SECTION.type).list(readType);
  const [functions, segments] = [readFunctions(all, types), readSegments(all, linking)];
  const symbols = linking.get(SYMBOL_TABLE).list((reader) => readSymbol(reader, functions, segments));
  const variables = segments.filter((segment) => !segment.isConstant);
  attachRelocations(all.get("reloc.CODE"), functions.filter((item) => item.bytes), symbols, types);
  attachRelocations(all.get("reloc.DATA"), [...symbols.filter((item) => item?.segment), ...variables], symbols, types);
  all.get(SECTION.element).list((reader) => {
    const [, first] = [reader.byte(), reader.constant()];
    reader.list((_, index) => (functions[reader.unsigned()].slot = first + index));
  });
  const exports = all.get(SECTION.export).list((reader) => [reader.name(), reader.byte(), reader.unsigned()]);
  // The first table, memory and global follow a count and one or two bytes of type. That global is the stack pointer.
  const skipping = (id, count) => new Reader(all.get(id).bytes, count);
  return {
    functions,
    variables,
    exports: new Map(exports.filter(([, kind]) => kind === KIND.function).map(([name, , index]) => [name, functions[index]])),
    slots: skipping(SECTION.table, 3).unsigned(),
    pages: skipping(SECTION.memory, 2).unsigned(),
    stack: skipping(SECTION.global, 3).constant(),
  };
}
