"""Maps of nodes and arcs."""

from __future__ import annotations

import json
from collections.abc import Hashable, Iterable, Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike

from . import _native
from ._arrays import floats, indices, numbers
from ._error import Error
from ._map import Map

if TYPE_CHECKING:
    from typing_extensions import Self


class Graph(Map[Hashable, list[Any]]):
    """A point is a node's own label, and a path is a list of them."""

    _makers = "Graph.from_edges, Graph.from_networkx, Graph.from_scipy, Graph.from_arrays or Graph.open"

    @classmethod
    def from_arrays(
        cls,
        edges: ArrayLike,
        weights: ArrayLike = (),
        *,
        directed: bool = False,
        nodes: int | Sequence[Hashable] = 0,
        positions: ArrayLike = (),
        h: ArrayLike = (),
    ) -> Self:
        """From a row of two node numbers for each edge. `nodes` is their least count, or the label of each."""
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
        edges: Iterable[Sequence[Any]],
        *,
        directed: bool = False,
        nodes: Iterable[Hashable] = (),
        positions: Mapping[Any, Sequence[float]] | None = None,
        h: Mapping[Any, float] | None = None,
    ) -> Self:
        """From ``(a, b)`` or ``(a, b, weight)`` for each edge, with any labels. `nodes` adds those that have none."""
        numbered = {node: number for number, node in enumerate(dict.fromkeys(nodes))}
        ends, weights = [], []
        for edge in edges:
            if len(edge) not in (2, 3):
                raise Error(f"an edge is (a, b) or (a, b, weight), not {edge!r}")
            ends.append([numbered.setdefault(node, len(numbered)) for node in edge[:2]])
            weights.append(edge[2] if len(edge) == 3 else 1)
        if positions and (unplaced := [node for node in numbered if node not in positions]):
            raise Error(f"node {unplaced[0]!r} has no position; give one for every node, or for none")
        places = [positions[node] for node in numbered] if positions else []
        guesses = [h.get(node, 0) for node in numbered] if h else []
        return cls.from_arrays(ends, weights, directed=directed, nodes=[*numbered], positions=places, h=guesses)

    @classmethod
    def from_networkx(cls, graph: Any, *, weight: str | None = "weight", pos: str | None = "pos", h: str = "h") -> Self:
        """From any networkx graph, and the attributes of these names. A missing weight is 1."""
        if callable(weight):
            raise TypeError("weight is the name of an attribute; to compute weights, use Graph.from_edges")

        def attribute(name: str | None) -> dict[Any, Any]:
            return {node: data[name] for node, data in graph.nodes(data=True) if name in data}

        edges = ((a, b, data.get(weight, 1)) for a, b, data in graph.edges(data=True))
        return cls.from_edges(
            edges, directed=graph.is_directed(), nodes=graph, positions=attribute(pos), h=attribute(h)
        )

    @classmethod
    def from_scipy(cls, matrix: Any, *, directed: bool = True, positions: ArrayLike = ()) -> Self:
        """From a sparse matrix, where a stored ``matrix[a, b]`` is the cost from a to b, even if it is 0."""
        if not hasattr(matrix, "tocoo"):
            raise TypeError(f"a {type(matrix).__name__} is not sparse; give scipy.sparse.csr_array(matrix)")
        if matrix.shape != (matrix.shape[0],) * 2:
            raise Error(f"the matrix has the shape {matrix.shape}; give one of (nodes, nodes)")
        arcs = matrix.tocoo(copy=True)
        arcs.sum_duplicates()
        ends = np.column_stack([arcs.row, arcs.col])
        return cls.from_arrays(ends, arcs.data, directed=directed, nodes=matrix.shape[0], positions=positions)

    @cached_property
    def nodes(self) -> Sequence[Any]:
        """The label of every node."""
        return [*map(from_id, json.loads(self._native.ids()))]

    @cached_property
    def _numbers(self) -> dict[Hashable, int]:
        return {node: number for number, node in enumerate(self.nodes)}

    def _place(self, point: Hashable) -> int:
        try:
            return self._numbers[point]
        except KeyError:
            some = ", ".join(map(repr, self.nodes[:5]))
            raise Error(f"the graph has no node {point!r}; its nodes begin [{some}]", "unknown_node") from None

    def _point(self, numbers: list[float]) -> Any:
        return self.nodes[int(numbers[0])]

    def _points(self, packed: bytearray, is_whole: bool) -> list[Any]:
        return [*map(self.nodes.__getitem__, memoryview(packed).cast("i"))]


def to_ids(labels: list[Hashable]) -> list[object]:
    """Labels that differ but are written alike, such as two objects with one repr, get their numbers too."""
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
