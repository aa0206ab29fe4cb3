// Maps from files.

import { made, native, out } from "./engine.js";
import { Graph } from "./graph.js";
import { Grid, Voxels } from "./grids.js";
import { type Contents, load } from "./load.js";
import { NavMesh } from "./navmesh.js";
import type { Reading } from "./options.js";

/** Reads a file of any format that needs no other file beside it. */
export function read(contents: Contents, reading: Reading = {}): Grid | Voxels | Graph | NavMesh {
  const map = load(contents, reading);
  return new [Grid, Voxels, Graph, NavMesh][made(native.wayfare_map_shape(map.pointer, out))](map);
}
