"""Ranges and flow fields."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Generic

import numpy as np
from numpy.typing import NDArray

from ._base import BaseMap
from ._index import index
from ._types import Point, Points

if TYPE_CHECKING:
    from . import _native


class Field(Generic[Points]):
    """The points that are reached from an origin: the start of a range, or the goals of a flow field."""

    def __init__(self, map: BaseMap[Any, Points], arrays: _native._Field) -> None:
        self.points: Points = map._points(arrays[0], map._is_whole)
        self.costs: NDArray[np.float64] = np.frombuffer(arrays[1], np.float64)
        """The cost between each point and the origin."""
        self.toward: Points = map._points(arrays[2], map._is_whole)
        """The next point on the way from each point to the origin. An origin leads to itself."""
        self._first, self._pose, self._shape = map._first, map._pose, map._shape

    def __len__(self) -> int:
        return len(self.costs)

    @property
    def index(self) -> tuple[NDArray[np.int32], ...]:
        """The points in NumPy's order, so that ``array[field.index]`` is their cells."""
        return index(self.points, self._first, self._pose)

    def to_array(self) -> NDArray[np.float64]:
        """The costs in the shape of the grid, with infinity where none was reached."""
        reached, array = self.index, np.full(self._shape, np.inf)
        array[reached] = self.costs
        return array


class Flow(Generic[Point, Points]):
    """The cost and the next step to the nearest goal, from everywhere."""

    def __init__(self, map: BaseMap[Point, Points], native: _native.Flow) -> None:
        self._map, self._native = map, native

    def cost(self, point: Point) -> float:
        """The cost to the nearest goal, or infinity if none can be reached."""
        return self._native.at(self._map._native_point(point))[0]

    def next(self, point: Point) -> Point | None:
        """The next step, or None at a goal and where none can be reached."""
        step = self._native.at(self._map._native_point(point))[1]
        return None if step is None else self._map._point(step)

    def field(self) -> Field[Points]:
        """Every point that can reach a goal."""
        return Field(self._map, self._native.field())

    def update(self) -> None:
        """Repairs the field after edits to its map."""
        self._native.update()
