// Maps of polygons.

import { floats, indices, integer, isList, number, type Numbers, sides } from "./arrays.js";
import { baked, type BakeSettings, triangleWriter } from "./bake.js";
import navmeshes from "./code/navmeshes.part.js";
import { check, f64, isTrue, native, out, output, u64, WayfareError, writeArray, writeBytes, writeText } from "./engine.js";
import { MeshRange } from "./fields.js";
import { type Contents, writeContents } from "./load.js";
import { MapPointer, WayfareMap } from "./map.js";
import { layout } from "./native.js";
import { type Cancellable, type Reading, withOptions } from "./options.js";
import { provide } from "./parts.js";
import { type Polygons, takePolygons, takeTiles, type Tile } from "./polygons.js";
import type { Options } from "./types.js";

provide(navmeshes);

/** A point on a flat mesh, or on a 3D mesh in its own axes. */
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

/** A unit. The areas that its `cost` blocks count as walls, and it keeps its `radius` from walls. */
export type Unit = Pick<Options, "cost" | "radius">;

/** The result of a raycast. */
export interface Ray {
  /** Where it ends, on the surface. */
  point: Position;
  /** Whether it reaches its target: it hits no wall, and ends on the target's floor. */
  arrives: boolean;
  /** The two ends of the wall that stopped it. */
  wall: readonly [Position, Position] | undefined;
}

function writeHeight(height: number | undefined): number {
  return height === undefined ? 0 : writeBytes(Float64Array.of(number(height, "height")));
}

function columnAndRow(tile: Tile): [number, number] {
  if (!isList(tile) || tile.length !== 2) throw new TypeError(`a tile is [column, row], not ${JSON.stringify(tile)}`);
  return [integer(tile[0], "a column", 2 ** 31 - 1, -(2 ** 31)), integer(tile[1], "a row", 2 ** 31 - 1, -(2 ** 31))];
}

/** A navmesh of convex polygons. */
export class NavMesh extends WayfareMap<Position> {
  /** @internal */
  static override readonly kind = "NavMesh";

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

  /** Bakes an OBJ or glTF level, an outline or a grid. The file must not refer to other files. */
  static bake(contents: Contents, { name = "", ...settings }: BakeSettings & Reading = {}): NavMesh {
    return new NavMesh(baked(settings, (...rest) => native.wayfare_map_bake_bytes(...writeContents(contents), writeText(name), ...rest, out)));
  }

  /**
   * Bakes a level's triangles, which run counter-clockwise seen from the front. The arrays may be flat, as in three.js.
   * `areas` has a terrain class for each triangle, or one for all. In a live level, the triangles are the object "level".
   */
  static bakeTriangles(vertices: Numbers, triangles: Numbers, { areas = "", ...settings }: BakeSettings & { areas?: string } = {}): NavMesh {
    const level = triangleWriter(vertices, triangles, areas);
    return new NavMesh(baked(settings, (...rest) => native.wayfare_map_bake_triangles(...level(), ...rest, out)));
  }

  /** Adds an object to a live level, or replaces the one that has its id. The mesh changes at the next `rebake`. */
  setGeometry(id: string, vertices: Numbers, triangles: Numbers, areas = ""): void {
    const object = triangleWriter(vertices, triangles, areas);
    check(native.wayfare_map_set_geometry(this.pointer, writeText(id), ...object()));
  }

  /** The same for a solid box between two opposite corners. Its top has the terrain class `area`. */
  setBox(id: string, corner: Position, opposite: Position, area = "."): void {
    check(native.wayfare_map_set_box(this.pointer, writeText(id), this.codec.write(corner), this.codec.write(opposite), writeText(area)));
  }

  /** Removes an object of a live level, which may be an OBJ object or a glTF node of its file. */
  removeGeometry(id: string): void {
    check(native.wayfare_map_remove_geometry(this.pointer, writeText(id)));
  }

  /**
   * Bakes the tiles that are out of date, or at most `maxTiles` of them, and returns the number that are left. The mesh
   * changes in one edit, when the last is baked.
   */
  rebake(maxTiles?: number): number {
    return output(native.wayfare_map_rebake(this.pointer, maxTiles === undefined ? 0 : integer(maxTiles, "maxTiles", 2 ** 32 - 1, 1), out));
  }

  /**
   * Adds an obstacle, and returns its id. It blocks the inside of the outline and a margin around it, from its lowest
   * point to its highest, or to `height` above its lowest.
   */
  addObstacle(outline: readonly Position[], margin = 0, height?: number): number {
    const first = this.codec.writeAll(outline);
    check(native.wayfare_map_add_obstacle_with_height(this.pointer, first, outline.length, number(margin, "margin"), writeHeight(height), out));
    return u64(out);
  }

  /** Removes an obstacle. */
  removeObstacle(id: number): void {
    check(native.wayfare_map_remove_obstacle(this.pointer, BigInt(integer(id, "an obstacle's id"))));
  }

  /** Gives a terrain class to the ground that an obstacle of this shape would block, and returns the paint's id. */
  paint(outline: readonly Position[], area: string, margin = 0, height?: number): number {
    const first = this.codec.writeAll(outline);
    check(native.wayfare_map_paint(this.pointer, first, outline.length, writeText(area), number(margin, "margin"), writeHeight(height), out));
    return u64(out);
  }

  /** Removes paint. */
  removePaint(id: number): void {
    check(native.wayfare_map_remove_paint(this.pointer, BigInt(integer(id, "a paint's id"))));
  }

  /** The number of polygons that the last edit replaced. It is 0 after an obstacle that meets no floor. */
  get changed(): number {
    return output(native.wayfare_map_changed(this.pointer, out));
  }

  /** Lists its tiles. */
  tiles(): Tile[] {
    return takeTiles(native.wayfare_map_tiles(this.pointer, out));
  }

  /** Makes a navmesh of one tile, to save or to add to another. It has no obstacles or paint. */
  tile(tile: Tile): NavMesh {
    return new NavMesh(new MapPointer(output(native.wayfare_map_tile(this.pointer, ...columnAndRow(tile), out))));
  }

  /** Adds the tiles of a navmesh that was baked with the same settings, in place of those with the same column and row. */
  addTiles(other: NavMesh): void {
    if (!(other instanceof NavMesh)) throw new TypeError(`give a NavMesh, not ${String(other)}`);
    check(native.wayfare_map_add_tiles(this.pointer, other.pointer));
  }

  /** Removes a tile, and its jump links. */
  removeTile(tile: Tile): void {
    check(native.wayfare_map_remove_tile(this.pointer, ...columnAndRow(tile)));
  }

  /** Finds the ground that can be reached for at most a cost. */
  override range(from: Position, maxCost: number, options?: Options<Position> & Cancellable): MeshRange<Position> {
    return new MeshRange(this.codec, output(this.findRange(from, maxCost, options)));
  }

  /** Lists its polygons, as they are now. */
  polygons(): Polygons {
    return takePolygons(this.codec, native.wayfare_map_polygons(this.pointer, out));
  }

  /** Follows the surface in a straight line, seen from above, from a point on the mesh toward any other. */
  raycast(from: Position, to: Position, unit?: Unit): Ray {
    this.#ask(unit, (options) => native.wayfare_raycast(this.pointer, this.codec.write(from), this.codec.write(to), options, out));
    const { point, wallStart, wallEnd, arrives } = layout.ray;
    const wall = Number.isNaN(f64(out + wallStart)) ? undefined : ([this.#point(wallStart), this.#point(wallEnd)] as const);
    return { point: this.#point(point), arrives: isTrue(out + arrives), wall };
  }

  /** The point where a move over the surface ends, if it slides along the walls in its way. */
  slide(from: Position, to: Position, unit?: Unit): Position {
    this.#ask(unit, (options) => native.wayfare_slide(this.pointer, this.codec.write(from), this.codec.write(to), options, out));
    return this.#point();
  }

  /** The closest point on the mesh, or undefined if the unit can stand nowhere. */
  closest(at: Position, unit?: Unit): Position | undefined {
    this.#ask(unit, (options) => native.wayfare_closest(this.pointer, this.codec.write(at), options, out));
    return Number.isNaN(f64(out)) ? undefined : this.#point();
  }

  /** The height of the floor within reach above or below a point, or undefined if there is none. */
  height(at: Position, unit?: Unit): number | undefined {
    this.#ask(unit, (options) => native.wayfare_height(this.pointer, this.codec.write(at), options, out));
    return Number.isNaN(f64(out)) ? undefined : f64(out);
  }

  /** A uniformly random point that can be reached from another. The same `seed`, a whole number, gives the same point. */
  randomPoint(from: Position, { seed = Math.floor(Math.random() * 2 ** 53), ...unit }: Unit & { seed?: number } = {}): Position {
    const bits = BigInt(integer(seed, "seed"));
    this.#ask(unit, (options) => native.wayfare_random_point(this.pointer, this.codec.write(from), bits, options, out));
    return this.#point();
  }

  #ask(unit: Unit | undefined, call: (options: number) => number): void {
    check(withOptions(this.codec, unit, call));
  }

  /** The point at an offset in the output of the last call. */
  #point(offset = 0): Position {
    return this.codec.read(out + offset, 1)[0];
  }
}
