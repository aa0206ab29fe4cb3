// Maps of squares or hexes.

import type { Numbers } from "./arrays.js";
import grids from "./code/grids.part.js";
import { type Costmap, filled, withCostmap } from "./costmap.js";
import { native, out, output, writeText } from "./engine.js";
import { build, Lattice } from "./lattice.js";
import { MapPointer } from "./map.js";
import { provide } from "./parts.js";

provide(grids);

/** The column, then the row from the top. In an array of rows that is `rows[y][x]`. */
export type Cell = readonly [x: number, y: number];

/** A grid of squares or hexes. */
export class Grid extends Lattice<Cell> {
  /** @internal */
  static override readonly kind = "Grid";

  /** Makes a grid from text: "." is free, "#" is a wall, "1" to "9" are costs, and a letter is a terrain class. */
  static fromText(rows: string | readonly string[]): Grid {
    // Node keeps the byte-order mark of a file that it reads as text.
    const text = [rows].flat().join("\n").replace(/^\ufeff/, "");
    return new Grid(new MapPointer(output(native.wayfare_map_from_text(writeText(text), out))));
  }

  /** Makes a grid from an array of rows, or a flat array and its size. Anything but 0 or false is a wall. */
  static fromWalls(walls: Numbers, size?: readonly [width: number, height: number]): Grid {
    return new Grid(build("walls", walls, 2, size));
  }

  /** Makes a grid from the cost of entering each cell. 0, negative or infinite is a wall. */
  static fromCosts(costs: Numbers, size?: readonly [width: number, height: number]): Grid {
    return new Grid(build("costs", costs, 2, size));
  }

  /** A copy with a resolution, an origin, inflation or masks. It keeps the settings that are not given. */
  withCostmap(costmap: Costmap): Grid {
    return new Grid(new MapPointer(withCostmap(this.pointer, this.width, costmap)));
  }

  /** The cost of entering each cell, row by row. A wall's is Infinity. */
  cellCosts(): Float64Array {
    const count = this.width * this.height;
    return new Float64Array(filled(8 * count, (at) => native.wayfare_map_cell_costs(this.pointer, at, count)));
  }

  /** Nav2's value of each cell, row by row: 0 to 252 free, 253 within the inscribed radius, 254 an obstacle, 255 unknown. */
  costmapValues(): Uint8Array {
    const count = this.width * this.height;
    return new Uint8Array(filled(count, (at) => native.wayfare_map_costmap_values(this.pointer, at, count)));
  }
}
