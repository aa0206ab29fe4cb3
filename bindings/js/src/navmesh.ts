// Maps of polygons.

import { floats, indices, isList, number, type Numbers, sides, whole } from "./arrays.js";
import { check, made, native, out, u64, WayfareError, writeArray, writeText } from "./engine.js";
import { Made, WayfareMap } from "./map.js";

/** On a flat mesh, or on a 3D one with y up. */
export type Position = readonly [x: number, y: number] | readonly [x: number, y: number, z: number];

/** The optional parts of a navmesh. */
export interface MeshData {
  /** The coordinates in a vertex, if `vertices` is flat. */
  dimensions?: 2 | 3;
  /** A class of terrain for each polygon. */
  areas?: string;
  /** Polygons that are this close to meeting are joined. */
  tolerance?: number;
}

/** Convex polygons. */
export class NavMesh extends WayfareMap<Position> {
  /** From the numbers of each polygon's vertices. A flat array of them is triangles, as in three.js. */
  static fromPolygons(vertices: Numbers, polygons: Numbers, { dimensions, areas = "", tolerance = 0 }: MeshData = {}): NavMesh {
    const [corners, numbers] = [floats(vertices, "vertices"), indices(polygons, "polygons")];
    const each = isList(vertices[0]) ? sides(vertices, "vertices")[0] : dimensions;
    if (each === undefined) throw new WayfareError("vertices is flat; give dimensions, 2 or 3");
    const sizes = isList(polygons[0]) ? Array.from(polygons as ArrayLike<Numbers>, (polygon) => polygon.length) : [];
    const arrays = [corners, numbers, Uint32Array.from(sizes)].flatMap(writeArray);
    const code = native.wayfare_map_from_polygons(each, ...arrays, writeText(areas), number(tolerance, "tolerance"), out);
    return new NavMesh(new Made(made(code)));
  }

  /** Blocks the inside of an outline and a margin around it, and gives the id of that obstacle. */
  addObstacle(outline: readonly Position[], margin = 0): number {
    const first = this.space.writeAll(outline);
    check(native.wayfare_map_add_obstacle(this.pointer, first, outline.length, number(margin, "margin"), out));
    return u64(out);
  }

  /** Takes one away. */
  removeObstacle(id: number): void {
    check(native.wayfare_map_remove_obstacle(this.pointer, BigInt(whole(id, "an obstacle's id"))));
  }
}
