"""Tables of costs, and the k cheapest paths."""

from __future__ import annotations

from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray


class CostTable(NamedTuple):
    """The cost from each of some starts to each of some goals."""

    costs: NDArray[np.float64]
    """``costs[i, j]`` is the cost from start i to goal j. It is infinite where there is no path."""
    quality: Literal["exact", "unproven"]
    """It is "unproven" if some costs are of paths that may not be the cheapest, as over a navmesh's slopes."""


class RankedPath(NamedTuple):
    """One of the k cheapest paths."""

    cost: float
    path: list[Any]


class KPaths(NamedTuple):
    """The cheapest paths of a graph. No path that is left out is cheaper than one that is listed."""

    paths: list[RankedPath]
    """In order of cost."""
    status: Literal["found", "no_path", "incomplete"]
    """It is "found" if these are the k cheapest, or all that there are."""
    reason: str | None
    """Why there are fewer than k."""
    lower_bound: float | None
    """No path that is left out costs less than this. None if it is proven that there is none."""

    def __bool__(self) -> bool:
        return self.status == "found"
