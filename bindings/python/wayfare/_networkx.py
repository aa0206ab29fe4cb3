"""Reads the attributes of a networkx graph."""

from collections.abc import Hashable, Mapping
from typing import Any

import numpy as np

from ._error import Error, warn


class Default(str):
    """An attribute's default name. The caller did not ask for it, so a graph may lack it."""


WEIGHT, POS, H = Default("weight"), Default("pos"), Default("h")


def weighted_edges(graph: Any, name: Hashable) -> list[tuple[Any, Any, Any]]:
    """Each edge with its weight, which is 1 if `name` is None."""
    if callable(name):
        raise TypeError("weight is the name of an attribute; to compute weights, use Graph.from_edges")
    edges = [(a, b, 1 if name is None else data.get(name)) for a, b, data in graph.edges(data=True)]
    missing = [(a, b) for a, b, weight in edges if weight is None]
    if missing:
        problem = f"{len(missing)} of {len(edges)} edges have no attribute {name!r}, such as {missing[0]!r}"
        if not isinstance(name, Default):
            raise Error(f"{problem}; give every edge one, or use weight=None to count edges")
        if len(missing) < len(edges):
            warn(f"{problem}, and were given weight 1; give every edge one, or use weight=None to count edges")
    return [(a, b, 1 if weight is None else weight) for a, b, weight in edges]


def node_values(graph: Any, option: str, name: Hashable) -> dict[Any, Any]:
    """The value of an attribute for each node that has it."""
    values = {node: data[name] for node, data in graph.nodes(data=True) if name in data}
    if not values and len(graph) > 0 and name is not None and not isinstance(name, Default):
        raise Error(f"no node has the attribute {name!r}; correct {option}, or leave it out")
    return values


def positions(graph: Any, pos: Hashable | Mapping[Any, Any]) -> Mapping[Any, Any]:
    """The position of every node, or of none."""
    layout = pos if isinstance(pos, Mapping) else node_values(graph, "pos", pos)
    if not layout and not isinstance(pos, Mapping):
        return layout
    shapes = set()
    for node in graph:
        if node not in layout:
            raise Error(f"node {node!r} has no position; give one for every node, or use pos=None")
        position = np.asarray(layout[node])
        shapes.add(position.shape)
        if position.dtype.kind not in "iuf" or shapes not in ({(2,)}, {(3,)}):
            raise Error(
                f"node {node!r} has the position {layout[node]!r}; give every node 2 numbers or every node 3, "
                "or use pos=None"
            )
    return layout
