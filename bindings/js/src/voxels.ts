// Maps of cubes.

import type { Numbers } from "./arrays.js";
import voxels from "./code/voxels.part.js";
import { build, Lattice } from "./lattice.js";
import { provide } from "./parts.js";

provide(voxels);

export type Voxel = readonly [x: number, y: number, z: number];

/** A 3D grid of cubes. */
export class Voxels extends Lattice<Voxel> {
  /** @internal */
  static override readonly kind = "Voxels";

  /** Makes voxels from `walls[z][y][x]`, or a flat array in that order and its size. */
  static fromWalls(walls: Numbers, size?: readonly [width: number, height: number, depth: number]): Voxels {
    return new Voxels(build("walls", walls, 3, size));
  }

  /** Makes voxels from the cost of entering each voxel. */
  static fromCosts(costs: Numbers, size?: readonly [width: number, height: number, depth: number]): Voxels {
    return new Voxels(build("costs", costs, 3, size));
  }

  get depth(): number {
    return this.sides[2];
  }
}
