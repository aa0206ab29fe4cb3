// Checks the numbers that a program gives, which WebAssembly would otherwise silently wrap or round.

import { WayfareError } from "./engine.js";

/** A typed array, an array, or arrays of those. */
export type Numbers = ArrayLike<number | boolean> | ArrayLike<Numbers>;

export function isList(value: unknown): value is ArrayLike<unknown> {
  return Array.isArray(value) || (ArrayBuffer.isView(value) && "length" in value);
}

export function number(value: unknown, name: string): number {
  if (typeof value !== "number") throw new TypeError(`${name} must be a number, not ${String(value)}`);
  return value;
}

export function integer(value: unknown, name: string, most = Number.MAX_SAFE_INTEGER, least = 0): number {
  const given = number(value, name);
  if (Number.isInteger(given) && given >= least && given <= most) return given;
  throw new WayfareError(`${name} cannot be ${given}; use a whole number from ${least} to ${most}`);
}

/** Flattens nested arrays into one typed array. */
export function floats(given: Numbers, name: string): Float64Array {
  if (!isList(given)) throw new TypeError(`${name} must be an array, not ${String(given)}`);
  if (ArrayBuffer.isView(given)) return new Float64Array(given as ArrayLike<number>);
  const all: number[] = [];
  const add = (item: unknown): void => {
    if (isList(item)) for (let at = 0; at < item.length; at++) add(item[at]);
    else all.push(typeof item === "boolean" ? Number(item) : number(item, `each of ${name}`));
  };
  add(given);
  return new Float64Array(all);
}

export function indices(given: Numbers, name: string): Uint32Array {
  return Uint32Array.from(floats(given, name), (index) => integer(index, `each of ${name}`, 2 ** 32 - 1));
}

/** The lengths of nested arrays, innermost first. It throws if arrays at the same depth differ in size. */
export function sides(given: unknown, name: string): number[] {
  if (!isList(given)) return [];
  if (!isList(given[0])) return [given.length];
  const [first, ...rest] = Array.from(given, (part) => sides(part, name));
  const odd = rest.findIndex((other) => `${other}` !== `${first}`);
  if (odd >= 0) throw new WayfareError(`${name}[${odd + 1}] is not the size of ${name}[0]; make them alike`);
  return [...first, given.length];
}

/** Refuses nested rows of any other width, which would be read as if they were flat. */
export function rows(given: Numbers, name: string, ...widths: number[]): Numbers {
  const found = sides(given, name);
  if (found.length < 2 || (found.length === 2 && widths.includes(found[0]))) return given;
  throw new WayfareError(`${name} has rows of ${found[0]}; give ${widths.join(" or ")} numbers in each`);
}

/** Whether nested arrays hold true or false. */
export function hasBooleans(given: unknown): boolean {
  return Array.isArray(given) ? given.some(hasBooleans) : typeof given === "boolean";
}

/** The lengths of nested arrays innermost first. It reads only the first item at each depth. */
export function firstSides(given: unknown): number[] {
  return isList(given) ? [...firstSides(given[0]), given.length] : [];
}
