// Maps of polygons.

import { floats, indices, integer, isList, number, type Numbers, sides } from "./arrays.js";
import { check, native, out, output, u64, WayfareError, writeArray, writeText } from "./engine.js";
import { MapPointer, WayfareMap } from "./map.js";

/** A point on a flat mesh, or on a 3D mesh with y up. */
export type Position = readonly [x: number, y: number] | readonly [x: number, y: number, z: number];

/** The optional parts of a navmesh. */
export interface MeshData {
  /** The number of coordinates in a vertex, if `vertices` is flat. */
  dimensions?: 2 | 3;
  /** A terrain class for each polygon. */
  areas?: string;
  /** Polygons that are this close to meeting are joined. */
  tolerance?: number;
}

/** A navmesh of convex polygons. */
export class NavMesh extends WayfareMap<Position> {
  /** Makes a navmesh from the vertex indices of each polygon. A flat array of indices is read as triangles, as in three.js. */
  static fromPolygons(vertices: Numbers, polygons: Numbers, { dimensions, areas = "", tolerance = 0 }: MeshData = {}): NavMesh {
    const [corners, numbers] = [floats(vertices, "vertices"), indices(polygons, "polygons")];
    const each = isList(vertices[0]) ? sides(vertices, "vertices")[0] : dimensions;
    if (each === undefined) throw new WayfareError("vertices is flat; give dimensions, 2 or 3");
    const sizes = isList(polygons[0]) ? Array.from(polygons as ArrayLike<Numbers>, (polygon) => polygon.length) : [];
    const arrays = [...writeArray(corners), ...writeArray(numbers), ...writeArray(Uint32Array.from(sizes))] as const;
    const code = native.wayfare_map_from_polygons(each, ...arrays, writeText(areas), number(tolerance, "tolerance"), out);
    return new NavMesh(new MapPointer(output(code)));
  }

  /** Adds an obstacle, and returns its id. It blocks the inside of the outline and a margin around it. */
  addObstacle(outline: readonly Position[], margin = 0): number {
    const first = this.codec.writeAll(outline);
    check(native.wayfare_map_add_obstacle(this.pointer, first, outline.length, number(margin, "margin"), out));
    return u64(out);
  }

  /** Removes an obstacle. */
  removeObstacle(id: number): void {
    check(native.wayfare_map_remove_obstacle(this.pointer, BigInt(integer(id, "an obstacle's id"))));
  }
}
