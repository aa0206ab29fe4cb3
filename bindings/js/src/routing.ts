// Tables of costs, and the k cheapest paths.

import { optional, quality, reason, status } from "./answer.js";
import { integer } from "./arrays.js";
import routing from "./code/routing.part.js";
import { f64, heap, native, out, take, u32 } from "./engine.js";
import { readArray } from "./fleet-plan.js";
import type { Graph, Node } from "./graph.js";
import type { WayfareMap } from "./map.js";
import { layout } from "./native.js";
import { type Cancellable, withOptions } from "./options.js";
import { provide } from "./parts.js";
import type { Options, Reason } from "./types.js";

provide(routing);

/** The cost from each of some starts to each of some goals. */
export interface CostTable {
  /** `costs[i][j]` is the cost from start i to goal j. It is Infinity where there is no path. */
  costs: Float64Array[];
  /** It is "unproven" if some costs are of paths that may not be the cheapest, as over a navmesh's slopes. */
  quality: "exact" | "unproven";
}

/** The cheapest paths of a graph. No path that is left out is cheaper than one that is listed. */
export interface KPaths {
  /** In order of cost. */
  paths: { cost: number; path: Node[] }[];
  /** It is "found" if these are the k cheapest, or all that there are. */
  status: "found" | "no_path" | "incomplete";
  /** Why there are fewer than k. */
  reason: Reason | undefined;
  /** No path that is left out costs less than this. It is undefined if it is proven that there is none. */
  lowerBound: number | undefined;
}

/** Finds the cheapest cost from each start to each goal. */
export function costTable<P>(
  map: WayfareMap<P>,
  starts: readonly NoInfer<P>[],
  goals: readonly NoInfer<P>[] = starts,
  options?: Options<NoInfer<P>> & Cancellable,
): CostTable {
  const { codec } = map;
  const code = withOptions(codec, options, (handle) =>
    native.wayfare_cost_table(map.pointer, codec.writeAll(starts), starts.length, codec.writeAll(goals), goals.length, 1, handle, out),
  );
  return take(code, (at) => {
    const [first, rows, columns] = [layout.costs.costs, layout.costs.rows, layout.costs.columns].map((offset) => u32(at + offset));
    const readRow = (row: number): Float64Array => new Float64Array(heap().buffer, row, columns).slice();
    return {
      costs: readArray(first, rows, Float64Array.BYTES_PER_ELEMENT * columns, readRow),
      quality: quality(at + layout.costs.quality) as CostTable["quality"],
    };
  });
}

/** Finds the `k` cheapest paths that visit no node twice. Budgets are for all of them together. */
export function kPaths(graph: Graph, from: Node, to: Node, k: number, options?: Options<Node> & Cancellable): KPaths {
  const { codec } = graph;
  const { rankedPath: one, rankedPaths: all } = layout;
  const count = integer(k, "k", 2 ** 31);
  const code = withOptions(codec, options, (handle) => native.wayfare_k_paths(graph.pointer, codec.write(from), codec.write(to), count, handle, out));
  const readPath = (at: number): KPaths["paths"][number] => ({
    cost: f64(at + one.cost),
    path: codec.read(u32(at + one.path), u32(at + one.pathLength)),
  });
  return take(code, (at) => ({
    paths: readArray(u32(at + all.paths), u32(at + all.pathsLength), one.sizeOf, readPath),
    status: status(at + all.status) as KPaths["status"],
    reason: reason(at + all.reason),
    lowerBound: optional(at + all.lowerBound),
  }));
}
