// Maps of nodes and arcs.

import { floats, indices, isList, type Numbers, rows, whole } from "./arrays.js";
import { made, native, out, takeJson, takeText, WayfareError, writeArray, writeText } from "./engine.js";
import { Made, WayfareMap } from "./map.js";
import { type Coordinates, place, Space } from "./points.js";

/** A node's id. A list, or a number past 2^53, is its JSON here. */
export type Node = string | number;

/** The optional parts of a graph. */
export interface GraphData {
  /** Whether each edge runs one way. */
  directed?: boolean;
  /** The id of each node, in the order that `positions` and `h` have. */
  nodes?: readonly Node[];
  /** 2 or 3 coordinates for each node. */
  positions?: Numbers;
  /** The "given" heuristic of each node. */
  h?: Numbers;
}

class Nodes extends Space<Node> {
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
    if (number !== undefined) return place(at, number, 0, 0);
    const some = JSON.stringify(this.ids.slice(0, 5));
    throw new WayfareError(`the graph has no node ${JSON.stringify(id)}; its nodes begin ${some}`, "unknown_node");
  }
}

/** A point is a node's id. */
export class Graph extends WayfareMap<Node> {
  /** The id of every node. */
  readonly nodes: readonly Node[];

  /** @internal */
  constructor(map: Made) {
    super(map);
    const ids = takeJson<unknown[]>(native.wayfare_map_ids(map.pointer, out));
    this.nodes = ids.map((id, number) => {
      const isExact = typeof id === "string" || (typeof id === "number" && Math.abs(id) <= Number.MAX_SAFE_INTEGER);
      return isExact ? id : takeText(native.wayfare_map_id(map.pointer, number, out));
    });
    this.space = new Nodes(this.nodes);
  }

  /** From `[a, b]` or `[a, b, weight]` for each edge, with any ids. */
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

  /** From two node numbers for each edge, counted from 0. `nodes` may be their least count. */
  static fromArrays(
    edges: Numbers,
    weights: Numbers = [],
    { directed, nodes = 0, positions = [], h = [] }: Omit<GraphData, "nodes"> & { nodes?: number | readonly Node[] } = {},
  ): Graph {
    const [count, ids] = isList(nodes) ? [nodes.length, JSON.stringify([...nodes])] : [whole(nodes, "nodes", 2 ** 31), ""];
    const places = floats(rows(positions, "positions", 2, 3), "positions");
    const arrays = [indices(rows(edges, "edges", 2), "edges"), floats(weights, "weights"), places, floats(h, "h")];
    const code = native.wayfare_map_from_edges(count, directed ? 1 : 0, ...arrays.flatMap(writeArray), writeText(ids), out);
    const graph = new Graph(new Made(made(code)));
    if (!isList(positions[0]) || positions.length === graph.nodes.length) return graph;
    throw new WayfareError(`positions has ${positions.length} rows for ${graph.nodes.length} nodes; give one for each`);
  }
}
