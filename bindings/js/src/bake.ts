// Passes a level and the settings of a bake to the engine.

import { floats, indices, type Numbers, rows } from "./arrays.js";
import { cancellable, output, writeArray, writeText } from "./engine.js";
import { lines } from "./load.js";
import { MapPointer } from "./map.js";
import { type Cancellable, entries, hostFlag } from "./options.js";

/** The agent to bake a navmesh for, and how finely. Lengths are in the level's own units. */
export interface BakeSettings extends Cancellable {
  /** How far the mesh keeps from walls and ledges. Default: 0.6, or 0 for an outline or a grid. */
  radius?: number;
  /** The headroom that the agent needs. Default: 2. */
  height?: number;
  /** The highest step that it takes. Default: 0.9. */
  climb?: number;
  /** The steepest ground that it walks on, in degrees. Default: 45. */
  slope?: number;
  /** Makes links of class j off ledges up to this high. Default: none. */
  jumpDown?: number;
  /** Makes links of class j over gaps up to this wide. Default: none. */
  jumpAcross?: number;
  /** The width of a voxel. Default: a third of the radius or the climb. */
  cellSize?: number;
  /** How far the mesh may stray from the ground. Default: half the cell size. */
  cellHeight?: number;
  /** The width of a tile. Smaller tiles rebake sooner. Default: 128 cells. */
  tileSize?: number;
  /** The axis that points up. Points stay in the model's own axes. Default: y. */
  up?: "y" | "z";
  /** Keeps the level with the mesh, so that its geometry can change. Default: off. */
  live?: boolean;
  /** The terrain class of each of some materials of a file. */
  area?: Readonly<Record<string, string>> | ReadonlyMap<string, string>;
}

/** Converts a level's arrays, and returns a function that writes them as the five arguments that the engine takes. */
export function triangleWriter(vertices: Numbers, triangles: Numbers, areas: string): () => [number, number, number, number, number] {
  const [corners, numbers] = [floats(rows(vertices, "vertices", 3), "vertices"), indices(rows(triangles, "triangles", 3), "triangles")];
  return () => [...writeArray(corners), ...writeArray(numbers), writeText(areas)];
}

/** Makes a call that bakes, with the addresses of its settings and its cancel flag. @internal */
export function baked({ area, shouldCancel, ...settings }: BakeSettings, call: (settings: number, cancel: number) => number): MapPointer {
  if (shouldCancel != null && typeof shouldCancel !== "function") throw new TypeError(`shouldCancel must be a function, not ${String(shouldCancel)}`);
  const text = lines({ ...settings, area: entries<string>(area ?? {}, "area").map((pair) => pair.join("=")) });
  const code = shouldCancel ? cancellable(shouldCancel, () => call(writeText(text), hostFlag())) : call(writeText(text), 0);
  return new MapPointer(output(code));
}
