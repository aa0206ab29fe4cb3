// The lists that a navmesh gives of its polygons and its tiles.

import { heap, readText, take, u32 } from "./engine.js";
import { layout } from "./native.js";
import type { PointCodec } from "./points.js";

/** The polygons of a navmesh, with the obstacles cut out. */
export interface Polygons {
  /** The coordinates of each polygon's corners, one polygon after another. */
  vertices: Float64Array;
  /** For each vertex, the number of the polygon across the edge that starts there, or -1 for a wall. */
  neighbours: Int32Array;
  /** The number of vertices in each polygon. */
  sizes: Uint32Array;
  /** The terrain class of each polygon. */
  areas: string;
}

/** A tile of a navmesh. In a bake, it starts at these multiples of the tile size. */
export type Tile = readonly [column: number, row: number];

/** @internal */
export function takePolygons<P>(codec: PointCodec<P>, code: number): Polygons {
  return take(code, (at) => {
    const field = (name: keyof typeof layout.polygons): number => u32(at + layout.polygons[name]);
    return {
      vertices: codec.copy(field("vertices"), field("verticesLength")) as Float64Array,
      neighbours: new Int32Array(heap().buffer, field("neighbours"), field("verticesLength")).slice(),
      sizes: new Uint32Array(heap().buffer, field("sizes"), field("length")).slice(),
      areas: readText(field("areas")),
    };
  });
}

/** @internal */
export function takeTiles(code: number): Tile[] {
  return take(code, (at) =>
    Array.from({ length: u32(at + layout.tiles.length) }, (_, index): Tile => {
      const tile = u32(at + layout.tiles.tiles) + index * layout.tile.sizeOf;
      return [heap().getInt32(tile + layout.tile.column, true), heap().getInt32(tile + layout.tile.row, true)];
    }),
  );
}
