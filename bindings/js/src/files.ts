// Maps from files.

import readers from "./code/readers.part.js";
import { native, out, output, writeText } from "./engine.js";
import { Graph } from "./graph.js";
import { Grid } from "./grids.js";
import { type Contents, lines, writeContents } from "./load.js";
import { MapPointer } from "./map.js";
import { NavMesh } from "./navmesh.js";
import type { Reading } from "./options.js";
import { provide } from "./parts.js";
import { Voxels } from "./voxels.js";

provide(readers);

/** Reads a map from a file of any format. The file must not refer to other files. */
export function read(contents: Contents, { name = "", ...reading }: Reading = {}): Grid | Voxels | Graph | NavMesh {
  const options = lines(reading);
  const map = new MapPointer(output(native.wayfare_map_read(...writeContents(contents), writeText(name), writeText(options), out)));
  return new { Grid, Voxels, Graph, NavMesh }[map.kind](map);
}
