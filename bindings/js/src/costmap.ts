// The settings of a costmap, and a grid's cells as arrays.

import { floats, hasBooleans, integer, type Numbers, rows } from "./arrays.js";
import { check, heap, native, out, output, reserve, WayfareError, writeArray, writeText } from "./engine.js";
import { lines } from "./load.js";
import type { CostmapSettings } from "./options.js";

const UNKNOWN = 255;

/** A mask has each cell's occupancy, row by row: 0 to 100, or -1 for unknown. True is 100. */
export interface Costmap extends CostmapSettings {
  /** 100 is a wall, and less costs more. */
  keepout?: Numbers;
  /** A cell that allows half of full speed costs twice as much. */
  speedMask?: Numbers;
}

function occupancy(mask: Numbers | undefined, name: string, width: number): Uint8Array {
  if (mask === undefined) return new Uint8Array();
  const [numbers, scale] = [floats(rows(mask, name, width), name), hasBooleans(mask) ? 100 : 1];
  if (numbers.length === 0) throw new WayfareError(`${name} is empty; give a number for each cell`);
  return Uint8Array.from(numbers, (each) => (each === -1 || each === UNKNOWN ? UNKNOWN : integer(each * scale, `each of ${name}`, 100)));
}

/** The pointer of a new map. @internal */
export function withCostmap(map: number, width: number, { keepout, speedMask, ...settings }: Costmap): number {
  const masks = [occupancy(keepout, "keepout", width), occupancy(speedMask, "speedMask", width)];
  return output(native.wayfare_map_with_costmap(map, writeText(lines(settings)), ...writeArray(masks[0]), ...writeArray(masks[1]), out));
}

/** A copy of the bytes that a call writes to an array. @internal */
export function filled(length: number, fill: (at: number) => number): ArrayBuffer {
  const at = reserve(length);
  const code = fill(at);
  const copy = heap().buffer.slice(at, at + length) as ArrayBuffer;
  check(code);
  return copy;
}
