"""Ranges and flow fields."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Generic, TypeVar

import numpy as np
from numpy.typing import NDArray

from ._answer import Points, index

if TYPE_CHECKING:
    from . import _native
    from ._map import Map

Point = TypeVar("Point")


class Field(Generic[Points]):
    """The points that are reached from an origin: the start of a range, or the goals of a flow field."""

    def __init__(self, map: Map[Any, Points], arrays: _native._Field) -> None:
        self.points: Points = map._points(arrays[0], map._is_whole)
        self.costs: NDArray[np.float64] = np.frombuffer(arrays[1], np.float64)
        """The cost between each and the origin."""
        self.toward: Points = map._points(arrays[2], map._is_whole)
        """The neighbour of each on the way to the origin. At an origin, that point itself."""
        self._first, self._shape = map._first, map._shape

    def __len__(self) -> int:
        return len(self.costs)

    @property
    def index(self) -> tuple[NDArray[np.int32], ...]:
        """The points in NumPy's order, so that ``array[field.index]`` is their cells."""
        return index(self.points, self._first)

    def to_array(self) -> NDArray[np.float64]:
        """The costs in the shape of the grid, with infinity where none was reached."""
        reached, array = self.index, np.full(self._shape, np.inf)
        array[reached] = self.costs
        return array


class Flow(Generic[Point, Points]):
    """The cost and the next step to the nearest goal, from everywhere."""

    def __init__(self, map: Map[Point, Points], native: _native.Flow) -> None:
        self._map, self._native = map, native

    def cost(self, point: Point) -> float:
        """To the nearest goal, or infinity."""
        return self._native.at(self._map._place(point))[0]

    def next(self, point: Point) -> Point | None:
        """The next step, or None at a goal and where none can be reached."""
        step = self._native.at(self._map._place(point))[1]
        return None if step is None else self._map._point(step)

    def field(self) -> Field[Points]:
        """Every point that can reach a goal."""
        return Field(self._map, self._native.field())

    def update(self) -> None:
        """Repairs it after edits to its map."""
        self._native.update()
