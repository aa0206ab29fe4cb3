// Maps of cells.

import { floats, number, type Numbers, sides, whole } from "./arrays.js";
import { check, made, native, out, WayfareError, writeArray, writeText } from "./engine.js";
import { load } from "./load.js";
import { Made, WayfareMap } from "./map.js";

/** The column, then the row from the top. In an array of rows that is `rows[y][x]`. */
export type Cell = readonly [x: number, y: number];
export type Voxel = readonly [x: number, y: number, z: number];

function build(name: "walls" | "costs", cells: Numbers, dimensions: number, size?: readonly number[]): Made {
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
  const [width, height, depth = 0] = found.map((side) => whole(side, "a side", 2 ** 31, 1));
  const data = writeArray(name === "walls" ? new Uint8Array(values.map((wall) => Number(wall !== 0))) : values);
  return new Made(made(native[`wayfare_map_from_${name}`](...data, width, height, depth, out)));
}

/** Calls the function for a character, or its twin for a cost. */
function paint(edit: string, terrain: string | number, ...place: number[]): void {
  if (typeof terrain !== "string") return check(native[`wayfare_map_${edit}_cost`](...place, number(terrain, "a cost")));
  if (!/^[ -~]$/.test(terrain)) throw new WayfareError(`cannot set "${terrain}"; use . # 1 to 9 or a letter`);
  check(native[`wayfare_map_${edit}`](...place, terrain.charCodeAt(0)));
}

/** What grids and voxels share. */
export abstract class Lattice<P> extends WayfareMap<P> {
  get width(): number {
    return this.sides[0];
  }

  get height(): number {
    return this.sides[1];
  }

  /** Gives some cells a character of a text grid, such as "#", or a cost. */
  set(cells: readonly P[], terrain: string | number): void {
    paint("set", terrain, this.pointer, this.space.writeAll(cells), cells.length);
  }

  /** The same for a rectangle or a box. */
  fill(first: P, size: P, terrain: string | number): void {
    paint("fill", terrain, this.pointer, this.space.write(first), this.space.write(size));
  }

  /** Sets the way between two neighbours, as for a thin wall or a ledge. */
  setPassage(from: P, to: P, state: "open" | "one-way" | "closed"): void {
    check(native.wayfare_map_set_passage(this.pointer, this.space.write(from), this.space.write(to), writeText(state)));
  }
}

/** Squares or hexes. */
export class Grid extends Lattice<Cell> {
  /** From a text grid: "." free, "#" wall, "1" to "9" that cost, or a letter for a class of terrain. */
  static fromText(rows: string | readonly string[]): Grid {
    return new Grid(load([rows].flat().join("\n"), { name: "grid.txt" }));
  }

  /** From an array of rows, or a flat array and its size. Anything but 0 or false is a wall. */
  static fromWalls(walls: Numbers, size?: readonly [width: number, height: number]): Grid {
    return new Grid(build("walls", walls, 2, size));
  }

  /** The same from the cost of entering each cell, where 0, negative or infinite is a wall. */
  static fromCosts(costs: Numbers, size?: readonly [width: number, height: number]): Grid {
    return new Grid(build("costs", costs, 2, size));
  }
}

/** Cubes. */
export class Voxels extends Lattice<Voxel> {
  /** From `walls[z][y][x]`, or a flat array in that order and its size. */
  static fromWalls(walls: Numbers, size?: readonly [width: number, height: number, depth: number]): Voxels {
    return new Voxels(build("walls", walls, 3, size));
  }

  /** The same from the cost of entering each voxel. */
  static fromCosts(costs: Numbers, size?: readonly [width: number, height: number, depth: number]): Voxels {
    return new Voxels(build("costs", costs, 3, size));
  }

  get depth(): number {
    return this.sides[2];
  }
}
