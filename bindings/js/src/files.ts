// Maps from files.

import { check, native, out, u32 } from "./engine.js";
import { Graph } from "./graph.js";
import { Grid, Voxels } from "./grids.js";
import { type Contents, load } from "./load.js";
import { enums, layout } from "./native.js";
import { NavMesh } from "./navmesh.js";
import type { Reading } from "./options.js";

/** Reads a map from a file of any format. The file must not refer to other files. */
export function read(contents: Contents, reading: Reading = {}): Grid | Voxels | Graph | NavMesh {
  const map = load(contents, reading);
  check(native.wayfare_map_shape(map.pointer, out));
  const { kind } = enums;
  const classes = { [kind.Grid]: Grid, [kind.Voxels]: Voxels, [kind.Graph]: Graph, [kind.NavMesh]: NavMesh };
  return new classes[u32(out + layout.shape.kind) as keyof typeof classes](map);
}
