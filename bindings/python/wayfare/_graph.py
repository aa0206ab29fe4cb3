"""Graphs, whose nodes have any labels."""

from __future__ import annotations

import json
from collections.abc import Hashable, Iterable, Mapping, Sequence
from functools import cached_property
from numbers import Real
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native, _networkx
from ._arrays import checked, floats, has_booleans, indices, numbers
from ._error import Error
from ._help import takes
from ._map import Map
from ._options import Options
from ._routing import KPaths, RankedPath
from ._types import Coordinates, Flag, Integer, Number

if TYPE_CHECKING:
    from typing_extensions import Self, Unpack


class Graph(Map[Hashable, list[Any]]):
    """A point is a node's own label, and a path is a list of them.

    If the nodes have positions, a point may also be ``(x, y)``, which snaps to the nearest node. On a street network
    that is ``(longitude, latitude)``. If the labels are themselves such pairs, use `node_at`.
    """

    _constructors = "Graph.from_edges, Graph.from_networkx, Graph.from_scipy, Graph.from_arrays or Graph.open"

    @classmethod
    def from_arrays(
        cls,
        edges: ArrayLike,
        weights: ArrayLike = (),
        *,
        directed: Flag = False,
        nodes: Integer | Iterable[Hashable] = 0,
        positions: ArrayLike = (),
        h: ArrayLike = (),
    ) -> Self:
        """From a row of two node numbers for each edge. `nodes` is a minimum number of nodes, or their labels."""
        if has_booleans(weights):
            raise TypeError("True or False is not a weight; give numbers, and leave out an edge that is closed")
        ends = indices(numbers(edges, "edges", "edges, 2", 2), "edges")
        arrays = numbers(weights, "weights", "edges"), numbers(positions, "positions", "nodes, 2 or 3", 2, 3)
        packed = tuple(map(floats, (*arrays, numbers(h, "h", "nodes"))))
        if isinstance(nodes, int | np.integer):
            return cls(_native.from_edges(int(nodes), directed, ends, packed, ""))
        labels = list(nodes)
        graph = cls(_native.from_edges(len(labels), directed, ends, packed, json.dumps(to_ids(labels))))
        graph.nodes = labels
        return graph

    @classmethod
    def from_edges(
        cls,
        edges: Iterable[Sequence[Any] | NDArray[Any]],
        *,
        directed: Flag = False,
        nodes: Iterable[Hashable] = (),
        positions: Mapping[Any, Coordinates] | None = None,
        h: Mapping[Any, Number] | None = None,
    ) -> Self:
        """From ``(a, b)`` or ``(a, b, weight)`` for each edge, with any labels. `nodes` adds isolated nodes."""
        numbered = {node: number for number, node in enumerate(dict.fromkeys(nodes))}
        ends, weights = [], []
        for edge in edges:
            if len(edge) not in (2, 3):
                raise Error(f"an edge is (a, b) or (a, b, weight), not {edge!r}")
            ends.append([numbered.setdefault(node, len(numbered)) for node in edge[:2]])
            weights.append(edge[2] if len(edge) == 3 else 1)
        if positions and (missing := [node for node in numbered if node not in positions]):
            raise Error(f"node {missing[0]!r} has no position; give one for every node, or for none")
        coordinates: list[Any] = [positions[node] for node in numbered] if positions else []
        estimates: list[Any] = [h.get(node, 0) for node in numbered] if h else []
        return cls.from_arrays(ends, weights, directed=directed, nodes=[*numbered], positions=coordinates, h=estimates)

    @classmethod
    def from_networkx(
        cls,
        graph: Any,
        *,
        weight: Hashable = _networkx.WEIGHT,
        pos: Hashable | Mapping[Any, Coordinates] = _networkx.POS,
        h: Hashable = _networkx.H,
    ) -> Self:
        """From any networkx graph, and the attributes of these names. None leaves one out, and `pos` may be a layout.

        An attribute that you name must be there. If you name no `weight`, an edge without one has the weight 1.
        """
        return cls.from_edges(
            _networkx.weighted_edges(graph, weight),
            directed=graph.is_directed(),
            nodes=graph,
            positions=_networkx.positions(graph, pos),
            h=_networkx.node_values(graph, "h", h),
        )

    @classmethod
    def from_scipy(cls, matrix: Any, *, directed: Flag = True, positions: ArrayLike = ()) -> Self:
        """From a sparse matrix, where a stored ``matrix[a, b]`` is the cost from a to b, even if it is 0."""
        if not hasattr(matrix, "tocoo"):
            raise TypeError(f"a {type(matrix).__name__} is not sparse; give scipy.sparse.csr_array(matrix)")
        if matrix.shape != (matrix.shape[0],) * 2:
            raise Error(f"the matrix has the shape {matrix.shape}; give one of (nodes, nodes)")
        arcs = matrix.tocoo(copy=True)
        arcs.sum_duplicates()
        ends = np.column_stack([arcs.row, arcs.col])
        # A matrix of booleans says which edges there are.
        ends, weights = (ends[arcs.data], ()) if arcs.dtype.kind == "b" else (ends, arcs.data)
        return cls.from_arrays(ends, weights, directed=directed, nodes=matrix.shape[0], positions=positions)

    @takes(Options)
    def k_paths(self, start: Hashable, goal: Hashable, k: Integer, **options: Unpack[Options]) -> KPaths:
        """Finds the `k` cheapest paths that visit no node twice.

        Of the options it takes `arc_overlay`, `max_cost` and the budgets, which are for all the paths together.
        """
        query = self._query(start, goal, None, options)
        status, reason, lower_bound, found = _native.k_paths(self._native, query, checked(k, "k"))
        paths = [RankedPath(cost, [*map(self.nodes.__getitem__, nodes)]) for nodes, cost in found]
        return KPaths(paths, status, reason, lower_bound)

    @cached_property
    def nodes(self) -> Sequence[Any]:
        """The label of every node."""
        return [*map(from_id, json.loads(self._native.ids()))]

    @cached_property
    def _numbers(self) -> dict[Hashable, int]:
        return {node: number for number, node in enumerate(self.nodes)}

    def node_at(self, x: Number, y: Number, z: Number = 0) -> Any:
        """The label of the node that is nearest to some coordinates. On a street network, `x` is the longitude."""
        return self.nodes[self._native.node_at((float(x), float(y), float(z)))]

    def to_geojson(self, path: Iterable[Hashable]) -> dict[str, Any]:
        """A path as a GeoJSON feature, whose line follows the bends of the streets."""
        feature: dict[str, Any] = json.loads(self._native.geojson([*map(self._native_point, path)]))
        return feature

    def _native_point(self, point: Hashable) -> int:
        try:
            return self._numbers[point]
        except (KeyError, TypeError):
            if text := coordinates_text(point):
                return self._native.node(text)
            some = ", ".join(map(repr, self.nodes[:5]))
            raise Error(f"the graph has no node {point!r}; its nodes begin [{some}]", "unknown_node") from None

    def _native_options(self, options: Mapping[str, object]) -> Mapping[str, object]:
        arcs = options.get("arc_overlay")
        if not isinstance(arcs, Mapping):
            return options
        return {**options, "arc_overlay": {self._native_arc(arc): cost for arc, cost in arcs.items()}}

    def _native_arc(self, arc: object) -> tuple[object, object]:
        if not isinstance(arc, tuple) or len(arc) != 2:
            raise Error(f"arc_overlay has the key {arc!r}; use a pair of nodes", "invalid_option")
        return self._native_point(arc[0]), self._native_point(arc[1])

    def _point(self, numbers: list[float]) -> Any:
        return self.nodes[int(numbers[0])]

    def _points(self, packed: bytearray, is_whole: bool) -> list[Any]:
        return [*map(self.nodes.__getitem__, memoryview(packed).cast("i"))]


def coordinates_text(point: object) -> str | None:
    """Coordinates as the command takes them, or None if the point is something else."""
    if isinstance(point, str):
        return point if point.startswith("@") else None
    items = point.tolist() if isinstance(point, np.ndarray) else point
    if isinstance(items, tuple | list) and len(items) in (2, 3) and all(isinstance(item, Real) for item in items):
        # Without brackets, "7,0" could be read as the id 7.
        return repr([*map(float, items)])
    return None


def to_ids(labels: list[Hashable]) -> list[object]:
    """The id of each label. If two different labels have the same id, every id also gets its node's number."""
    ids = [*map(to_id, labels)]
    if len(set(map(repr, ids))) >= len(set(labels)):
        return ids
    return [[id, number] for number, id in enumerate(ids)]


def to_id(label: object) -> object:
    """A label as the JSON that a saved graph keeps."""
    if isinstance(label, np.generic):
        label = label.item()
    if isinstance(label, tuple):
        return [*map(to_id, label)]
    return label if isinstance(label, str) or (isinstance(label, int | float) and abs(label) < 2**63) else repr(label)


def from_id(id: Any) -> Any:
    if isinstance(id, list):
        return tuple(map(from_id, id))
    return json.dumps(id) if isinstance(id, dict) else id
