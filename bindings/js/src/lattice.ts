// What grids and voxels share.

import { firstSides, floats, hasBooleans, integer, number, type Numbers, sides } from "./arrays.js";
import { check, native, out, output, warn, WayfareError, writeArray, writeText } from "./engine.js";
import { MapPointer, WayfareMap } from "./map.js";

function toSides(found: readonly number[]): [width: number, height: number, depth: number] {
  const [width, height, depth = 0] = found.map((side) => integer(side, "a side", 2 ** 31, 1));
  return [width, height, depth];
}

/** @internal */
export function build(name: "walls" | "costs", cells: Numbers, dimensions: number, size?: readonly number[]): MapPointer {
  // A map that is too large is refused before its cells are copied.
  for (const claimed of [size, firstSides(cells)]) {
    if (claimed?.length === dimensions) check(native.wayfare_check_size(...toSides(claimed)));
  }
  const values = floats(cells, name);
  const nesting = sides(cells, name);
  const found = size ?? nesting;
  if (nesting.length > 1 && `${found}` !== `${nesting}`) {
    throw new WayfareError(`${name} is ${nesting.join("x")}, not ${found.join("x")}; leave the size out`);
  }
  if (found.length !== dimensions) {
    const [nested, flat] = dimensions === 2 ? ["rows", "[width, height]"] : ["slices of rows", "[width, height, depth]"];
    throw new WayfareError(`the size of ${name} is not known; give an array of ${nested}, or a flat one and ${flat}`);
  }
  if (name === "walls" && values.includes(NaN)) throw new WayfareError("walls has NaN; use 0 for free and 1 for a wall");
  if (name === "costs" && hasBooleans(cells)) {
    warn("costs holds booleans, so true is free and false is a wall; if true means a wall, use fromWalls");
  }
  const data = writeArray(name === "walls" ? new Uint8Array(values.map((wall) => Number(wall !== 0))) : values);
  const make = name === "walls" ? native.wayfare_map_from_walls : native.wayfare_map_from_costs;
  return new MapPointer(output(make(...data, ...toSides(found), out)));
}

type Paint = typeof native.wayfare_map_set;

/** Calls an edit's function for a character, or its function for a cost. */
function paint([withCharacter, withCost]: [Paint, Paint], terrain: string | number, ...place: [number, number, number]): void {
  if (typeof terrain !== "string") return check(withCost(...place, number(terrain, "a cost")));
  if (!/^[ -~]$/.test(terrain)) throw new WayfareError(`cannot set "${terrain}"; use . # 1 to 9 or a letter`);
  check(withCharacter(...place, terrain.charCodeAt(0)));
}

/** The base class of grids and voxels. */
export abstract class Lattice<P> extends WayfareMap<P> {
  get width(): number {
    return this.sides[0];
  }

  get height(): number {
    return this.sides[1];
  }

  /** Sets some cells to a character of a text grid, such as "#", or to a cost. */
  set(cells: readonly P[], terrain: string | number): void {
    paint([native.wayfare_map_set, native.wayfare_map_set_cost], terrain, this.pointer, this.codec.writeAll(cells), cells.length);
  }

  /** Sets a rectangle or a box to a character or a cost. */
  fill(first: P, size: P, terrain: string | number): void {
    paint([native.wayfare_map_fill, native.wayfare_map_fill_cost], terrain, this.pointer, this.codec.write(first), this.codec.write(size));
  }

  /** Sets the passage between two neighbouring cells, to make a thin wall or a ledge. */
  setPassage(from: P, to: P, state: "open" | "one-way" | "closed"): void {
    check(native.wayfare_map_set_passage(this.pointer, this.codec.write(from), this.codec.write(to), writeText(state)));
  }
}
