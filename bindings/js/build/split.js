// Decides which functions and constants go in each part of the engine.
//
// A part holds all that it can reach from its entries and its gates, less what the parts that it needs already hold.
// An entry is a function that JavaScript calls. A gate is a function at which the search from any other part stops.
// So only a call through a gate can find its code missing.

import { RELOCATION } from "./linked.js";

/** The items that some roots lead to, short of the gates of other parts. */
function reach(roots, part) {
  const items = new Set(roots);
  for (const item of items) {
    for (const { target } of item.relocations) {
      if (target && (target.gate?.part ?? part) === part) items.add(target);
    }
  }
  return items;
}

function findGates(linked, part) {
  return (part.gates ?? []).flatMap((pattern) => {
    const found = linked.functions.filter((item) => pattern.test(item.name));
    if (found.length === 0) throw new Error(`no function matches the gate ${pattern}; correct build/parts.js, or keep the function from being inlined`);
    return found;
  });
}

/** The functions that an item calls or, with `takesAddress`, those that it points to. */
export function functionsOf(item, takesAddress) {
  const used = item.relocations.filter(({ kind, target }) => target?.type && (kind !== RELOCATION.call) === takesAddress);
  return used.map(({ target }) => target);
}

/**
 * Splits a module into the `definitions` of build/parts.js. `called` has the names of the exports to keep.
 * Each part gets its `items`, its `entries` by name, and the functions that it `lends` to other parts.
 */
export function split(linked, definitions, called) {
  const parts = Object.entries(definitions).map(([name, definition], number) => ({ ...definition, name, number, lends: new Set() }));
  const [core] = parts;
  const owner = (name) => parts.find((part) => part.calls?.test(name.replace("wayfare_", ""))) ?? core;
  let { slots } = linked;
  for (const part of parts) {
    part.entries = new Map(called.filter((name) => owner(name) === part).map((name) => [name, linked.exports.get(name)]));
    part.gates = findGates(linked, part);
    for (const item of part.gates) item.gate = { part, slot: slots++ };
    part.needs = part === core ? [] : [core, ...(part.needs ?? []).map((name) => parts.find((other) => other.name === name))];
  }
  const reached = new Map(parts.map((part) => [part, reach([...part.entries.values(), ...part.gates, ...(part === core ? linked.variables : [])], part)]));
  for (const part of parts) {
    const before = new Set(part.needs);
    for (const other of before) other.needs.forEach((needed) => before.add(needed));
    const lender = (item) => [...before].find((other) => other.items.has(item));
    part.items = new Set([...reached.get(part)].filter((item) => item.bytes && !lender(item)));
    const used = [...part.items].flatMap((item) => [...functionsOf(item, false), ...functionsOf(item, true)]);
    for (const item of [...used, ...part.entries.values()]) if (!item.gate) lender(item)?.lends.add(item);
  }
  return { parts, slots };
}
