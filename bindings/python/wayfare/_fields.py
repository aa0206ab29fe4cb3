"""Ranges and flow fields."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Generic

import numpy as np
from numpy.typing import NDArray

from ._base import BaseMap
from ._index import index
from ._types import Coordinates, Integer, Number, Point, Points

if TYPE_CHECKING:
    from . import _native

BATCH = 1 << 16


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
        array = np.full(self._shape, np.inf)
        # An index of every point at once would be twice as large as the array.
        for first in range(0, max(len(self), 1), BATCH):
            batch = slice(first, first + BATCH)
            array[index(self.points[batch], self._first, self._pose)] = self.costs[batch]  # type: ignore[index]
        return array


class MeshRange(Field[NDArray[np.float64]]):
    """A range on a navmesh. Its `points` are the start and the vertices of its outlines.

    Every point in it can be reached for its cost, which is not proven to be the least.
    """

    def __init__(
        self, map: BaseMap[Any, NDArray[np.float64]], arrays: _native._Field, native: _native.MeshRange
    ) -> None:
        super().__init__(map, arrays)
        self._map, self._native = map, native

    def cost(self, point: Coordinates) -> float:
        """The most that the path to a point costs, or infinity if it is out of range."""
        return self._native.cost(self._map._native_point(point))

    def path_to(self, point: Coordinates) -> NDArray[np.float64]:
        """A path from the start to a point. It is empty if the point is out of range."""
        return self._map._points(self._native.path_to(self._map._native_point(point)), False)

    def outlines(self, max_cost: Number = math.inf) -> list[NDArray[np.float64]]:
        """The ground in range that costs at most `max_cost`, as convex polygons that do not overlap."""
        vertices, sizes = self._native.outlines(max_cost)
        return np.split(self._map._points(vertices, False), np.cumsum(sizes, dtype=np.intp))[:-1]


class Flow(Generic[Point, Points]):
    """The cost and the next step to the nearest goal, from everywhere."""

    def __init__(self, map: BaseMap[Point, Points], native: _native.Flow) -> None:
        self._map, self._native = map, native

    def cost(self, point: Point) -> float:
        """The cost to the nearest goal, or infinity if none can be reached. It is NaN until the point is settled."""
        return self._native.at(self._map._native_point(point))[0]

    def next(self, point: Point) -> Point | None:
        """The next step, or None at a goal, where none can be reached, and until the point is settled."""
        step = self._native.at(self._map._native_point(point))[1]
        return None if step is None else self._map._point(step)

    def next_so_far(self, point: Point) -> Point | None:
        """`next` or, from a point that is not settled, a legal move that may prove to be a detour."""
        step = self._native.next_so_far(self._map._native_point(point))
        return None if step is None else self._map._point(step)

    def is_settled(self, point: Point) -> bool:
        """Whether the field knows the cost of a point, or knows that it reaches no goal."""
        return not math.isnan(self.cost(point))

    @property
    def is_finished(self) -> bool:
        """Whether every point is settled, for the map as it was at the last tick or update."""
        return self._native.is_finished()

    def tick(self, work: Integer) -> int:
        """Builds the field, or repairs it after edits, for about this much work. Returns the work that it did."""
        return self._native.tick(work)

    def tick_until(self, time_is_up: Callable[[], bool]) -> int:
        """Ticks until the field is finished or `time_is_up`, which is asked before every 1,024 units of work."""
        done = self.tick(0)
        while not self.is_finished and not time_is_up():
            done += self.tick(1024)
        return done

    def takes_link(self, point: Point) -> bool:
        """On a navmesh, whether the next step from a point is a link."""
        return self._native.takes_link(self._map._native_point(point))

    def field(self) -> Field[Points]:
        """Every settled point that can reach a goal. On a navmesh, the goals and the vertices."""
        return Field(self._map, self._native.field())

    def update(self) -> None:
        """Finishes the field, or repairs it after edits to its map."""
        self._native.update()
