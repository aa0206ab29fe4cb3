// Maps of nodes and arcs.

import { floats, hasBooleans, indices, integer, isList, type Numbers, rows } from "./arrays.js";
import graphs from "./code/graphs.part.js";
import { native, out, output, takeJson, takeText, WayfareError, writeArray, writeText } from "./engine.js";
import { MapPointer, WayfareMap } from "./map.js";
import { provide } from "./parts.js";
import { type Coordinates, PointCodec, writePoint } from "./points.js";

provide(graphs);

/** A node's id. An id that is a list, or a number above 2^53, is given as its JSON text. */
export type Node = string | number;

/** A path as GeoJSON. If the path is empty, the geometry is null. */
export interface PathFeature {
  type: "Feature";
  properties: { path?: unknown[]; length?: number };
  geometry: { type: "LineString"; coordinates: number[][] } | null;
}

/** The optional parts of a graph. */
export interface GraphData {
  /** Whether each edge runs one way. */
  directed?: boolean;
  /** The id of each node, in the order of `positions` and `h`. */
  nodes?: readonly Node[];
  /** 2 or 3 coordinates for each node. */
  positions?: Numbers;
  /** The "given" heuristic of each node. */
  h?: Numbers;
}

class NodeCodec extends PointCodec<Node> {
  readonly #numbers: Map<Node, number>;

  constructor(readonly ids: readonly Node[]) {
    super(1, true);
    this.#numbers = new Map(ids.map((id, number) => [id, number]));
  }

  override points(numbers: Coordinates): Node[] {
    return Array.from(numbers, (number) => this.ids[number]);
  }

  protected override put(id: Node, at: number): number {
    const number = this.#numbers.get(id);
    if (number !== undefined) return writePoint(at, number, 0, 0);
    const some = JSON.stringify(this.ids.slice(0, 5));
    throw new WayfareError(`the graph has no node ${JSON.stringify(id)}; its nodes begin ${some}`, "unknown_node");
  }
}

/** A graph. Its points are the ids of its nodes. */
export class Graph extends WayfareMap<Node> {
  /** @internal */
  static override readonly kind = "Graph";

  /** The id of every node. */
  readonly nodes: readonly Node[];

  /** @internal */
  constructor(map: MapPointer) {
    super(map);
    const ids = takeJson<unknown[]>(native.wayfare_map_ids(map.pointer, out));
    this.nodes = ids.map((id, number) => {
      const isExact = typeof id === "string" || (typeof id === "number" && Math.abs(id) <= Number.MAX_SAFE_INTEGER);
      return isExact ? id : takeText(native.wayfare_map_id(map.pointer, number, out));
    });
    this.codec = new NodeCodec(this.nodes);
  }

  /** The node that is nearest to some coordinates. On a street network, `x` is the longitude and `y` is the latitude. */
  nodeAt(x: number, y: number, z = 0): Node {
    const at = new PointCodec<number[]>(3, false).write([x, y, z]);
    return this.nodes[output(native.wayfare_map_node_at(this.pointer, at, out))];
  }

  /** A path as a GeoJSON feature, whose line follows the bends of the streets. */
  toGeoJson(path: readonly Node[]): PathFeature {
    return takeJson<PathFeature>(native.wayfare_map_geojson(this.pointer, this.codec.writeAll(path), path.length, out));
  }

  /** Makes a graph from `[a, b]` or `[a, b, weight]` for each edge, with any ids. */
  static fromEdges(edges: Iterable<readonly [Node, Node, number?]>, data: GraphData = {}): Graph {
    const numbers = new Map<Node, number>();
    const add = (id: Node): number => {
      if (typeof id !== "string" && !Number.isFinite(id)) throw new TypeError(`a node is a string or a number, not ${id}`);
      return numbers.get(id) ?? numbers.set(id, numbers.size).size - 1;
    };
    data.nodes?.forEach(add);
    const [ends, weights]: number[][] = [[], []];
    for (const edge of edges) {
      if (!isList(edge)) throw new TypeError(`an edge is [a, b] or [a, b, weight], not ${JSON.stringify(edge)}`);
      ends.push(add(edge[0]), add(edge[1]));
      weights.push(edge[2] ?? 1);
    }
    return Graph.fromArrays(ends, weights, { ...data, nodes: [...numbers.keys()] });
  }

  /** Makes a graph from two node numbers for each edge, counted from 0. `nodes` may be the smallest number of nodes. */
  static fromArrays(
    edges: Numbers,
    weights: Numbers = [],
    { directed, nodes = 0, positions = [], h = [] }: Omit<GraphData, "nodes"> & { nodes?: number | readonly Node[] } = {},
  ): Graph {
    if (hasBooleans(weights)) throw new TypeError("true or false is not a weight; give numbers, and leave out an edge that is closed");
    const [count, ids] = isList(nodes) ? [nodes.length, JSON.stringify([...nodes])] : [integer(nodes, "nodes", 2 ** 31), ""];
    const places = floats(rows(positions, "positions", 2, 3), "positions");
    const [ends, costs, estimates] = [indices(rows(edges, "edges", 2), "edges"), floats(weights, "weights"), floats(h, "h")];
    const arrays = [...writeArray(ends), ...writeArray(costs), ...writeArray(places), ...writeArray(estimates)] as const;
    const code = native.wayfare_map_from_edges(count, directed ? 1 : 0, ...arrays, writeText(ids), out);
    const graph = new Graph(new MapPointer(output(code)));
    if (!isList(positions[0]) || positions.length === graph.nodes.length) return graph;
    throw new WayfareError(`positions has ${positions.length} rows for ${graph.nodes.length} nodes; give one for each`);
  }
}
